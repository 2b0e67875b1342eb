package bittoken

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/taut/taut/internal/fault"
)

// MaxSharedText is the most input that may be left for a struct's strings to
// be cut from one copy of it, which any of them then keeps alive.
const MaxSharedText = 128

// A Reader reads the bits of one message from a slice. It has no exported
// field, since bitpack.Reader is defined as this type.
//
// A parameter named at is the Offset where the value being read began.
type Reader struct {
	src     []byte
	start   int   // of the message in src
	pos     int64 // in bits from the start of src, as are limit and origin
	limit   int64
	origin  int64 // what Align counts from
	bounded bool  // by a size or prefix, so that more input would not help
	msb     bool
	strict  bool
	borrow  bool
	hookState
}

// NewReader starts a message at src[start:].
func NewReader(src []byte, start int, msb bool, maxDepth int) (r Reader) {
	r.Start(src, start, msb, maxDepth)
	return r
}

// Start is NewReader for a zero Reader. It saves a copy, which is slow so soon
// after the stores.
func (r *Reader) Start(src []byte, start int, msb bool, maxDepth int) {
	r.src, r.start, r.msb, r.maxDepth = src, start, msb, maxDepth
	r.pos, r.origin, r.limit = int64(start)*8, int64(start)*8, int64(len(src))*8
}

// SetOptions turns on taut.Strict and taut.Borrow.
func (r *Reader) SetOptions(strict, borrow bool) { r.strict, r.borrow = strict, borrow }

// Strict reports whether reserved bits must be zero.
func (r *Reader) Strict() bool { return r.strict }

// Borrows reports whether a value may point into the input.
func (r *Reader) Borrows() bool { return r.borrow }

// Position returns the bits of the message that have been read.
func (r *Reader) Position() int64 { return r.pos - int64(r.start)*8 }

// Offset returns the byte of src that holds the next bit.
func (r *Reader) Offset() int { return int(r.pos >> 3) }

// Phase returns how many bits of that byte have been read, 0 to 7.
func (r *Reader) Phase() int { return int(r.pos & 7) }

// Left returns the bits that may still be read.
func (r *Reader) Left() int64 { return r.limit - r.pos }

// MSB reports the bit order.
func (r *Reader) MSB() bool { return r.msb }

// Switch sets the bit order, which may change only on a byte boundary.
func (r *Reader) Switch(msb bool) *fault.Fault {
	if msb != r.msb && r.pos&7 != 0 {
		return offBoundary(r.Phase(), r.Offset())
	}
	r.msb = msb
	return nil
}

// Finish skips the padding of the last byte, and returns the offset after it.
func (r *Reader) Finish() (int, *fault.Fault) {
	var f *fault.Fault
	if r.pos&7 != 0 {
		f = r.Zeros(-r.pos & 7)
	}
	return r.Offset(), f
}

// Take reads n bits, 1 to 64, which the caller knows to be there.
func (r *Reader) Take(n int) uint64 {
	rest, skip := r.src[r.pos>>3:], uint(r.pos&7)
	r.pos += int64(n)
	var word, ninth uint64
	if len(rest) > 8 {
		word, ninth = binary.LittleEndian.Uint64(rest), uint64(rest[8])
	} else {
		for i, b := range rest[:(int(skip)+n+7)>>3] {
			word |= uint64(b) << (8 * i & 63)
		}
	}
	if r.msb {
		return (bits.ReverseBytes64(word)<<skip | ninth>>(8-skip)) >> ((64 - n) & 63)
	}
	return (word>>skip | ninth<<56<<(8-skip)) & (^uint64(0) >> ((64 - n) & 63))
}

// Bits reads n bits, 1 to 64.
func (r *Reader) Bits(n int) (uint64, *fault.Fault) {
	if int64(n) > r.Left() {
		return 0, r.short(int64(n), "bits", r.Offset())
	}
	return r.Take(n), nil
}

// Window moves on by n bits, which the caller knows to be there, and returns
// every byte that they touch.
func (r *Reader) Window(n int64) []byte {
	from := r.pos >> 3
	r.pos += n
	to := (r.pos + 7) >> 3
	return r.src[from:to:to]
}

// Ahead returns the whole bytes that may still be read, on a byte boundary.
func (r *Reader) Ahead() []byte { return r.src[r.pos>>3 : r.limit>>3] }

// Skip moves on by n of the bytes Ahead.
func (r *Reader) Skip(n int) { r.pos += int64(n) * 8 }

// Zeros skips n reserved or padding bits.
func (r *Reader) Zeros(n int64) *fault.Fault {
	at := r.Offset()
	if n > r.Left() {
		return r.short(n, "bits", at)
	}
	for ; r.strict && n > 0; n -= min(n, 64) {
		if r.Take(int(min(n, 64))) != 0 {
			return fault.New(fault.ErrMismatch, at, "reserved or padding bits are not zero")
		}
	}
	r.pos += n
	return nil
}

// Align skips padding up to a multiple of n bits.
func (r *Reader) Align(n int64) *fault.Fault { return r.Zeros(padding(r.pos-r.origin, n)) }

// Varint reads a LEB128 number.
func (r *Reader) Varint() (uint64, *fault.Fault) {
	at := r.Offset()
	var v uint64
	for shift := 0; ; shift += 7 {
		if r.Left() < 8 {
			return 0, r.short(1, "more byte of a varint", at)
		}
		b := r.Take(8)
		if shift == 63 && b > 1 {
			return 0, fault.New(fault.ErrFieldOverflow, at, "the varint has more than 64 bits")
		}
		v |= b & 0x7f << shift
		if b == 0 && shift > 0 && r.strict {
			return 0, fault.New(fault.ErrSyntax, at, "the varint for %d is longer than it needs to be", v)
		}
		if b < 0x80 {
			return v, nil
		}
	}
}

// Prefix reads a length of width bits in the order msb, or a varint if width is
// negative.
func (r *Reader) Prefix(width int, msb bool) (int64, *fault.Fault) {
	if width < 0 {
		v, f := r.Varint()
		return int64(min(v, maxLength)), f
	}
	outer := r.msb
	if f := r.Switch(msb); f != nil {
		return 0, f
	}
	v, f := r.Bits(width)
	r.msb = outer
	return int64(min(v, maxLength)), f
}

// Count checks a declared number of elements against the input, before anything
// is allocated for them. Each takes minBits, and at least one.
func (r *Reader) Count(n, minBits int64, at int) (int, *fault.Fault) {
	hi, need := bits.Mul64(uint64(n), uint64(max(minBits, 1)))
	if hi != 0 || need > uint64(r.Left()) {
		return 0, r.short(n, "elements", at)
	}
	if int64(int(n)) != n {
		return 0, fault.New(fault.ErrFieldOverflow, at, "%d elements are too many for a slice", n)
	}
	return int(n), nil
}

// Bytes reads n bytes, at any bit position. The result may be part of the input.
func (r *Reader) Bytes(n int64, at int) ([]byte, *fault.Fault) {
	if n > r.Left()>>3 {
		return nil, r.short(n, "bytes", at)
	}
	if r.pos&7 == 0 {
		return r.Window(n * 8), nil
	}
	b := make([]byte, n)
	r.Fill(b)
	return b, nil
}

// Fill reads len(b) bytes, which the caller knows to be there.
func (r *Reader) Fill(b []byte) {
	if r.pos&7 == 0 {
		copy(b, r.Window(int64(len(b))*8))
		return
	}
	for i := range b {
		b[i] = byte(r.Take(8))
	}
}

// Padded reads size bytes, and returns them without the zeros at their end.
func (r *Reader) Padded(size int64) ([]byte, *fault.Fault) {
	b, f := r.Bytes(size, r.Offset())
	return bytes.TrimRight(b, "\x00"), f
}

// Terminated reads up to and including term, and returns what comes before it.
func (r *Reader) Terminated(term byte) ([]byte, *fault.Fault) {
	at, n := r.Offset(), -1
	if r.pos&7 == 0 {
		n = bytes.IndexByte(r.src[at:r.limit>>3], term)
	} else {
		from := r.pos
		for i := 0; n < 0 && r.Left() >= 8; i++ {
			if r.Take(8) == uint64(term) {
				n = i
			}
		}
		r.pos = from
	}
	if n < 0 {
		return nil, r.short(r.Left()>>3+1, "or more bytes, up to a terminator", at)
	}
	b, f := r.Bytes(int64(n), at)
	r.pos += 8
	return b, f
}

// Hold keeps the last n bits back from a field that takes the rest. Pass the
// result to Release afterwards.
func (r *Reader) Hold(n int64) int64 {
	n = min(n, r.Left())
	r.limit -= n
	return n
}

// Release undoes Hold.
func (r *Reader) Release(held int64) { r.limit += held }

func (r *Reader) short(n int64, unit string, at int) *fault.Fault {
	kind, what := fault.ErrInsufficientData, "the input"
	if r.bounded {
		kind, what = fault.ErrMismatch, "the enclosing size"
	}
	left := r.Left()
	if left%8 == 0 && unit != "bits" {
		return fault.New(kind, at, "need %s %s, and %s has %d bytes left", lengthText(n), unit, what, left/8)
	}
	return fault.New(kind, at, "need %s %s, and %s has %d bits left", lengthText(n), unit, what, left)
}
