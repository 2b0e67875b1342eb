// Package custom carries out the options that change how types are coded:
// conversions, unions, JSONHooks and Exact. Each works on the type graph, by giving
// a Node one of the walker's Coders, so the usual paths know nothing of them.
package custom

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// A Walker makes the Coders of one format. The linker drops each of these methods
// that no option of the program calls.
type Walker interface {
	ConversionCoder(c *Conversion) any
	UnionCoder(u *Union) any
	KeyCoder(name engine.Name) any // of the member that names a union's case
	RawCoder() any                 // of a byte slice that holds one encoded value
	JSONHookCoder(encodes, decodes bool) any
	ExactCoder(form model.Form) any // nil if the form needs no check
}

// A typeRule is a conversion or a union.
type typeRule interface {
	// rank says whether the rule is for t, and how firmly. The highest wins.
	rank(t reflect.Type) rank
	build(b *builder, n *model.Node, m mark)
	isConversion() bool
}

type rank uint8

const (
	notForType rank = iota
	byMethods
	byType
)

// A mark says how the place of a type changes its coding. It passes through pointers.
type mark struct {
	unconverted bool  // this is what a conversion gives
	quoted      bool  // JSON's ",string"
	raw         bool  // a union's Default, as bytes
	beside      *Case // the fields stand beside the Key of this case's union
}

// A builder is the model.Builder for one list of rules.
type builder struct {
	*model.Graph
	walker    Walker
	rules     []typeRule
	jsonHooks func(*builder, *model.Node)
	exact     func(*builder, *model.Node)
}

func newRule(spec any) *options.Rule { return &options.Rule{Spec: spec, Derive: derive} }

func derive(planner, walker any, rules []*options.Rule) any {
	b, base := &builder{walker: walker.(Walker)}, planner.(*engine.Planner)
	for _, r := range rules {
		switch spec := r.Spec.(type) {
		case typeRule:
			b.rules = append(b.rules, spec)
		case jsonHooksRule:
			b.jsonHooks = spec
		case exactRule:
			b.exact = spec
		}
	}
	derived := base.Derive(base.Dialect)
	derived.Build = b.build
	derived.PlansAll = slices.ContainsFunc(untyped, func(v any) bool { return b.ruleFor(reflect.TypeOf(v).Elem(), mark{}) != nil })
	return derived
}

// untyped points at the types that walkers write from an interface with no plan.
var untyped = []any{
	(*any)(nil), (*bool)(nil), (*int)(nil), (*int64)(nil), (*uint64)(nil), (*float64)(nil), (*string)(nil),
	(*byte)(nil), (*[]byte)(nil), (*[]any)(nil), (*map[string]any)(nil),
}

// ruleFor returns the rule in charge of t, or nil.
func (b *builder) ruleFor(t reflect.Type, m mark) (winner typeRule) {
	best := byMethods
	for _, r := range b.rules {
		if rank := r.rank(t); rank >= best && (!m.unconverted || !r.isConversion()) {
			winner, best = r, rank
		}
	}
	return winner
}

func (b *builder) hasRule(t schema.Type) bool { return b.ruleFor(schema.Reflect(t), mark{}) != nil }

// node returns the Node of t at a place with the mark m.
func (b *builder) node(t schema.Type, addressable bool, m mark) *model.Node {
	if m == (mark{}) {
		return b.Node(t, addressable)
	}
	return b.Marked(t, addressable, m)
}

func (b *builder) build(g *model.Graph, n *model.Node, addressable bool, marked any) {
	b.Graph = g
	m, _ := marked.(mark)
	switch r := b.ruleFor(schema.Reflect(n.Type), m); {
	case m.raw && n.Kind() == reflect.Slice:
		takeOver(n, b.walker.RawCoder())
		n.Trusted = true
	case r != nil && !m.raw:
		r.build(b, n, m)
	default:
		b.buildOwn(n, addressable, m)
	}
}

// buildOwn builds a type that no conversion or union is for.
func (b *builder) buildOwn(n *model.Node, addressable bool, m mark) {
	n.Coding = b.coding(n.Type, addressable)
	if b.jsonHooks != nil {
		b.jsonHooks(b, n)
	}
	b.Link(n, addressable)
	if n.Encode == model.Pointer {
		n.ElemNode = b.node(n.Elem(), true, m)
		return
	}
	for i := range n.MemberNodes {
		b.quote(n, i, addressable)
	}
	if m.beside != nil {
		m.beside.addKey(b, n)
	}
	if !m.quoted {
		b.finish(n)
	}
}

// finish adds the checks of Exact, if it is among the rules.
func (b *builder) finish(n *model.Node) {
	if b.exact != nil {
		b.exact(b, n)
	}
}

// coding is the Dialect's, but for the parts of t that it would code with no plan
// of their own although they have a rule.
func (b *builder) coding(t schema.Type, addressable bool) model.Coding {
	if t.Kind() == reflect.Struct && b.embedsRuled(schema.Reflect(t), map[reflect.Type]bool{}) {
		t = schema.Unflattened(schema.Reflect(t), b.isRuledField)
	}
	c := b.Dialect.Coding(t, addressable)
	for i := range c.Members {
		field := &c.Members[i].Field
		field.Type = schema.Of(schema.Reflect(field.Type))
	}

	replace := func(old, form model.Form) {
		for _, direction := range []*model.Form{&c.Encode, &c.Decode} {
			if *direction == old {
				*direction = form
			}
		}
	}
	switch kind := t.Kind(); {
	case (kind == reflect.Slice || kind == reflect.Array) && b.hasRule(t.Elem()):
		replace(model.Bytes, model.Slice)
		replace(model.ByteArray, model.Array)
	case kind == reflect.Map && b.Dialect.JSON && b.hasRule(t.Key()):
		replace(model.Unsupported, model.Map)
		c.KeyEncode, c.KeyDecode, c.TypeFault = model.Custom, model.Custom, nil
		if !b.ruleFor(schema.Reflect(t.Key()), mark{}).isConversion() {
			replace(model.Map, model.Unsupported)
			c.TypeFault = fault.Unsupported("the key of a JSON object is a string, so it cannot be the union %s", t.Key())
		}
	}
	return c
}

// isRuledField reports whether an embedded t has a rule, so that it must stay whole.
func (b *builder) isRuledField(t reflect.Type) bool {
	return b.hasRule(schema.Of(t)) || t.Kind() == reflect.Pointer && b.hasRule(schema.Of(t.Elem()))
}

func (b *builder) embedsRuled(t reflect.Type, seen map[reflect.Type]bool) bool {
	seen[t] = true
	for _, field := range schema.Of(t).Fields() {
		if inner := model.EmbeddedStruct(field); inner != nil && !seen[schema.Reflect(inner)] {
			if b.isRuledField(schema.Reflect(field.Type)) || b.embedsRuled(schema.Reflect(inner), seen) {
				return true
			}
		}
	}
	return false
}

// quote passes the ",string" of the member i on to its type. A conversion then applies
// it to what it gives, and outranks any Coder that the Dialect has for the member.
func (b *builder) quote(n *model.Node, i int, addressable bool) {
	m := &n.Members[i]
	if isRuled := b.isRuledField(schema.Reflect(m.Field.Type)); isRuled || m.Quoted && m.Coder == nil {
		n.MemberNodes[i] = b.node(m.Field.Type, addressable || m.BehindPointer, mark{quoted: m.AsksQuotes})
		m.Quoted = m.Quoted && !isRuled
	}
}

// takeOver puts coder in charge of n, both ways.
func takeOver(n *model.Node, coder any) {
	n.Coding = model.Coding{Encode: model.Custom, Decode: model.Custom, Coder: coder}
}

// refuse makes n a type that cannot be coded.
func refuse(n *model.Node, format string, args ...any) {
	*n = model.Node{Type: n.Type, Coding: model.Coding{TypeFault: fault.Unsupported(format, args...)}}
}

// CanBeNil reports whether t has a nil.
func CanBeNil(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface, reflect.Func, reflect.Chan:
		return true
	}
	return false
}
