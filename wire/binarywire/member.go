package binarywire

import (
	"encoding/binary"
	"math"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// The code for a struct keeps the input and its position in variables. The functions of
// this file take those, and return the position after what they read. Each inlines its
// usual case, and none calls another that does: the compiler would not inline both.

// Input returns the input, and the position in it.
func (d *Decoder) Input() (src []byte, pos int) { return d.walker.Src, d.walker.Pos }

// Seek tells d the position, before a call that does not take one.
func (d *Decoder) Seek(pos int) { d.walker.Pos = pos }

// HasKey reports whether these bytes, a constant, are at pos with more after them.
func HasKey(src []byte, pos int, key string) bool {
	return inline.One(func() bool {
		n, at := len(key), memory.First(src)
		switch {
		case len(src)-pos <= n:
			return false
		case n < 8 || n > 32:
			return memory.Text(at.Add(pos), n) == key
		}
		return wordAt(at, pos) == wordIn(key, 0) && (n <= 16 || wordAt(at, pos+8) == wordIn(key, 8)) &&
			(n <= 24 || wordAt(at, pos+16) == wordIn(key, 16)) && (n == 8 || wordAt(at, pos+n-8) == wordIn(key, n-8))
	})
}

func wordAt(p memory.Pointer, i int) uint64 {
	return binary.LittleEndian.Uint64(memory.As[[8]byte](p.Add(i))[:])
}

func wordIn(text string, i int) uint64 { return wordAt(memory.OfText(text), i) }

func (d *Decoder) lead(src []byte, pos int) *head.Lead {
	return &d.walker.Syntax.Leads[*memory.First(src).Add(pos).Uint8()]
}

// IntAt reads into p.
func IntAt[T head.Signed](d *Decoder, src []byte, pos int, p *T) (int, Fault) {
	return inline.Two(func() (int, Fault) {
		if pos < len(src) {
			l := d.lead(src, pos)
			if end := pos + int(l.Size); 8 <= end && end <= len(src) {
				word := head.WordBefore(memory.First(src).Unsafe(), end)
				if v := l.Arg(word); uint64(T(v)) == v && l.IsInt64(word) {
					*p = T(v)
					return end, Fault{}
				}
			}
		}
		return d.intAt(pos, memory.Of(p), memory.SizeOf[T]())
	})
}

func (d *Decoder) intAt(pos int, p memory.Pointer, size uintptr) (int, Fault) {
	d.walker.Pos = pos
	f := d.walker.ReadInt(p, size)
	return d.walker.Pos, Fault{f}
}

// UintAt reads into p.
func UintAt[T head.Unsigned](d *Decoder, src []byte, pos int, p *T) (int, Fault) {
	return inline.Two(func() (int, Fault) {
		if pos < len(src) {
			l := d.lead(src, pos)
			if end := pos + int(l.Size); 8 <= end && end <= len(src) && l.Kind == head.Uint {
				if v := l.Arg(head.WordBefore(memory.First(src).Unsafe(), end)); uint64(T(v)) == v {
					*p = T(v)
					return end, Fault{}
				}
			}
		}
		return d.uintAt(pos, memory.Of(p), memory.SizeOf[T]())
	})
}

func (d *Decoder) uintAt(pos int, p memory.Pointer, size uintptr) (int, Fault) {
	d.walker.Pos = pos
	f := d.walker.ReadUint(p, size)
	return d.walker.Pos, Fault{f}
}

// Float64At reads into p.
func Float64At[T ~float64](d *Decoder, src []byte, pos int, p *T) (int, Fault) {
	return inline.Two(func() (int, Fault) {
		if at := memory.First(src); len(src)-pos >= 9 && *at.Add(pos).Uint8() == d.walker.Syntax.Float64Lead {
			*p = T(math.Float64frombits(head.WordBefore(at.Unsafe(), pos+9)))
			return pos + 9, Fault{}
		}
		d.walker.Pos = pos
		f := d.walker.ReadFloat64(memory.Of(p).Float64())
		return d.walker.Pos, Fault{f}
	})
}

// BoolAt reads into p.
func BoolAt[T ~bool](d *Decoder, src []byte, pos int, p *T) (int, Fault) {
	return inline.Two(func() (int, Fault) {
		if pos < len(src) {
			if l := d.lead(src, pos); l.Kind == head.Bool {
				*p = l.Arg(0) != 0
				return pos + 1, Fault{}
			}
		}
		d.walker.Pos = pos
		f := d.walker.ReadBool(memory.Of(p).Bool())
		return d.walker.Pos, Fault{f}
	})
}

// StringAt reads into p.
func StringAt[T ~string](d *Decoder, src []byte, pos int, p *T) (int, Fault) {
	return d.stringAt(src, pos, memory.Of(p).Text())
}

func (d *Decoder) stringAt(src []byte, pos int, p *string) (int, Fault) {
	w := &d.walker
	if pos+1 < len(src) {
		l := d.lead(src, pos)
		n, body := l.Length(src[pos+1]), pos+int(l.Size)
		switch rest := len(src) - body; {
		case l.Short != head.String || n > rest || w.Strict && !head.IsValidText(src[body:body+n]):
		case w.Borrow:
			*p = block.Borrow(src[body : body+n])
			return body + n, Fault{}
		case rest >= block.Short && w.Blocks.TakesShort(n):
			*p = w.Blocks.ShortString(memory.As[[block.Short]byte](memory.First(src).Add(body)), n)
			return body + n, Fault{}
		default:
			*p = w.Blocks.String(src[body:body+n], (rest+n)/2) // MaxMemory is never set
			return body + n, Fault{}
		}
	}
	w.Pos = pos
	f := w.ReadString(p)
	return w.Pos, Fault{f}
}

// Members describes a struct, for the keys that do not come in their declared order.
type Members struct {
	Type   string   // as reflect prints it
	Fields []string // the name of each member in Go

	// These return the index of the member with this key, or -1. Either may be nil.
	Text func(key []byte) int
	Int  func(key int64) int
}

// Member reads a key, and returns the index of its member and the position of its value.
// If it has no member, the index is -1, and the value is skipped. Strict refuses such a
// key, and one whose member has been seen.
func (d *Decoder) Member(m *Members, src []byte, pos int, seen []bool) (i, next int, f Fault) {
	if pos+1 < len(src) && m.Text != nil {
		l := d.lead(src, pos)
		start := pos + int(l.Size)
		if end := start + l.Length(src[pos+1]); l.Short == head.String && end <= len(src) {
			if i = m.Text(src[start:end]); i >= 0 && !seen[i] {
				return i, end, f
			}
		}
	}
	d.walker.Pos = pos
	i, f = d.anyMember(m, seen)
	return i, d.walker.Pos, f
}

func (d *Decoder) anyMember(m *Members, seen []bool) (int, Fault) {
	start, i := d.walker.Pos, -1
	var key head.Key
	if f := d.walker.Key(&key); f != nil {
		return i, Fault{f}
	}
	if key.IsText && m.Text != nil {
		i = m.Text(key.Text)
	} else if key.IsInt && m.Int != nil {
		i = m.Int(key.Int)
	}
	switch {
	case i < 0 && d.Strict():
		return i, Fault{head.UnknownKey(start, m.Type, &key)}
	case i < 0:
		return i, d.Skip()
	case seen[i] && d.Strict():
		return i, Repeated(start).Field(m.Fields[i])
	}
	return i, Fault{}
}
