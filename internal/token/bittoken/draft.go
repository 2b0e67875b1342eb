package bittoken

import (
	"sync"

	"github.com/taut/taut/internal/fault"
)

// Only code that the first release generated uses this file.

// A Region is a struct, hook or slice in a whole number of bytes.
type Region struct {
	MSB   bool // the order of the content
	Rest  bool // delimited by rest, so that align goes on counting from outside
	Exact bool // a slice: the content fills the bytes, with no padding
}

// Region calls decode on the next size bytes, and skips what it leaves over.
func (r *Reader) Region(g Region, size int64, at int, decode func() *fault.Fault) *fault.Fault {
	if f := r.Need(size, at); f != nil {
		return f
	}
	limit, origin, bounded, msb := r.limit, r.origin, r.bounded, r.msb
	if f := r.Switch(g.MSB); f != nil {
		return f
	}
	r.limit = r.pos + size*8
	if !g.Rest {
		r.origin, r.bounded = r.pos, true
	}
	f := decode()
	switch {
	case f != nil || r.Left() == 0:
	case g.Exact:
		f = Unused(r.Left(), size, at)
	default:
		f = r.Zeros(r.Left())
	}
	r.limit, r.origin, r.bounded, r.msb = limit, origin, bounded, msb
	return f
}

// Region calls encode, pads what it writes to whole bytes, and returns their
// number. If d, which may be nil, is a Draft of the same content, Region uses it
// up, and does without encode where it can.
func (w *Writer) Region(g Region, d *Draft, encode func() *fault.Fault) (int64, *fault.Fault) {
	origin, msb := w.origin, w.msb
	if f := w.Switch(g.MSB); f != nil {
		return 0, f
	}
	start := w.Position()
	if !g.Rest {
		w.origin = start
	}
	if !w.paste(d) {
		if f := encode(); f != nil {
			return 0, f
		}
	}
	written := w.Position() - start
	if written&7 != 0 {
		if g.Exact {
			return 0, NotWholeBytes(written)
		}
		w.Zeros(-written & 7)
	}
	w.origin, w.msb = origin, msb
	return (written + 7) >> 3, nil
}

// PrefixedRegion writes a Region after its size. See Prefix for width and msb.
func (w *Writer) PrefixedRegion(g Region, width int, msb bool, encode func() *fault.Fault) *fault.Fault {
	d, f := w.Draft(g, int64(max(width, 8)), encode)
	if f != nil {
		return f
	}
	if f := w.Prefix(d.Size, width, msb); f != nil {
		return f
	}
	size, f := w.Region(g, &d, encode)
	if f == nil && size != d.Size {
		f = SizeChanged(d.Size, size)
	}
	return f
}

// A Draft is a Region that was encoded ahead of its turn, to learn its size.
// Lengths are thus final when they are written, as a checksum needs them to be.
type Draft struct {
	Size int64

	bytes    *[]byte
	peeked   bool // a hook looked at a message that was not the real one
	switched bool // the order changes, which needs a byte boundary
}

// maxPooledDraft keeps one huge message from leaving a huge buffer behind.
const maxPooledDraft = 64 << 10

var draftBuffers = sync.Pool{New: func() any { return new([]byte) }}

// Draft encodes a Region and takes it off the message again. Lead zero bits
// stand in for the fields that will come before it.
func (w *Writer) Draft(g Region, lead int64, encode func() *fault.Fault) (Draft, *fault.Fault) {
	size, used, drafting, peeks, switches := len(w.buf), w.used, w.drafting, w.peeks, w.switches
	w.Zeros(lead)
	w.used, w.drafting = 0, true
	from := len(w.buf)
	n, f := w.Region(g, nil, encode)
	if f != nil {
		return Draft{}, f
	}
	d := Draft{Size: n, bytes: draftBuffers.Get().(*[]byte), peeked: w.peeks != peeks, switched: w.switches != switches}
	*d.bytes = append((*d.bytes)[:0], w.buf[from:]...)
	w.buf, w.used, w.drafting = w.buf[:size], used, drafting
	return d, nil
}

// Release gives up a Draft that no Region will use.
func (d *Draft) Release() {
	if d.bytes != nil && cap(*d.bytes) <= maxPooledDraft {
		draftBuffers.Put(d.bytes)
	}
	d.bytes = nil
}

// paste writes d if encoding again would give the same. Within another draft
// only the size matters, and encoding again at each level would take
// exponential time.
func (w *Writer) paste(d *Draft) bool {
	if d == nil || d.bytes == nil {
		return false
	}
	same := w.drafting || !d.peeked && (!d.switched || w.used == 0)
	if same {
		w.Bytes(*d.bytes)
	}
	if d.switched && w.used != 0 {
		w.peeks++ // an enclosing draft must be encoded again too, to report this
	}
	d.Release()
	return same
}
