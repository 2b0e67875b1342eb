package counted

import (
	"unsafe"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// shortSlice is the most elements that putMembers takes. A longer slice repays the
// call of a loop that is made for its type.
const shortSlice = 16

// putMembers writes to out a run of members that are numbers, short strings or
// short slices of those, leaving out each whose bit of omitted is set. It calls
// nothing, so its state stays in registers. It stops before the first member that
// is anything else or has no room, and returns how many it did in how many bytes.
func putMembers(s *head.Syntax, out []byte, members []engine.Member, base unsafe.Pointer, omitted uint64) (done, size int) {
	first := unsafe.Pointer(unsafe.SliceData(out))
	for ; done < len(members); done, omitted = done+1, omitted>>1 {
		m := &members[done]
		if omitted&1 != 0 {
			continue
		}
		form := m.Leaf
		if form == model.Unsupported || size+max(engine.ShortLiteral, m.Key.Len+head.MaxSize) >= len(out) {
			break
		}
		*(*[engine.ShortLiteral]byte)(unsafe.Add(first, size)) = m.Key.Padded
		end, ptr, left := size+m.Key.Len, unsafe.Add(base, m.Offset), 1

		if m.Encode == model.Slice {
			if ptr, left = engine.Elements(ptr); uint(left-1) >= shortSlice {
				break
			}
			if end += s.Arrays.Put((*head.Room)(unsafe.Add(first, end)), uint64(left)); end+head.MaxSize >= len(out) {
				break
			}
		}
		for {
			room, n := (*head.Room)(unsafe.Add(first, end)), 0
			switch form {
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
				if len(text) > head.ShortText || end+head.MaxSize+len(text) >= len(out) {
					return done, size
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
				return done, size
			}
			if end, left = end+n, left-1; left == 0 {
				break
			}
			if ptr = unsafe.Add(ptr, m.Plan.Elem.Size); end+head.MaxSize >= len(out) {
				return done, size
			}
		}
		size = end
	}
	return done, size
}
