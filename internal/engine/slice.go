package engine

import (
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/memory"
)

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
	first      memory.Pointer
	next, size int
	used       int
}

// Resize gives the slice at ptr, of the type p, n zero elements and returns the
// first. It reuses the slice's capacity and never leaves it nil. See block.Pool
// for rest.
func (s *Slices) Resize(p *Plan, ptr memory.Pointer, n int, pool *block.Pool, rest int) memory.Pointer {
	elem := p.Elem
	first, _ := ptr.Elements()
	switch {
	case !first.IsNil() && n <= ptr.Capacity():
		ptr.SetLen(n)
		elem.Clear(first, n)
		return first
	case n == 0 || elem.Size == 0:
		first = memory.Of(new(struct{}))
	case !elem.HasPointers:
		first = pool.Words(n*int(elem.Size), rest)
	case elem.IsAny:
		first = memory.Of(&s.Anys.Take(n, rest)[0])
	case elem.kind == reflect.String:
		first = memory.Of(&s.Strings.Take(n, rest)[0])
	default:
		first = s.take(p, ptr, n, rest)
	}
	ptr.SetElements(first, n)
	return first
}

func (s *Slices) take(p *Plan, ptr memory.Pointer, n, rest int) memory.Pointer {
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
func allocate(p *Plan, ptr memory.Pointer, n int) memory.Pointer {
	ptr.SetElements(memory.Pointer{}, 0)
	p.At(ptr).Grow(n)
	first, _ := ptr.Elements()
	return first
}
