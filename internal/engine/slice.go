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
	lease      block.Lease
}

// Make gives the slice at ptr, of the type p, n new zero elements and returns the
// first, or nil past MaxMemory. See block.Pool for rest. If the lease has expired
// once the elements are read, call MoveOut.
func (s *Slices) Make(p *Plan, ptr memory.Pointer, n int, pool *block.Pool, rest int) (first memory.Pointer, lease block.Lease) {
	lease = pool.Lease()
	switch elem := p.Elem; {
	case n == 0 || elem.Size == 0:
		first = memory.Of(new(struct{}))
	case !elem.HasPointers:
		first = pool.Aligned(n*int(elem.Size), rest)
	case !p.sharesBlocks:
		first = allocate(p, ptr, n, pool)
	case elem.IsAny:
		first = memory.First(s.Anys.Take(pool, n, rest))
	case elem.kind == reflect.String:
		first = memory.First(s.Strings.Take(pool, n, rest))
	default:
		first = s.take(p, ptr, n, pool, lease, rest)
	}
	if first.IsNil() || !pool.Fits(0) {
		return memory.Pointer{}, lease
	}
	ptr.SetElements(first, n)
	return first, lease
}

// New returns a new zero value for a pointer to point at, or nil past MaxMemory. A number
// comes from a block, and so does a string that is known to be short.
func (s *Slices) New(p *Plan, pool *block.Pool, rest int, isShortText bool) memory.Pointer {
	var v memory.Pointer
	switch {
	case !p.HasPointers && p.Size-1 < 8:
		v = pool.Aligned(8, rest/2)
	case isShortText && p.kind == reflect.String:
		v = s.NewString(pool, rest)
	case pool.Spend(uint64(max(p.Size, 8))):
		v = p.New()
	}
	if !pool.Fits(0) {
		return memory.Pointer{}
	}
	return v
}

// NewString is New for a string that is known to be short.
func (s *Slices) NewString(pool *block.Pool, rest int) memory.Pointer {
	const bytesForEach = 16 // of input: a guess at how many more may come
	pool.Lease()
	return memory.First(s.Strings.Take(pool, 1, rest/bytesForEach))
}

func (s *Slices) take(p *Plan, ptr memory.Pointer, n int, pool *block.Pool, lease block.Lease, rest int) memory.Pointer {
	const worthBlocks = 4
	if s.count++; s.count < worthBlocks {
		return allocate(p, ptr, n, pool)
	}
	if s.open == nil {
		s.open = new([8]typedBlock)
	}
	b := &s.open[p.Elem.id%len(s.open)]
	if b.elem != p.Elem {
		*b = typedBlock{elem: p.Elem}
	}
	if n > b.size-b.next || b.lease != lease {
		count := block.Count(n, b.used, rest, p.Elem.Size)
		first := allocate(p, ptr, count, pool)
		if count == n || first.IsNil() {
			b.used += n
			return first
		}
		b.first, b.next, b.size, b.lease = first, 0, count, lease
	}
	b.next, b.used = b.next+n, b.used+n
	return p.Elem.Index(b.first, b.next-n)
}

// allocate returns n new elements, or nil past MaxMemory. It grows the slice at ptr
// to get them, since reflect.MakeSlice would allocate a header as well.
func allocate(p *Plan, ptr memory.Pointer, n int, pool *block.Pool) memory.Pointer {
	ptr.SetElements(memory.Pointer{}, 0)
	return p.Grow(ptr, n, pool)
}

// Grow gives the full slice at ptr, of the type p, capacity for at least so many
// more elements. It returns the first element, or nil past MaxMemory.
func (p *Plan) Grow(ptr memory.Pointer, more int, pool *block.Pool) memory.Pointer {
	if !pool.Spend(uint64(ptr.Capacity()+more) * uint64(p.Elem.Size)) {
		return memory.Pointer{}
	}
	p.At(ptr).Grow(more)
	first, _ := ptr.Elements()
	return first
}

// MoveOut is block.MoveOut for the slice at ptr, to which Make gave the n elements
// from first onward. It may have outgrown them since.
func (p *Plan) MoveOut(ptr, first memory.Pointer, n int, pool *block.Pool) {
	if !p.sharesBlocks || n == 0 || uint64(n)*uint64(p.Elem.Size) > block.Largest {
		return
	}
	if now, length := ptr.Elements(); now == first {
		ptr.SetElements(first, length)
		if now = p.Grow(ptr, 1, pool); now.IsNil() {
			return
		}
		ptr.SetElements(now, length)
	}
	p.Elem.Clear(first, n)
}
