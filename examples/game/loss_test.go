package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/taut/taut/bitpack"
)

// A network counts what its relays did.
type network struct{ passed, lost, reordered, deltas atomic.Int64 }

// relay returns a loopback address that stands for the server's, for one client.
// Each way, it loses one datagram in ten, and holds one in ten back behind later ones.
func (n *network) relay(ctx context.Context, t *testing.T, server net.Addr, seed uint64) net.Addr {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	go func() {
		random := rand.New(rand.NewPCG(seed, 0))
		var client net.Addr
		held := map[string][][]byte{}
		for {
			buf := make([]byte, maxPacket)
			size, from, err := conn.ReadFrom(buf)
			if err != nil {
				return
			}
			to := server
			if from.String() != server.String() {
				client = from
			} else if to = client; binary.LittleEndian.Uint32(buf) != 0 {
				n.deltas.Add(1)
			}
			switch way := to.String(); random.IntN(10) {
			case 0:
				n.lost.Add(1)
			case 1:
				held[way] = append(held[way], buf[:size])
			default:
				n.passed.Add(1)
				_, _ = conn.WriteTo(buf[:size], to)
				if len(held[way]) > 0 && random.IntN(2) == 0 {
					n.reordered.Add(1)
					_, _ = conn.WriteTo(held[way][0], to)
					held[way] = held[way][1:]
				}
			}
		}
	}()
	return conn.LocalAddr()
}

// compare reports whether the client's avatars are those that the server has now,
// to the precision of the wire. It is an error if they differ from those of their own tick.
func compare(s *server, c *client) (current bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	seen := c.seen.now()
	same := func(sent *snapshot) bool {
		want, err1 := bitpack.Marshal(&snapshot{seen.Tick, sent.Avatars})
		got, err2 := bitpack.Marshal(seen)
		return err1 == nil && err2 == nil && bytes.Equal(got, want)
	}
	if sent := s.sent.find(seen.Tick); sent != nil && !same(sent) {
		return false, fmt.Errorf("client %d has %v, and the server sent %v", c.pass.ID, seen, sent)
	}
	return same(s.sent.now()), nil
}

func TestEveryClientEndsWithTheServersStateDespiteLoss(t *testing.T) {
	const players, leavers = 6, 2
	ctx, s := startServer(t)
	var n network
	clients, errs := make([]*client, players), make([]error, players)
	for i := range clients {
		var err error
		if clients[i], err = join(ctx, s.tcp.Addr(), n.relay(ctx, t, s.udp.LocalAddr(), uint64(i)), "player"); err != nil {
			t.Fatal(err)
		}
	}
	everyone := func(clients []*client, do func(i int, c *client) error) {
		var playing sync.WaitGroup
		for i, c := range clients {
			playing.Go(func() { errs[i] = do(i, c) })
		}
		playing.Wait()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	home := func(i int) point { return point{float32(10 * i), -12.34} }

	everyone(clients, func(i int, c *client) (err error) {
		for _, goal := range []point{{40.5, float32(9 * i)}, {float32(-7 * i), 33.33}, home(i)} {
			for err == nil && !c.standsAt(goal) {
				if err = c.step(goal); err == nil {
					_, err = compare(s, c)
				}
			}
			if i >= players-leavers {
				return errors.Join(err, c.link.Close())
			}
		}
		return err
	})
	everyone(clients[:players-leavers], func(i int, c *client) (err error) {
		for current := false; err == nil && (!current || len(c.seen.now().Avatars) != players-leavers); {
			if err = c.step(home(i)); err == nil {
				current, err = compare(s, c)
			}
		}
		return err
	})

	t.Logf("%d datagrams passed, %d were lost and %d came late; %d were deltas", n.passed.Load(), n.lost.Load(), n.reordered.Load(), n.deltas.Load())
	if n.lost.Load() == 0 || n.reordered.Load() == 0 || n.deltas.Load() == 0 {
		t.Error("the network did not do what the test needs")
	}
}
