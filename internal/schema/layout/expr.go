package layout

import (
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/bittoken"
)

// An Expr is the value of one item of a tag, such as size=IHL*4-20.
type Expr struct {
	Text string // the whole item
	*Term
	Const int64 // of a Constant length

	// Exact is set for a length that is a sum of fields times constants. Its
	// steps may pass 64 bits, which in any other Expr is an error.
	Exact bool

	// Target is the field that the encoder works out, or nil. A length is Factor
	// times Target, plus what it would be if Target were 0.
	Target Ref
	Factor int64
}

// A Term is a constant, a field, or an operator with its operands.
type Term struct {
	Op   bittoken.Operator // empty if there is none; ! has no Y
	X, Y *Term

	Ref   Ref
	Outer string // the Name of ^Name, to which Ref leads from the struct that has it

	Value  bittoken.Wide
	Quoted *string // a constant that is text
}

// A Ref leads from a struct to an earlier field or a param, through nested
// structs and Regions of them, and through no pointer.
type Ref []*Field

// Node returns the node of the field that r names. If that has a constant, its
// value is the constant, whatever the struct holds.
func (r Ref) Node() *Node { return r[len(r)-1].Node.Content() }

// Equal reports whether r and other lead from one struct to the same field.
func (r Ref) Equal(other Ref) bool {
	return slices.EqualFunc(r, other, func(a, b *Field) bool { return a.Index == b.Index })
}

// String returns r as a Go selector.
func (r Ref) String() string {
	text := r[0].Name
	for _, f := range r[1:] {
		text += "." + f.Name
	}
	return text
}

// Constant reports whether e is present and names no field.
func (e *Expr) Constant() bool { return e != nil && e.isConstant() }

// Derives reports whether e is present and has a Target.
func (e *Expr) Derives() bool { return e != nil && e.Target != nil }

// Refs returns the fields of its own struct that e names, which may be nil.
func (e *Expr) Refs() (refs []Ref) {
	for _, t := range e.fields() {
		if t.Outer == "" {
			refs = append(refs, t.Ref)
		}
	}
	return refs
}

// Names reports whether r is one of the Refs of e.
func (e *Expr) Names(r Ref) bool { return slices.ContainsFunc(e.Refs(), r.Equal) }

// LooksOutside reports whether e has a ^Name.
func (e *Expr) LooksOutside() bool { return len(e.fields()) > len(e.Refs()) }

func (e *Expr) fields() []*Term {
	if e == nil {
		return nil
	}
	return e.Term.fields()
}

// fields returns the terms of t that name a field, from left to right.
func (t *Term) fields() []*Term {
	switch {
	case t == nil:
		return nil
	case t.Ref != nil:
		return []*Term{t}
	}
	return append(t.X.fields(), t.Y.fields()...)
}

func (t *Term) isConstant() bool { return t.Op == "" && t.Ref == nil }

// IsText reports whether t is a string or bytes, and not a number.
func (t *Term) IsText() bool { return t.Quoted != nil || t.Ref != nil && t.Ref.Node().IsText() }

// maxFactor bounds what a field is multiplied by in an Exact length.
const maxFactor = 1<<31 - 1

// factorOf returns what t multiplies its part x by, or 0 if that is not a
// constant or x is under another operator than +, -, * and <<.
func (t *Term) factorOf(x *Term) int64 {
	if t == x {
		return 1
	}
	holder, other := t.X, t.Y
	if !slices.Contains(holder.fields(), x) {
		holder, other = other, holder
	}
	factor, by := holder.factorOf(x), int64(maxFactor+1)
	if other != nil && other.isConstant() && other.Value.Fits(true) {
		by = max(min(int64(other.Value.Low()), by), -by)
	}
	switch {
	case t.Op == "+" || t.Op == "-" && holder == t.X:
	case t.Op == "-":
		factor = -factor
	case t.Op == "*":
		factor *= by
	case t.Op == "<<" && holder == t.X && by >= 0:
		factor <<= min(by, 31)
	default:
		return 0
	}
	if factor < -maxFactor || factor > maxFactor {
		return 0
	}
	return factor
}

// condition reads an expression that gives a number, of which 0 is false.
func (s *scope) condition(key, text string) (*Expr, *fault.Fault) {
	e, f := s.parse(key+"="+text, text)
	if f == nil && e.IsText() {
		return nil, fault.Unsupported("%s is text, and not a number: compare it with == or !=, as in Type=='moov'", e.Text)
	}
	return e, f
}

// length reads a count or size.
func (s *scope) length(key, text string) (*Expr, *fault.Fault) {
	e, f := s.condition(key, text)
	switch {
	case f != nil:
		return nil, f
	case e.Constant():
		if e.Const, f = e.Value.Length(e.Text, fault.NoOffset); f != nil {
			return nil, fault.Unsupported("%s is negative: write a length", e.Text)
		}
		return e, nil
	case e.Ref != nil && e.Ref.Node().Kind == Bool:
		return nil, fault.Unsupported("%s names the bool %s: name an integer, or use if=%[2]s", e.Text, e.Ref)
	}
	fields := e.fields()
	e.Exact = !slices.ContainsFunc(fields, func(t *Term) bool { return e.factorOf(t) == 0 })

	first := fields[0]
	again := slices.ContainsFunc(fields[1:], func(t *Term) bool { return t.Outer == "" && t.Ref.Equal(first.Ref) })
	if factor := e.factorOf(first); factor != 0 && !again && s.canSet(first) && first.Ref.Node().IsInteger() && !derivedWithin(first.Ref) {
		e.Target, e.Factor = first.Ref, factor
	}
	return e, nil
}

// canSet reports whether the encoder is free to choose the value of t.
func (s *scope) canSet(t *Term) bool {
	if t.Ref == nil || t.Outer != "" || s.inElement {
		return false
	}
	within := s.node
	for _, step := range t.Ref {
		if slices.Contains(within.Params, step) {
			return false
		}
		within = step.Node.Content()
	}
	return !within.HasConst && within.Equals == nil && within.Magic == "" && within.Kind != Slice
}
