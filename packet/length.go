package packet

import (
	"slices"

	"github.com/taut/taut"
)

// A Length is the room that [Writer.ReserveLength] has left, for [Writer.FillLength] to
// fill.
type Length struct {
	framing Framing
	body    int // where the bytes that it counts start in the Writer's buffer
	outer   int // body of the Length that encloses this one, or 0
}

// ReserveLength leaves room for a length in the form that f describes. Lengths
// nest: each must be filled before the one around it, and before Finish.
func (w *Writer) ReserveLength(f Framing) Length {
	if why := f.problem(); why != "" {
		w.failf(taut.ErrUnsupportedType, "%s", why)
		return Length{}
	}
	var zeros [4]byte
	w.buf = append(w.buf, zeros[:f.shortestPrefix()]...)
	l := Length{framing: f, body: len(w.buf), outer: w.unfilled}
	w.unfilled = l.body
	return l
}

// FillLength stores in l the number of bytes written since it was reserved. A
// varint that needs more than one byte moves them up.
func (w *Writer) FillLength(l Length) {
	if w.err != nil {
		return
	}
	reserved := l.framing.shortestPrefix()
	if l.body != w.unfilled || l.body-reserved < w.start {
		w.failf(taut.ErrMismatch, "FillLength is not given the innermost unfilled length")
		return
	}
	w.unfilled = l.outer

	var room [longestPrefix]byte
	prefix, err := l.framing.appendPrefix(room[:0], len(w.buf)-l.body)
	if err != nil {
		w.fail(err)
		return
	}
	copy(w.buf[l.body-reserved:], prefix[:reserved])
	w.buf = slices.Insert(w.buf, l.body, prefix[reserved:]...)
}
