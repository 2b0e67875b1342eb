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
// call nothing, so their state stays in registers, and they check the bounds once
// for each member. They stop at the first member that is anything else, and
// report how many they did and whether they did that one's key.

// window holds a short key, a head and a short string.
const window = engine.ShortLiteral + head.MaxSize + max(head.ShortText, block.Short)

// quickMembers writes to out. A member is left out if its bit of omitted is set.
func quickMembers(s *head.Syntax, out []byte, members []engine.Member, base unsafe.Pointer, omitted uint64) (done, size int, hasKey bool) {
	for ; done < len(members); done, omitted = done+1, omitted>>1 {
		m := &members[done]
		if omitted&1 != 0 {
			continue
		}
		if m.Key.Len > engine.ShortLiteral || size > len(out)-window {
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
			n = s.PutInt(room, int64(*(*int8)(ptr)))
		case model.Int16:
			n = s.PutInt(room, int64(*(*int16)(ptr)))
		case model.Int32:
			n = s.PutInt(room, int64(*(*int32)(ptr)))
		case model.Int64:
			n = s.PutInt(room, *(*int64)(ptr))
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
			if len(text) > head.ShortText {
				break
			}
			n = s.Strings.Put(room, uint64(len(text)))
			if body := (*[head.ShortText]byte)(unsafe.Add(unsafe.Pointer(room), n)); len(text) > 16 {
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
	if d.Rest() >= window {
		if done, hasKey = d.readRun(members, base, d.Src[d.Pos:], d.Rest()); hasKey || done == len(members) || d.Rest() >= window {
			return done, hasKey
		}
	}
	// Much of a small message is within a window of its end.
	var padded [2 * window]byte
	more, hasKey := d.readRun(members[done:], base, padded[:], copy(padded[:], d.Src[d.Pos:]))
	return done + more, hasKey
}

// readRun reads from src, of which the first limit bytes are the rest of the input.
func (d *Decoder) readRun(members []engine.Member, base unsafe.Pointer, src []byte, limit int) (done int, hasKey bool) {
	pos, leads := 0, &d.Syntax.Leads
	for ; done < len(members) && pos <= len(src)-window; done++ {
		m, at := &members[done], unsafe.Add(unsafe.Pointer(unsafe.SliceData(src)), pos)
		if uint(m.Key.Len-1) >= engine.ShortLiteral || !m.Key.Starts((*[engine.ShortLiteral]byte)(at)) {
			break
		}
		room := (*head.Room)(unsafe.Add(at, m.Key.Len))
		l, word := &leads[room[0]], binary.BigEndian.Uint64(room[1:])
		end := pos + m.Key.Len + int(l.Size)
		if end > limit {
			break
		}
		pos, hasKey = pos+m.Key.Len, true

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
			if !l.IsString() || arg > uint64(limit-end) || d.Borrow {
				break
			}
			var text string
			if text, ok = d.Blocks.ShortString((*[block.Short]byte)(unsafe.Add(unsafe.Pointer(room), l.Size)), int(arg)); ok {
				*(*string)(ptr), end = text, end+int(arg)
			}
		}
		if !ok {
			break
		}
		pos, hasKey = end, false
	}
	d.Pos += pos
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
