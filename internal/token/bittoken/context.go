package bittoken

import (
	"math"

	"github.com/taut/taut/internal/fault"
)

// A Context is what a value's surroundings decide. A program knows it for each
// of its operations, and so need not keep it up to date in a cursor.
type Context struct {
	Origin  int64 // the bit that Align counts from, as Tell gives it
	Depth   int
	Bounded bool // by a size or prefix, so that more input would not help
	MSB     bool
}

// Context returns the cursor's Context.
func (r *Reader) Context() Context { return Context{r.origin, r.depth, r.bounded, r.msb} }
func (w *Writer) Context() Context {
	return Context{Origin: w.origin + 8*int64(w.start), Depth: w.depth, MSB: w.msb}
}

// SetContext replaces it.
func (r *Reader) SetContext(c Context) {
	r.origin, r.depth, r.bounded, r.msb = c.Origin, c.Depth, c.Bounded, c.MSB
}

func (w *Writer) SetContext(c Context) {
	w.origin, w.depth, w.msb = c.Origin-8*int64(w.start), c.Depth, c.MSB
}

// Tell returns the position in bits from the start of the slice, which may be
// before the start of the message.
func (r *Reader) Tell() int64 { return r.pos }
func (w *Writer) Tell() int64 { return int64(len(w.buf))*8 - int64(-w.used&7) }

// Input returns the slice that r reads, and the bit at which reading has to end.
func (r *Reader) Input() (src []byte, limit int64) { return r.src, r.limit }

// Move puts r at the bit pos, with a new limit.
func (r *Reader) Move(pos, limit int64) { r.pos, r.limit = pos, limit }

// Move puts w at the bit pos, within the capacity of its buffer. The rest of
// that byte must be zeros.
func (w *Writer) Move(pos int64) { w.buf, w.used = w.buf[:(pos+7)>>3], int(pos&7) }

// Scratch returns a Writer with the options of w and memory of its own, on which a
// value is written as it would be on w at the bit start, with the Context c.
func (w *Writer) Scratch(start int64, c Context) Writer {
	s := Writer{mostZeros: w.mostZeros, hookState: hookState{maxDepth: w.maxDepth, keepSums: w.keepSums}}
	s.Zeros(start & 7)
	c.Origin -= start &^ 7
	s.SetContext(c)
	return s
}

// TookRest reports whether a rest has been written since SetTookRest(false).
func (w *Writer) TookRest() bool { return w.tookRest }

// SetTookRest records that.
func (w *Writer) SetTookRest(took bool) { w.tookRest = took }

// A Source supplies a message that arrives in pieces.
type Source interface {
	// Fill returns all of the message so far: at least n bytes, unless no more
	// will come. The bytes that it returned before stay as they are.
	Fill(n int64) []byte
}

// Everything is the n that makes a Source read to its end.
const Everything = math.MaxInt64

// SetSource makes r ask s for more input when it runs out.
func (r *Reader) SetSource(s Source) { r.source = s }

// Streaming reports whether more input may still come.
func (r *Reader) Streaming() bool { return r.source != nil }

// Has reports whether n more bits may be read. On a stream it waits for them.
func (r *Reader) Has(n int64) bool { return n <= r.limit-r.pos || r.await(n) }

func (r *Reader) await(n int64) bool {
	if r.source != nil && !r.bounded {
		r.fill(int64(len(r.src)) + (n-r.Left()+7)>>3)
	}
	return n <= r.Left()
}

func (r *Reader) fill(size int64) {
	src := r.source.Fill(size)
	r.src, r.limit = src, r.limit+8*int64(len(src)-len(r.src))
	if int64(len(src)) < size {
		r.source = nil
	}
}

// Rest is Left for a value that takes all of it. On a stream it waits for the end.
func (r *Reader) Rest() int64 {
	if r.source != nil && !r.bounded {
		r.fill(Everything)
	}
	return r.Left()
}

// Need refuses a size in bytes that the input does not have.
func (r *Reader) Need(size int64, at int) *fault.Fault {
	if !r.Has(8 * size) {
		return r.short(size, "bytes", at)
	}
	return nil
}

// Extended returns a Reader of n bits: those that r has left, and then zeros.
// Its input starts with the byte at r's Offset. Call Rejoin when it is done.
func (r *Reader) Extended(n int64) Reader {
	e, base := *r, r.pos&^7
	e.src = make([]byte, (r.pos-base+n+7)>>3)
	present := copy(e.src, r.src[base>>3:(r.limit+7)>>3])
	if odd := r.limit & 7; odd != 0 && r.msb {
		e.src[present-1] &^= 0xff >> odd
	} else if odd != 0 {
		e.src[present-1] &^= 0xff << odd
	}
	e.start, e.pos, e.limit, e.origin = 0, r.pos-base, r.pos-base+n, r.origin-base
	e.borrow, e.source = false, nil
	return e
}

// Rejoin moves r to its limit, after e from Extended has been read.
func (r *Reader) Rejoin(e *Reader) { r.pos, r.budget = r.limit, e.budget }
