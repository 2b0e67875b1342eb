package bittoken

import (
	"bytes"
	"math/bits"
	"slices"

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
	source  Source // of more input, on a stream that has not ended
	budget  int64  // bytes that may still be allocated, if limited
	limited bool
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

// LimitMemory turns on taut.MaxMemory, unless n is 0.
func (r *Reader) LimitMemory(n int) { r.limited, r.budget = n > 0, int64(n) }

// Limited reports whether allocations have to go through Spend.
func (r *Reader) Limited() bool { return r.limited }

// Spend counts an allocation of n items of size bytes each, before it is made.
func (r *Reader) Spend(n int64, size uintptr, at int) *fault.Fault {
	if !r.limited {
		return nil
	}
	if hi, total := bits.Mul64(uint64(n), uint64(size)); hi == 0 && total <= uint64(r.budget) {
		r.budget -= int64(total)
		return nil
	}
	return fault.New(fault.ErrLimit, at, "the value needs more memory than MaxMemory allows")
}

// Affordable returns how many items of size bytes Spend would allow, up to n.
func (r *Reader) Affordable(n int64, size uintptr) int64 {
	if r.limited && size > 0 {
		return min(n, r.budget/int64(size))
	}
	return n
}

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
	r.pos += int64(n)
	return Load(r.src, r.pos-int64(n), n, r.msb)
}

// Bits reads n bits, 1 to 64.
func (r *Reader) Bits(n int) (uint64, *fault.Fault) {
	if !r.Has(int64(n)) {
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
	if !r.Has(n) {
		return r.short(n, "bits", at)
	}
	if r.strict && !AreZeros(r.src, r.pos, n, r.msb) {
		return fault.New(fault.ErrMismatch, at, "reserved or padding bits are not zero")
	}
	r.pos += n
	return nil
}

// Align skips padding up to a multiple of n bits.
func (r *Reader) Align(n int64) *fault.Fault { return r.Zeros(Padding(r.pos-r.origin, n)) }

// Prefix reads a length of width bits in the order msb. A negative width is a
// Varint.
func (r *Reader) Prefix(width int, msb bool) (int64, *fault.Fault) {
	if width < 0 {
		v, f := r.Varint(Varint(width))
		return int64(min(v, MaxLength)), f
	}
	outer := r.msb
	if f := r.Switch(msb); f != nil {
		return 0, f
	}
	v, f := r.Bits(width)
	r.msb = outer
	return int64(min(v, MaxLength)), f
}

// Count checks a declared number of elements against the input, before anything
// is allocated for them. Each takes minBits, and at least one.
func (r *Reader) Count(n, minBits int64, at int) (int, *fault.Fault) {
	hi, need := bits.Mul64(uint64(n), uint64(max(minBits, 1)))
	if hi != 0 || !r.Has(int64(min(need, 8*MaxLength))) {
		return 0, r.short(n, "elements", at)
	}
	if int64(int(n)) != n {
		return 0, fault.New(fault.ErrFieldOverflow, at, "%d elements are too many for a slice", n)
	}
	return int(n), nil
}

// Trusted returns how many of count declared elements to allocate before they have
// been read. The counts of nested slices could each claim all of the input, and a large
// element may take few bits. Each takes size bytes in memory, and so many bits on the
// wire, which is negative if that varies.
func Trusted(count, bits int64, size uintptr) int64 {
	const (
		forVarying = 512
		forFixed   = 64 << 10
		perByte    = 16 // of the input that fixed elements are known to have
	)
	budget := int64(forVarying)
	if bits >= 0 {
		budget = forFixed + count*bits/8*perByte
	}
	return min(count, budget/int64(size+1))
}

// Bytes reads n bytes, at any bit position. The result may be part of the input.
func (r *Reader) Bytes(n int64, at int) ([]byte, *fault.Fault) {
	if !r.Has(8 * n) {
		return nil, r.short(n, "bytes", at)
	}
	if r.pos&7 == 0 {
		return r.Window(n * 8), nil
	}
	if f := r.Spend(n, 1, at); f != nil {
		return nil, f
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
	at, from, found := r.Offset(), r.pos, false
	for !found && r.Has(8) {
		if r.pos&7 != 0 {
			found = r.Take(8) == uint64(term)
		} else if i := bytes.IndexByte(r.Ahead(), term); i >= 0 {
			r.Skip(i + 1)
			found = true
		} else {
			r.Skip(len(r.Ahead()))
		}
	}
	n := (r.pos - from) >> 3
	if r.pos = from; !found {
		return nil, r.short(n+1, "or more bytes, up to a terminator", at)
	}
	b, f := r.Bytes(n-1, at)
	r.pos += 8
	return b, f
}

// CString reads size bytes, and returns those before the first term.
func (r *Reader) CString(size int64, term byte, at int) ([]byte, *fault.Fault) {
	b, f := r.Bytes(size, at)
	text, padding := CutAt(b, term)
	if r.strict && !IsPadding(padding, term) {
		return nil, fault.New(fault.ErrMismatch, at, "the bytes after the string's end are not padding")
	}
	return text, f
}

// CutAt splits b before its first term.
func CutAt(b []byte, term byte) (text, padding []byte) {
	if i := bytes.IndexByte(b, term); i >= 0 {
		return b[:i], b[i:]
	}
	return b, nil
}

// IsPadding reports whether b has nothing but zeros and term.
func IsPadding(b []byte, term byte) bool {
	return !slices.ContainsFunc(b, func(c byte) bool { return c != 0 && c != term })
}

// Hold keeps the last n bits back from a field that takes the rest. Pass the
// result to Release afterwards.
func (r *Reader) Hold(n int64) int64 {
	if !r.Has(n) {
		n = r.Left()
	}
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
