package bitpack

import (
	"bytes"
	"reflect"

	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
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
	w.KeepSums(c.options.KeepSums)
	return (*Writer)(&w)
}

func (w *Writer) bits() *bittoken.Writer { return (*bittoken.Writer)(w) }

// WriteBits writes v in n bits, 0 to 64. A value that needs more is
// [taut.ErrFieldOverflow].
func (w *Writer) WriteBits(v uint64, n int) {
	switch b := w.bits(); {
	case b.Fault() != nil:
	case n < 0 || n > 64:
		b.Fail(badWidth(n, fault.NoOffset))
	case v>>n != 0:
		b.Fail(bittoken.Overflow(v, 0, 1<<n-1, false, n, fault.NoOffset))
	default:
		b.Put(v, n)
	}
}

// WriteBytes writes b, at any bit.
func (w *Writer) WriteBytes(b []byte) {
	if w.bits().Fault() == nil {
		w.bits().Bytes(b)
	}
}

func badWidth(n, offset int) *fault.Fault {
	return fault.New(fault.ErrFieldOverflow, offset, "cannot code %d bits at once: the width must be 0 to 64", n)
}

// Encode writes a tagged struct at the current bit, and returns [Writer.Err]. A
// struct whose marker gives it the other bit order must start on a byte
// boundary, and is padded to one.
func (w *Writer) Encode(v any) error {
	if b := w.bits(); b.Fault() == nil {
		m := messageFor(reflect.TypeOf(v), settingIn(b.MSB()))
		b.Fail(m.source(v, func(at memory.Pointer) *fault.Fault { return m.writeWithin(b, at) }))
	}
	return w.Err()
}

func (m *message) writeWithin(w *bittoken.Writer, v memory.Pointer) *fault.Fault {
	outer := w.MSB()
	if f := w.Switch(m.Root.MSB); f != nil {
		return f
	}
	if f := m.Write(w, v); f != nil || m.Root.MSB == outer {
		return f
	}
	w.Zeros(int64(-w.Phase() & 7))
	return w.Switch(outer)
}

func settingIn(msb bool) packed.Setting {
	if msb {
		return packed.WithinMSB
	}
	return packed.WithinLSB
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
func (w *Writer) Err() error { return w.bits().Fault().Public("bitpack", "") }

// Finish returns the slice that [NewWriter] was given with the message appended,
// padded with zeros to a whole byte. After a failure it returns that slice at
// its old length.
func (w *Writer) Finish() ([]byte, error) {
	b := w.bits()
	out := b.Buffer()
	if b.Fault() != nil {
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
	r.KeepSums(c.options.KeepSums)
	r.LimitMemory(c.options.MaxMemory)
	return (*Reader)(&r)
}

func (r *Reader) bits() *bittoken.Reader { return (*bittoken.Reader)(r) }

// ReadBits reads an unsigned number of n bits, 0 to 64.
func (r *Reader) ReadBits(n int) uint64 {
	b := r.bits()
	if n < 0 || n > 64 {
		b.Fail(badWidth(n, b.Offset()))
	}
	if n == 0 || b.Fault() != nil {
		return 0
	}
	v, f := b.Bits(n)
	b.Fail(f)
	return v
}

// PeekBits is [Reader.ReadBits] without moving on. It fails as that does.
func (r *Reader) PeekBits(n int) uint64 {
	b := r.bits()
	start := b.Tell()
	v := r.ReadBits(n)
	_, limit := b.Input()
	b.Move(start, limit)
	return v
}

// ReadBytes reads n bytes, at any bit. They are a copy, unless the Reader has
// [taut.Borrow]. After a failure it returns nil.
func (r *Reader) ReadBytes(n int) []byte {
	b := r.bits()
	if n < 0 {
		b.Fail(fault.New(fault.ErrMismatch, b.Offset(), "cannot read %d bytes: the length is negative", n))
	}
	if b.Fault() != nil {
		return nil
	}
	at := b.Offset()
	read, f := b.Bytes(min(int64(n), bittoken.MaxLength), at)
	if f == nil && b.Phase() == 0 && !b.Borrows() { // off a boundary, it is a copy already
		if f = b.Spend(int64(n), 1, at); f == nil {
			read = bytes.Clone(read)
		}
	}
	if b.Fail(f); f != nil {
		return nil
	}
	return read
}

// Decode reads what [Writer.Encode] wrote into what v points to, and returns
// [Reader.Err].
func (r *Reader) Decode(v any) error {
	if b := r.bits(); b.Fault() == nil {
		m := messageFor(reflect.TypeOf(v), settingIn(b.MSB()))
		at, f := m.target(v)
		if f == nil {
			f = m.readWithin(b, at)
		}
		b.Fail(f)
	}
	return r.Err()
}

func (m *message) readWithin(r *bittoken.Reader, v memory.Pointer) *fault.Fault {
	outer := r.MSB()
	if f := r.Switch(m.Root.MSB); f != nil {
		return f
	}
	if f := m.Read(r, v, nil); f != nil || m.Root.MSB == outer {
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
// loop on it ends. On a stream, with no size or prefix around the value, it waits
// for the end of the stream.
func (r *Reader) Remaining() int64 {
	if r.bits().Fault() != nil {
		return 0
	}
	return r.bits().Rest()
}

// Bytes returns the whole bytes of the message that have been read, as for a
// checksum. They are part of the input.
func (r *Reader) Bytes() []byte { return r.bits().Peek() }

// Err returns the first failure, or nil.
func (r *Reader) Err() error { return r.bits().Fault().Public("bitpack", "") }
