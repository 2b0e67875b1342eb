package delta

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/bittoken"
)

// A stack lends zeroed tables to nested slices, and keeps their memory for the next call.
type stack []int

func (s *stack) push(n int) []int {
	old := len(*s)
	*s = slices.Grow(*s, n)[:old+n]
	clear((*s)[old:])
	return (*s)[old:]
}

func (s *stack) pop(table []int) { *s = (*s)[:len(*s)-len(table)] }

// An index finds the elements of a slice by their keys. A Go map would take longer
// to fill than the slice takes to encode.
type index struct {
	elem  *part
	first memory.Pointer
	slots []int // an element's position plus one, or 0
	shift int
}

// multiplier is secret, so that nobody can choose keys that collide.
var multiplier = rand.Uint64() | 1

// index returns an index of the slice p at v, and a fault if a key comes twice. The
// caller pops its slots.
func (s *stack) index(p *part, v memory.Pointer) (index, *fault.Fault) {
	first, n := v.Elements()
	size := bits.Len(uint(n)) + 2
	x := index{p.elem, first, s.push(1 << size), 64 - size}
	for i := range n {
		key := p.elem.keyAt(first, i)
		slot := x.slot(key)
		if *slot != 0 {
			name := bittoken.Decimal(key, p.elem.key.node.IsSigned())
			return x, fault.New(fault.ErrMismatch, fault.NoOffset, "element %d has the key %s too", *slot-1, name).Field(p.elem.key.name).Index(i)
		}
		*slot = i + 1
	}
	return x, nil
}

func (x *index) slot(key uint64) *int {
	hash := key * multiplier
	hash = (hash ^ hash>>32) * multiplier
	for i := int(hash >> (x.shift & 63)); ; i = (i + 1) & (len(x.slots) - 1) {
		if slot := &x.slots[i]; *slot == 0 || x.elem.keyAt(x.first, *slot-1) == key {
			return slot
		}
	}
}

// find returns the position of the element with the key, or -1.
func (x *index) find(key uint64) int { return *x.slot(key) - 1 }

func (p *part) keyAt(first memory.Pointer, i int) uint64 {
	return p.key.node.Load(p.at(first, i).Field(p.key.offset))
}

// checkKeys refuses a repeated key anywhere in v, which must not hold itself.
func (s *stack) checkKeys(p *part, v memory.Pointer) *fault.Fault {
	if !p.hasKeys {
		return nil
	}
	switch p.kind {
	case pointer, conditional:
		if v = p.held(v); !v.IsNil() {
			return s.checkKeys(p.elem, v)
		}
	case structure:
		for _, m := range p.members {
			if f := s.checkKeys(m.part, v.Field(m.offset)); f != nil {
				return f.Field(m.name)
			}
		}
	default:
		if p.isKeyed() && !p.keysAscend(v) {
			x, f := s.index(p, v)
			if s.pop(x.slots); f != nil {
				return f
			}
		}
		first, n := p.elements(v)
		for i := 0; i < n && p.elem.hasKeys; i++ {
			if f := s.checkKeys(p.elem, p.elem.at(first, i)); f != nil {
				return f.Index(i)
			}
		}
	}
	return nil
}

func (p *part) isKeyed() bool { return p.kind == slice && p.elem.key != nil }

func (p *part) keysAscend(v memory.Pointer) bool {
	first, n := v.Elements()
	var last uint64
	for i := range n {
		key := p.elem.keyAt(first, i)
		if i > 0 && key <= last {
			return false
		}
		last = key
	}
	return true
}
