package delimited

import (
	"bytes"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// JSON always refuses most values of a wrong kind. Under Exact the Reader refuses null
// too, and the Decoder a repeated key of a map. This file has the rest.

var exactCoder = Coder{Read: readExactly}

func (walker) ExactCoder(form model.Form) any {
	if form.IsStruct() || form.IsOpaque() || form == model.Array || form == model.Bytes {
		return &exactCoder
	}
	return nil
}

// readExactly checks the next value against the form of p.Inner, and then reads it.
func readExactly(d *Decoder, outer *engine.Plan, ptr memory.Pointer) {
	p, first := outer.Inner, d.Peek()
	switch form := p.Decode; {
	case form.IsStruct():
		d.openStruct(p, ptr)
	case form == model.Array:
		d.exactArray(p, ptr)
	case form == model.Bytes && first == '[':
		d.Mismatch("a string in base64")
	case form == model.Number && first == '"':
		d.Mismatch("a number")
	case (form == model.Time || form == model.TextHook) && first == 'n' && !custom.CanBeNil(p.Type):
		d.Mismatch("a string")
	default:
		d.checkKeys()
		d.value(p, ptr)
	}
}

// atQuotedNull reports whether what comes next is null to a member with ",string".
func (d *Decoder) atQuotedNull() bool {
	return d.Peek() == 'n' || bytes.HasPrefix(d.Unread(), []byte(`"null"`))
}

func (d *Decoder) exactArray(p *engine.Plan, first memory.Pointer) {
	start, n := d.Pos(), 0
	more, ok := d.Array()
	for ; more; n++ {
		if n < p.Len {
			d.value(p.Elem, p.Elem.Index(first, n))
		} else {
			d.Skip()
		}
		more = d.next(p.Elem, n)
	}
	if ok && n != p.Len {
		d.Refuse(fault.ErrMismatch, start, "found %d elements, want exactly %d", n, p.Len)
	}
}

// checkKeys refuses, under Exact, a repeated key anywhere in a value that is not going
// to be decoded here. It leaves the value unread. No hook may see such a value, so
// decoding ends there.
func (d *Decoder) checkKeys() {
	if first := d.Peek(); d.RefuseNull && d.Pos() >= d.keysChecked && (first == '{' || first == '[') {
		ahead := d.Fork(d.Pos())
		d.skipUnique(&ahead)
		d.keysChecked = ahead.Pos()
		d.Join(&ahead)
	}
}

func (d *Decoder) skipUnique(r *jsontoken.Reader) {
	switch r.Peek() {
	case '{':
		if !r.Object() {
			return
		}
		var keys engine.NameSet
		for text, more := r.Key(true); more; text, more = r.Key(false) {
			if name := textName(r, text); !keys.Add(name, &d.pool) {
				r.Abort(fault.New(fault.ErrMismatch, r.KeyStart(), "the key %s is repeated", name))
			} else if f := d.pool.Check(r.KeyStart()); f != nil {
				r.Abort(f)
			}
			d.skipUnique(r)
		}
	case '[':
		for more, _ := r.Array(); more; more = r.Element() {
			d.skipUnique(r)
		}
	default:
		r.Skip()
	}
}
