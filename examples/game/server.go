package main

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"io"
	"log"
	"net"
	"sync"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/packet"
)

const (
	tick     = 10 * time.Millisecond
	patience = time.Second // for a client that does not read
)

type server struct {
	tcp net.Listener
	udp net.PacketConn

	mu      sync.Mutex
	players [maxPlayers + 1]*player // by id
	sent    *history
}

type player struct {
	link   link
	name   string
	token  uint64
	addr   net.Addr // nil until its first input
	seen   uint32   // the latest tick that it has acknowledged
	goal   point
	avatar avatar
}

func listen() (*server, error) {
	sent, err := newHistory()
	if err != nil {
		return nil, err
	}
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		return nil, errors.Join(err, tcp.Close())
	}
	return &server{tcp: tcp, udp: udp, sent: sent}, nil
}

// serve runs the game until ctx ends.
func (s *server) serve(ctx context.Context) {
	var tasks sync.WaitGroup
	defer tasks.Wait()
	context.AfterFunc(ctx, func() { _, _ = s.tcp.Close(), s.udp.Close() })
	tasks.Go(s.takeInputs)
	tasks.Go(func() { s.sendSnapshots(ctx) })
	for {
		conn, err := s.tcp.Accept()
		if err != nil {
			return
		}
		tasks.Go(func() {
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
			if err := s.attend(newLink(conn)); err != io.EOF && ctx.Err() == nil {
				log.Printf("dropped %v: %v", conn.RemoteAddr(), err)
			}
		})
	}
}

// attend admits a player, then passes its chat on until it leaves.
func (s *server) attend(l link) error {
	name, err := receiveText(l, opJoin, maxName)
	if err != nil {
		return err
	}
	p := &player{link: l, name: name}
	defer s.remove(p)
	for err = s.admit(p); err == nil; {
		var line string
		if line, err = receiveText(l, opSay, maxLine); err == nil {
			s.broadcast(p.name, line)
		}
	}
	return err
}

func receiveText(l link, op uint8, longest int) (string, error) {
	var r packet.Reader
	if err := l.receive(&r, op); err != nil {
		return "", err
	}
	text := r.ReadString()
	if len(text) > longest {
		return "", errors.New("the text is too long")
	}
	return text, r.Finish()
}

func (s *server) admit(p *player) error {
	var secret [8]byte
	_, _ = rand.Read(secret[:]) // it never fails
	p.token = binary.LittleEndian.Uint64(secret[:])

	s.mu.Lock()
	defer s.mu.Unlock()
	for id := uint8(1); id <= maxPlayers; id++ {
		if s.players[id] == nil {
			s.players[id], p.avatar.ID = p, id
			var w packet.Writer
			w.Start(opWelcome)
			w.Encode(&pass{id, p.token})
			return p.link.send(&w)
		}
	}
	return errors.New("the game is full")
}

func (s *server) remove(p *player) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.players[p.avatar.ID] = nil
}

func (s *server) broadcast(name, line string) {
	var w packet.Writer
	w.Start(opHear)
	w.WriteString(name)
	w.WriteString(line)

	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.players {
		if p == nil {
			continue
		}
		_ = p.link.SetWriteDeadline(time.Now().Add(patience))
		if p.link.send(&w) != nil {
			_ = p.link.Close() // which ends its attend
		}
	}
}

// takeInputs ignores any datagram that is not an input with a valid pass, and
// any that a later one has overtaken.
func (s *server) takeInputs() {
	strict, buf := bitpack.With(taut.Strict()), make([]byte, maxPacket)
	var in input
	for {
		n, addr, err := s.udp.ReadFrom(buf)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil || strict.Unmarshal(buf[:n], &in) != nil {
			continue
		}
		s.mu.Lock()
		if p := s.players[in.Pass.ID]; p != nil && p.token == in.Pass.Token && in.Seen >= p.seen {
			p.addr, p.goal, p.seen = addr, in.Goal, in.Seen
		}
		s.mu.Unlock()
	}
}

func (s *server) sendSnapshots(ctx context.Context) {
	buf := make([]byte, 0, maxPacket)
	for ticks := time.Tick(tick); ctx.Err() == nil; <-ticks {
		s.advance(buf)
	}
}

// advance moves the world on by a tick, and tells each player what has changed.
func (s *server) advance(buf []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.sent.next()
	for _, p := range s.players {
		if p != nil && p.addr != nil {
			p.avatar.walk(p.goal)
			state.Avatars = append(state.Avatars, p.avatar)
		}
	}
	for _, a := range state.Avatars {
		p := s.players[a.ID]
		if update, err := s.sent.appendUpdate(buf, p.seen); err != nil {
			log.Printf("skipped a snapshot: %v", err)
		} else {
			_, _ = s.udp.WriteTo(update, p.addr) // the next one makes up for a loss
		}
	}
}
