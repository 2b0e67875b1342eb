package engine

import (
	"io"
	"slices"
	"sync"

	"github.com/taut/taut/internal/fault"
)

const (
	smallestRead  = 512      // and the first buffer, which is all that a small message costs
	busyBuffer    = 32 << 10 // reading ahead earns up to this much; only a value earns more
	maxEmptyReads = 100
)

// A Stream buffers a reader until one value is whole, so that streams need no
// decoder of their own. Its buffer grows only as bytes arrive.
type Stream struct {
	Reader   io.Reader
	MaxBytes int

	buf     []byte
	start   int   // of what is unread in buf
	offset  int64 // of buf[start] in the stream
	pending error // came together with the last bytes
}

// Buffered returns what was read and not yet consumed.
func (s *Stream) Buffered() []byte { return s.buf[s.start:] }

// Offset returns the place of Buffered in the stream.
func (s *Stream) Offset() int64 { return s.offset }

// Consume drops the first n bytes of Buffered, which stay valid until the next
// Fill.
func (s *Stream) Consume(n int) {
	s.start += n
	s.offset += int64(n)
	if rest := s.Buffered(); cap(s.buf) > keptBuffer && len(rest) < cap(s.buf)/16 {
		s.buf, s.start = append([]byte(nil), rest...), 0
	}
}

// Await reads until end finds where the first value in Buffered ends, and
// returns that value without consuming it. Each call of end sees more of the
// same bytes, so it can carry on where it stopped; it returns 0 for "not yet".
//
// A Fault holds the reader's own error, io.EOF included, or ErrLimit. Nothing
// is lost by one: a later call tries the reader again.
func (s *Stream) Await(end func(buffered []byte) int) ([]byte, *fault.Fault) {
	for {
		buffered := s.Buffered()
		n := end(buffered)
		if n > s.MaxBytes || n == 0 && len(buffered) > s.MaxBytes {
			return nil, s.tooLong()
		}
		if n > 0 {
			return buffered[:n:n], nil
		}
		if err := s.Fill(); err != nil {
			return nil, s.Locate(fault.Wrap(err, 0))
		}
	}
}

// Locate turns the offset of f in Buffered into one in the stream.
func (s *Stream) Locate(f *fault.Fault) *fault.Fault {
	if f != nil && f.Offset != fault.NoOffset {
		f.Offset += s.offset
	}
	return f
}

// Fill adds at least one byte to Buffered, or returns the reader's error.
func (s *Stream) Fill() error {
	if err := s.pending; err != nil {
		s.pending = nil
		return err
	}
	if len(s.buf) == smallestRead && cap(s.buf) == smallestRead && s.start < len(s.buf) {
		return s.outgrow()
	}
	s.makeRoom()
	n, err := s.read(s.buf[len(s.buf):cap(s.buf)])
	s.buf = s.buf[:len(s.buf)+n]
	return err
}

var overflows = sync.Pool{New: func() any { return new([busyBuffer]byte) }}

// outgrow is Fill for a value that the first buffer cannot hold. It reads into pooled
// memory to learn how much is there, so that a stream with one message allocates once more.
func (s *Stream) outgrow() error {
	overflow := overflows.Get().(*[busyBuffer]byte)
	n, err := s.read(overflow[:])
	if n > 0 {
		s.buf, s.start = slices.Concat(s.Buffered(), overflow[:n]), 0
	}
	overflows.Put(overflow)
	return err
}

// read returns some bytes, or else an error.
func (s *Stream) read(into []byte) (int, error) {
	for range maxEmptyReads {
		n, err := s.Reader.Read(into)
		if n > 0 {
			s.pending = err
			return n, nil
		}
		if err != nil {
			return 0, err
		}
	}
	return 0, io.ErrNoProgress
}

func (s *Stream) makeRoom() {
	rest, size := s.Buffered(), cap(s.buf)
	switch {
	case len(rest) > 0 && size-len(s.buf) >= smallestRead:
		return
	case len(s.buf) == size && size < busyBuffer:
		s.buf = make([]byte, 0, max(smallestRead, 4*size))
	case len(rest) > size/2:
		s.buf = make([]byte, 0, 2*size)
	}
	s.buf, s.start = append(s.buf[:0], rest...), 0
}

// FillToSkip is Fill for a caller who drops bytes as they come. Only a token
// that has to be seen whole, such as a symbol's definition, can reach MaxBytes.
// The Fault is as Await's.
func (s *Stream) FillToSkip() *fault.Fault {
	if len(s.Buffered()) > max(s.MaxBytes, smallestRead) {
		return s.tooLong()
	}
	if err := s.Fill(); err != nil {
		return s.Locate(fault.Wrap(err, 0))
	}
	return nil
}

func (s *Stream) tooLong() *fault.Fault {
	return s.Locate(fault.New(fault.ErrLimit, 0, "the value is longer than MaxBytes (%d)", s.MaxBytes))
}
