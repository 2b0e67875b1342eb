// Grpc runs a gRPC server and client on loopback, with taut's MessagePack as
// their codec. It is a module of its own, so that taut does not depend on gRPC.
//
//	cd examples/grpc && go run .
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

func main() {
	if err := withServer(demonstrate); err != nil {
		log.Fatal(err)
	}
}

// withServer calls use with a connection to a new server.
func withServer(use func(context.Context, *grpc.ClientConn) error) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := grpc.NewServer()
	server.RegisterService(&service, new(leaderboard))
	go func() { _ = server.Serve(listener) }() // a failure shows in the calls
	defer server.Stop()

	conn, err := grpc.NewClient("passthrough:///"+listener.Addr().String(),
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithDefaultCallOptions(grpc.CallContentSubtype(codec{}.Name())))
	if err != nil {
		return err
	}
	defer conn.Close()

	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return use(ctx, conn)
}

func demonstrate(ctx context.Context, conn *grpc.ClientConn) error {
	noon := time.Date(2030, time.May, 4, 12, 0, 0, 0, time.UTC)
	for _, s := range []score{{"Ada", 70, noon}, {"Bo", 90, noon.Add(time.Minute)}, {"Cy", 40, noon.Add(time.Hour)}} {
		var reply standing
		if err := conn.Invoke(ctx, submitMethod, &s, &reply); err != nil {
			return err
		}
		fmt.Printf("%s enters at rank %d\n", s.Player, reply.Rank)
	}

	stream, err := conn.NewStream(ctx, &service.Streams[0], topMethod)
	if err != nil {
		return err
	}
	if err := stream.SendMsg(&topRequest{Count: 2}); err != nil {
		return err
	}
	if err := stream.CloseSend(); err != nil {
		return err
	}
	for {
		var s score
		if err := stream.RecvMsg(&s); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		fmt.Printf("%s scored %d at %s\n", s.Player, s.Points, s.At.UTC().Format(time.Kitchen))
	}
}
