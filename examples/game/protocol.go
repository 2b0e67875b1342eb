package main

import (
	"fmt"
	"net"

	"github.com/taut/taut/packet"
)

// What must arrive goes over TCP, in frames that start with one of these.
const (
	opJoin    = iota + 1 // client: a name
	opWelcome            // server: the client's pass
	opSay                // client: a line of chat
	opHear               // server: a name, and that player's line
)

var framing = packet.Framing{Prefix: 2, Max: 1024}

const (
	maxPlayers = 31   // the ids that fit in 5 bits, less zero
	maxName    = 32   // bytes
	maxLine    = 512  // bytes
	maxPacket  = 1200 // bytes in a datagram that any network carries whole
)

// A pass ties a client's datagrams to its TCP connection.
type pass struct {
	ID    uint8  `bits:"5"`
	Token uint64 `bits:"64"`
}

// A point is a place on the map to the nearest centimetre, in 30 bits. In a
// delta, a stride along either axis takes 9 bits in place of 15.
type point struct {
	X, Y float32 `bits:"15,scale=0.01,signed,step=9"`
}

// An input goes over UDP. The client repeats it, so a lost one does no harm.
type input struct {
	Pass pass
	Goal point
	Seen uint32 `bits:"32"` // the latest tick that the client holds
}

// A snapshot goes over UDP too. Each replaces those before it, and is sent as the
// tick of a base and a delta against that.
type snapshot struct {
	Tick    uint32   `bits:"32,step=6"`
	Avatars []avatar `bits:"prefix=5"`
}

// An avatar takes 44 bits, where its Go fields take 14 bytes.
type avatar struct {
	ID      uint8 `bits:"5,key"`
	At      point
	Heading float32 `bits:"8,range=-180:180"`
	Moving  bool    `bits:"1"`
}

// A link is one end of a TCP connection.
type link struct {
	net.Conn
	in  *packet.FrameReader
	out *packet.FrameWriter
}

func newLink(conn net.Conn) link {
	return link{conn, packet.NewFrameReader(conn, framing), packet.NewFrameWriter(conn, framing)}
}

func (l link) send(w *packet.Writer) error {
	frame, err := w.Finish()
	if err == nil {
		err = l.out.WriteFrame(frame)
	}
	if err == nil {
		err = l.out.Flush()
	}
	return err
}

// receive points r at the next frame, which must have the given opcode.
func (l link) receive(r *packet.Reader, want uint8) error {
	frame, err := l.in.Next()
	if err != nil {
		return err
	}
	r.Reset(frame)
	if op := r.ReadUint8(); op != want {
		return fmt.Errorf("got opcode %d, want %d", op, want)
	}
	return nil
}
