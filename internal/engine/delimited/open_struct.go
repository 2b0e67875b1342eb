package delimited

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/jsontoken"
)

// This file codes a struct whose unknown members matter: it keeps them in a map, or
// Exact must see that none is repeated.

func (e *encoder) openStruct(b []byte, p *engine.Plan, base memory.Pointer) ([]byte, *ValueFault) {
	start := len(b)
	b, f := e.members(b, p, base)
	extra, ptr := p.Unknown, p.Unknown.Find(base)
	if f != nil || ptr.IsNil() || extra.Plan.MapLen(ptr) == 0 {
		return b, f
	}
	if b = b[:len(b)-len("}")]; len(b) == start+len("{") {
		b = b[:start]
	}
	e.room--
	if b, f = e.unknownMembers(b, p, extra.Plan.Gather(ptr, extra.Plan.MapLen(ptr))); f != nil {
		f.Field(extra.Field.Name)
		return b, f
	}
	e.room++
	return jsontoken.CloseObject(b, start), nil
}

// unknownMembers appends entries in the order of their keys, each after a comma.
func (e *encoder) unknownMembers(b []byte, p *engine.Plan, entries *engine.Entries) (_ []byte, f *ValueFault) {
	s := e.sorter()
	base := len(s.pairs)
	for i := range entries.Len {
		name := engine.NameOf(entries.KeyValue(i))
		var refusal *fault.Fault
		if name.Kind == engine.OtherName {
			refusal = fault.New(fault.ErrMismatch, fault.NoOffset, "JSON cannot hold a key %s", name)
		} else if p.Prepared.(*jsontoken.Keys).Find(name.Spelling()) != jsontoken.Unknown {
			refusal = name.Taken()
		}
		if refusal != nil {
			return b, newValueFault(jsontoken.Other, p.Type, refusal.AnyKey(entries.KeyValue(i).Interface()))
		}
		s.add(name.Spelling(), nil)
	}
	for _, r := range s.sort(base) {
		if b, f = e.key(b, s.pairs[base+r.place].key); f == nil {
			b, f = e.value(b, p.Unknown.Plan.Elem, entries.Value(r.place))
		}
		if f != nil {
			f.AnyKey(entries.KeyValue(r.place).Interface())
			return b, f
		}
	}
	s.drop(base)
	entries.Release()
	return b, nil
}

func (d *Decoder) openStruct(p *engine.Plan, base memory.Pointer) {
	if !d.Object() {
		return
	}
	var (
		seen   memberSet
		others engine.NameSet
		room   unknownRoom
	)
	keys := p.Prepared.(*jsontoken.Keys)
	for text, more := d.Key(true); more; text, more = d.Key(false) {
		if i := d.Match(keys, text, p.Unknown != nil); i != jsontoken.Unknown {
			if d.strict && !seen.add(i) {
				d.Repeated(d.KeyStart())
			}
			if m := &p.Members[i]; d.RefuseNull && m.Quoted && m.Plan.Decode.IsScalar() && d.atQuotedNull() {
				d.Mismatch("a value inside a string")
			} else {
				d.unusual(m, base)
			}
			if d.Failed() {
				d.blameMember(p, &p.Members[i])
			}
			continue
		}

		name := textName(&d.Reader, text)
		if d.strict && !others.Add(name, &d.pool) {
			d.Repeated(d.KeyStart())
		}
		if p.Unknown == nil {
			d.checkKeys()
			d.Skip()
		} else {
			d.unknownMember(p.Unknown, base, name, &room)
		}
		if d.spend(0); d.Failed() && p.Unknown != nil {
			d.blame(p.Unknown.Plan.Elem).Key(name.Text).Field(p.Unknown.Field.Name)
		} else if d.Failed() {
			d.Blame() // it has no Go name
		}
	}
	if room.entry != nil {
		room.entry.Release()
	}
}

// An unknownRoom is where the entries for one struct's map are read.
type unknownRoom struct {
	entry *engine.Entries
	count int
}

// unknownMember reads the value for the key name into the map m of the struct at base.
func (d *Decoder) unknownMember(m *engine.Member, base memory.Pointer, name engine.Name, room *unknownRoom) {
	p := m.Plan
	ptr, f := m.Reach(base, &d.pool)
	if !d.spend(block.MapGrowth(room.count, p.Key.Size+p.Elem.Size)) {
		return
	}
	if f != nil {
		d.pass(at(d.KeyStart(), f))
		return
	}
	if room.count++; room.entry == nil {
		room.entry = p.Entry()
	}
	entry := room.entry
	entry.Ready()
	if !p.Key.Decode.IsInteger() {
		name.Text = d.pool.String(block.View(name.Text), d.Left()>>1+len(name.Text))
	} else if number, ok := engine.ParseName(name.Text); ok {
		name = number
	}
	if !name.Store(entry.KeyValue(0)) {
		d.pass(name.NotHeld(d.KeyStart(), m))
		return
	}
	if d.value(p.Elem, entry.Value(0)); d.Stopped() {
		entry.Drop()
		return
	}
	if ptr.Load().IsNil() {
		p.MakeMap(ptr, 0)
	}
	entry.Store(ptr)
}
