package engine

import (
	"reflect"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
)

// A value that holds itself would be written again at each level down to MaxDepth.
// So an encoder that has gone CycleLevel levels deep searches for a cycle, once for
// each container at that level. Shallower values pay nothing.

// CycleLevel is how many levels enclose a container that is searched.
const CycleLevel = 128

// CycleDepth returns how many more levels may open at CycleLevel, or 0 if the limit
// comes first.
func CycleDepth(maxDepth int) int { return max(maxDepth-CycleLevel, 0) }

// mostSearched bounds the search's stack. A longer cycle is left to MaxDepth.
const mostSearched = 50_000

// HoldsItself reports whether one of the n values from first onward, of p's type,
// leads to a cycle that an encoder would follow.
func (pl *Planner) HoldsItself(p *Plan, first memory.Pointer, n int) bool {
	s := search{planner: pl}
	s.run(p, first, n, trail{})
	return s.found
}

// AnyHoldsItself is HoldsItself for the value in an interface.
func (pl *Planner) AnyHoldsItself(v any) bool {
	s := search{planner: pl}
	s.held(v, trail{})
	return s.found
}

type search struct {
	planner        *Planner
	found, stopped bool
}

// A trail is the references on the way to a value. As in Brent's algorithm it keeps
// only the last whose place was a power of two, which a cycle soon passes again.
type trail struct {
	kept          reference
	length, depth int // in references, and in calls
}

// A reference is a pointer, slice or map.
type reference struct {
	plan   *Plan
	target memory.Pointer
	len    int
}

// follow adds r to t, and reports whether to go on to its target.
func (s *search) follow(t *trail, r reference) bool {
	if r == t.kept {
		s.found, s.stopped = true, true
	}
	if t.length++; t.length&(t.length-1) == 0 {
		t.kept = r
	}
	return !s.stopped && !r.target.IsNil()
}

func (s *search) run(p *Plan, first memory.Pointer, n int, t trail) {
	if t.depth++; t.depth > mostSearched {
		s.stopped = true
	}
	for i := 0; i < n && p.HasPointers && !p.Encode.IsScalar() && !s.stopped; i++ {
		s.value(p, p.Index(first, i), t)
	}
}

func (s *search) value(p *Plan, ptr memory.Pointer, t trail) {
	switch p.Encode {
	case model.Custom:
		if p.IsGenerated() {
			s.value(p.Inner, ptr, t)
		} else if p.Cases != nil { // what a conversion would write cannot be seen
			s.held(p.Held(ptr), t)
		}
	case model.Array:
		s.run(p.Elem, ptr, p.Len, t)
	case model.OpenStruct:
		if m := p.Unknown.Find(ptr); !m.IsNil() {
			s.run(p.Unknown.Plan, m, 1, t)
		}
		fallthrough
	case model.Struct:
		for i := range p.Members {
			if m := &p.Members[i]; !s.stopped && (!m.Optional || !m.Omitted(ptr)) {
				// An embedded pointer is a reference too.
				if inner := t; len(m.via) == 0 || s.follow(&inner, reference{m.Plan, m.Find(ptr), -1}) {
					s.run(m.Plan, m.Find(ptr), 1, inner)
				}
			}
		}
	case model.Pointer:
		if s.follow(&t, reference{p, ptr.Load(), 1}) {
			s.run(p.Elem, ptr.Load(), 1, t)
		}
	case model.Slice:
		if first, n := ptr.Elements(); s.follow(&t, reference{p, first, n}) {
			s.run(p.Elem, first, n, t)
		}
	case model.Map:
		if n := p.MapLen(ptr); n > 0 && s.follow(&t, reference{p, ptr.Load(), n}) {
			entries := p.Gather(ptr, n)
			if !s.planner.Dialect.JSON { // where a key is only a name
				s.run(p.Key, entries.Key(0), n, t)
			}
			s.run(p.Elem, entries.Value(0), n, t)
			entries.Release()
		}
	case model.Interface:
		s.held(p.Held(ptr), t)
	case model.Tag:
		s.held(p.At(ptr).Field(1).Interface(), t)
	}
}

func (s *search) held(v any, t trail) {
	if v != nil {
		p := s.planner.PlanFor(v)
		box := p.Box(reflect.ValueOf(v))
		s.run(p, box.Ptr, 1, t)
		p.Unbox(box)
	}
}
