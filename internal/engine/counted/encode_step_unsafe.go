package counted

import (
	"unsafe"

	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// stepRoom is more than a step writes, apart from the text of a string.
const stepRoom = prefixSize + head.MaxSize + 1

func (st *step) next() *step { return (*step)(unsafe.Add(unsafe.Pointer(st), unsafe.Sizeof(*st))) }

// putSteps runs steps from st onward, writing at out, which is stepRoom short of
// the end of its buffer when it reaches limit. It calls nothing, so its state stays
// in registers. It goes on until it is past limit, or is stopped by a value that
// it cannot write; then it has written that step's prefix.
func putSteps(s *head.Syntax, st *step, base unsafe.Pointer, omitted uint64, out, limit unsafe.Pointer) (_ unsafe.Pointer, _ *step, stopped bool) {
	for ; uintptr(out) <= uintptr(limit); st = st.next() {
		if st.omitBit&omitted == 0 { // a continue would cost every other step a jump
			*(*[prefixSize]byte)(out) = st.prefix
			out = unsafe.Add(out, st.prefixLen)

			room, ptr, form, n := (*head.Room)(out), unsafe.Add(base, st.offset), st.form, 0
		dispatch:
			switch form {
			case prefixOnly:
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
				n = s.PutUint(room, uint64(*(*uint16)(ptr)))
			case model.Uint32:
				n = s.PutUint(room, uint64(*(*uint32)(ptr)))
			case model.Uint64:
				n = s.PutUint(room, *(*uint64)(ptr))
			case model.Float32:
				if n = s.PutFloat32(room, *(*float32)(ptr)); n == 0 {
					return out, st, true
				}
			case model.Float64:
				if n = s.PutFloat64(room, *(*float64)(ptr)); n == 0 {
					return out, st, true
				}
			case model.String:
				text := *(*string)(ptr)
				if len(text) > head.ShortText || uintptr(out)+uintptr(len(text)) > uintptr(limit)+prefixSize {
					return out, st, true
				}
				n = s.PutString(out, text)
			case model.Pointer:
				if ptr, form = *(*unsafe.Pointer)(ptr), st.pointee; ptr != nil {
					goto dispatch
				}
				room[0], n = s.Nil, 1
			default:
				return out, st, true
			}
			out = unsafe.Add(out, n)
		}
	}
	return out, st, st.last
}

// appendSteps is putSteps for the end of b's capacity, where its wide stores have no
// room. So a buffer of exactly the right size does not grow.
func appendSteps(s *head.Syntax, st *step, base unsafe.Pointer, omitted uint64, b []byte) ([]byte, *step) {
	var scratch [128]byte
	for first, stopped := unsafe.Pointer(&scratch), false; !stopped; {
		var out unsafe.Pointer
		out, st, stopped = putSteps(s, st, base, omitted, first, unsafe.Add(first, len(scratch)-stepRoom))
		b = append(b, scratch[:uintptr(out)-uintptr(first)]...)
	}
	return b, st
}
