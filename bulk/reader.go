package bulk

import (
	"encoding/binary"
	"io"
	"iter"
)

const (
	chunkBytes = 32 << 10

	// maxEmptyReads is how often a source may give neither bytes nor an error.
	maxEmptyReads = 100
)

// A Reader reads numbers from a stream. It reads no further than it is asked
// to, so other data may follow them.
type Reader[T Number] struct {
	src    io.Reader
	layout layout

	arrived int64   // how many bytes the stream has given
	partial [8]byte // the bytes of a number that is not yet whole
	err     error   // an error that came along with numbers, and is kept for the next Read
}

// NewReader returns a Reader of the numbers in r.
func NewReader[T Number](r io.Reader, order binary.ByteOrder) *Reader[T] {
	return &Reader[T]{src: r, layout: layoutOf(order, sizeOf[T]())}
}

// Read reads up to len(dst) numbers and returns how many. Like an [io.Reader]
// it waits for the first only, and may use all of dst as scratch space. It
// returns numbers or an error, never both.
//
// The error is [io.EOF] if the stream ends between numbers, and
// [taut.ErrInsufficientData] if inside one. Any other is the stream's own.
// Nothing is lost with it, so Read can go on after an expired deadline.
func (r *Reader[T]) Read(dst []T) (int, error) {
	if len(dst) == 0 {
		return 0, nil
	}
	memory, size := bytesOf(dst), sizeOf[T]()
	have := copy(memory, r.partial[:r.arrived%int64(size)])
	for empty := 0; have < size && r.err == nil; {
		var n int
		n, r.err = r.src.Read(memory[have:])
		have += n
		r.arrived += int64(n)
		if n > 0 {
			empty = 0
		} else if empty++; empty == maxEmptyReads && r.err == nil {
			r.err = io.ErrNoProgress
		}
	}

	whole := have - have%size
	copy(r.partial[:], memory[whole:have])
	if whole > 0 {
		if !r.layout.native() {
			r.layout.decode(memory[:whole], memory[:whole])
		}
		return whole / size, nil
	}

	err := r.err
	r.err = nil
	if err == io.EOF && have > 0 {
		err = endsEarly(r.arrived, r.arrived+int64(size-have), size)
	}
	return 0, err
}

// Chunks yields the rest of the stream in slices of any length, each valid
// until the next. An error other than [io.EOF] comes last, with a nil slice.
func (r *Reader[T]) Chunks() iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		chunk := make([]T, chunkBytes/sizeOf[T]())
		for {
			n, err := r.Read(chunk)
			if err != nil {
				if err != io.EOF {
					yield(nil, err)
				}
				return
			}
			if !yield(chunk[:n:n], nil) {
				return
			}
		}
	}
}
