package counted

import (
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// stepRoom is more than a step writes, apart from the text of a string.
const stepRoom = prefixSize + head.MaxSize + 1

func (st *step) next() *step { return memory.After(st) }

// putSteps runs steps from st onward, writing at out, which is stepRoom short of
// the end of its buffer when it reaches limit. It calls nothing, so its state stays
// in registers. It goes on until it is past limit, or is stopped by a value that
// it cannot write; then it has written that step's prefix.
func putSteps(s *head.Syntax, st *step, base memory.Pointer, omitted uint64, out, limit memory.Pointer) (_ memory.Pointer, _ *step, stopped bool) {
	for ; out.Address() <= limit.Address(); st = st.next() {
		if st.omitBit&omitted == 0 { // a continue would cost every other step a jump
			*memory.As[[prefixSize]byte](out) = st.prefix
			out = out.Add(int(st.prefixLen))

			room, ptr, form, n := memory.As[head.Room](out), base.Field(st.offset), st.form, 0
		dispatch:
			switch form {
			case prefixOnly:
			case model.Bool:
				room[0], n = s.BoolLead(*ptr.Bool()), 1
			case model.Int8:
				n = s.PutInt(room, int64(*ptr.Int8()))
			case model.Int16:
				n = s.PutInt(room, int64(*ptr.Int16()))
			case model.Int32:
				n = s.PutInt(room, int64(*ptr.Int32()))
			case model.Int64:
				n = s.PutInt(room, *ptr.Int64())
			case model.Uint8:
				n = s.Ints[0].Put(room, uint64(*ptr.Uint8()))
			case model.Uint16:
				n = s.PutUint(room, uint64(*ptr.Uint16()))
			case model.Uint32:
				n = s.PutUint(room, uint64(*ptr.Uint32()))
			case model.Uint64:
				n = s.PutUint(room, *ptr.Uint64())
			case model.Float32:
				if n = s.PutFloat32(room, *ptr.Float32()); n == 0 {
					return out, st, true
				}
			case model.Float64:
				if n = s.PutFloat64(room, *ptr.Float64()); n == 0 {
					return out, st, true
				}
			case model.Bytes:
				data := *ptr.Bytes()
				if data == nil || len(data) > head.ShortText || out.Address()+uintptr(len(data)) > limit.Address()+prefixSize {
					return out, st, true
				}
				n = s.Bytes.PutData(out.Unsafe(), *ptr.Text()) // a slice's header starts like a string's
			case model.String:
				text := *ptr.Text()
				if len(text) > head.ShortText || out.Address()+uintptr(len(text)) > limit.Address()+prefixSize {
					return out, st, true
				}
				n = s.Strings.PutData(out.Unsafe(), text)
			case model.Pointer:
				if ptr, form = ptr.Load(), st.pointee; !ptr.IsNil() {
					goto dispatch
				}
				room[0], n = s.Nil, 1
			default:
				return out, st, true
			}
			out = out.Add(n)
		}
	}
	return out, st, st.last
}

// appendSteps is putSteps for the end of b's capacity, where its wide stores have no
// room. So a buffer of exactly the right size does not grow.
func appendSteps(s *head.Syntax, st *step, base memory.Pointer, omitted uint64, b []byte) ([]byte, *step) {
	var scratch [128]byte
	for first, stopped := memory.Of(&scratch), false; !stopped; {
		var out memory.Pointer
		out, st, stopped = putSteps(s, st, base, omitted, first, first.Add(len(scratch)-stepRoom))
		b = append(b, scratch[:out.Address()-first.Address()]...)
	}
	return b, st
}
