package bittoken

import (
	"sync"

	"github.com/taut/taut/internal/fault"
)

// Sizes remembers what was learned by measuring. Where a length must be final
// before its content is written, the content is first written on trial and taken
// back. The trial records the size of each measured value within it, and what
// each hook wrote. So however deep they nest, a value is written twice at most.
type Sizes struct {
	entries   []measurement // each is followed by those within it
	hookBytes []byte
	trials    int  // how many are under way
	next, end int  // the entries that the value being written will take
	inHook    bool // a hook is on trial
	guessing  bool // a trial may have taken another way than the real thing will
}

// A measurement is of a value under a size, or of a hook.
type measurement struct {
	bits int64
	end  int // the index after the entries within it

	from, back int64 // where its trial starts, and where the Writer was before
	outerNext  int   // of Sizes, while it is written
	outerEnd   int

	hookAt   int // where hookBytes has what a hook wrote, if reusable
	reusable bool
}

// These keep one huge message from leaving huge tables in a pool.
const (
	maxPooledEntries = 4 << 10
	maxPooledBytes   = 64 << 10
)

var spareSizes = sync.Pool{New: func() any { return new(Sizes) }}

// ReleaseSizes ends a message.
func (w *Writer) ReleaseSizes() {
	if s := w.sizes; s != nil && cap(s.entries) <= maxPooledEntries && cap(s.hookBytes) <= maxPooledBytes {
		*s = Sizes{entries: s.entries[:0], hookBytes: s.hookBytes[:0]}
		spareSizes.Put(s)
	}
	w.sizes = nil
}

// Measuring reports whether what is written will be taken back.
func (w *Writer) Measuring() bool { return w.sizes != nil && w.sizes.trials > 0 }

// BeginTrial returns a handle for the size of a value. If known is false, write
// the value and call EndTrial. It then starts on a byte boundary, after lead zero
// bits that stand in for the fields before it. With guessing, it reads lengths
// that may not be final.
func (w *Writer) BeginTrial(lead int64, guessing bool) (handle int, known bool) {
	if w.sizes == nil {
		w.sizes = spareSizes.Get().(*Sizes)
	}
	s := w.sizes
	if handle, known = s.take(); known {
		return handle, true
	}
	back := w.Tell()
	w.Zeros(lead)
	w.used = 0
	s.entries = append(s.entries, measurement{from: w.Tell(), back: back})
	s.trials++
	s.guessing = s.guessing || guessing
	return len(s.entries) - 1, false
}

func (s *Sizes) take() (handle int, ok bool) {
	if s.trials > 0 || s.next >= s.end {
		return 0, false
	}
	handle, s.next = s.next, s.entries[s.next].end
	return handle, true
}

// EndTrial takes the value back, which must have been whole bytes.
func (w *Writer) EndTrial(handle int) {
	s := w.sizes
	m := &s.entries[handle]
	m.bits, m.end = w.Tell()-m.from, len(s.entries)
	s.trials--
	w.Move(m.back)
}

// Measured returns the bytes that a trial took.
func (w *Writer) Measured(handle int) int64 { return w.sizes.entries[handle].bits >> 3 }

// NotMeasured is the handle of a value that had no trial.
const NotMeasured = -1

// BeginMeasured starts on the value that handle is the size of. It reports
// whether to write the value and call EndMeasured: within another trial only
// the size matters, so it is skipped.
func (w *Writer) BeginMeasured(handle int) bool {
	if handle == NotMeasured {
		return true
	}
	s := w.sizes
	m := &s.entries[handle]
	if s.trials > 0 {
		w.Extend(m.bits)
		w.Provisional()
		return false
	}
	m.outerNext, m.outerEnd, s.next, s.end = s.next, s.end, handle+1, m.end
	m.from = w.Tell()
	return true
}

// EndMeasured refuses a value that is not as long as it was on trial.
func (w *Writer) EndMeasured(handle int) *fault.Fault {
	if handle == NotMeasured {
		return nil
	}
	m := w.sizes.leave(handle)
	if bits := w.Tell() - m.from; bits != m.bits {
		return SizeChanged(m.bits>>3, bits>>3)
	}
	return nil
}

func (s *Sizes) leave(handle int) *measurement {
	m := &s.entries[handle]
	s.next, s.end = m.outerNext, m.outerEnd
	return m
}

// Provisional notes that a trial's bits are not those of the real message.
func (w *Writer) Provisional() { w.peeks++ }

func (w *Writer) measureHook(marshal func(*Writer) error) *fault.Fault {
	s, from, peeks := w.sizes, w.Tell(), w.peeks
	handle, outermost := len(s.entries), !s.inHook
	s.entries, s.inHook = append(s.entries, measurement{from: from}), true
	f := w.callHook(marshal)
	s.inHook = !outermost

	// A hook that runs again may code other values than before, so nothing that
	// the hooks within it wrote is used again.
	m := &s.entries[handle]
	m.bits, m.end = w.Tell()-from, len(s.entries)
	if m.reusable = f == nil && outermost && w.peeks == peeks; m.reusable {
		m.hookAt, s.hookBytes = len(s.hookBytes), append(s.hookBytes, w.buf[from>>3:]...)
	}
	return f
}

func (w *Writer) repeatHook(marshal func(*Writer) error) *fault.Fault {
	s := w.sizes
	handle, ok := s.take()
	if !ok {
		return w.callHook(marshal)
	}
	m := &s.entries[handle]
	if phase := int(m.from & 7); m.reusable && !s.guessing && phase == w.used {
		bits, wrote := m.bits, s.hookBytes[m.hookAt:]
		if phase != 0 {
			n := int(min(int64(8-phase), bits))
			if bits -= int64(n); n > 0 {
				w.Put(Load(wrote, int64(phase), n, w.msb), n)
			}
			wrote = wrote[1:]
		}
		to := w.Tell() + bits
		w.buf = append(w.buf, wrote[:(bits+7)>>3]...)
		w.Move(to)
		return nil
	}
	m.outerNext, m.outerEnd, s.next, s.end = s.next, s.end, handle+1, m.end
	f := w.callHook(marshal)
	s.leave(handle)
	return f
}
