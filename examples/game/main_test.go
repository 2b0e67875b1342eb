package main

import (
	"context"
	"sync"
	"testing"
	"time"
)

func Example() {
	main()
	// Output:
	// Ada: I am there
	// Bo: I am there
	// Cy: I am there
	// player 1 stands at 12.34, 5.68, heading 24
	// player 2 stands at -20.00, 0.50, heading 179
	// player 3 stands at 3.00, -16.00, heading -79
}

// startServer runs a server until the test ends.
func startServer(t *testing.T) (context.Context, *server) {
	s, err := listen()
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	serving.Go(func() { s.serve(ctx) })
	t.Cleanup(serving.Wait)
	t.Cleanup(stop)
	return ctx, s
}

func TestTheGameOutlivesABrokenClient(t *testing.T) {
	ctx, s := startServer(t)
	broken, err := join(ctx, s.tcp.Addr(), s.udp.LocalAddr(), "broken")
	if err != nil {
		t.Fatal(err)
	}
	_, _ = broken.udp.Write([]byte{1})
	_, _ = broken.link.Write([]byte{3, 0, opSay, 9, 0}) // a string that the frame does not hold
	if _, line, err := broken.hear(); err == nil || ctx.Err() != nil {
		t.Fatalf("the server did not hang up: %q, %v", line, err)
	}

	c, err := join(ctx, s.tcp.Addr(), s.udp.LocalAddr(), "sound")
	if err == nil {
		err = c.walk(point{3, 4})
	}
	if err != nil || len(c.seen.now().Avatars) != 1 {
		t.Errorf("saw %v, %v", c.seen.now(), err)
	}
}
