package counted

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

const unknown = -1

func (d *Decoder) structOf(p *engine.Plan, base memory.Pointer) *fault.Fault {
	r, start := &d.Reader, d.Pos
	n, ok := r.QuickStruct()
	var f *fault.Fault
	if !ok {
		var isArray bool
		switch n, isArray, f = r.Struct(p.Positional); {
		case f != nil:
			return f
		case n == head.IsNil:
			if p.NilZeroes {
				p.Clear(base, 1)
			}
			return nil
		case isArray:
			return d.positional(p, base, n, start)
		}
	}
	if p.Positional || len(p.Members) > 64 && (p.Required || p.FirstKeyWins || r.Strict) || NoQuickPaths {
		return d.checkedPairs(p, base, n, start)
	}
	keys := pairing{plan: p}
	for m := p.FirstMember(); n > 0; n-- {
		// Keys nearly always come in the order in which they were declared.
		hasKey := !m.Decode.IsScalar() && r.Rest() >= m.Key.Needs && m.Key.IsAt(memory.First(r.Src).Add(r.Pos)) && keys.seen&m.Bit == 0
		if hasKey {
			r.Pos, keys.seen = r.Pos+m.Key.Len, keys.seen|m.Bit
		} else if m, n, hasKey = d.quickMembers(m, n, base, &keys); n == 0 {
			break
		}
		if !hasKey {
			i, f := d.takeKey(p, m.Ordinal, func(i int) bool { return keys.seen&(1<<i) != 0 })
			if f != nil {
				return f
			}
			if i == unknown {
				continue
			}
			m, keys.seen = &p.Members[i], keys.seen|1<<i
		}
		switch m.Decode {
		case model.Unsupported:
			f = d.member(m, base)
		case model.Map:
			f = d.mapOf(m.Plan, base.Field(m.Offset))
		case model.Struct:
			f = d.structOf(m.Plan, base.Field(m.Offset))
		case model.Slice:
			f = d.slice(m.Plan, base.Field(m.Offset))
		default:
			f = d.value(m.Plan, base.Field(m.Offset))
		}
		if f != nil {
			return f.Field(m.Field.Name)
		}
		m = m.Next()
	}
	if p.Required {
		return d.leaveStruct(p, start, func(i int) bool { return keys.seen&(1<<i) != 0 })
	}
	r.Leave()
	return nil
}

// NoQuickPaths makes every struct, slice and map take the general path, so that a test
// can compare the two.
var NoQuickPaths bool

// member reads the value of m by the general path.
func (d *Decoder) member(m *engine.Member, base memory.Pointer) *fault.Fault {
	ptr, f := m.Reach(base, &d.Blocks)
	if f != nil {
		return at(d.Pos, f)
	}
	return d.value(m.Plan, ptr)
}

// key reads a key and returns the index of its member, or unknown. It tries the
// member next first, and those that follow while they may have been left out.
func (d *Decoder) key(p *engine.Plan, next int) (int, *fault.Fault) {
	const lookahead = 4
	for i := next; i < min(next+lookahead, len(p.Members)) && !p.Positional; i++ {
		m := &p.Members[i]
		if m.Key.Prefixes(d.Src[d.Pos:]) {
			d.Pos += m.Key.Len
			return i, nil
		}
		if !m.Optional {
			break
		}
	}

	start := d.Pos
	var key head.Key
	if f := d.Key(&key); f != nil {
		return unknown, f
	}
	i := unknown
	if key.IsText {
		if i = p.Find(key.Text); i == unknown && p.FoldsCase && !d.Strict {
			i = p.FindFolded(block.Borrow(key.Text))
		}
	} else if key.IsInt {
		i = p.FindInt(key.Int)
	}
	if i == unknown && d.Strict {
		return i, fault.New(fault.ErrMismatch, start, "%s has no field for the key %s", p.Type, key.String())
	}
	return i, nil
}

// takeKey is key for a pair whose value is to be read. It skips any other pair, and then
// returns unknown.
func (d *Decoder) takeKey(p *engine.Plan, next int, seen func(int) bool) (int, *fault.Fault) {
	start := d.Pos
	switch i, f := d.key(p, next); {
	case f != nil:
		return unknown, f
	case i != unknown && seen(i) && d.Strict:
		return unknown, repeatedKey(start).Field(p.Members[i].Field.Name)
	case i == unknown || seen(i) && p.FirstKeyWins:
		return unknown, d.Skip()
	default:
		return i, nil
	}
}

// leaveStruct checks that the required keys have come.
func (d *Decoder) leaveStruct(p *engine.Plan, start int, seen func(int) bool) *fault.Fault {
	for i := range p.Members {
		if m := &p.Members[i]; m.Required && !seen(i) {
			return head.Missing(start, m.Member.Key).Field(m.Field.Name)
		}
	}
	d.Leave()
	return nil
}

// checkedPairs is the loop of structOf with no short cut, and for any number of members.
func (d *Decoder) checkedPairs(p *engine.Plan, base memory.Pointer, n, start int) *fault.Fault {
	seen := append(make([]bool, 0, 64), make([]bool, len(p.Members))...)
	isSeen := func(i int) bool { return seen[i] }
	for next := 0; n > 0; n-- {
		i, f := d.takeKey(p, next, isSeen)
		if f != nil {
			return f
		}
		if i == unknown {
			continue
		}
		seen[i], next = true, i+1
		if f = d.member(&p.Members[i], base); f != nil {
			return f.Field(p.Members[i].Field.Name)
		}
	}
	return d.leaveStruct(p, start, isSeen)
}

func repeatedKey(offset int) *fault.Fault {
	return fault.New(fault.ErrMismatch, offset, "the key is repeated")
}

// positional reads a struct from an array, which may be shorter or longer.
func (d *Decoder) positional(p *engine.Plan, base memory.Pointer, n, start int) *fault.Fault {
	for i := 0; i < len(p.Members); i++ {
		if m := &p.Members[i]; i < n && m.Decode.IsScalar() && !NoQuickPaths {
			m, _, _ = d.quickMembers(m, n-i, base, &pairing{plan: p, shuffled: true})
			if i = m.Ordinal; i == len(p.Members) {
				break
			}
		}
		switch m := &p.Members[i]; {
		case i >= n && m.Required:
			return head.Missing(start, m.Member.Key).Field(m.Field.Name)
		case i >= n:
		case m.Optional && m.Find(base).IsNil() && d.Nil():
			// It stands for a nil embedded pointer, which stays so.
		default:
			if f := d.member(m, base); f != nil {
				return f.Field(m.Field.Name)
			}
		}
	}
	for range n - len(p.Members) {
		if f := d.Skip(); f != nil {
			return f
		}
	}
	d.Leave()
	return nil
}
