package bittoken

import (
	"sync"

	"github.com/taut/taut/internal/fault"
)

// hookState is what both cursors keep for nesting and for the user's code. It has
// no exported method, since the public cursors would inherit that.
type hookState struct {
	depth, maxDepth int
	failure         *fault.Fault
	keepSums        bool
	log             *HookLog // if not nil, has what hooks did in an attempt that failed
}

// KeepSums turns bitpack.KeepSums on or off.
func (r *Reader) KeepSums(keep bool) { r.keepSums = keep }
func (w *Writer) KeepSums(keep bool) { w.keepSums = keep }

// KeepsSums reports whether checksums are plain numbers.
func (r *Reader) KeepsSums() bool { return r.keepSums }
func (w *Writer) KeepsSums() bool { return w.keepSums }

// CanEnter reports whether so many more levels of nesting are allowed.
func (r *Reader) CanEnter(levels int) bool { return r.depth+levels <= r.maxDepth }
func (w *Writer) CanEnter(levels int) bool { return w.depth+levels <= w.maxDepth }

// Enter counts one level of nesting: a hook, or a struct of varying width. Call
// Leave after the value, unless that failed.
func (r *Reader) Enter(offset int) *fault.Fault { return r.enter(offset) }
func (w *Writer) Enter(offset int) *fault.Fault { return w.enter(offset) }

func (s *hookState) enter(offset int) *fault.Fault {
	if s.depth++; s.depth > s.maxDepth {
		return tooDeep(s.maxDepth, offset)
	}
	return nil
}

// Leave undoes Enter.
func (r *Reader) Leave() { r.depth-- }
func (w *Writer) Leave() { w.depth-- }

// Fault returns the first fault that Fail was given.
func (r *Reader) Fault() *fault.Fault { return r.failure }
func (w *Writer) Fault() *fault.Fault { return w.failure }

// Fail makes f, which may be nil, the sticky error that a hook sees.
func (r *Reader) Fail(f *fault.Fault) { r.fail(f) }
func (w *Writer) Fail(f *fault.Fault) { w.fail(f) }

func (s *hookState) fail(f *fault.Fault) {
	if s.failure == nil {
		s.failure = f
	}
}

// outcome prefers the cursor's failure to the hook's error: a checksum that
// fails on a truncated input is not the cause.
func (s *hookState) outcome(err error, offset int) *fault.Fault {
	s.depth--
	switch f := s.failure; {
	case f != nil:
		s.failure = nil
		if f.Path() == "" {
			f.Offset = int64(offset)
		}
		return f
	case err != nil:
		return fault.Wrap(err, offset)
	}
	return nil
}

// A hook's cursor escapes. Lending it a pooled copy keeps ours on the stack.
var (
	lentWriters = sync.Pool{New: func() any { return new(Writer) }}
	lentReaders = sync.Pool{New: func() any { return new(Reader) }}
)

// Hook runs a type's MarshalBits, or repeats what that wrote when it was measured.
func (w *Writer) Hook(marshal func(*Writer) error) *fault.Fault {
	switch {
	case w.Measuring():
		return w.measureHook(marshal)
	case w.sizes != nil:
		return w.repeatHook(marshal)
	}
	return w.callHook(marshal)
}

func (w *Writer) callHook(marshal func(*Writer) error) *fault.Fault {
	if run, ok := w.log.take(); ok {
		w.Zeros(run.bits)
		w.peeks += run.peeks
		return run.failure
	}
	log, start, peeks := w.log, w.Tell(), w.peeks
	w.log = nil // hooks within this one are part of it
	f := w.lend(marshal)
	w.log = log
	log.add(hookRun{w.Tell() - start, w.peeks - peeks, f})
	return f
}

func (w *Writer) lend(marshal func(*Writer) error) *fault.Fault {
	if f := w.Enter(fault.NoOffset); f != nil {
		return f
	}
	lent := lentWriters.Get().(*Writer)
	*lent = *w
	err := marshal(lent)
	*w, *lent = *lent, Writer{}
	lentWriters.Put(lent)
	return w.outcome(err, fault.NoOffset)
}

// Hook runs a type's UnmarshalBits.
func (r *Reader) Hook(unmarshal func(*Reader) error) *fault.Fault {
	if run, ok := r.log.take(); ok {
		r.pos += run.bits
		return run.failure
	}
	log, start := r.log, r.pos
	r.log = nil // hooks within this one are part of it
	f := r.lend(unmarshal)
	r.log = log
	log.add(hookRun{bits: r.pos - start, failure: f})
	return f
}

func (r *Reader) lend(unmarshal func(*Reader) error) *fault.Fault {
	at := r.Offset()
	if f := r.Enter(at); f != nil {
		return f
	}
	lent := lentReaders.Get().(*Reader)
	*lent = *r
	err := unmarshal(lent)
	*r, *lent = *lent, Reader{}
	lentReaders.Put(lent)
	return r.outcome(err, at)
}

// Peek returns the whole bytes of the message so far, and its length in bits,
// on behalf of a hook.
func (w *Writer) Peek() ([]byte, int64) {
	w.peeks++
	position := w.Position()
	end := w.start + int(position>>3)
	return w.buf[w.start:end:end], position
}

// Peek returns the whole bytes of the message that have been read.
func (r *Reader) Peek() []byte { return r.src[r.start:r.Offset():r.Offset()] }
