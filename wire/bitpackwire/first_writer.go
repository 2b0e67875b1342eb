package bitpackwire

import (
	"slices"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Region is a struct, hook or slice in a whole number of bytes.
type Region struct {
	Order Order // of the content
	Rest  bool  // align goes on counting from outside
	Exact bool  // the content fills the bytes, with no padding
}

func (g Region) inner() bittoken.Region {
	return bittoken.Region{MSB: bool(g.Order), Rest: g.Rest, Exact: g.Exact}
}

func innerFunc(code func() *Fault) func() *fault.Fault {
	return func() *fault.Fault { return code().inner() }
}

// A Writer appends one message to a slice.
type Writer struct{ bits bittoken.Writer }

// firstCapacity spares a new buffer its first few steps of growth.
const firstCapacity = 64

// Start makes a zero Writer append a message to dst.
func (w *Writer) Start(dst []byte, order Order) {
	if dst == nil {
		dst = make([]byte, 0, firstCapacity)
	}
	w.bits.Start(dst, bool(order), options.DefaultMaxDepth)
}

// Finish returns dst and the message, padded to a whole byte.
func (w *Writer) Finish() []byte { return w.bits.Buffer() }

// Enter counts one level of nesting.
func (w *Writer) Enter() *Fault { return (*Fault)(w.bits.Enter(fault.NoOffset)) }

// Leave undoes Enter.
func (w *Writer) Leave() { w.bits.Leave() }

// Switch sets the order, on a byte boundary.
func (w *Writer) Switch(order Order) *Fault { return (*Fault)(w.bits.Switch(bool(order))) }

// Align writes zeros up to a multiple of n bits.
func (w *Writer) Align(n int64) { w.bits.Align(n) }

// Zeros writes n zero bits.
func (w *Writer) Zeros(n int64) { w.bits.Zeros(n) }

// Put writes the low n bits of v.
func (w *Writer) Put(v uint64, n int) { w.bits.Put(v, n) }

// Uvarint writes v as LEB128.
func (w *Writer) Uvarint(v uint64) { w.bits.Varint(v, bittoken.LEB128) }

// Varint writes the zigzag form of v as LEB128.
func (w *Writer) Varint(v int64) { w.Uvarint(bittoken.Zigzag(uint64(v))) }

// Bytes writes b.
func (w *Writer) Bytes(b []byte) { w.bits.Bytes(b) }

// Spare returns a slice with room for n more bytes, to append to and Commit.
func (w *Writer) Spare(n int) []byte {
	buf := w.bits.Buffer()
	if w.bits.Phase() != 0 {
		buf = buf[len(buf):]
	}
	return slices.Grow(buf, n)
}

// Commit writes what was appended to b, which came from Spare.
func (w *Writer) Commit(b []byte) {
	if w.bits.Phase() == 0 {
		w.bits.SetBuffer(b)
	} else {
		w.bits.Bytes(b) // shifts in place: it reads each byte before it writes there
	}
}

// String writes s.
func (w *Writer) String(s string) { w.bits.String(s) }

// Padded writes s and then zeros, size bytes in all.
func (w *Writer) Padded(s string, size int64) *Fault { return (*Fault)(w.bits.Padded(s, size)) }

// Terminated writes s and then term.
func (w *Writer) Terminated(s string, term byte) *Fault { return (*Fault)(w.bits.Terminated(s, term)) }

// Prefix writes a length in width bits, or as a varint if width is -1.
func (w *Writer) Prefix(length, width int, order Order) *Fault {
	if width > 0 && length>>width == 0 && bool(order) == w.bits.MSB() {
		w.bits.Put(uint64(length), width)
		return nil
	}
	return (*Fault)(w.bits.Prefix(int64(length), width, bool(order)))
}

// Hook runs a type's MarshalBits.
func (w *Writer) Hook(marshal func(*bitpack.Writer) error) *Fault {
	return (*Fault)(w.bits.Hook(func(w *bittoken.Writer) error { return marshal((*bitpack.Writer)(w)) }))
}

// Element runs write for an element of a slice, and refuses one of no bits.
func (w *Writer) Element(write func() *Fault) *Fault {
	start := w.bits.Position()
	if f := write(); f != nil || w.bits.Position() != start {
		return f
	}
	return (*Fault)(bittoken.EmptyElement(fault.NoOffset))
}

// Region runs write, or uses up the Draft d of it, and returns the bytes that
// this took. The Draft may be nil.
func (w *Writer) Region(g Region, d *Draft, write func() *Fault) (int64, *Fault) {
	var draft *bittoken.Draft
	if d != nil {
		draft = &d.draft
	}
	size, f := w.bits.Region(g.inner(), draft, innerFunc(write))
	return size, (*Fault)(f)
}

// Pad follows a Region of written bytes with zeros, up to size.
func (w *Writer) Pad(written, size int64) *Fault { return (*Fault)(w.bits.PadRegion(written, size)) }

// PrefixedRegion writes a Region after its size.
func (w *Writer) PrefixedRegion(g Region, width int, order Order, write func() *Fault) *Fault {
	return (*Fault)(w.bits.PrefixedRegion(g.inner(), width, bool(order), innerFunc(write)))
}

// A Draft is a Region that was written ahead of its turn, to learn its size.
type Draft struct{ draft bittoken.Draft }

// Draft runs write as a Region after lead more bits, keeps the result in d, and
// returns its size. If d is nil it only measures.
func (w *Writer) Draft(g Region, d *Draft, lead int64, write func() *Fault) (int64, *Fault) {
	draft, f := w.bits.Draft(g.inner(), lead, innerFunc(write))
	if d == nil {
		draft.Release()
	} else {
		d.draft = draft
	}
	return draft.Size, (*Fault)(f)
}
