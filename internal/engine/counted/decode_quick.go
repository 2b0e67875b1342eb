package counted

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// quickMembers reads a struct's numbers and short strings for as long as their keys
// come in order, from m onward and with n pairs to go. It seldom calls, so its
// state stays in registers. It stops at the first member that is anything else, and
// reports whether it read that one's key.
func (d *Decoder) quickMembers(m *engine.Member, n int, base memory.Pointer) (_ *engine.Member, left int, hasKey bool) {
	src, leads := memory.First(d.Src), &d.Syntax.Leads
	for ; n > 0 && d.Rest() >= m.Key.Needs; m = m.Next() {
		if !m.Key.IsAt(src.Add(d.Pos)) {
			if m.Optional {
				continue
			}
			break
		}
		d.Pos += m.Key.Len

		l := &leads[*memory.As[byte](src.Add(d.Pos))]
		end := d.Pos + int(l.Size)
		var word uint64
		switch {
		case end > len(d.Src):
			return m, n, true
		case end >= 8:
			word = head.WordBefore(src.Unsafe(), end)
		default:
			word = head.WordBefore(src.Unsafe(), 8) >> (8 * (8 - end) & 63) // Needs has seen to 8 bytes
		}

		arg, ptr := l.Arg(word), base.Field(m.Offset)
		switch m.Decode {
		case model.Bool:
			if l.Kind != head.Bool {
				return m, n, true
			}
			*ptr.Bool() = arg != 0
		case model.Int8:
			if !l.IsInt64(word) || !store[int8](ptr, arg) {
				return m, n, true
			}
		case model.Int16:
			if !l.IsInt64(word) || !store[int16](ptr, arg) {
				return m, n, true
			}
		case model.Int32:
			if !l.IsInt64(word) || !store[int32](ptr, arg) {
				return m, n, true
			}
		case model.Int64:
			if !l.IsInt64(word) || !store[int64](ptr, arg) {
				return m, n, true
			}
		case model.Uint8:
			if l.Kind != head.Uint || !store[uint8](ptr, arg) {
				return m, n, true
			}
		case model.Uint16:
			if l.Kind != head.Uint || !store[uint16](ptr, arg) {
				return m, n, true
			}
		case model.Uint32:
			if l.Kind != head.Uint || !store[uint32](ptr, arg) {
				return m, n, true
			}
		case model.Uint64:
			if l.Kind != head.Uint || !store[uint64](ptr, arg) {
				return m, n, true
			}
		case model.Float32:
			if l.Kind != head.Float32 || !store[uint32](ptr, arg) {
				return m, n, true
			}
		case model.Float64:
			if l.Kind != head.Float64 || !store[uint64](ptr, arg) {
				return m, n, true
			}
		case model.String:
			switch rest := len(d.Src) - end; {
			case l.Short != head.String:
				return m, n, true
			case rest >= block.Short && d.Blocks.TakesShort(int(arg)) && !d.Borrow:
				*ptr.Text() = d.Blocks.ShortString(memory.As[[block.Short]byte](src.Add(end)), int(arg))
			case int(arg) > rest:
				return m, n, true
			case d.Borrow:
				*ptr.Text() = block.Borrow(d.Src[end:][:arg])
			default:
				text := d.Blocks.String(d.Src[end:][:arg], (rest+int(arg))/2)
				if !d.Blocks.Fits(0) {
					return m, n, true
				}
				*ptr.Text() = text
			}
			end += int(arg)
		default:
			return m, n, true
		}
		d.Pos, n = end, n-1
	}
	return m, n, false
}

// store stores v, an integer in two's complement, if T holds it.
func store[T head.Signed | head.Unsigned](ptr memory.Pointer, v uint64) bool {
	if uint64(T(v)) != v {
		return false
	}
	*memory.As[T](ptr) = T(v)
	return true
}
