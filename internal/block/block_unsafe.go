// Package block cuts a decoded value's small strings and slices from shared
// blocks, so that a message costs a few allocations and not one for each field.
//
// Whatever is kept pins its whole block. So a block is at most 1 KiB, is no
// larger than the rest of the input needs, and never serves two calls. Every
// slice has capacity equal to length: appending to one harms no other.
//
// The package also counts what one call allocates, for MaxMemory.
package block

import (
	"unsafe"

	"github.com/taut/taut/internal/memory"
)

const (
	// Size is the largest block. It leaves room for the header that the runtime
	// puts before an object with pointers.
	Size = 1024 - 8

	// Largest is the most bytes that one string or slice takes from a block. A larger
	// one gets an allocation of its own, since it would waste much of a block's end.
	Largest = Size / 4
	// firstSize is the largest first block. Many long messages have one short name, and
	// then a blob or numbers that take nothing from a block.
	firstSize = 256
)

// A Pool hands out the memory of one decode. Its current block holds no pointers: text
// is cut from the front, and numbers from the back, which stays aligned. The zero Pool
// is ready for use.
//
// In each method, rest is the number of input bytes from this value onward, which bounds
// the size of a new block. Once the call has passed MaxMemory, a method may return
// nothing, so call [Pool.Check] after it.
type Pool struct {
	block      unsafe.Pointer
	start, end int // block[start:end] is still free

	spent, limit uint64 // bytes allocated so far, and MaxMemory or 0
	lease        Lease  // under which blocks of pointers are being made now
}

// String returns a copy of text.
func (p *Pool) String(text []byte, rest int) string {
	n := len(text)
	if n > p.end-p.start {
		if n > Largest || n == 1 { // Go keeps every string of one byte ready
			if !p.Spend(uint64(n)) {
				return ""
			}
			return string(text)
		}
		p.open(n, rest)
	}
	if n == 0 {
		return ""
	}
	to := unsafe.Add(p.block, p.start)
	p.start += n
	if n <= MostCopied {
		Copy(to, unsafe.Pointer(&text[0]), n)
	} else {
		copy(unsafe.Slice((*byte)(to), n), text)
	}
	return unsafe.String((*byte)(to), n)
}

// Short is the length of the longest string that ShortString takes.
const Short = 32

// TakesShort reports whether ShortString can take n bytes now.
func (p *Pool) TakesShort(n int) bool { return uint(n-1) < Short && p.end-p.start >= Short }

// ShortString returns a copy of text[:n]. It copies all of text, which needs no
// call and no branch on the length.
func (p *Pool) ShortString(text *[Short]byte, n int) string {
	at := unsafe.Add(p.block, p.start)
	*(*[16]byte)(at) = [16]byte(text[:16]) // in halves, or the compiler calls memmove
	*(*[16]byte)(unsafe.Add(at, 16)) = [16]byte(text[16:])
	p.start += n
	return unsafe.String((*byte)(at), n)
}

// Bytes returns n bytes for the caller to fill, never nil.
func (p *Pool) Bytes(n, rest int) []byte {
	if n > p.end-p.start || n == 0 {
		if n > Largest || n == 0 {
			return Own[byte](p, n)
		}
		p.open(n, rest)
	}
	p.start += n
	return unsafe.Slice((*byte)(unsafe.Add(p.block, p.start-n)), n)
}

// Aligned returns n zero bytes, n > 0, in which any number can be stored.
func (p *Pool) Aligned(n, rest int) memory.Pointer {
	n = (n + 7) &^ 7
	if n > p.end-p.start {
		if n > Largest {
			return memory.First(Own[uint64](p, n/8))
		}
		p.open(n, rest)
	}
	p.end -= n
	at := unsafe.Add(p.block, p.end)
	if p.end < p.start+Short { // ShortString may have left bytes past its string here
		clear(unsafe.Slice((*byte)(at), n))
	}
	return memory.Of((*byte)(at))
}

func (p *Pool) open(n, rest int) {
	if p.limit != 0 { // a block must not use up a small limit
		rest = int(min(uint64(rest), p.limit/8))
	}
	if p.block == nil {
		rest = min(rest, firstSize)
	}
	words := make([]uint64, (min(max(n, rest), Size)+7)/8)
	p.spent += 8 * uint64(len(words))
	p.block, p.start, p.end = unsafe.Pointer(&words[0]), 0, 8*len(words)
}

// Scalar is the element types that hold no pointer.
type Scalar interface {
	~bool | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~float32 | ~float64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Scalars returns n zero elements, never nil.
func Scalars[T Scalar](p *Pool, n, rest int) []T {
	size := int(unsafe.Sizeof(*new(T)))
	if n == 0 || n > Largest/size {
		return Own[T](p, n)
	}
	return memory.Slice[T](p.Aligned(n*size, rest), n)
}

// Borrow returns text as a string without copying it.
func Borrow(text []byte) string {
	if len(text) == 0 {
		return ""
	}
	return unsafe.String(&text[0], len(text))
}

// View returns the bytes of s without copying them. They must not be changed.
func View(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
