// Game runs a server and three clients over real sockets on loopback.
//
// Joining and chat go over TCP, as frames with an opcode. Inputs and snapshots
// go over UDP, quantized by bitpack's tags. A snapshot is sent as its changes
// since one that the client has acknowledged. Start with protocol.go and history.go.
//
//	go run ./examples/game
package main

import (
	"context"
	"fmt"
	"log"
	"sync"
	"time"
)

func main() {
	if err := play(); err != nil {
		log.Fatal(err)
	}
}

func play() error {
	s, err := listen()
	if err != nil {
		return err
	}
	var serving sync.WaitGroup
	defer serving.Wait()
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	serving.Go(func() { s.serve(ctx) })

	names := []string{"Ada", "Bo", "Cy"}
	goals := []point{{12.34, 5.678}, {-20, 0.5}, {3, -16.004}}
	clients := make([]*client, len(names))
	for i, name := range names {
		if clients[i], err = join(ctx, s.tcp.Addr(), s.udp.LocalAddr(), name); err != nil {
			return err
		}
	}

	last := clients[len(clients)-1]
	for i, c := range clients {
		if err := c.walk(goals[i]); err != nil {
			return err
		}
		if err := c.sendText(opSay, "I am there"); err != nil {
			return err
		}
		name, line, err := last.hear()
		if err != nil {
			return err
		}
		fmt.Printf("%s: %s\n", name, line)
	}
	for _, a := range last.seen.now().Avatars {
		fmt.Printf("player %d stands at %.2f, %.2f, heading %.0f\n", a.ID, a.At.X, a.At.Y, a.Heading)
	}
	return nil
}
