package engine

import (
	"io"
	"sync"

	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
)

// keptBuffer is the largest buffer that outlives its message.
const keptBuffer = 4 << 20

// A Buffer is pooled room in which to encode one message.
type Buffer struct{ Bytes []byte }

var buffers = sync.Pool{New: func() any { return &Buffer{Bytes: make([]byte, 0, 1024)} }}

// GetBuffer returns an empty Buffer.
func GetBuffer() *Buffer { return buffers.Get().(*Buffer) }

// Release ends the use of b, whose Bytes have grown into used.
func (b *Buffer) Release(used []byte) {
	if cap(used) > cap(b.Bytes) && cap(used) <= keptBuffer {
		b.Bytes = used[:0]
	}
	buffers.Put(b)
}

// Detach is Release that returns the bytes as the caller's own.
func (b *Buffer) Detach(used []byte) []byte {
	own := used
	if cap(used) <= keptBuffer {
		own = make([]byte, len(used))
		copy(own, used)
	}
	b.Release(used)
	return own
}

// A Draft lends a pooled Buffer to an append whose dst has no capacity, so that the
// message is allocated once. The zero Draft is ready for use.
type Draft struct{ pooled *Buffer }

// Begin returns the buffer in which to write a message that is to follow dst.
func (d *Draft) Begin(dst []byte) []byte {
	return inline.One(func() []byte {
		if cap(dst) > 0 {
			return dst
		}
		d.pooled = GetBuffer()
		return d.pooled.Bytes
	})
}

// Keep returns dst with its message, when the buffer from Begin has grown into out.
func (d *Draft) Keep(out []byte) []byte {
	return inline.One(func() []byte {
		if d.pooled == nil {
			return out
		}
		return d.pooled.Detach(*memory.Lend(&out)) // out is on the heap, and dst need not go there
	})
}

// Drop ends the use of the buffer from Begin after a failure.
func (d *Draft) Drop() {
	if d.pooled != nil {
		d.pooled.Release(nil)
	}
}

// Write sends all of message to w, even if w fails to report a short write.
func Write(w io.Writer, message []byte) error {
	n, err := w.Write(message)
	if err == nil && n < len(message) {
		return io.ErrShortWrite
	}
	return err
}
