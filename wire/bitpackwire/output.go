package bitpackwire

import (
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/token/bittoken"
)

// Grow returns out with n more bytes, which may hold anything.
func Grow(out []byte, n int) []byte {
	return inline.One(func() []byte {
		if cap(out)-len(out) < n {
			return append(out, make([]byte, n)...)
		}
		return out[:len(out)+n]
	})
}

// Store writes the low n bits of x over zeros at the bit pos of out.
func Store(out []byte, pos int64, x uint64, n int, order Order) {
	bittoken.Store(out, pos, x, n, bool(order))
}

// An Output is a cursor, for a layout that is not whole bytes throughout, has hooks or
// has to measure a value. Positions are in bits. A method that returns a bool reports
// whether all is well.
type Output struct{ bits bittoken.Writer }

// Start makes a zero Output append a message to dst. The Log may be nil.
func (w *Output) Start(dst []byte, order Order, o *Options, log *Log) {
	w.bits.Start(dst, bool(order), o.MaxDepth())
	if w.bits.KeepSums(o.set.KeepSums); log != nil {
		w.bits.Use(&log.hooks)
	}
}

// Finish ends the message, and returns dst with it.
func (w *Output) Finish() []byte {
	w.bits.ReleaseSizes()
	return w.bits.Buffer()
}

// Buffer returns dst with the message so far.
func (w *Output) Buffer() []byte { return w.bits.Buffer() }

// Tell returns the position in the Buffer.
func (w *Output) Tell() int64 { return w.bits.Tell() }

// In sets the order, and returns w.
func (w *Output) In(order Order) *Output {
	w.bits.SetOrder(bool(order))
	return w
}

// Put writes the low n bits of x.
func (w *Output) Put(x uint64, n int) { w.bits.Put(x, n) }

// Zeros writes n zero bits.
func (w *Output) Zeros(n int64) { w.bits.Zeros(n) }

// Varint writes x in the form c.
func (w *Output) Varint(x uint64, c Varint) { w.bits.Varint(x, bittoken.Varint(c)) }

// Bytes writes b.
func (w *Output) Bytes(b []byte) { w.bits.Bytes(b) }

// String writes s.
func (w *Output) String(s string) { w.bits.String(s) }

// Extend moves on by n bits from a byte boundary, and returns their bytes to be filled.
func (w *Output) Extend(n int64) []byte { return w.bits.Extend(n) }

// Hook runs a type's MarshalBits.
func (w *Output) Hook(c Context, marshal func(*bitpack.Writer) error) bool {
	w.bits.SetContext(c.inner())
	return w.bits.Hook(func(w *bittoken.Writer) error { return marshal((*bitpack.Writer)(w)) }) == nil
}

// TookRest reports what SetTookRest said last.
func (w *Output) TookRest() bool { return w.bits.TookRest() }

// SetTookRest records whether a rest has been written.
func (w *Output) SetTookRest(took bool) { w.bits.SetTookRest(took) }

// Measuring reports whether what is written will be taken back.
func (w *Output) Measuring() bool { return w.bits.Measuring() }

// SumsNow is the opposite of Measuring, for a checksum that would be left out.
func (w *Output) SumsNow() bool {
	if w.bits.Measuring() {
		w.bits.Provisional()
	}
	return !w.bits.Measuring()
}

// BeginTrial sets *handle, and reports whether to write the value and call EndTrial.
func (w *Output) BeginTrial(handle *int64, lead int64, guessing bool) bool {
	h, known := w.bits.BeginTrial(lead, guessing)
	*handle = int64(h)
	return !known
}

// EndTrial takes the value back.
func (w *Output) EndTrial(handle int64) { w.bits.EndTrial(int(handle)) }

// Size returns the bytes that a trial took.
func (w *Output) Size(handle int64) int64 { return w.bits.Measured(int(handle)) }

// BeginMeasured reports whether to write the value and call EndMeasured.
func (w *Output) BeginMeasured(handle int64) bool { return w.bits.BeginMeasured(int(handle)) }

// EndMeasured checks that the value is as long as it was on trial.
func (w *Output) EndMeasured(handle int64) bool { return w.bits.EndMeasured(int(handle)) == nil }
