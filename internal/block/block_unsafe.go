// Package block cuts a decoded value's small strings and slices from shared
// blocks, so that a message costs a few allocations and not one for each field.
//
// Whatever is kept pins its whole block. So a block is at most 1 KiB, is no
// larger than the rest of the input needs, and never serves two calls. Every
// slice has capacity equal to length: appending to one harms no other.
package block

import (
	"unsafe"

	"github.com/taut/taut/internal/memory"
)

const (
	// Size is the largest block. It leaves room for the header that the runtime
	// puts before an object with pointers.
	Size = 1024 - 8

	// Largest is the most that is cut at once. More gets an allocation of its
	// own, since it would waste much of a block's end.
	Largest = Size / 4
)

// A Pool is the open block of pointer-free memory. Text is cut from its front,
// and numbers from its back, which stays aligned. The zero Pool is ready.
//
// In each method, rest is the number of input bytes from this value onward.
type Pool struct {
	block      unsafe.Pointer
	start, end int // what is still free
}

// String returns a copy of text.
func (p *Pool) String(text []byte, rest int) string {
	n := len(text)
	if n > p.end-p.start {
		if n > Largest {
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

// Short is the most that ShortString takes.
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
			return make([]byte, n)
		}
		p.open(n, rest)
	}
	p.start += n
	return unsafe.Slice((*byte)(unsafe.Add(p.block, p.start-n)), n)
}

// Aligned returns n zero bytes, n > 0, in which any number can be stored.
func (p *Pool) Aligned(n, rest int) unsafe.Pointer {
	n = (n + 7) &^ 7
	if n > p.end-p.start {
		if n > Largest {
			return unsafe.Pointer(&make([]uint64, n/8)[0])
		}
		p.open(n, rest)
	}
	p.end -= n
	at := unsafe.Add(p.block, p.end)
	if p.end < p.start+Short { // where ShortString may have spilled
		clear(unsafe.Slice((*byte)(at), n))
	}
	return at
}

// Words is Aligned for a caller that does not import unsafe.
func (p *Pool) Words(n, rest int) memory.Pointer { return memory.Of((*struct{})(p.Aligned(n, rest))) }

func (p *Pool) open(n, rest int) {
	words := make([]uint64, (min(max(n, rest), Size)+7)/8)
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
		return make([]T, n)
	}
	return unsafe.Slice((*T)(p.Aligned(n*size, rest)), n)
}

// Typed is the open block for elements that hold pointers. The zero Typed is
// ready.
type Typed[T any] struct {
	free []T
	used int
}

// Take returns n zero elements, never nil.
func (t *Typed[T]) Take(n, rest int) []T {
	if n > len(t.free) || n == 0 {
		count := Count(n, t.used, rest, unsafe.Sizeof(*new(T)))
		if count == n {
			t.used += n
			return make([]T, n)
		}
		t.free = make([]T, count)
	}
	s := t.free[:n:n]
	t.free, t.used = t.free[n:], t.used+n
	return s
}

// Count returns how many elements of the given size a new block should hold,
// when n are wanted now and used were wanted before. Blocks double, so that a
// message with one small slice pays for no more than that.
func Count(n, used, rest int, size uintptr) int {
	if n == 0 || size == 0 || uint64(n)*uint64(size) > Largest {
		return n
	}
	return max(n, min(n+used, rest, int(Size/size)))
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
