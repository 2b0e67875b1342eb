package bittoken

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/taut/taut/internal/fault"
)

// A Writer appends the bits of one message to a slice. It has no exported
// field, since bitpack.Writer is defined as this type.
type Writer struct {
	buf    []byte // ends with a partial byte if used is not 0
	start  int    // of the message in buf
	used   int    // bits of the last byte, 0 to 7
	origin int64  // the position that Align counts from
	msb    bool

	tookRest bool   // a rest has been written, which nothing of varying size may follow
	sizes    *Sizes // of what has been measured, or nil

	// Padding is the one thing that may be far longer than the value that asks for it. If
	// mostZeros is set, Zeros stops short of that many bytes in the buffer, and notes it.
	mostZeros int64
	cutShort  bool

	drafting        bool
	peeks, switches int // counted to tell whether bits may be used again
	hookState
}

// NewWriter starts a message at the end of dst.
func NewWriter(dst []byte, msb bool, maxDepth int) (w Writer) {
	w.Start(dst, msb, maxDepth)
	return w
}

// Start is NewWriter for a zero Writer, with no copy.
func (w *Writer) Start(dst []byte, msb bool, maxDepth int) {
	w.buf, w.start, w.msb, w.maxDepth = dst, len(dst), msb, maxDepth
}

// Buffer returns dst and the message, padded with zeros to a whole byte.
func (w *Writer) Buffer() []byte { return w.buf }

// SetBuffer takes Buffer back, with whole bytes appended on a byte boundary.
func (w *Writer) SetBuffer(buf []byte) { w.buf = buf }

// Position returns the bits in the message so far.
func (w *Writer) Position() int64 {
	return int64(len(w.buf)-w.start)*8 - int64(-w.used&7)
}

// Phase returns how many bits of the last byte are in use, 0 to 7.
func (w *Writer) Phase() int { return w.used }

// MSB reports the bit order.
func (w *Writer) MSB() bool { return w.msb }

// Switch sets the bit order, which may change only on a byte boundary.
func (w *Writer) Switch(msb bool) *fault.Fault {
	if msb == w.msb {
		return nil
	}
	if w.used != 0 {
		return offBoundary(w.used, fault.NoOffset)
	}
	w.msb = msb
	w.switches++
	return nil
}

// SetOrder is Switch for a caller that has checked the boundary.
func (w *Writer) SetOrder(msb bool) { w.msb = msb }

// NeedBoundary notes that the order changed within bits that the caller wrote
// itself, so that a Draft of them is not moved off its byte boundary.
func (w *Writer) NeedBoundary() { w.switches++ }

// Put writes the low n bits of v, for n from 0 to 64.
func (w *Writer) Put(v uint64, n int) {
	if n == 0 {
		return
	}
	// Line the bits up so that the first to go are in the low byte.
	if w.msb {
		v <<= (64 - n) & 63
		if w.used != 0 {
			w.buf[len(w.buf)-1] |= byte(v>>56) >> (w.used & 7)
			v <<= (8 - w.used) & 7
		}
		v = bits.ReverseBytes64(v)
	} else {
		v &= ^uint64(0) >> ((64 - n) & 63)
		if w.used != 0 {
			w.buf[len(w.buf)-1] |= byte(v) << (w.used & 7)
			v >>= (8 - w.used) & 7
		}
	}
	size := (n - -w.used&7 + 7) >> 3
	w.used = (w.used + n) & 7
	switch size {
	case 2:
		w.buf = append(w.buf, byte(v), byte(v>>8))
	case 4:
		w.buf = binary.LittleEndian.AppendUint32(w.buf, uint32(v))
	case 8:
		w.buf = binary.LittleEndian.AppendUint64(w.buf, v)
	default:
		for range size {
			w.buf = append(w.buf, byte(v))
			v >>= 8
		}
	}
}

// Zeros writes n zero bits.
func (w *Writer) Zeros(n int64) {
	size := (n - int64(-w.used&7) + 7) >> 3
	w.used = (w.used + int(n&7)) & 7
	if w.mostZeros > 0 && size > 64 && int64(len(w.buf))+size > w.mostZeros {
		size, w.cutShort = 64, true
	}
	w.buf = append(w.buf, make([]byte, size)...)
}

// LimitPadding makes Zeros give up rather than take the buffer past n bytes.
func (w *Writer) LimitPadding(n int) { w.mostZeros = int64(n) }

// PastLimit reports whether the buffer has passed the limit of LimitPadding, or would
// have. Its bytes then mean nothing.
func (w *Writer) PastLimit() bool {
	return w.cutShort || w.mostZeros > 0 && int64(len(w.buf)) > w.mostZeros
}

// Align writes zeros up to a multiple of n bits.
func (w *Writer) Align(n int64) { w.Zeros(Padding(w.Position()-w.origin, n)) }

// Padding returns the bits from position up to a multiple.
func Padding(position, multiple int64) int64 {
	return (multiple - position%multiple) % multiple
}

// Bytes writes b, at any bit position.
func (w *Writer) Bytes(b []byte) {
	if w.used == 0 {
		w.buf = append(w.buf, b...)
		return
	}
	for _, c := range b {
		w.Put(uint64(c), 8)
	}
}

// String is Bytes for a string. A generic function for both would make w escape.
func (w *Writer) String(s string) {
	if w.used == 0 {
		w.buf = append(w.buf, s...)
		return
	}
	for i := range len(s) {
		w.Put(uint64(s[i]), 8)
	}
}

// Padded writes s and then zeros, size bytes in all.
func (w *Writer) Padded(s string, size int64) *fault.Fault {
	switch {
	case int64(len(s)) > size:
		return tooLong(s, size)
	case s != "" && s[len(s)-1] == 0:
		return fault.New(fault.ErrMismatch, fault.NoOffset, "the string ends in a zero byte, which would read back as padding")
	}
	w.String(s)
	w.Zeros((size - int64(len(s))) * 8)
	return nil
}

// Terminated writes s and then term.
func (w *Writer) Terminated(s string, term byte) *fault.Fault {
	return w.CString(s, int64(len(s))+1, term)
}

// CString writes s, then term if there is room, then zeros: size bytes in all.
func (w *Writer) CString(s string, size int64, term byte) *fault.Fault {
	room := size - int64(len(s))
	if room < 0 {
		return tooLong(s, size)
	}
	if i := strings.IndexByte(s, term); i >= 0 {
		return fault.New(fault.ErrMismatch, fault.NoOffset, "byte %d of the string is its terminator, %#02x", i, term)
	}
	if w.String(s); room > 0 {
		w.Put(uint64(term), 8)
		w.Zeros((room - 1) * 8)
	}
	return nil
}

func tooLong(s string, size int64) *fault.Fault {
	return fault.New(fault.ErrFieldOverflow, fault.NoOffset, "a string of %d bytes does not fit in size=%d", len(s), size)
}

// Prefix writes a length of width bits in the order msb. A negative width is a
// Varint.
func (w *Writer) Prefix(length int64, width int, msb bool) *fault.Fault {
	if width < 0 {
		w.Varint(uint64(length), Varint(width))
		return nil
	}
	if length>>width != 0 {
		return PrefixOverflow(length, width)
	}
	outer := w.msb
	if f := w.Switch(msb); f != nil {
		return f
	}
	w.Put(uint64(length), width)
	w.msb = outer
	return nil
}

// Extend moves on by n bits, and returns every byte that they touch for the
// caller to fill. If Phase was not 0, the first already holds bits; the others
// hold garbage.
func (w *Writer) Extend(n int64) []byte {
	from := len(w.buf) - (w.used+7)>>3
	to := from + int((int64(w.used)+n+7)>>3)
	if to > cap(w.buf) {
		w.buf = slices.Grow(w.buf, to-len(w.buf))
	}
	w.buf = w.buf[:to]
	w.used = (w.used + int(n&7)) & 7
	return w.buf[from:to]
}

// Retract undoes Extend(n). The caller restores the partial byte.
func (w *Writer) Retract(n int64) {
	position := w.Position() - n
	w.buf, w.used = w.buf[:w.start+int((position+7)>>3)], int(position&7)
}

// PadRegion follows a Region of written bytes with zeros, up to a constant size.
func (w *Writer) PadRegion(written, size int64) *fault.Fault {
	if written > size {
		return fault.New(fault.ErrMismatch, fault.NoOffset, "the value takes %d bytes, which overruns size=%d", written, size)
	}
	w.Zeros((size - written) * 8)
	return nil
}
