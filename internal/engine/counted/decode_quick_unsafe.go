package counted

import (
	"encoding/binary"
	"unsafe"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// quickMembers reads a struct's numbers and strings for as long as their keys
// come in order. It seldom calls, so its state stays in registers. It stops at the
// first member that is anything else, and reports how many it did and whether it
// read that one's key.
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
			if ok = l.IsString() && arg <= uint64(rest); !ok {
				break
			}
			if d.Borrow {
				*(*string)(ptr) = block.Borrow(d.Src[end:][:arg])
			} else if rest >= block.Short && d.Blocks.TakesShort(int(arg)) {
				*(*string)(ptr) = d.Blocks.ShortString((*[block.Short]byte)(unsafe.Add(src, end)), int(arg))
			} else {
				*(*string)(ptr) = d.Blocks.String(d.Src[end:][:arg], head.TextAhead(int(arg), rest))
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
