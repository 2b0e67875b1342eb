package main

import (
	"context"
	"strings"
	"testing"

	"google.golang.org/grpc"
)

func Example() {
	main()
	// Output:
	// Ada enters at rank 1
	// Bo enters at rank 1
	// Cy enters at rank 3
	// Bo scored 90 at 12:01PM
	// Ada scored 70 at 12:00PM
}

func TestAWrongMessageIsRefusedWithItsField(t *testing.T) {
	err := withServer(func(ctx context.Context, conn *grpc.ClientConn) error {
		return conn.Invoke(ctx, submitMethod, map[string]any{"player": "Ada", "points": "many"}, new(standing))
	})
	if err == nil || !strings.Contains(err.Error(), "score.Points") {
		t.Errorf("got %v", err)
	}
}
