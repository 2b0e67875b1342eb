package bitpackwire

import (
	"encoding/binary"
	"math/bits"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Reader reads one message from a slice.
type Reader struct {
	bits    bittoken.Reader
	src     []byte
	shared  string   // a copy of the end of src
	shifted [64]byte // holds a Run that starts inside a byte
}

// Start puts a zero Reader at the start of the message src.
func (r *Reader) Start(src []byte, order Order) {
	r.bits.Start(src, 0, bool(order), options.DefaultMaxDepth)
	r.src = src
}

// Finish returns the bytes that the message took.
func (r *Reader) Finish() int { return int((r.bits.Position() + 7) >> 3) }

// Left returns the bits that may still be read.
func (r *Reader) Left() int64 { return r.bits.Left() }

// Enter counts one level of nesting.
func (r *Reader) Enter() *Fault { return (*Fault)(r.bits.Enter(r.bits.Offset())) }

// Leave undoes Enter.
func (r *Reader) Leave() { r.bits.Leave() }

// Switch sets the order, on a byte boundary.
func (r *Reader) Switch(order Order) *Fault { return (*Fault)(r.bits.Switch(bool(order))) }

// Align skips up to a multiple of n bits.
func (r *Reader) Align(n int64) *Fault { return (*Fault)(r.bits.Align(n)) }

// Skip skips n reserved bits.
func (r *Reader) Skip(n int64) *Fault { return (*Fault)(r.bits.Zeros(n)) }

// Hold keeps the last n bits back from a field that takes the rest.
func (r *Reader) Hold(n int64) (held int64) { return r.bits.Hold(n) }

// Release undoes Hold.
func (r *Reader) Release(held int64) { r.bits.Release(held) }

// wholeBytes is a short cut for a number of 8, 16 or 32 bits on a byte boundary.
func (r *Reader) wholeBytes(width int, order Order) (x uint32, ok bool) {
	if r.bits.Phase() != 0 {
		return 0, false
	}
	switch b := r.bits.Ahead(); {
	case width == 8 && len(b) >= 1:
		x = uint32(b[0])
	case width == 16 && len(b) >= 2:
		x = uint32(binary.LittleEndian.Uint16(b))
	case width == 32 && len(b) >= 4:
		x = binary.LittleEndian.Uint32(b)
	default:
		return 0, false
	}
	if order == MSB {
		x = bits.ReverseBytes32(x) >> ((32 - width) & 31)
	}
	r.bits.Skip(width >> 3)
	return x, true
}

// String reads size bytes into s.
func (r *Reader) String(s *string, size Length) *Fault {
	switch {
	case size.Fault != nil:
		return size.Fault
	case r.bits.Phase() == 0 && size.n <= r.bits.Left()>>3:
		*s = string(r.bits.Window(size.n * 8))
		return nil
	}
	b, f := r.bits.Bytes(size.n, size.at)
	return setString(s, b, (*Fault)(f))
}

// SharedString is String for a struct that has several. Near the end of the input
// it cuts them all from one copy.
func (r *Reader) SharedString(s *string, size Length) *Fault {
	rest := r.src[r.bits.Offset():]
	if size.Fault != nil || r.bits.Phase() != 0 || size.n == 0 || size.n > r.bits.Left()>>3 || len(rest) > bittoken.MaxSharedText {
		return r.String(s, size)
	}
	if r.shared == "" {
		r.shared = string(rest)
	}
	*s = r.shared[len(r.shared)-len(rest):][:size.n]
	r.bits.Skip(int(size.n))
	return nil
}

// Padded reads size bytes into s, without the zeros at their end.
func (r *Reader) Padded(s *string, size int64) *Fault {
	b, f := r.bits.Padded(size)
	return setString(s, b, (*Fault)(f))
}

// Terminated reads into s up to term, which it skips.
func (r *Reader) Terminated(s *string, term byte) *Fault {
	b, f := r.bits.Terminated(term)
	return setString(s, b, (*Fault)(f))
}

func setString(s *string, b []byte, f *Fault) *Fault {
	if f == nil {
		*s = string(b)
	}
	return f
}

// Bytes copies size bytes into b, whose memory it reuses.
func (r *Reader) Bytes(b *[]byte, size Length) *Fault {
	if size.Fault == nil && r.bits.Phase() == 0 && size.n <= r.bits.Left()>>3 {
		*b = append((*b)[:0], r.bits.Window(size.n*8)...)
		return nil
	}
	n, f := r.Count(size, 8)
	if f == nil {
		*b = Resize(*b, n)
		r.bits.Fill(*b)
	}
	return f
}

// Hook runs a type's UnmarshalBits.
func (r *Reader) Hook(unmarshal func(*bitpack.Reader) error) *Fault {
	return (*Fault)(r.bits.Hook(func(r *bittoken.Reader) error { return unmarshal((*bitpack.Reader)(r)) }))
}

// Element runs read for an element of a slice, and refuses one of no bits.
func (r *Reader) Element(read func() *Fault) *Fault {
	left := r.bits.Left()
	if f := read(); f != nil || r.bits.Left() != left {
		return f
	}
	return (*Fault)(bittoken.EmptyElement(r.bits.Offset()))
}

// Region runs read on the next size bytes, and skips what it leaves over.
func (r *Reader) Region(g Region, size Length, read func() *Fault) *Fault {
	if size.Fault != nil {
		return size.Fault
	}
	return (*Fault)(r.bits.Region(g.inner(), size.n, size.at, innerFunc(read)))
}
