package counted

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// UnionCoder is part of [custom.Walker].
func (*Format) UnionCoder(u *custom.Union) any {
	return &Coder{Append: union{u}.append, Read: union{u}.read}
}

// KeyCoder is part of [custom.Walker].
func (f *Format) KeyCoder(name engine.Name) any {
	encoded := appendName(f.Syntax, nil, name)
	return &Coder{
		Append: func(_ *encoder, b []byte, _ *engine.Plan, _ memory.Pointer) ([]byte, *fault.Fault) {
			return append(b, encoded...), nil
		},
		Read: readUnionKey,
	}
}

// RawCoder is part of [custom.Walker].
func (*Format) RawCoder() any {
	return &Coder{
		Append: func(e *encoder, b []byte, _ *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
			return e.Raw(b, *ptr.Bytes())
		},
		Read: func(d *Decoder, _ *engine.Plan, ptr memory.Pointer) *fault.Fault {
			if f := d.checkKeys(); f != nil {
				return f
			}
			return d.ReadRaw(ptr.Bytes())
		},
	}
}

// readUnionKey reads the Key's value again, as a member of the struct at base.
func readUnionKey(d *Decoder, p *engine.Plan, base memory.Pointer) *fault.Fault {
	switch d.searches.Keys++; {
	case d.searches.Keys > 1:
		return custom.RepeatedKey(d.Pos)
	case p.Inner != nil:
		return d.member(&p.Inner.Members[0], base)
	}
	return d.Skip()
}

type union struct{ *custom.Union }

func (u union) append(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	plan, box, f := u.Held(p, ptr)
	if box == nil {
		return append(b, e.syntax.Nil), f
	}
	b, f = e.value(b, plan, box.Ptr)
	plan.Unbox(box)
	return b, f
}

func (u union) read(d *Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	if d.Nil() {
		p.Clear(ptr, 1)
		return nil
	}
	start := d.Pos
	found, f := u.lookAhead(d, false)
	if f == nil && u.Default != nil && u.HasKey() && u.Listed(found.Name) == nil {
		found, f = u.lookAhead(d, true) // Default has no member that would see a repeated Key
	}
	if f != nil {
		return f
	}
	c, f := u.Choose(found, start)
	if f != nil {
		return f
	}

	plan := p.Cases[c.Index]
	if f := d.Spend(uint64(plan.Size), start); f != nil {
		return f
	}
	box, outerKeys := plan.EmptyBox(), d.searches.Keys
	if d.searches.Keys = 0; u.HasKey() || c == u.Default {
		f = d.value(plan, box.Ptr)
	} else {
		f = u.readOnlyMember(d, plan.Members[0].Plan, box.Ptr)
	}
	if d.searches.Keys = outerKeys; f == nil {
		u.Store(ptr, plan, box)
	}
	return f
}

// readOnlyMember reads the value of {name: value}.
func (u union) readOnlyMember(d *Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start := d.Pos
	n, _, f := d.Struct(false)
	if f != nil {
		return f
	}
	if n != 1 {
		return u.NotOneMember(start)
	}
	var key head.Key
	if f = d.Key(&key); f == nil {
		f = d.value(p, ptr)
	}
	if f == nil {
		d.Leave()
	}
	return f
}

// lookAhead finds the name of the object that comes next, and leaves it unread. Unless
// it is to search the whole object, it stops at the first Key.
func (u union) lookAhead(d *Decoder, whole bool) (found custom.Sighting, f *fault.Fault) {
	start, mark := d.Pos, d.Mark()
	var object head.Descent
	switch f = d.Descend(&object); {
	case f != nil:
	case object.Kind != head.Map:
		f = object.Mismatch("a map")
	case !u.HasKey() && d.More(&object):
		found.Times = 1
		found.Name, f = d.name()
	case u.HasKey():
		var isNoted bool
		if found, isNoted = d.searches.Noted(u.Union, object.Start); !isNoted {
			found, f = u.search(d, &object, whole, d.searches.MustNote())
			d.searches.Count(start, d.Pos)
		}
	}
	d.Rewind(mark)
	return found, f
}

// search looks for the Key in the container that d has entered.
func (u union) search(d *Decoder, in *head.Descent, whole, notes bool) (found custom.Sighting, f *fault.Fault) {
	for f == nil && (whole || found.Times == 0) && d.More(in) {
		var key engine.Name
		if in.Kind == head.Map {
			key, f = d.name()
		}
		switch {
		case f != nil:
		case key.AsText() == u.Key:
			found.Times++
			found.Name, f = d.name()
		case notes:
			f = u.note(d)
		default:
			f = d.Skip()
		}
	}
	return found, f
}

// note skips a value, and notes the Key of each object in it.
func (u union) note(d *Decoder) *fault.Fault {
	var value head.Descent
	if f := d.Descend(&value); f != nil {
		return f
	}
	found, f := u.search(d, &value, true, true)
	if f != nil {
		return f
	}
	d.searches.Note(u.Union, value.Start, found, &d.Blocks)
	return d.Blocks.Check(value.Start)
}

// name reads any value as a Name.
func (d *Decoder) name() (engine.Name, *fault.Fault) {
	if text, ok := d.PlainString(); ok {
		return engine.Name{Text: block.Borrow(text), Kind: engine.TextName}, nil
	}
	start := d.Pos
	if kind := d.PeekKind(); kind == head.String || kind == head.Bytes || d.AtInteger() {
		var t head.Descent
		f := d.Descend(&t)
		d.More(&t) // which leaves its tags
		switch {
		case f != nil:
			return engine.Name{}, f
		case t.Kind == head.String:
			return engine.Name{Text: block.Borrow(t.Data), Kind: engine.TextName}, nil
		case t.Kind == head.Bytes:
			return engine.Name{Text: block.Borrow(t.Data), Kind: engine.BytesName}, nil
		case t.Kind == head.Uint:
			return engine.UnsignedName(t.Arg), nil
		case t.Kind == head.Negative && int64(t.Arg) >= 0:
			return engine.Name{Int: int64(^t.Arg), Kind: engine.IntName}, nil
		}
	} else if f := d.Skip(); f != nil {
		return engine.Name{}, f
	}
	return engine.Name{Text: block.Borrow(d.Src[start:d.Pos])}, nil
}

// appendName appends a string or an integer.
func appendName(s *head.Syntax, b []byte, name engine.Name) []byte {
	switch name.Kind {
	case engine.IntName:
		return s.AppendInt(b, name.Int)
	case engine.LargeName:
		return s.AppendUint(b, uint64(name.Int))
	}
	return s.AppendString(b, name.Text)
}
