package packet

import (
	"encoding/binary"
	"math"
	"strings"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
)

// A Writer builds one packet at a time. A value that does not fit is reported
// by [Writer.Finish]. The zero Writer is ready to use.
type Writer struct {
	buf      []byte
	start    int   // where the packet begins in buf
	unfilled int   // where the body of the innermost unfilled length starts, or 0
	err      error // the first failure
}

// NewWriter returns a Writer that appends to buf, which may be nil.
func NewWriter(buf []byte) *Writer { return &Writer{buf: buf, start: len(buf)} }

// Reset drops the packet and any error, and makes w append to buf.
func (w *Writer) Reset(buf []byte) { *w = Writer{buf: buf, start: len(buf)} }

// Start drops the packet and any error, and begins another with an opcode. It
// reuses the memory, and so overwrites what Finish returned.
func (w *Writer) Start(opcode uint8) {
	w.buf = append(w.buf[:w.start], opcode)
	w.unfilled, w.err = 0, nil
}

// Position returns the number of bytes in the packet so far.
func (w *Writer) Position() int { return len(w.buf) - w.start }

// Finish returns the buffer with the packet appended. If a write failed, it
// returns the buffer at its old length, and the first error.
func (w *Writer) Finish() ([]byte, error) {
	return inline.Two(func() ([]byte, error) {
		if w.err != nil || w.unfilled != 0 {
			return w.failure()
		}
		return w.buf, nil
	})
}

func (w *Writer) failure() ([]byte, error) {
	err := w.err
	if err == nil {
		err = newError(taut.ErrMismatch, fault.NoOffset, "a ReserveLength has no FillLength")
	}
	return w.buf[:w.start], err
}

func (w *Writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *Writer) failf(sentinel error, format string, args ...any) {
	w.fail(newError(sentinel, fault.NoOffset, format+" (after %d bytes of the packet)", append(args, w.Position())...))
}

// WriteBytes writes b with no length before it.
func (w *Writer) WriteBytes(b []byte) { w.buf = append(w.buf, b...) }

// WriteString writes the length of s in 16 bits, then s. More than 65,535 bytes
// are [taut.ErrFieldOverflow].
func (w *Writer) WriteString(s string) {
	inline.Do(func() {
		if len(s) > math.MaxUint16 {
			w.refuseString(len(s))
			return
		}
		w.buf = append(append(w.buf, byte(len(s)), byte(len(s)>>8)), s...)
	})
}

//go:noinline
func (w *Writer) refuseString(size int) {
	w.failf(taut.ErrFieldOverflow, "a string of %d bytes does not fit a 16-bit length", size)
}

// WritePaddedString writes s, then zeros up to size bytes. A longer string is
// [taut.ErrFieldOverflow]. One that ends in a zero would not read back, and is
// [taut.ErrMismatch].
func (w *Writer) WritePaddedString(s string, size int) {
	switch {
	case len(s) > size:
		w.failf(taut.ErrFieldOverflow, "a string of %d bytes does not fit in %d", len(s), size)
	case strings.HasSuffix(s, "\x00"):
		w.failf(taut.ErrMismatch, "a padded string ends in a zero byte, which would read as padding")
	default:
		w.buf = append(append(w.buf, s...), make([]byte, size-len(s))...)
	}
}

// WriteUvarint writes v in LEB128: 1 to 10 bytes.
func (w *Writer) WriteUvarint(v uint64) { w.buf = binary.AppendUvarint(w.buf, v) }

// WriteVarint writes v in zigzag LEB128: 1 to 10 bytes.
func (w *Writer) WriteVarint(v int64) { w.buf = binary.AppendVarint(w.buf, v) }
