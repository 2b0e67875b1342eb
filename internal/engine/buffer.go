package engine

import (
	"io"
	"sync"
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

// Write sends all of message to w, even if w fails to report a short write.
func Write(w io.Writer, message []byte) error {
	n, err := w.Write(message)
	if err == nil && n < len(message) {
		return io.ErrShortWrite
	}
	return err
}
