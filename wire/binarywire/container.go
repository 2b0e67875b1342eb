package binarywire

import (
	"math"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// New returns a new zero T. It is counted, which bounds what a slice from a block
// keeps alive: see block.Lease.
func New[T any](d *Decoder) *T {
	d.walker.Blocks.Spend(uint64(memory.SizeOf[T]()))
	return new(T)
}

// NewScalar is New for a number or a boolean, which can share a block.
func NewScalar[T block.Scalar](d *Decoder) *T {
	return memory.As[T](d.walker.Blocks.Aligned(8, d.walker.Rest()/2))
}

// NewString is New for the string that comes next, which can share a block if it is short.
func NewString[T ~string](d *Decoder) *T {
	w := &d.walker
	if !w.AtShortString() {
		return New[T](d)
	}
	return memory.As[T](w.Slices.NewString(&w.Blocks, w.Rest()))
}

// Entries enters a map, and makes *p ready for its n entries or nil. Pass room to
// LeaveMap afterwards.
func Entries[M ~map[K]V, K comparable, V any](d *Decoder, p *M) (n, room int, f Fault) {
	if d.Strict() && len(*p) > 0 { // the length would not show a repeated key
		plain := new(map[K]V(*p))
		f.fault = d.walker.Dynamic(plain)
		*p = *plain
		return head.IsNil, 0, f
	}
	return enterMap(d, p, math.MaxInt)
}

// LeaveMap is Leave for Entries. It makes *p smaller if repeated keys left it sparse.
func LeaveMap[M ~map[K]V, K comparable, V any](d *Decoder, p *M, room int) {
	if d.Leave(); room > block.SmallMap {
		*p = block.Fit(*p, room)
	}
}

func enterMap[M ~map[K]V, K comparable, V any](d *Decoder, p *M, most int) (n, room int, f Fault) {
	size := memory.SizeOf[K]() + memory.SizeOf[V]()
	switch n, f = entered(d.walker.Map(size)); {
	case f.Failed():
	case n == head.IsNil:
		*p = nil
	case *p == nil:
		room, _ = d.walker.MapRoom(min(n, most), size, 0) // MaxMemory is never set
		*p = make(M, room)
	}
	return n, room, f
}

// Slice enters an array, and gives *p as many zero elements or makes it nil.
func Slice[S ~[]E, E any](d *Decoder, p *S) (int, Fault) {
	n, isReady, f := reuse(d, p)
	if isReady {
		return n, f
	}
	if strings, ok := any(p).(*[]string); ok {
		return head.IsNil, d.strings(strings, n)
	}
	*p = block.Own[E](&d.walker.Blocks, n)
	return n, f
}

// strings reads a whole slice, which may stay in its block only if they are short.
func (d *Decoder) strings(p *[]string, n int) Fault {
	w := &d.walker
	lease := w.Blocks.Lease()
	*p = w.Slices.Strings.Take(&w.Blocks, n, w.Rest())
	f := w.ReadScalars(head.Strings, memory.First(*p), 0, n)
	if w.Blocks.Expired(lease) {
		*p = block.MoveOut(&w.Blocks, *p)
	}
	if f == nil {
		w.Leave()
	}
	return Fault{f}
}

// Scalars is Slice for numbers and booleans, which can share a block.
func Scalars[S ~[]E, E block.Scalar](d *Decoder, p *S) (int, Fault) {
	n, isReady, f := reuse(d, p)
	if !isReady {
		*p = block.Scalars[E](&d.walker.Blocks, n, d.walker.Rest())
	}
	return n, f
}

// reuse enters an array, and reports whether its caller need not allocate. The caller
// wants all n elements at once, so reflection reads an array whose length is more
// than can be trusted.
func reuse[S ~[]E, E any](d *Decoder, p *S) (n int, isReady bool, f Fault) {
	size := memory.SizeOf[E]()
	switch n, f = entered(d.walker.Array(size)); {
	case f.Failed():
	case n == head.IsNil:
		*p = nil
	case *p != nil && n <= cap(*p):
		*p = (*p)[:n]
		clear(*p)
	case uintptr(n)*size <= block.Largest:
		return n, false, f
	default:
		room := d.walker.SliceRoom(0, n, size)
		if room == n {
			return n, false, f
		}
		plain := new([]E)
		f.fault = d.walker.LongSlice(plain, room, n)
		*p, n = *plain, head.IsNil
	}
	return n, true, f
}
