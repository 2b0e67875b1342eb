package counted

import (
	"unsafe"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

func (e *encoder) structOf(b []byte, p *engine.Plan, base unsafe.Pointer) ([]byte, *fault.Fault) {
	if e.depth <= 0 {
		return b, head.TooDeep(fault.NoOffset)
	}
	s, members := e.syntax, p.Members
	if e.deterministic && e.format.SortsMembers && !p.Positional {
		members = p.Sorted
	}

	heads, count, omitted := &s.Maps, len(members), uint64(0)
	if p.Positional {
		heads = &s.Arrays
	} else if p.Optional {
		omitted, count = omissions(members, base)
	}
	if cap(b)-len(b) >= head.MaxSize {
		b = b[:len(b)+heads.Put((*head.Room)(b[len(b):cap(b)]), uint64(count))]
	} else {
		b = heads.Append(b, uint64(count))
	}

	e.depth--
	quick := min(len(members), 64)
	if e.strict || e.depth == 0 {
		quick = 0
	}
	for i := 0; i < len(members); i++ {
		if i < quick && members[i].Leaf != model.Unsupported {
			done, size := putMembers(s, b[len(b):cap(b)], members[i:quick], base, omitted>>(i&63))
			if b, i = b[:len(b)+size], i+done; i == len(members) {
				break
			}
		}
		m := &members[i]
		if m.Optional && !p.Positional && (omitted&(1<<i) != 0 || i >= 64 && m.Omitted(base)) {
			continue
		}
		b = append(b, m.Key.Text...)

		var f *fault.Fault
		switch ptr := m.Find(base); {
		case ptr == nil:
			b = append(b, s.Nil) // an array has no way to leave a member out
		case m.Encode == model.Struct:
			b, f = e.structOf(b, m.Plan, ptr)
		case m.Encode == model.Map:
			b, f = e.mapOf(b, m.Plan, ptr)
		default:
			b, f = e.value(b, m.Plan, ptr)
		}
		if f != nil {
			return b, f.Field(m.Field.Name)
		}
	}
	e.depth++
	return b, nil
}

// omissions returns which of the first 64 members are left out, and how many of
// them all are not.
func omissions(members []engine.Member, base unsafe.Pointer) (omitted uint64, count int) {
	for i := range members {
		if m := &members[i]; m.Optional && m.Omitted(base) {
			omitted |= 1 << i
		} else {
			count++
		}
	}
	return omitted, count
}
