package counted

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// A pairing is what is known of the keys of a struct that have been read.
type pairing struct {
	plan     *engine.Plan
	seen     uint64 // the Bit of each member that has come
	shuffled bool   // a key has come out of order
}

// quickMembers reads a struct's numbers and strings, expecting the key of m and with n
// pairs to go. It seldom calls, so its state stays in registers. It stops at the first
// member that is anything else, and reports whether it read that one's key.
func (d *Decoder) quickMembers(m *engine.Member, n int, base memory.Pointer, keys *pairing) (_ *engine.Member, left int, hasKey bool) {
	src, pos := memory.First(d.Src), d.Pos // d.Pos follows pos, but reading it back would stall each member
	for ; n > 0; m = m.Next() {
		if len(d.Src)-pos >= m.Key.Needs && m.Key.IsAt(src.Add(pos)) && keys.seen&m.Bit == 0 {
			pos += m.Key.Len
		} else if m.Optional && !keys.shuffled && len(d.Src)-pos >= m.Key.Needs {
			continue
		} else if found := d.otherKey(m, keys); found != nil {
			m, pos = found, d.Pos
		} else {
			break
		}
		d.Pos, keys.seen = pos, keys.seen|m.Bit

		l := &d.Syntax.Leads[*src.Add(pos).Uint8()]
		end := pos + int(l.Size)
		var word uint64
		switch {
		case end > len(d.Src):
			return m, n, true
		case end >= 8:
			word = head.WordBefore(src.Unsafe(), end)
		default:
			word = head.WordBefore(src.Unsafe(), 8) >> (8 * (8 - end) & 63) // no key is taken from an input of under 8 bytes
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
			case l.Short != head.String || int(arg) > rest || d.Borrow || d.Strict:
				if !d.quickText(l, end, arg, ptr.Text()) {
					return m, n, true
				}
			case rest >= block.Short && d.Blocks.TakesShort(int(arg)):
				*ptr.Text() = d.Blocks.ShortString(memory.As[[block.Short]byte](src.Add(end)), int(arg))
			default:
				if *ptr.Text() = d.Blocks.String(d.Src[end:][:arg], (rest+int(arg))/2); !d.Blocks.Fits(0) {
					return m, n, true
				}
			}
			end += int(arg)
		default:
			return m, n, true
		}
		d.Pos, pos, n = end, end, n-1
	}
	return m, n, false
}

// quickText reads the string of n bytes whose head ends at start.
func (d *Decoder) quickText(l *head.Lead, start int, n uint64, into *string) bool {
	rest := d.Src[start:]
	if l.Kind != head.String || l.IsOpen() || n > uint64(len(rest)) || d.Strict && !head.IsValidText(rest[:n]) {
		return false
	}
	text := block.Borrow(rest[:n])
	if !d.Borrow {
		if text = d.Blocks.String(rest[:n], (len(rest)+int(n))/2); !d.Blocks.Fits(0) {
			return false
		}
	}
	*into = text
	return true
}

// otherKey reads a key that is out of order or near the end of the input, and returns its
// member. It takes only a short string that names a member which has not come, and that
// a value follows.
func (d *Decoder) otherKey(expected *engine.Member, keys *pairing) *engine.Member {
	src, pos := d.Src, d.Pos
	if expected.Key.IsAtEnd(src, pos) && keys.seen&expected.Bit == 0 {
		d.Pos += expected.Key.Len
		return expected
	}
	if len(src) < max(pos+2, 8) || keys.plan.Positional {
		return nil
	}
	l := &d.Syntax.Leads[src[pos]]
	start := pos + int(l.Size)
	end := start + l.Length(src[pos+1])
	if l.Short != head.String || end >= len(src) {
		return nil
	}
	m := keys.plan.MemberFor(src[start:end])
	if m == nil || keys.seen&m.Bit != 0 {
		return nil
	}
	d.Pos, keys.shuffled = end, true
	return m
}

// store stores v, an integer in two's complement, if T holds it.
func store[T head.Signed | head.Unsigned](ptr memory.Pointer, v uint64) bool {
	if uint64(T(v)) != v {
		return false
	}
	*memory.As[T](ptr) = T(v)
	return true
}
