package block

import "github.com/taut/taut/internal/memory"

// A Lease is the span of a decode during which a block of pointers may be used. It ends
// when the decode has allocated this many bytes.
//
// A user who keeps one slice keeps its block alive, and so all that the other slices in
// it point at. The Lease bounds that memory. Take it before reading a slice's elements.
// If it has expired afterwards, those elements may point at any amount of memory, so the
// slice must leave its block through MoveOut.
type Lease uint64

// leaseSize is how many bytes a Lease lasts. It is chosen so that a kept slice holds on
// to less than 64 KiB: one that was moved out points into the blocks of two leases, and
// the allocator rounds sizes up.
const leaseSize = 20 << 10

// Lease returns the current Lease, or a new one if that has expired.
func (p *Pool) Lease() Lease {
	if p.Expired(p.lease) {
		p.lease = Lease(p.spent + leaseSize)
	}
	return p.lease
}

// Expired reports whether l has ended.
func (p *Pool) Expired(l Lease) bool { return p.spent >= uint64(l) }

// Typed hands out slices whose elements hold pointers, and so need a block of their own
// type. The zero Typed is ready for use.
type Typed[T any] struct {
	free  []T
	used  int
	lease Lease
}

// Take returns n zero elements, or nil if they would pass MaxMemory.
func (t *Typed[T]) Take(p *Pool, n, rest int) []T {
	if n > len(t.free) || n == 0 || t.lease != p.lease {
		count := Count(n, t.used, rest, memory.SizeOf[T]())
		if count == n {
			t.used += n
			return Own[T](p, n)
		}
		t.free, t.lease = make([]T, count), p.lease
		p.spent += uint64(count) * uint64(memory.SizeOf[T]())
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

// MoveOut returns s, which Take gave, in memory of its own.
func MoveOut[T any](p *Pool, s []T) []T {
	size := uint64(len(s)) * uint64(memory.SizeOf[T]())
	if size == 0 || size > Largest {
		return s
	}
	p.spent += size
	own := append(make([]T, 0, len(s)), s...)
	clear(s)
	return own
}
