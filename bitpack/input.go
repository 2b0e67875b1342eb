package bitpack

import (
	"io"

	"github.com/taut/taut/internal/token/bittoken"
)

// An input is the bittoken.Source of a Decoder.
type input struct {
	r        io.Reader
	buffer   []byte
	unread   []byte // a part of buffer, from the start of the current value
	maxBytes int

	pending error // the reader gave it along with enough bytes
	ended   bool

	// Why Fill has returned less than it was asked for, before the end.
	stall   error // of the reader
	tooLong bool
}

// The buffer starts small, and grows to the larger size on a stream that fills it.
const (
	firstBuffer = 512
	usualBuffer = 32 << 10
)

// begin starts on a value, and reports whether any of it has arrived.
func (in *input) begin() bool {
	switch size := cap(in.buffer); {
	case size > maxKeptBuffer && len(in.unread) < usualBuffer:
		in.moveTo(make([]byte, usualBuffer))
	case size < usualBuffer && len(in.unread) == cap(in.unread):
		in.moveTo(make([]byte, max(2*size, firstBuffer)))
	case cap(in.unread) <= size/2:
		in.moveTo(in.buffer)
	}
	in.stall, in.ended = nil, false
	return len(in.Fill(1)) > 0
}

func (in *input) moveTo(buffer []byte) {
	in.buffer, in.unread = buffer, buffer[:copy(buffer, in.unread)]
}

func (in *input) arrived() []byte { return in.unread[:min(len(in.unread), in.maxBytes)] }

// Fill implements bittoken.Source. The buffer grows with what arrives, never with n.
func (in *input) Fill(n int64) []byte {
	const patience = 100 // reads in a row that give nothing
	if n > int64(in.maxBytes) && n != bittoken.Everything {
		in.tooLong = true
	}
	for empty := 0; int64(len(in.unread)) < n && !in.ended && in.stall == nil && !in.tooLong; {
		switch had := len(in.unread); {
		case had > in.maxBytes:
			in.tooLong = true
		case in.pending == io.EOF:
			in.ended, in.pending = true, nil
		case in.pending != nil:
			in.stall, in.pending = in.pending, nil
		case empty == patience:
			in.stall = io.ErrNoProgress
		case had == cap(in.unread):
			in.moveTo(make([]byte, max(had+min(had, in.maxBytes-had+1), min(cap(in.buffer), usualBuffer), firstBuffer)))
		default:
			var got int
			got, in.pending = in.r.Read(in.unread[had:cap(in.unread)])
			if in.unread, empty = in.unread[:had+got], empty+1; got > 0 {
				empty = 0
			}
		}
	}
	return in.arrived()
}
