package main

import (
	"context"
	"errors"
	"net"
	"os"
	"slices"
	"time"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/packet"
)

type client struct {
	link link
	udp  net.Conn
	pass pass
	seen *history
}

// join connects to a server. The client is closed when ctx ends.
func join(ctx context.Context, tcpAddr, udpAddr net.Addr, name string) (*client, error) {
	tcp, err := dial(ctx, tcpAddr)
	if err != nil {
		return nil, err
	}
	c := &client{link: newLink(tcp)}
	if c.seen, err = newHistory(); err != nil {
		return nil, err
	}
	if c.udp, err = dial(ctx, udpAddr); err != nil {
		return nil, err
	}
	if err := c.sendText(opJoin, name); err != nil {
		return nil, err
	}
	var r packet.Reader
	if err := c.link.receive(&r, opWelcome); err != nil {
		return nil, err
	}
	r.Decode(&c.pass)
	return c, r.Finish()
}

func dial(ctx context.Context, addr net.Addr) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, addr.Network(), addr.String())
	if err == nil {
		context.AfterFunc(ctx, func() { _ = conn.Close() })
	}
	return conn, err
}

func (c *client) sendText(op uint8, text string) error {
	var w packet.Writer
	w.Start(op)
	w.WriteString(text)
	return c.link.send(&w)
}

func (c *client) hear() (name, line string, err error) {
	var r packet.Reader
	if err := c.link.receive(&r, opHear); err != nil {
		return "", "", err
	}
	return r.ReadString(), r.ReadString(), r.Finish()
}

// walk asks for goal until a snapshot shows the client standing there.
func (c *client) walk(goal point) (err error) {
	for err == nil && !c.standsAt(goal) {
		err = c.step(goal)
	}
	return err
}

// step sends an input, which also acknowledges the latest snapshot, and takes the next.
func (c *client) step(goal point) error {
	request, err := bitpack.Marshal(&input{c.pass, goal, c.seen.latest})
	if err == nil {
		_, err = c.udp.Write(request)
	}
	if err != nil {
		return err
	}
	return c.watch()
}

func (c *client) standsAt(goal point) bool {
	return slices.ContainsFunc(c.seen.now().Avatars, func(a avatar) bool {
		return a.ID == c.pass.ID && a.At.near(goal) && !a.Moving
	})
}

// watch waits a little for a snapshot.
func (c *client) watch() error {
	var buf [maxPacket]byte
	_ = c.udp.SetReadDeadline(time.Now().Add(5 * tick))
	n, err := c.udp.Read(buf[:])
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil
	} else if err != nil {
		return err
	}
	return c.seen.takeUpdate(buf[:n])
}
