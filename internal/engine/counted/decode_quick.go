package counted

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// A pairing is how far the pairs of a struct have been read.
type pairing struct {
	left     int
	seen     uint64 // the Bit of each member that has come
	shuffled bool   // a key has come out of order
}

// quickMembers reads a struct's numbers and short strings, expecting the key of m. It
// seldom calls, so its state stays in registers. It stops at the first member that is
// anything else, and reports whether it read that one's key.
func (d *Decoder) quickMembers(p *engine.Plan, m *engine.Member, base memory.Pointer, at *pairing) (_ *engine.Member, hasKey bool) {
	src, pos := memory.First(d.Src), d.Pos
	for ; at.left > 0; m = m.Next() {
		keyEnd := pos + m.Key.Len
		if rest := len(d.Src) - pos; rest < m.Key.Needs && !m.Key.IsAtEnd(d.Src, pos) || rest >= m.Key.Needs && !m.Key.IsAt(src.Add(pos)) {
			if m.Optional && !at.shuffled {
				continue
			}
			var found *engine.Member
			if found, keyEnd = d.quickKey(p, pos); found == nil {
				break
			}
			m, at.shuffled = found, true
		}
		if at.seen&m.Bit != 0 {
			break
		}
		at.seen, pos = at.seen|m.Bit, keyEnd

		l := &d.Syntax.Leads[*src.Add(pos).Uint8()]
		end := pos + int(l.Size)
		if end > len(d.Src) || m.Quick == model.Unsupported {
			goto stop
		}
		{
			word := head.WordBefore(src.Unsafe(), max(end, 8)) // the key has seen to 8 bytes
			if end < 8 {
				word >>= 8 * (8 - end) & 63
			}
			arg, ptr, form := l.Arg(word), base.Field(m.Offset), m.Quick
		dispatch:
			switch form {
			case model.Bool:
				if l.Kind != head.Bool {
					goto stop
				}
				*ptr.Bool() = arg != 0
			case model.Int8:
				if !l.IsInt64(word) || !store[int8](ptr, arg) {
					goto stop
				}
			case model.Int16:
				if !l.IsInt64(word) || !store[int16](ptr, arg) {
					goto stop
				}
			case model.Int32:
				if !l.IsInt64(word) || !store[int32](ptr, arg) {
					goto stop
				}
			case model.Int64:
				if !l.IsInt64(word) || !store[int64](ptr, arg) {
					goto stop
				}
			case model.Uint8:
				if l.Kind != head.Uint || !store[uint8](ptr, arg) {
					goto stop
				}
			case model.Uint16:
				if l.Kind != head.Uint || !store[uint16](ptr, arg) {
					goto stop
				}
			case model.Uint32:
				if l.Kind != head.Uint || !store[uint32](ptr, arg) {
					goto stop
				}
			case model.Uint64:
				if l.Kind != head.Uint || !store[uint64](ptr, arg) {
					goto stop
				}
			case model.Float32:
				if l.Kind != head.Float32 || !store[uint32](ptr, arg) {
					goto stop
				}
			case model.Float64:
				if l.Kind != head.Float64 || !store[uint64](ptr, arg) {
					goto stop
				}
			case model.String:
				rest := len(d.Src) - end
				switch {
				case l.Kind != head.String || l.IsOpen() || arg > uint64(rest):
					goto stop
				case d.Strict && !head.IsValidText(d.Src[end:][:arg]):
					goto stop
				case d.Borrow:
					*ptr.Text() = block.Borrow(d.Src[end:][:arg])
				case rest >= block.Short && d.Blocks.TakesShort(int(arg)):
					*ptr.Text() = d.Blocks.ShortString(memory.As[[block.Short]byte](src.Add(end)), int(arg))
				default:
					text := d.Blocks.String(d.Src[end:][:arg], (rest+int(arg))/2)
					if !d.Blocks.Fits(0) {
						goto stop
					}
					*ptr.Text() = text
				}
				end += int(arg)
			default: // a pointer to one of those
				if form = m.Plan.Elem.Decode; l.Kind < head.Uint || l.Kind > head.String || l.Kind == head.Nil || l.Kind == head.Undefined {
					goto stop
				}
				if ptr.Load().IsNil() {
					ptr.Store(d.Slices.New(m.Plan.Elem, &d.Blocks, len(d.Src)-pos, l.Short == head.String))
				}
				if ptr = ptr.Load(); ptr.IsNil() {
					goto stop
				}
				goto dispatch
			}
		}
		pos = end
		at.left--
	}
	d.Pos = pos
	return m, false
stop:
	d.Pos = pos
	return m, true
}

// quickKey looks up the short string at pos, if a value follows it, and returns where it ends.
func (d *Decoder) quickKey(p *engine.Plan, pos int) (_ *engine.Member, end int) {
	if len(d.Src) < max(pos+2, 8) || p.Positional {
		return nil, 0
	}
	l := &d.Syntax.Leads[d.Src[pos]]
	start := pos + int(l.Size)
	if end = start + l.Length(d.Src[pos+1]); l.Short != head.String || end >= len(d.Src) {
		return nil, 0
	}
	return p.MemberFor(d.Src[start:end]), end
}

// store stores v, an integer in two's complement, if T holds it.
func store[T head.Signed | head.Unsigned](ptr memory.Pointer, v uint64) bool {
	if uint64(T(v)) != v {
		return false
	}
	*memory.As[T](ptr) = T(v)
	return true
}
