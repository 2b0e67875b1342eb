package bitpack

import (
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// An Order is the order of bits, and with it of bytes.
type Order uint8

const (
	LSBFirst Order = iota // least significant bit first, little-endian
	MSBFirst              // most significant bit first, big-endian
)

// A Writer writes bits. After a failure it writes nothing more, and [Writer.Err]
// says why. The one that MarshalBits is given has the enclosing bit order, and
// is valid until that method returns.
type Writer bittoken.Writer

// NewWriter returns a Writer that starts a message at the end of dst.
func NewWriter(dst []byte, order Order) *Writer {
	w := bittoken.NewWriter(dst, order == MSBFirst, options.DefaultMaxDepth)
	return (*Writer)(&w)
}

// NewWriter is the function [NewWriter] with the options of c.
func (c Config) NewWriter(dst []byte, order Order) *Writer {
	w := bittoken.NewWriter(dst, order == MSBFirst, c.options.MaxDepth())
	return (*Writer)(&w)
}

func (w *Writer) bits() *bittoken.Writer { return (*bittoken.Writer)(w) }

// WriteBits writes v in n bits, 0 to 64. A value that needs more is
// [taut.ErrFieldOverflow].
func (w *Writer) WriteBits(v uint64, n int) {
	switch b := w.bits(); {
	case b.Failure() != nil:
	case n < 0 || n > 64:
		b.Fail(badWidth(n, fault.NoOffset))
	case v>>n != 0:
		b.Fail(bittoken.Overflow(v, 0, 1<<n-1, false, n, fault.NoOffset))
	default:
		b.Put(v, n)
	}
}

func badWidth(n, offset int) *fault.Fault {
	return fault.New(fault.ErrFieldOverflow, offset, "cannot code %d bits at once: the width must be 0 to 64", n)
}

// Encode writes a tagged struct at the current bit, and returns [Writer.Err]. A
// struct whose marker gives it the other bit order must start on a byte
// boundary, and is padded to one.
func (w *Writer) Encode(v any) error {
	if b := w.bits(); b.Failure() == nil {
		m := messageFor(reflect.TypeOf(v), placeWithin(b.MSB()))
		b.Fail(m.source(v, func(at address) *fault.Fault { return m.plan.encodeWithin(b, at) }))
	}
	return w.Err()
}

func (p *plan) encodeWithin(w *bittoken.Writer, v address) *fault.Fault {
	outer := w.MSB()
	if f := w.Switch(p.MSB); f != nil {
		return f
	}
	if f := p.encode(w, v, address{}, nil); f != nil || p.MSB == outer {
		return f
	}
	w.Zeros(int64(-w.Phase() & 7))
	return w.Switch(outer)
}

// Position returns the number of bits in the message so far.
func (w *Writer) Position() int64 {
	_, position := w.bits().Peek()
	return position
}

// Bytes returns the whole bytes of the message so far, as for a checksum. They
// are valid until the next write, and must not be changed.
func (w *Writer) Bytes() []byte {
	message, _ := w.bits().Peek()
	return message
}

// Err returns the first failure, or nil.
func (w *Writer) Err() error { return w.bits().Failure().Public("bitpack", "") }

// Finish returns the slice that [NewWriter] was given with the message appended,
// padded with zeros to a whole byte. After a failure it returns that slice at
// its old length.
func (w *Writer) Finish() ([]byte, error) {
	b := w.bits()
	out := b.Buffer()
	if b.Failure() != nil {
		out = out[:len(out)-int((b.Position()+7)/8)]
	}
	return out, w.Err()
}

// A Reader reads bits. After a failure every read gives zero, and [Reader.Err]
// says why. The one that UnmarshalBits is given has the enclosing bit order,
// ends with the enclosing size or prefix, and is valid until that method
// returns.
type Reader bittoken.Reader

// NewReader returns a Reader of the message at the start of src.
func NewReader(src []byte, order Order) *Reader {
	r := bittoken.NewReader(src, 0, order == MSBFirst, options.DefaultMaxDepth)
	return (*Reader)(&r)
}

// NewReader is the function [NewReader] with the options of c.
func (c Config) NewReader(src []byte, order Order) *Reader {
	r := bittoken.NewReader(src, 0, order == MSBFirst, c.options.MaxDepth())
	r.SetOptions(c.options.Strict, c.options.Borrow)
	return (*Reader)(&r)
}

func (r *Reader) bits() *bittoken.Reader { return (*bittoken.Reader)(r) }

// ReadBits reads an unsigned number of n bits, 0 to 64.
func (r *Reader) ReadBits(n int) uint64 {
	b := r.bits()
	if n < 0 || n > 64 {
		b.Fail(badWidth(n, b.Offset()))
	}
	if n == 0 || b.Failure() != nil {
		return 0
	}
	v, f := b.Bits(n)
	b.Fail(f)
	return v
}

// Decode reads what [Writer.Encode] wrote into what v points to, and returns
// [Reader.Err].
func (r *Reader) Decode(v any) error {
	if b := r.bits(); b.Failure() == nil {
		m := messageFor(reflect.TypeOf(v), placeWithin(b.MSB()))
		at, f := m.target(v)
		if f == nil {
			f = m.plan.decodeWithin(b, at)
		}
		b.Fail(f)
	}
	return r.Err()
}

func (p *plan) decodeWithin(r *bittoken.Reader, v address) *fault.Fault {
	outer := r.MSB()
	if f := r.Switch(p.MSB); f != nil {
		return f
	}
	if f := p.decodeWhole(r, v, nil); f != nil || p.MSB == outer {
		return f
	}
	if _, f := r.Finish(); f != nil {
		return f
	}
	return r.Switch(outer)
}

// Position returns the number of bits of the message that have been read.
func (r *Reader) Position() int64 { return r.bits().Position() }

// Remaining returns the number of bits left. It is 0 after a failure, so that a
// loop on it ends.
func (r *Reader) Remaining() int64 {
	if r.bits().Failure() != nil {
		return 0
	}
	return r.bits().Left()
}

// Bytes returns the whole bytes of the message that have been read, as for a
// checksum. They are part of the input.
func (r *Reader) Bytes() []byte { return r.bits().Peek() }

// Err returns the first failure, or nil.
func (r *Reader) Err() error { return r.bits().Failure().Public("bitpack", "") }
