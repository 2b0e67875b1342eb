package counted

import (
	"encoding/binary"
	"unsafe"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// The two loops here code a run of a struct's numbers and short strings. They
// seldom call, so their state stays in registers, and they check the bounds once
// for each member. They stop at the first member that is anything else, and
// report how many they did and whether they did that one's key.

// quickMembers writes to out. A member is left out if its bit of omitted is set.
func quickMembers(s *head.Syntax, out []byte, members []engine.Member, base unsafe.Pointer, omitted uint64) (done, size int, hasKey bool) {
	for ; done < len(members); done, omitted = done+1, omitted>>1 {
		m := &members[done]
		if omitted&1 != 0 {
			continue
		}
		if m.Key.Len > engine.ShortLiteral || size > len(out)-engine.ShortLiteral-head.MaxSize {
			break
		}
		at := unsafe.Add(unsafe.Pointer(unsafe.SliceData(out)), size)
		*(*[engine.ShortLiteral]byte)(at) = m.Key.Padded
		size += m.Key.Len

		room, ptr, n := (*head.Room)(unsafe.Add(at, m.Key.Len)), unsafe.Add(base, m.Offset), 0
		switch m.Encode {
		case model.Bool:
			room[0], n = s.BoolLead(*(*bool)(ptr)), 1
		case model.Int8:
			h, arg := s.Int(int64(*(*int8)(ptr)))
			n = h.Put(room, arg)
		case model.Int16:
			h, arg := s.Int(int64(*(*int16)(ptr)))
			n = h.Put(room, arg)
		case model.Int32:
			h, arg := s.Int(int64(*(*int32)(ptr)))
			n = h.Put(room, arg)
		case model.Int64:
			h, arg := s.Int(*(*int64)(ptr))
			n = h.Put(room, arg)
		case model.Uint8:
			n = s.Ints[0].Put(room, uint64(*(*uint8)(ptr)))
		case model.Uint16:
			n = s.Ints[0].Put(room, uint64(*(*uint16)(ptr)))
		case model.Uint32:
			n = s.Ints[0].Put(room, uint64(*(*uint32)(ptr)))
		case model.Uint64:
			n = s.Ints[0].Put(room, *(*uint64)(ptr))
		case model.Float32:
			n = s.PutFloat32(room, *(*float32)(ptr))
		case model.Float64:
			n = s.PutFloat64(room, *(*float64)(ptr))
		case model.String:
			text := *(*string)(ptr)
			if len(text) > head.ShortText || len(text) > len(out)-size-head.MaxSize {
				break
			}
			n = s.Strings.Put(room, uint64(len(text)))
			if body := unsafe.Add(unsafe.Pointer(room), n); len(text) > 16 {
				head.CopyOver16(body, text)
			} else if len(text) >= 4 {
				head.Copy4To16(body, text)
			} else {
				head.CopyUnder4(body, text)
			}
			n += len(text)
		}
		if n == 0 {
			return done, size, true
		}
		size += n
	}
	return done, size, false
}

// quickMembers reads members for as long as their keys come in order.
func (d *Decoder) quickMembers(members []engine.Member, base unsafe.Pointer) (done int, hasKey bool) {
	src, pos, leads := unsafe.Pointer(unsafe.SliceData(d.Src)), d.Pos, &d.Syntax.Leads
	for ; done < len(members); done++ {
		m := &members[done]
		if len(d.Src)-pos < m.Key.Needs || !m.Key.IsAt(unsafe.Add(src, pos)) {
			break
		}
		pos, hasKey = pos+m.Key.Len, true

		l := &leads[*(*byte)(unsafe.Add(src, pos))]
		var word uint64
		if spare := len(d.Src) - pos - head.MaxSize; spare >= 0 {
			word = binary.BigEndian.Uint64((*[8]byte)(unsafe.Add(src, pos+1))[:])
		} else if spare+head.MaxSize >= int(l.Size) {
			// Much of a small message is this near its end.
			word = binary.BigEndian.Uint64((*[8]byte)(unsafe.Add(src, len(d.Src)-8))[:]) << (-8 * spare & 63)
		} else {
			break
		}
		end := pos + int(l.Size)

		arg, ptr := l.Arg(word), unsafe.Add(base, m.Offset)
		var ok bool
		switch m.Decode {
		case model.Bool:
			if ok = l.Kind == head.Bool; ok {
				*(*bool)(ptr) = arg != 0
			}
		case model.Int8:
			ok = l.IsInt64(word) && store[int8](ptr, arg)
		case model.Int16:
			ok = l.IsInt64(word) && store[int16](ptr, arg)
		case model.Int32:
			ok = l.IsInt64(word) && store[int32](ptr, arg)
		case model.Int64:
			ok = l.IsInt64(word) && store[int64](ptr, arg)
		case model.Uint8:
			ok = l.Kind == head.Uint && store[uint8](ptr, arg)
		case model.Uint16:
			ok = l.Kind == head.Uint && store[uint16](ptr, arg)
		case model.Uint32:
			ok = l.Kind == head.Uint && store[uint32](ptr, arg)
		case model.Uint64:
			ok = l.Kind == head.Uint && store[uint64](ptr, arg)
		case model.Float32:
			ok = l.Kind == head.Float32 && store[uint32](ptr, arg)
		case model.Float64:
			ok = l.Kind == head.Float64 && store[uint64](ptr, arg)
		case model.String:
			rest := len(d.Src) - end
			if ok = l.IsString() && arg <= uint64(rest) && !d.Borrow; !ok {
				break
			}
			if rest >= block.Short && d.Blocks.TakesShort(int(arg)) {
				*(*string)(ptr) = d.Blocks.ShortString((*[block.Short]byte)(unsafe.Add(src, end)), int(arg))
			} else {
				*(*string)(ptr) = d.Blocks.String(d.Src[end:][:arg], rest)
			}
			end += int(arg)
		}
		if !ok {
			break
		}
		pos, hasKey = end, false
	}
	d.Pos = pos
	return done, hasKey
}

// store stores v, an integer in two's complement, if T holds it.
func store[T head.Signed | head.Unsigned](ptr unsafe.Pointer, v uint64) bool {
	if uint64(T(v)) != v {
		return false
	}
	*(*T)(ptr) = T(v)
	return true
}
