package custom

import (
	"reflect"
	"strings"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// A Conversion codes a value as one of another type, the wire type. That type's plan
// is the Inner of the plan that has the Conversion's Coder.
type Conversion struct {
	// To and From are given the value, whose plan is p, and room for the wire type.
	To, From func(p *engine.Plan, value, wire memory.Pointer) error

	// NilZeroes says that the value or the wire type can be nil. So sql.NullString,
	// as a *string, reads back what it wrote when it was not valid.
	NilZeroes bool
	Quoted    bool // JSON's ",string" applies to the wire type

	canBeNil bool // the value

	own, wire reflect.Type
	all       bool // own is an interface, which the pointers to the types implement
}

// Convert is taut.Convert.
func Convert[T, W any](to func(*T) (W, error), from func(W, *T) error) options.Option {
	typed := func(_ *engine.Plan, value memory.Pointer) *T { return memory.As[T](value) }
	return convert(&Conversion{own: reflect.TypeFor[T]()}, typed, to, from)
}

// ConvertAll is taut.ConvertAll.
func ConvertAll[I, W any](to func(I) (W, error), from func(W, I) error) options.Option {
	typed := func(p *engine.Plan, value memory.Pointer) I { return p.Receiver(value).(I) }
	return convert(&Conversion{own: reflect.TypeFor[I](), all: true}, typed, to, from)
}

func convert[V, W any](c *Conversion, typed func(*engine.Plan, memory.Pointer) V, to func(V) (W, error), from func(W, V) error) options.Option {
	c.wire = reflect.TypeFor[W]()
	if to != nil {
		c.To = func(p *engine.Plan, value, wire memory.Pointer) (err error) {
			*memory.As[W](wire), err = to(typed(p, value))
			return err
		}
	}
	if from != nil {
		c.From = func(p *engine.Plan, value, wire memory.Pointer) error {
			return from(*memory.As[W](wire), typed(p, value))
		}
	}
	return newRule(conversionRule{c}).Option()
}

// Wire returns the value at ptr as the wire type, in a Box of p.Inner. For a nil
// value the Box is nil.
func (c *Conversion) Wire(p *engine.Plan, ptr memory.Pointer) (*engine.Box, *fault.Fault) {
	switch {
	case c.To == nil:
		return nil, c.Lacks("to")
	case c.canBeNil && ptr.Load().IsNil(): // the first word of each kind that has a nil
		return nil, nil
	}
	box := p.Inner.EmptyBox()
	if err := c.To(p, ptr, box.Ptr); err != nil {
		return nil, fault.Wrap(err, fault.NoOffset)
	}
	return box, nil
}

// Lacks returns the Fault for a direction whose function is nil.
func (c *Conversion) Lacks(function string) *fault.Fault {
	return fault.Unsupported("the conversion of %s was given nil for its function %q", c.own, function)
}

// A conversionRule has the methods that only a program with a conversion should link.
type conversionRule struct{ *Conversion }

func (c conversionRule) isConversion() bool { return true }

func (c conversionRule) rank(t reflect.Type) rank {
	switch kind := t.Kind(); {
	case !c.all && t == c.own:
		return byType
	case !c.all || kind == reflect.Pointer:
	case c.own.Kind() != reflect.Interface: // so that every call fails
		return byType
	case kind != reflect.Interface && reflect.PointerTo(t).Implements(c.own):
		return byMethods
	}
	return notForType
}

func (c conversionRule) build(b *builder, n *model.Node, m mark) {
	switch owner := formatOf(c.wire); {
	case c.all && c.own.Kind() != reflect.Interface:
		refuse(n, "ConvertAll needs an interface type, and %s is none; use Convert", c.own)
		return
	case owner != "" && owner != b.Dialect.Name:
		refuse(n, "%s is converted to %s, which belongs to %s and means nothing in %s", n.Type, c.wire, owner, b.Dialect.Name)
		return
	}
	own := *c.Conversion
	own.canBeNil, own.Quoted = CanBeNil(schema.Reflect(n.Type)), m.quoted && b.Dialect.CanQuote(schema.Of(c.wire))
	own.NilZeroes = own.canBeNil || CanBeNil(c.wire)
	takeOver(n, b.walker.ConversionCoder(&own))
	n.InnerNode = b.node(schema.Of(c.wire), true, mark{unconverted: true, quoted: own.Quoted, beside: m.beside})
	if n.Kind() == reflect.Pointer {
		pointee := &model.Node{Type: n.Elem(), InnerNode: n.InnerNode}
		takeOver(pointee, b.walker.ConversionCoder(c.behindPointer()))
		n.Outermost = &model.Node{Type: n.Type, Coding: model.Coding{Encode: model.Pointer, Decode: model.Pointer}, ElemNode: pointee}
	}
}

// behindPointer turns the conversion of a pointer type into one of what it points at,
// for a pointer that cannot be replaced.
func (c *Conversion) behindPointer() *Conversion {
	behind := *c
	behind.NilZeroes = true
	if c.To != nil {
		behind.To = func(p *engine.Plan, value, wire memory.Pointer) error { return c.To(p, memory.Of(&value), wire) }
	}
	if c.From != nil {
		behind.From = func(p *engine.Plan, value, wire memory.Pointer) error {
			pointer := value
			err := c.From(p, memory.Of(&pointer), wire)
			if pointer.IsNil() {
				p.Clear(value, 1)
			} else if pointer != value {
				p.At(value).Set(p.At(pointer))
			}
			return err
		}
	}
	return &behind
}

// formatOf returns the format whose Ext, Tag, Simple or RawMessage t is, or points
// at. For another type it is empty.
func formatOf(t reflect.Type) string {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch t.PkgPath() + "." + t.Name() {
	case "encoding/json.RawMessage", "encoding/json/jsontext.Value":
		return "json"
	}
	switch name, ours := strings.CutPrefix(t.PkgPath(), "github.com/taut/taut/"); t.Name() {
	case "Ext", "Tag", "Simple", "RawMessage":
		if ours && !strings.ContainsAny(name, "/_") {
			return name
		}
	}
	return ""
}
