package engine

import (
	"reflect"
	"unsafe"

	"github.com/taut/taut/internal/block"
)

// Every slice has the same header, so this file reads and sets them all as
// []struct{}, whose length says nothing about the memory behind it.

// Elements returns the first element, nil for a nil slice, and the length of
// the slice at ptr.
func Elements(ptr unsafe.Pointer) (first unsafe.Pointer, n int) {
	s := *(*[]struct{})(ptr)
	return unsafe.Pointer(unsafe.SliceData(s)), len(s)
}

// Capacity returns that of the slice at ptr.
func Capacity(ptr unsafe.Pointer) int { return cap(*(*[]struct{})(ptr)) }

// SetLen reslices the slice at ptr within its capacity.
func SetLen(ptr unsafe.Pointer, n int) {
	s := (*[]struct{})(ptr)
	*s = (*s)[:n]
}

// SetNil makes the slice at ptr nil.
func SetNil(ptr unsafe.Pointer) { *(*[]struct{})(ptr) = nil }

// Slices allocates the slices of one decoding call. The zero value is ready.
type Slices struct {
	Strings block.Typed[string]
	Anys    block.Typed[any]
	open    *[8]typedBlock // by plan; made when it is first worth having
	count   int
}

// A typedBlock is block.Typed for a type that only reflect knows.
type typedBlock struct {
	elem       *Plan
	first      unsafe.Pointer
	next, size int
	used       int
}

// Resize gives the slice at ptr, of the type p, n zero elements and returns the
// first. It reuses the slice's capacity and never leaves it nil. See block.Pool
// for rest.
func (s *Slices) Resize(p *Plan, ptr unsafe.Pointer, n int, pool *block.Pool, rest int) unsafe.Pointer {
	elem := p.Elem
	first, _ := Elements(ptr)
	switch {
	case first != nil && n <= Capacity(ptr):
		SetLen(ptr, n)
		elem.Clear(first, n)
		return first
	case n == 0 || elem.Size == 0:
		first = unsafe.Pointer(new(struct{}))
	case !elem.HasPointers:
		first = pool.Aligned(n*int(elem.Size), rest)
	case elem.IsAny:
		first = unsafe.Pointer(&s.Anys.Take(n, rest)[0])
	case elem.kind == reflect.String:
		first = unsafe.Pointer(&s.Strings.Take(n, rest)[0])
	default:
		first = s.take(p, ptr, n, rest)
	}
	*(*[]struct{})(ptr) = unsafe.Slice((*struct{})(first), n)
	return first
}

func (s *Slices) take(p *Plan, ptr unsafe.Pointer, n, rest int) unsafe.Pointer {
	const worthBlocks = 4
	if s.count++; s.count < worthBlocks {
		return allocate(p, ptr, n)
	}
	if s.open == nil {
		s.open = new([8]typedBlock)
	}
	b := &s.open[p.Elem.id%len(s.open)]
	if b.elem != p.Elem {
		*b = typedBlock{elem: p.Elem}
	}
	if n > b.size-b.next {
		count := block.Count(n, b.used, rest, p.Elem.Size)
		if count == n {
			b.used += n
			return allocate(p, ptr, n)
		}
		b.first, b.next, b.size = allocate(p, ptr, count), 0, count
	}
	b.next, b.used = b.next+n, b.used+n
	return p.Elem.Index(b.first, b.next-n)
}

// allocate returns n new elements. It grows the slice at ptr to get them, since
// reflect.MakeSlice would allocate a header as well.
func allocate(p *Plan, ptr unsafe.Pointer, n int) unsafe.Pointer {
	SetNil(ptr)
	p.At(ptr).Grow(n)
	first, _ := Elements(ptr)
	return first
}

// Extend lengthens the slice at ptr, of the type p, by one element and returns
// its address. The element keeps what the slice's capacity held there.
func (p *Plan) Extend(ptr unsafe.Pointer) unsafe.Pointer {
	_, n := Elements(ptr)
	if n == Capacity(ptr) {
		p.At(ptr).Grow(1)
	}
	SetLen(ptr, n+1)
	first, _ := Elements(ptr)
	return p.Elem.Index(first, n)
}
