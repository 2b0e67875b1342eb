package counted

import (
	"bytes"
	"sort"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// This file codes a struct whose unknown members matter: it keeps them in a map, or
// Exact must see that none is repeated.

// A pair is a member of an open struct that is about to be written.
type pair struct {
	key    []byte
	member *engine.Member // or nil for an entry of the map
	entry  int
}

func (e *encoder) openStruct(b []byte, p *engine.Plan, base memory.Pointer) ([]byte, *fault.Fault) {
	extra, ptr := p.Unknown, p.Unknown.Find(base)
	if ptr.IsNil() || extra.Plan.MapLen(ptr) == 0 {
		return e.structOf(b, p, base)
	}
	if e.depth <= e.cycleDepth && e.refuses(p, base, 1) {
		return b, head.TooDeep(fault.NoOffset)
	}
	e.depth--
	entries := extra.Plan.Gather(ptr, extra.Plan.MapLen(ptr))
	pairs, f := e.orderPairs(make([]pair, 0, len(p.Members)+entries.Len), p, base, entries)
	if f != nil {
		return b, f.Field(extra.Field.Name)
	}

	b = e.syntax.Maps.Append(b, uint64(len(pairs)))
	for _, pair := range pairs {
		if b = append(b, pair.key...); pair.member != nil {
			if b, f = e.member(b, pair.member, base); f != nil {
				return b, f.Field(pair.member.Field.Name)
			}
		} else if b, f = e.value(b, extra.Plan.Elem, entries.Value(pair.entry)); f != nil {
			return b, f.AnyKey(entries.KeyValue(pair.entry).Interface()).Field(extra.Field.Name)
		}
	}
	entries.Release()
	e.depth++
	return b, nil
}

// orderPairs appends the fields of the struct at base, and then its unknown members.
func (e *encoder) orderPairs(pairs []pair, p *engine.Plan, base memory.Pointer, entries *engine.Entries) (_ []pair, f *fault.Fault) {
	for i := range p.Members {
		if m := &p.Members[i]; !m.Optional || !m.Omitted(base) {
			pairs = append(pairs, pair{key: block.View(m.Key.Text), member: m})
		}
	}
	fields, keys := len(pairs), make([]byte, 0, 16*entries.Len)
	for i := range entries.Len {
		start, key := len(keys), entries.KeyValue(i)
		switch name := engine.NameOf(key); {
		case p.FindName(name) != unknown:
			f = name.Taken()
		case name.Kind == engine.TextName:
			keys, f = e.text(keys, name.Text)
		case name.Kind == engine.OtherName:
			keys, f = e.dynamic(keys, key.Interface())
		default:
			keys = appendName(e.syntax, keys, name)
		}
		if f != nil {
			return nil, f.AnyKey(key.Interface())
		}
		pairs = append(pairs, pair{key: keys[start:], entry: i})
	}
	if !e.deterministic {
		return pairs, nil
	}

	sorted := pairs[fields:]
	if e.format.SortsMembers {
		sorted = pairs
	}
	sort.SliceStable(sorted, func(i, j int) bool { return bytes.Compare(sorted[i].key, sorted[j].key) < 0 })
	for i := 1; i < len(sorted); i++ {
		if bytes.Equal(sorted[i-1].key, sorted[i].key) {
			return nil, fault.New(fault.ErrMismatch, fault.NoOffset, "two keys have the same encoding, so they have no order")
		}
	}
	return pairs, nil
}

func (d *Decoder) openStruct(p *engine.Plan, base memory.Pointer) *fault.Fault {
	start := d.Pos
	n, _, f := d.Struct(false)
	if f != nil || n == head.IsNil {
		return f
	}
	var (
		seen   = append(make([]bool, 0, 64), make([]bool, len(p.Members))...)
		others engine.NameSet
		room   unknownRoom
	)
	for next := 0; n > 0; n-- {
		keyStart := d.Pos
		i, name, f := d.openKey(p, next)
		switch {
		case f != nil:
		case i == unknown && d.unique && !others.Add(name, &d.Blocks):
			f = name.Step(repeatedKey(keyStart))
		case i == unknown && p.Unknown != nil:
			if f = d.unknownMember(p.Unknown, base, name, keyStart, &room); f != nil {
				f = f.Field(p.Unknown.Field.Name)
			}
		case i == unknown:
			if f = d.checkKeys(); f == nil {
				f = d.Skip()
			}
		case seen[i] && d.unique:
			f = repeatedKey(keyStart).Field(p.Members[i].Field.Name)
		case seen[i] && p.FirstKeyWins:
			f = d.Skip()
		default:
			seen[i], next = true, i+1
			if f = d.member(&p.Members[i], base); f != nil {
				f = f.Field(p.Members[i].Field.Name)
			}
		}
		if f == nil {
			f = d.Blocks.Check(keyStart)
		}
		if f != nil {
			return f
		}
	}
	if room.entry != nil {
		room.entry.Release()
	}
	for i := range p.Members {
		if m := &p.Members[i]; m.Required && !seen[i] {
			return head.Missing(start, m.Member.Key).Field(m.Field.Name)
		}
	}
	d.Leave()
	return nil
}

// openKey reads a key. It returns the index of its member, or else unknown and the key.
func (d *Decoder) openKey(p *engine.Plan, next int) (i int, name engine.Name, f *fault.Fault) {
	start := d.Pos
	if p.Unknown == nil {
		if i, f = d.key(p, next); f != nil || i != unknown {
			return i, name, f
		}
		d.Pos = start
	} else if next < len(p.Members) && p.Members[next].Key.Prefixes(d.Src[start:]) {
		d.Pos += p.Members[next].Key.Len
		return next, name, nil
	}
	name, f = d.name()
	return p.FindName(name), name, f
}

// An unknownRoom is where the entries for one struct's map are read.
type unknownRoom struct {
	entry *engine.Entries
	count int
}

// unknownMember reads the value for the key name into the map m of the struct at base.
func (d *Decoder) unknownMember(m *engine.Member, base memory.Pointer, name engine.Name, keyStart int, room *unknownRoom) *fault.Fault {
	p := m.Plan
	ptr, f := m.Reach(base, &d.Blocks)
	if f != nil {
		return at(keyStart, f)
	}
	if f := d.Spend(block.MapGrowth(room.count, p.Key.Size+p.Elem.Size), keyStart); f != nil {
		return f
	}
	if room.count++; room.entry == nil {
		room.entry = p.Entry()
	}
	entry := room.entry
	entry.Ready()
	if name.Kind == engine.TextName {
		name.Text = d.Blocks.String(block.View(name.Text), len(name.Text)+d.Rest()>>1)
	}
	if name.Kind == engine.OtherName && p.Key.IsAny {
		d.Pos = keyStart
		f = d.anyKey(entry.Key(0).Any())
	} else if !name.Store(entry.KeyValue(0)) {
		f = name.NotHeld(keyStart, m)
	}
	if f != nil {
		return f
	}
	if f := d.value(p.Elem, entry.Value(0)); f != nil {
		return f.AnyKey(entry.KeyValue(0).Interface())
	}
	if ptr.Load().IsNil() {
		p.MakeMap(ptr, 0)
	}
	entry.Store(ptr)
	return nil
}
