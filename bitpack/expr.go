package bitpack

import (
	"math"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// An operand is a field that a tag names.
type operand struct {
	plan   *plan
	offset uintptr
	factor int64
}

func (o *operand) load(parent address) uint64 {
	if o.plan.HasConst {
		return o.plan.Const
	}
	return parent.plus(o.offset).integer(o.plan)
}

// An expr is a count or size.
type expr struct {
	*layout.Expr
	terms []operand
	small bool // whatever its fields hold, it is far from overflowing an int64
}

func newExpr(e *layout.Expr, terms []operand) *expr {
	most := math.Abs(float64(e.Const))
	for _, o := range terms {
		most += math.Ldexp(math.Abs(float64(o.factor)), 8*int(o.plan.size))
	}
	return &expr{Expr: e, terms: terms, small: most < 1<<56}
}

// value evaluates a small expression.
func (e *expr) value(parent address) int64 {
	sum := e.Const
	for i := range e.terms {
		sum += int64(e.terms[i].load(parent)) * e.terms[i].factor
	}
	return sum
}

// sum evaluates any expression, without its first skip terms.
func (e *expr) sum(parent address, skip int) bittoken.Sum {
	sum := bittoken.NewSum(e.Const)
	for _, o := range e.terms[skip:] {
		sum = sum.Add(o.load(parent), o.plan.Kind == layout.Int, o.factor)
	}
	return sum
}

func (e *expr) length(parent address, at int) (int64, *fault.Fault) {
	if e.small {
		if n := e.value(parent); n >= 0 {
			return n, nil
		}
	}
	return e.sum(parent, 0).Length(e.Text, at)
}

func (e *expr) check(parent address, length int64) *fault.Fault {
	if e.small && e.value(parent) == length {
		return nil
	}
	return e.sum(parent, 0).Check(e.Text, length)
}

// A condition is any comparison in one form: whether the masked field is within
// lo to hi.
type condition struct {
	operand
	mask, lo, hi uint64
	within       bool
}

func newCondition(c *layout.Cond, o operand) condition {
	least, greatest := bittoken.Limits(64, o.plan.Kind == layout.Int)
	switch c.Op {
	case layout.AnyBit, layout.NoBit:
		return condition{o, c.Value, 0, 0, c.Op == layout.NoBit}
	case layout.LessEqual, layout.Greater:
		return condition{o, math.MaxUint64, least, c.Value, c.Op == layout.LessEqual}
	case layout.GreaterEqual, layout.Less:
		return condition{o, math.MaxUint64, c.Value, greatest, c.Op == layout.GreaterEqual}
	}
	return condition{o, math.MaxUint64, c.Value, c.Value, c.Op == layout.Equal}
}

// holds evaluates the field's condition.
func (f *field) holds(parent address) bool {
	c := &f.test
	return bittoken.Within(c.load(parent)&c.mask, c.lo, c.hi) == c.within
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
