package packet

import (
	"io"

	"github.com/taut/taut"
)

// Sizes of a FrameReader's buffer.
const (
	firstBuffer = 512       // so that an idle connection costs little
	busyBuffer  = 128 << 10 // a buffer that reads keep filling doubles up to this; only a large frame takes more
	keptBuffer  = 1 << 20   // a larger buffer is dropped after the frame that needed it
)

// maxEmptyReads is how often a stream may give neither bytes nor an error.
const maxEmptyReads = 100

// A FrameReader splits a stream into frames. It reads ahead, so the stream
// needs no other buffer. Its memory follows the bytes that have arrived, never
// the length that a frame declares.
type FrameReader struct {
	src     io.Reader
	framing Framing
	invalid error // why the Framing cannot work, or nil

	buf    []byte // what has arrived
	next   int    // where the next frame's prefix starts in buf
	offset int64  // where that prefix starts in the stream
	err    error  // the stream's error, held back until the frames before it are returned
}

// NewFrameReader returns a FrameReader of the frames in r.
func NewFrameReader(r io.Reader, f Framing) *FrameReader {
	return &FrameReader{src: r, framing: f, invalid: f.validate()}
}

// Next returns the next frame without its prefix, valid until the next call.
//
// The error is [io.EOF] if the stream ends between frames, and
// [taut.ErrInsufficientData] if inside one. A bad length fails every call from
// then on, since the next frame cannot be found. Any other error is the
// stream's own. Nothing is lost with it, so Next can go on after a deadline that
// expired in the middle of a frame.
func (r *FrameReader) Next() ([]byte, error) {
	if r.invalid != nil {
		return nil, r.invalid
	}
	for {
		pending := r.buf[r.next:]
		prefix, size, err := r.framing.parsePrefix(pending, r.offset)
		if err != nil {
			return nil, err
		}
		total := prefix + size
		if prefix > 0 && total <= len(pending) {
			r.next += total
			r.offset += int64(total)
			return pending[prefix:total:total], nil
		}
		if r.err != nil {
			return nil, r.takeError(prefix, size)
		}
		r.makeRoom(total)
		r.fill()
	}
}

// takeError returns the stream's error and forgets it. The unfinished frame has a prefix
// and a body of the given sizes, which are zero if the prefix is unfinished too.
func (r *FrameReader) takeError(prefix, size int) error {
	err, pending := r.err, len(r.buf)-r.next
	r.err = nil
	switch {
	case err != io.EOF || pending == 0:
		return err
	case prefix == 0:
		return newError(taut.ErrInsufficientData, r.offset, "the stream ends inside a frame's length")
	}
	return newError(taut.ErrInsufficientData, r.offset,
		"the stream ends after %d of a frame's %d bytes", pending-prefix, size)
}

// makeRoom moves an unfinished frame to the front of a buffer that has space
// after it. total is its size with the prefix, or zero if that is not yet known.
func (r *FrameReader) makeRoom(total int) {
	pending, size := r.buf[r.next:], cap(r.buf)
	switch {
	case size == 0, size > keptBuffer && total <= busyBuffer:
		size = max(firstBuffer, 2*len(pending))
	case len(r.buf) == size && size < busyBuffer:
		size *= 2
	case len(pending) == size:
		size += min(size, total-size)
	case r.next == 0:
		return
	}
	if size != cap(r.buf) {
		r.buf = make([]byte, 0, size)
	}
	r.buf, r.next = append(r.buf[:0], pending...), 0
}

// fill waits for bytes or an error.
func (r *FrameReader) fill() {
	for range maxEmptyReads {
		n, err := r.src.Read(r.buf[len(r.buf):cap(r.buf)])
		r.buf, r.err = r.buf[:len(r.buf)+n], err
		if n > 0 || err != nil {
			return
		}
	}
	r.err = io.ErrNoProgress
}
