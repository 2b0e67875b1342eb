// Package packets is the lab's suite for byte-level packets: single fields,
// whole game messages, throughput in memory and over loopback TCP, and the
// headers of IPv4 and TCP.
//
// Every library writes the same bytes into a reused buffer, and reads them into
// a reused value that shares nothing with the input. Each packet costs every
// library one indirect call.
package packets

import (
	"io"
	"slices"

	"github.com/taut/taut/internal/lab/result"
)

// An Entry is one way to code the messages.
type Entry struct {
	Variant string
	Role    result.Role
	Note    string

	// Codecs is called once for each goroutine, so what it returns may keep state.
	Codecs func() Codecs

	// Frame puts a 32-bit little-endian length before each packet. It
	// is nil for a library with no framing, which then gets that from bufio.
	Frame func(w io.Writer, r io.Reader) (FrameWriter, FrameReader)
}

// A Codec writes and reads one kind of message.
type Codec[T any] struct {
	Append func(dst []byte, v *T) ([]byte, error)
	Decode func(src []byte, v *T) error
}

// Codecs holds a library's Codec for every message.
type Codecs struct {
	Byte   Codec[Byte]
	Short  Codec[Short]
	Word   Codec[Word]
	Long   Codec[Long]
	Text   Codec[Text]
	Row    Codec[Row]
	Table  Codec[Table]
	Move   Codec[Move]
	Player Codec[Player]
	Zone   Codec[Zone]
	Chunk  Codec[Chunk]
}

// A FrameWriter gathers packets and sends them.
type FrameWriter interface {
	WriteFrame(packet []byte) error
	Flush() error
}

// A FrameReader returns packets, each valid until the next.
type FrameReader interface {
	Next() ([]byte, error)
}

// Resize returns s with n elements, in the same memory if it has room.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
