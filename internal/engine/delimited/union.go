package delimited

import (
	"encoding/json"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

func (walker) UnionCoder(u *custom.Union) any {
	coder := &union{Union: u, key: u.Key.Spelling()}
	return &Coder{Append: coder.append, Read: coder.read}
}

func (walker) KeyCoder(name engine.Name) any {
	return &Coder{
		Append: func(e *encoder, b []byte, _ *engine.Plan, _ memory.Pointer) ([]byte, *ValueFault) {
			if name.Kind == engine.IntName {
				return jsontoken.AppendInt(b, name.Int), nil
			}
			return e.string(b, name.Text)
		},
		Read: readUnionKey,
	}
}

func (walker) RawCoder() any {
	return &Coder{
		Append: func(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
			if len(*ptr.Bytes()) == 0 {
				return jsontoken.AppendNull(b), nil
			}
			return e.hook(b, model.OwnHook, p.Type, memory.As[json.RawMessage](ptr))
		},
		Read: func(d *Decoder, _ *engine.Plan, ptr memory.Pointer) {
			d.checkKeys()
			d.OwnHook(memory.As[json.RawMessage](ptr))
		},
	}
}

// readUnionKey reads the Key's value again, as a member of the struct at base.
func readUnionKey(d *Decoder, p *engine.Plan, base memory.Pointer) {
	switch d.searches.Keys++; {
	case d.searches.Keys > 1:
		d.pass(custom.RepeatedKey(d.Pos()))
	case p.Inner != nil:
		d.unusual(&p.Inner.Members[0], base)
	default:
		d.Skip()
	}
}

// pass records f and skips the next value, so that decoding goes on.
func (d *Decoder) pass(f *fault.Fault) {
	d.Refuse(f.Err, int(f.Offset), "%s", f.Why)
	d.Skip()
}

type union struct {
	*custom.Union
	key string // the text of Key
}

func (u *union) append(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
	plan, box, unlisted := u.Held(p, ptr)
	switch {
	case unlisted != nil:
		return b, newValueFault(jsontoken.Other, p.Type, unlisted)
	case box == nil:
		return jsontoken.AppendNull(b), nil
	}
	b, f := e.value(b, plan, box.Ptr)
	plan.Unbox(box)
	return b, f
}

func (u *union) read(d *Decoder, p *engine.Plan, ptr memory.Pointer) {
	if d.Null() {
		p.Clear(ptr, 1)
		return
	}
	if d.Peek() != '{' {
		d.Mismatch("an object")
		return
	}
	found := u.lookAhead(d, false)
	if u.Default != nil && u.HasKey() && u.Listed(found.Name) == nil && !d.Stopped() {
		found = u.lookAhead(d, true) // Default has no member that would see a repeated Key
	}
	if d.Stopped() {
		return
	}
	c, f := u.Choose(found, d.Pos())
	if f != nil {
		d.pass(f)
		return
	}

	plan := p.Cases[c.Index]
	if !d.spend(uint64(plan.Size)) {
		return
	}
	box, outerKeys := plan.EmptyBox(), d.searches.Keys
	if d.searches.Keys = 0; u.HasKey() || c == u.Default {
		d.value(plan, box.Ptr)
	} else {
		u.readOnlyMember(d, plan.Members[0].Plan, box.Ptr)
	}
	if d.searches.Keys = outerKeys; !d.Stopped() {
		u.Store(ptr, plan, box)
	}
}

// readOnlyMember reads the value of {name: value}. A search has seen that name.
func (u *union) readOnlyMember(d *Decoder, p *engine.Plan, ptr memory.Pointer) {
	start := d.Pos()
	d.Object()
	d.Key(true)
	d.value(p, ptr)
	for more := true; more; {
		if d.Failed() {
			d.blame(p) // with no step, since the name is no Go name
		}
		if _, more = d.Key(false); more {
			d.pass(u.NotOneMember(start))
		}
	}
}

// lookAhead finds the name of the object that comes next, and leaves it unread. Unless
// it is to search the whole object, it stops at the first Key.
func (u *union) lookAhead(d *Decoder, whole bool) custom.Sighting {
	found, isNoted := d.searches.Noted(u.Union, d.Pos())
	if isNoted {
		return found
	}
	ahead := d.Fork(d.Pos())
	if u.HasKey() {
		found = u.search(d, &ahead, whole, d.searches.MustNote())
		d.searches.Count(d.Pos(), ahead.Pos())
	} else if ahead.Object() {
		found = u.firstKey(&ahead)
	}
	d.Join(&ahead)
	d.spend(0)
	return found
}

func (u *union) firstKey(r *jsontoken.Reader) (found custom.Sighting) {
	text, ok := r.Key(true)
	if !ok {
		return found
	}
	found = custom.Sighting{Name: textName(r, text), Times: 1}
	if u.Listed(found.Name) == nil {
		if number, isNumber := engine.ParseName(found.Name.Text); isNumber {
			found.Name = number
		}
	}
	return found
}

// search looks for the Key in the object at which r stands.
func (u *union) search(d *Decoder, r *jsontoken.Reader, whole, notes bool) (found custom.Sighting) {
	if !r.Object() {
		return found
	}
	for key, more := r.Key(true); more; key, more = r.Key(false) {
		switch {
		case string(key) == u.key:
			if found.Name, found.Times = readName(r), found.Times+1; !whole {
				return found
			}
		case notes:
			u.note(d, r)
		default:
			r.Skip()
		}
	}
	return found
}

// note skips a value, and notes the Key of each object in it.
func (u *union) note(d *Decoder, r *jsontoken.Reader) {
	switch start := r.Pos(); r.Peek() {
	case '{':
		d.searches.Note(u.Union, start, u.search(d, r, true, true), &d.pool)
	case '[':
		for more, _ := r.Array(); more; more = r.Element() {
			u.note(d, r)
		}
	default:
		r.Skip()
	}
}

// readName reads any value as a Name.
func readName(r *jsontoken.Reader) engine.Name {
	if r.Peek() == '"' {
		text, _ := r.Text()
		return textName(r, text)
	}
	if name, isInteger := engine.ParseName(block.Borrow(r.Skip())); isInteger {
		return name
	}
	return engine.Name{}
}

// textName returns text, which r has just read, as a Name that lasts until the call ends.
func textName(r *jsontoken.Reader, text []byte) engine.Name {
	if !r.InInput(text) {
		return engine.Name{Text: string(text), Kind: engine.TextName}
	}
	return engine.Name{Text: block.Borrow(text), Kind: engine.TextName}
}
