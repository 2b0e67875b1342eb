package bulk

import (
	"encoding/binary"
	"io"
	"slices"
)

// A Writer writes numbers to a stream. It holds none back, so there is nothing
// to flush.
type Writer[T Number] struct {
	dst     io.Writer
	layout  layout
	scratch []byte
	err     error
}

// NewWriter returns a Writer of numbers to w.
func NewWriter[T Number](w io.Writer, order binary.ByteOrder) *Writer[T] {
	return &Writer[T]{dst: w, layout: layoutOf(order, sizeOf[T]())}
}

// Write writes src, and returns how many numbers the stream took whole. After
// an error the stream may end inside a number, so every later Write returns
// that error too.
func (w *Writer[T]) Write(src []T) (int, error) {
	memory, sent := bytesOf(src), 0
	for sent < len(memory) && w.err == nil {
		wire := w.nextChunk(memory[sent:])
		n, err := w.dst.Write(wire)
		if err == nil && n < len(wire) {
			err = io.ErrShortWrite
		}
		sent, w.err = sent+n, err
	}
	return sent / sizeOf[T](), w.err
}

// nextChunk returns the first of the numbers in memory as they go on the wire.
func (w *Writer[T]) nextChunk(memory []byte) []byte {
	if w.layout.native() {
		return memory
	}
	n := min(len(memory), chunkBytes)
	w.scratch = slices.Grow(w.scratch[:0], n)[:n]
	w.layout.encode(w.scratch, memory[:n])
	return w.scratch
}
