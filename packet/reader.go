package packet

import (
	"bytes"
	"encoding/binary"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/inline"
)

// A Reader reads the fields of a packet in order. After a failure it stays
// where the failing value starts, every read gives zero, and [Reader.Err] says
// why.
type Reader struct {
	// buf has the whole packet as its capacity. It is empty after a failure, so
	// that reads need no other test.
	buf []byte
	pos int // meaningless after a failure

	// The first failure. Building an error would stop a read from being inlined, so such
	// a read leaves err nil and records only how many bytes it wanted.
	wanted   int // not zero once anything has failed
	failedAt int
	err      error
}

// NewReader returns a Reader at the start of src.
func NewReader(src []byte) *Reader { return &Reader{buf: src[:len(src):len(src)]} }

// Reset drops any error, and puts r at the start of src.
func (r *Reader) Reset(src []byte) { *r = Reader{buf: src[:len(src):len(src)]} }

// Position returns the number of bytes read so far.
func (r *Reader) Position() int {
	if r.wanted != 0 {
		return r.failedAt
	}
	return r.pos
}

// Remaining returns the number of bytes left, or zero after a failure.
func (r *Reader) Remaining() int { return len(r.unread()) }

// Err returns the first failure, or nil. A read past the end is
// [taut.ErrInsufficientData].
func (r *Reader) Err() error {
	if r.wanted == 0 {
		return nil
	}
	return r.failure()
}

// Finish is Err for a packet that should have been read to its end: bytes left
// over are [taut.ErrTrailingData].
func (r *Reader) Finish() error {
	if r.wanted == 0 && r.pos == cap(r.buf) {
		return nil
	}
	return r.failure()
}

func (r *Reader) failure() error {
	at, left := int64(r.Position()), cap(r.buf)-r.Position()
	switch {
	case r.err != nil:
		return r.err
	case r.wanted == 0:
		return newError(taut.ErrTrailingData, at, "the packet goes on to byte %d", cap(r.buf))
	case r.wanted < 0:
		return newError(taut.ErrFieldOverflow, at, "the length %d is negative", r.wanted)
	}
	return newError(taut.ErrInsufficientData, at, "the packet has %d left of the %d bytes needed", left, r.wanted)
}

// lack records that a read wanted n bytes, and fewer were left.
func (r *Reader) lack(n int) {
	if r.wanted == 0 {
		r.wanted, r.failedAt = n, r.pos
	}
	r.buf = r.buf[:0]
}

func (r *Reader) fail(err error) {
	if r.wanted == 0 {
		r.err = err
	}
	r.lack(1)
}

// Next returns the next n bytes without copying them: they are part of the
// packet. A negative n is [taut.ErrFieldOverflow].
func (r *Reader) Next(n int) []byte {
	if rest := r.unread(); uint(n) <= uint(len(rest)) {
		r.pos += n
		return rest[:n:n]
	}
	r.lack(n)
	return nil
}

// Rest returns all the bytes that are left, without copying them.
func (r *Reader) Rest() []byte { return r.Next(r.Remaining()) }

// Skip passes over n bytes.
func (r *Reader) Skip(n int) { r.Next(n) }

// ReadBytes returns a copy of the next n bytes.
func (r *Reader) ReadBytes(n int) []byte { return bytes.Clone(r.Next(n)) }

// ReadString reads a 16-bit length, and returns a copy of that many bytes.
func (r *Reader) ReadString() string {
	return inline.One(func() string {
		size := 2
		if rest := r.unread(); len(rest) >= 2 {
			size += int(binary.LittleEndian.Uint16(rest))
			if size <= len(rest) {
				r.pos += size
				return string(rest[2:size])
			}
		}
		r.lack(size)
		return ""
	})
}

// ReadPaddedString returns a copy of the next size bytes, less the zeros at
// their end.
func (r *Reader) ReadPaddedString(size int) string {
	return string(bytes.TrimRight(r.Next(size), "\x00"))
}

// ReadUvarint reads a number in LEB128. One of more than 64 bits is
// [taut.ErrFieldOverflow].
func (r *Reader) ReadUvarint() uint64 {
	rest := r.unread()
	v, n := uvarint(rest)
	switch {
	case n == 0:
		r.lack(len(rest) + 1)
	case n < 0:
		r.fail(varintOverflow(int64(r.pos)))
	default:
		r.pos += n
	}
	return v
}

// ReadVarint reads a number in zigzag LEB128.
func (r *Reader) ReadVarint() int64 {
	v := r.ReadUvarint()
	return int64(v>>1) ^ -int64(v&1)
}

func (r *Reader) unread() []byte {
	if uint(r.pos) > uint(len(r.buf)) {
		return nil
	}
	return r.buf[r.pos:]
}

// uvarint is binary.Uvarint, except that it does not wait for an eleventh byte
// to find that ten were too few.
func uvarint(b []byte) (v uint64, n int) {
	v, n = binary.Uvarint(b)
	if n == 0 && len(b) >= binary.MaxVarintLen64 {
		n = -1
	}
	return v, n
}

func varintOverflow(at int64) error {
	return newError(taut.ErrFieldOverflow, at, "a varint does not fit in 64 bits")
}
