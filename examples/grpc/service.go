package main

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// The messages are plain Go types, with no schema to compile.
type (
	score struct {
		Player string    `msgpack:"player"`
		Points int       `msgpack:"points"`
		At     time.Time `msgpack:"at"`
	}
	standing struct {
		Rank int `msgpack:"rank"`
	}
	topRequest struct {
		Count uint `msgpack:"count"`
	}
)

// A leaderboard keeps scores, the best first.
type leaderboard struct {
	mu     sync.Mutex
	scores []score
}

func (b *leaderboard) submit(s *score) (*standing, error) {
	if s.Player == "" {
		return nil, status.Error(codes.InvalidArgument, "the score names no player")
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	i, _ := slices.BinarySearchFunc(b.scores, *s, func(a, b score) int { return cmp.Compare(b.Points, a.Points) })
	b.scores = slices.Insert(b.scores, i, *s)
	return &standing{Rank: i + 1}, nil
}

func (b *leaderboard) top(count uint) []score {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.scores[:min(count, uint(len(b.scores)))])
}

const (
	submitMethod = "/example.Leaderboard/Submit"
	topMethod    = "/example.Leaderboard/Top"
)

// service takes the place of what protoc would generate.
var service = grpc.ServiceDesc{
	ServiceName: "example.Leaderboard",
	HandlerType: (*any)(nil),
	Methods:     []grpc.MethodDesc{{MethodName: "Submit", Handler: handleSubmit}},
	Streams:     []grpc.StreamDesc{{StreamName: "Top", Handler: handleTop, ServerStreams: true}},
}

func handleSubmit(board any, ctx context.Context, decode func(any) error, intercept grpc.UnaryServerInterceptor) (any, error) {
	request := new(score)
	if err := decode(request); err != nil {
		return nil, err
	}
	handle := func(_ context.Context, request any) (any, error) {
		return board.(*leaderboard).submit(request.(*score))
	}
	if intercept == nil {
		return handle(ctx, request)
	}
	return intercept(ctx, request, &grpc.UnaryServerInfo{Server: board, FullMethod: submitMethod}, handle)
}

func handleTop(board any, stream grpc.ServerStream) error {
	var request topRequest
	if err := stream.RecvMsg(&request); err != nil {
		return err
	}
	for _, s := range board.(*leaderboard).top(request.Count) {
		if err := stream.SendMsg(&s); err != nil {
			return err
		}
	}
	return nil
}
