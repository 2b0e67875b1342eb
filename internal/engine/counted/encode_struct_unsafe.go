package counted

import (
	"unsafe"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// memberRoom holds a short key and a head, so that one check serves both.
const memberRoom = engine.ShortLiteral + head.MaxSize

func (e *encoder) structOf(b []byte, p *engine.Plan, base unsafe.Pointer) ([]byte, *fault.Fault) {
	if e.depth <= 0 {
		return b, head.TooDeep(fault.NoOffset)
	}
	s, members := e.syntax, p.Members
	if e.deterministic && e.format.SortsMembers && !p.Positional {
		members = p.Sorted
	}

	var omitted uint64
	if p.Positional {
		b = s.Arrays.Append(b, uint64(len(members)))
	} else {
		count := len(members)
		if p.Optional {
			omitted, count = omissions(members, base)
		}
		b = s.Maps.Append(b, uint64(count))
	}

	e.depth--
	for i := range members {
		m := &members[i]
		if m.Optional && !p.Positional && (omitted>>(i&63)&1 != 0 && i < 64 || i >= 64 && m.Omitted(base)) {
			continue
		}
		keyLen := uint(m.Key.Len)
		if keyLen > engine.ShortLiteral || cap(b)-len(b) < memberRoom {
			b = append(b, m.Key.Text...)
		} else {
			room := (*[memberRoom]byte)(b[len(b) : len(b)+memberRoom])
			*(*[engine.ShortLiteral]byte)(room[:]) = m.Key.Padded
			b = b[:len(b)+int(keyLen)]

			// The members that need no call.
			value, ptr := (*head.Room)(room[keyLen:]), unsafe.Add(base, m.Offset)
			size := 0
			switch m.Encode {
			case model.Bool:
				value[0], size = s.BoolLead(*(*bool)(ptr)), 1
			case model.Int8:
				size = s.PutInt(value, int64(*(*int8)(ptr)))
			case model.Int16:
				size = s.PutInt(value, int64(*(*int16)(ptr)))
			case model.Int32:
				size = s.PutInt(value, int64(*(*int32)(ptr)))
			case model.Int64:
				size = s.PutInt(value, *(*int64)(ptr))
			case model.Uint8:
				size = s.Ints[0].Put(value, uint64(*(*uint8)(ptr)))
			case model.Uint16:
				size = s.Ints[0].Put(value, uint64(*(*uint16)(ptr)))
			case model.Uint32:
				size = s.Ints[0].Put(value, uint64(*(*uint32)(ptr)))
			case model.Uint64:
				size = s.Ints[0].Put(value, *(*uint64)(ptr))
			case model.Float32:
				size = s.PutFloat32(value, *(*float32)(ptr))
			case model.Float64:
				size = s.PutFloat64(value, *(*float64)(ptr))
			case model.String:
				if text := *(*string)(ptr); !e.strict {
					b = append(b[:len(b)+s.Strings.Put(value, uint64(len(text)))], text...)
					continue
				}
			}
			if size != 0 {
				b = b[:len(b)+size]
				continue
			}
		}

		var f *fault.Fault
		if ptr := m.Find(base); ptr == nil {
			b = append(b, s.Nil) // an array has no way to leave a member out
		} else if b, f = e.value(b, m.Plan, ptr); f != nil {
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
