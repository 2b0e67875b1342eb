package bitpack

import (
	"cmp"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

func (o operand) load(parent address) uint64 {
	if o.plan.HasConst {
		return o.plan.Const
	}
	return parent.plus(o.offset).integer(o.plan)
}

// sum evaluates e without its first skip terms.
func (e *expr) sum(parent address, skip int) bittoken.Sum {
	sum := bittoken.NewSum(e.Const)
	for _, o := range e.terms[skip:] {
		sum = sum.Add(o.load(parent), o.plan.Kind == layout.Int, o.factor)
	}
	return sum
}

func (e *expr) length(parent address, at int) (int64, *fault.Fault) {
	return e.sum(parent, 0).Length(e.Text, at)
}

func (e *expr) check(parent address, length int64) *fault.Fault {
	return e.sum(parent, 0).Check(e.Text, length)
}

// holds evaluates the field's condition.
func (f *field) holds(parent address) bool {
	x, constant := f.test.load(parent), f.If.Value
	order := cmp.Compare(x, constant)
	if f.test.plan.Kind == layout.Int {
		order = cmp.Compare(int64(x), int64(constant))
	}
	switch f.If.Op {
	case layout.NotEqual:
		return order != 0
	case layout.Equal:
		return order == 0
	case layout.AnyBit:
		return x&constant != 0
	case layout.NoBit:
		return x&constant == 0
	case layout.Less:
		return order < 0
	case layout.LessEqual:
		return order <= 0
	case layout.Greater:
		return order > 0
	}
	return order >= 0
}

// value returns where the field's value is: nowhere, for a nil pointer.
func (f *field) value(parent address) address {
	if f.Pointer {
		return parent.plus(f.offset).pointee()
	}
	return parent.plus(f.offset)
}

// isSet reports whether leaving the field off the wire would lose something.
func (f *field) isSet(parent address) bool {
	if f.Pointer {
		return !f.value(parent).isNil()
	}
	return f.plan.isSet(f.value(parent))
}

func (p *plan) isSet(v address) bool {
	switch p.Kind {
	case layout.Bool, layout.Uint, layout.Int:
		return v.integer(p) != 0
	case layout.Float, layout.Quantized:
		return v.float(p) != 0
	case layout.String:
		return v.text() != ""
	case layout.Slice:
		_, n := v.elements()
		return n > 0
	case layout.Hook:
		return !v.pointer(p.typ).Elem().IsZero()
	case layout.Region:
		return p.elem.isSet(v)
	}
	for i := range p.Len {
		if p.elem.isSet(v.index(p.elem, i)) {
			return true
		}
	}
	for i := range p.fields {
		if p.fields[i].isSet(v) {
			return true
		}
	}
	return false
}
