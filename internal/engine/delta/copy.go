package delta

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
)

// copy makes v what base is. It reuses v's memory, and leaves alone the fields that
// are not on the wire, as decoding does.
func (r *reader) copy(p *part, base, v memory.Pointer) *fault.Fault {
	switch {
	case p.flat:
		return r.copyElements(p, base, 0, v, 0, 1)
	case p.kind == text:
		*v.Text() = *base.Text()
	case p.kind == hook: // v is then a scratch value, which is only encoded
		p.node.ValueAt(v).Set(p.node.ValueAt(base))
	case p.kind == structure:
		return r.copyStructure(p, base, v)
	case p.kind == array || p.kind == slice:
		old, n := p.elements(base)
		now, f := r.resize(p, v, n)
		if f != nil {
			return f
		}
		return r.copyElements(p.elem, old, 0, now, 0, n)
	default:
		base = p.held(base)
		return r.fill(p, v, !base.IsNil(), func(elem *part, v memory.Pointer) *fault.Fault { return r.copy(elem, base, v) })
	}
	return nil
}

func (r *reader) copyStructure(p *part, base, v memory.Pointer) *fault.Fault {
	if f := r.enter(p); f != nil {
		return f
	}
	for _, s := range p.stretches {
		copy(bytesAt(v.Field(s.offset), s.size), bytesAt(base.Field(s.offset), s.size))
	}
	for i := 0; r.rounds && i < len(p.rounded); i++ {
		p.rounded[i].round(v.Field(p.rounded[i].offset), 1, 0)
	}
	for _, m := range p.others {
		if f := r.copy(m.part, base.Field(m.offset), v.Field(m.offset)); f != nil {
			return f.Field(m.name)
		}
	}
	for _, m := range p.counters {
		m.node.Store(v.Field(m.offset), m.value(v))
	}
	r.leave(p)
	return nil
}

// copyElements copies n values of p, from the index i after old to the index j after now.
func (r *reader) copyElements(p *part, old memory.Pointer, i int, now memory.Pointer, j, n int) *fault.Fault {
	if p.flat && n > 0 {
		size := uintptr(n) * p.size
		if copy(bytesAt(p.at(now, j), size), bytesAt(p.at(old, i), size)); p.rounds && r.rounds {
			p.round(p.at(now, j), n, p.size)
		}
		return nil
	}
	for k := range n {
		if f := r.copy(p, p.at(old, i+k), p.at(now, j+k)); f != nil {
			return f.Index(j + k)
		}
	}
	return nil
}
