package bitpack

import (
	"math"
	"reflect"
	"slices"
	"sync"

	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

// A plan is a layout node with what reflection adds: where things are in memory,
// and which parts can go faster than a field at a time.
type plan struct {
	layout.Node
	typ      reflect.Type
	size     uintptr
	sign     uint64 // the sign bit in memory of an Int
	elem     *plan
	fields   []field
	deriving []*field // in the order of the first pass
	drafts   int      // how many fields have one
	count    *expr
	byteSize *expr
	whole    *run // all of the value, if the kernels can do it
	padded   bool // a region of constant size, with no rest in it that would read the zeros
	verbatim bool // a number whose bytes on the wire are those in memory, in some order

	bytewise bool // a struct of varying width, all of whose fields have a shape
	swaps    bool // one of those has the other byte order
	texts    int  // how many are strings

	spare sync.Pool // of *scratch
}

type field struct {
	layout.Field
	plan     *plan
	typ      reflect.Type // as declared, so a pointer if Pointer
	offset   uintptr
	position int // among the fields of its plan
	test     condition
	draft    int  // its index among the struct's drafts, or -1
	run      *run // starts at this field

	number bool // always present, with no padding or change of order
	aligned
}

// A planner shares plans as the layout shares nodes, so that cycles end.
type planner map[*layout.Node]*plan

func planOf(root *layout.Node) *plan {
	plans := planner{}
	p := plans.plan(root)
	for _, p := range plans { // now that every plan is complete
		p.resolve(plans)
		p.findRuns()
		p.findShapes()
	}
	return p
}

func (plans planner) plan(n *layout.Node) *plan {
	if p, ok := plans[n]; ok {
		return p
	}
	p := &plan{Node: *n, typ: schema.Reflect(n.Type)}
	plans[n] = p
	p.size = p.typ.Size()
	if n.Elem != nil {
		p.elem = plans.plan(n.Elem)
	}
	for _, f := range n.Fields {
		declared := p.typ.Field(f.Index)
		draft := -1
		if n.KeepsDraft(f) {
			draft = p.drafts
			p.drafts++
		}
		p.fields = append(p.fields, field{Field: *f, plan: plans.plan(f.Node), typ: declared.Type, offset: declared.Offset, position: len(p.fields), draft: draft})
	}

	if n.Kind == layout.Int {
		p.sign = 1 << (8*p.size - 1)
	}

	// An int may hold less than its layout allows.
	switch kind := p.typ.Kind(); {
	case kind == reflect.Int && p.size == 4:
		p.Min, p.Max = uint64(max(int64(p.Min), math.MinInt32)), uint64(min(int64(p.Max), math.MaxInt32))
	case kind == reflect.Uint && p.size == 4:
		p.Max = min(p.Max, math.MaxUint32)
	}
	p.Bounded = p.Bounded || p.Min != n.Min || p.Max != n.Max
	p.padded = n.Kind == layout.Region && n.Size.Constant() && !n.Elem.TakesRest()
	p.verbatim = p.plainNumber() && p.Kind != layout.Bool && p.Bits == 8*int64(p.size)
	return p
}

func (p *plan) isNumber() bool {
	return p.isInteger() || p.Kind == layout.Float || p.Kind == layout.Quantized
}

func (p *plan) isInteger() bool {
	return p.Kind == layout.Bool || p.Kind == layout.Uint || p.Kind == layout.Int
}

// plainNumber reports whether p is a number that needs nothing but its bits
// moved and its width checked.
func (p *plan) plainNumber() bool {
	switch p.Kind {
	case layout.Bool, layout.Uint, layout.Int:
		return !p.Varint && !p.HasConst && !p.Bounded && p.Bits <= 8*int64(p.size)
	case layout.Float:
		return !p.Bounded && p.Bits == 8*int64(p.size)
	}
	return false
}

// resolve finds the fields that the tags of p name.
func (p *plan) resolve(plans planner) {
	locate := func(ref layout.Ref, factor int64) operand {
		o, t := operand{plan: plans[ref.Node()], factor: factor}, p.typ
		for _, step := range ref {
			declared := t.Field(step.Index)
			o.offset, t = o.offset+declared.Offset, declared.Type
		}
		return o
	}
	compile := func(e *layout.Expr) *expr {
		if e == nil {
			return nil
		}
		var terms []operand
		for _, term := range e.Terms {
			terms = append(terms, locate(term.Ref, term.Factor))
		}
		return newExpr(e, terms)
	}
	for i := range p.fields {
		f := &p.fields[i]
		if f.If != nil {
			f.test = newCondition(f.If, locate(f.If.Ref, 0))
		}
		f.number = f.plan.isNumber() && f.If == nil && f.Align == 0 && f.plan.MSB == p.MSB
		for q := f.plan; q != nil; q = q.elem {
			q.count, q.byteSize = compile(q.Count), compile(q.Size)
		}
	}
	for _, f := range p.FirstPass() {
		p.deriving = append(p.deriving, &p.fields[slices.Index(p.Fields, f)])
	}
}

// content returns the plan inside a region, and any other plan itself.
func (p *plan) content() *plan {
	if p.Kind == layout.Region {
		return p.elem
	}
	return p
}

// holdsBytes reports whether p is an array or slice of plain bytes.
func (p *plan) holdsBytes() bool { return p.elem.verbatim && p.elem.size == 1 && p.elem.MSB == p.MSB }
