package bitpack

import (
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// A scratch is a pooled, addressable copy of a value.
type scratch struct {
	value reflect.Value
	address
}

func (p *plan) copyOf(v reflect.Value) *scratch {
	s, _ := p.spare.Get().(*scratch)
	if s == nil {
		pointer := reflect.New(p.typ)
		s = &scratch{pointer.Elem(), addressIn(pointer)}
	}
	s.value.Set(v)
	return s
}

func (p *plan) release(s *scratch) {
	s.value.SetZero()
	p.spare.Put(s)
}

// A derivation is the first pass over a struct, which works out its length
// fields. It copies the struct when one has to change, since encoding never
// writes to its argument.
type derivation struct {
	plan   *plan
	v      address
	copied *scratch
}

func (p *plan) deriveAndEncode(w *bittoken.Writer, v address) *fault.Fault {
	d := derivation{plan: p, v: v}
	var room [4]bittoken.Draft
	drafts := room[:]
	if p.drafts > len(room) {
		drafts = make([]bittoken.Draft, p.drafts)
	}
	f := d.fields(w, p, 0, drafts)
	if f == nil {
		f = p.encodeFields(w, d.v, drafts)
	}
	if d.copied != nil {
		p.release(d.copied)
	}
	return f
}

// fields derives the lengths in the struct p, which is at base within d.v. It
// keeps the drafts that it makes, unless drafts is nil.
func (d *derivation) fields(w *bittoken.Writer, p *plan, base uintptr, drafts []bittoken.Draft) *fault.Fault {
	var stored uint64 // a bit for each Slot
	for _, field := range p.deriving {
		if v := d.v.plus(base); field.If != nil && !field.holds(v) && (!field.SelfIf || !field.isSet(v)) {
			continue
		}
		draft, f := d.field(w, field, base, &stored)
		if f != nil {
			return f.Field(field.Name)
		}
		if field.draft >= 0 && drafts != nil {
			drafts[field.draft] = draft
		} else {
			draft.Release()
		}
	}
	return nil
}

func (d *derivation) field(w *bittoken.Writer, field *field, base uintptr, stored *uint64) (draft bittoken.Draft, f *fault.Fault) {
	p := field.plan
	if field.Settle {
		if f = d.fields(w, p.content(), base+field.offset, nil); f != nil || !field.Derives {
			return draft, f
		}
	}
	v := field.value(d.v.plus(base))
	if v.isNil() {
		return draft, bittoken.NilButPresent(field.If.Text)
	}

	var size int64
	switch p.Kind {
	case layout.String:
		size = int64(len(v.text()))
	case layout.Slice:
		first, n := v.elements()
		if f = d.solve(p.count, int64(n), base, stored); f != nil {
			return draft, f
		}
		if size = p.elem.Bits * int64(n) / 8; p.NeedsDraft() {
			draft, f = w.Draft(p.Region(), field.Lead, func() *fault.Fault { return p.encodeElements(w, first, n) })
			size = draft.Size
		}
	default:
		if size = (p.elem.Bits + 7) / 8; p.NeedsDraft() {
			draft, f = w.Draft(p.Region(), field.Lead, func() *fault.Fault { return p.elem.encode(w, v, address{}, nil) })
			size = draft.Size
		}
	}
	if f != nil {
		return draft, f
	}
	return draft, d.solve(p.byteSize, size, base, stored)
}

// solve sets the first field that e names, so that e gives length.
func (d *derivation) solve(e *expr, length int64, base uintptr, stored *uint64) *fault.Fault {
	if e == nil || !e.Derives || *stored>>e.Slot&1 != 0 {
		return nil
	}
	*stored |= 1 << e.Slot
	target, parent := &e.terms[0], d.v.plus(base)
	p := target.plan
	if e.small && e.value(parent) == length && bittoken.Within(target.load(parent), p.Min, p.Max) {
		return nil
	}
	x, f := e.sum(parent, 1).Solve(e.Text, length, target.factor, p.Min, p.Max, p.Kind == layout.Int)
	if f != nil || x == target.load(parent) {
		return f
	}
	if d.copied == nil {
		d.copied = d.plan.copyOf(d.v.pointer(d.plan.typ).Elem())
		d.v = d.copied.address
	}
	d.v.plus(base+target.offset).setInteger(p, x)
	return nil
}
