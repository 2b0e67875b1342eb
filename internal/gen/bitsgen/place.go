package bitsgen

import (
	"go/types"
	"reflect"

	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

// A place is an addressable expression in generated code.
type place struct {
	expr    string
	t       schema.Type
	pointer schema.Type // if not nil, expr has this type and points to the place

	holder   *place // the struct that has this field
	embedded bool
}

func receiver(t schema.Type) place { return place{expr: "v", t: t, pointer: t} }

// value returns an expression to read or assign.
func (p place) value() string {
	if p.pointer != nil {
		return "*" + p.expr
	}
	return p.expr
}

// operand is value for an expression that goes on with an index.
func (p place) operand() string {
	if p.pointer != nil && p.t.Kind() != reflect.Array {
		return "(*" + p.expr + ")"
	}
	return p.expr
}

func (p place) address() string {
	if p.pointer != nil {
		return p.expr
	}
	return "&" + p.expr
}

// method returns a method value.
func (p place) method(name string) string {
	if p.pointer != nil && p.pointer != p.t && p.pointer.Name() != "" {
		return "(*" + p.expr + ")." + name // a defined pointer type has no methods
	}
	return p.expr + "." + name
}

func (p place) index(i any) place {
	return place{expr: sprintf("%s[%v]", p.operand(), i), t: p.t.Elem()}
}

// member returns the place of a field's value, behind its pointer if it has one.
// It selects a promoted field without naming the embedded one, which may be
// private to another package.
func (p place) member(f *layout.Field) place {
	declared := gotypes.Source(p.t).Underlying().(*types.Struct).Field(f.Index)
	from := p
	for from.embedded {
		found, _, _ := types.LookupFieldOrMethod(gotypes.Source(from.holder.t), true, declared.Pkg(), f.Name)
		if found != declared {
			break
		}
		from = *from.holder
	}
	m := place{expr: from.expr + "." + f.Name, t: f.Node.Type, holder: &p, embedded: declared.Embedded()}
	if f.Pointer {
		m.pointer = p.t.Fields()[f.Index].Type
	}
	return m
}

// member is place.member, except that it gives a derived field's stand-in.
func (fn *function) member(p place, f *layout.Field) place {
	switch name := fn.derived[f]; {
	case name == "" || p.expr != "v":
		return p.member(f)
	case !fn.CanSelect(p.t, f.Index):
		return place{expr: name, t: p.t}.member(f)
	default:
		return place{expr: name, t: f.Node.Type}
	}
}

// checkPromoted refuses a struct n that embeds one which is private to another
// package, if that hides a field from generated code.
func (g *generator) checkPromoted(n *layout.Node) {
	var check func(p place, inner *layout.Node, path string)
	check = func(p place, inner *layout.Node, path string) {
		for _, f := range inner.Fields {
			switch m := p.member(f); {
			case f.Name == "_":
			case !g.CanSelect(p.t, f.Index):
				check(m, f.Node.Content(), path+f.Name+".")
			case m.expr != "v."+f.Name:
				g.Errorf(n.Type, path+f.Name, "another field hides this one, and the struct that holds it is private to its package")
			}
		}
	}
	check(receiver(n.Type), n, "")
}

// follow returns the field that a tag in the struct at p names.
func (fn *function) follow(p place, ref layout.Ref) place {
	for _, f := range ref {
		p = fn.member(p, f)
	}
	return p
}

// as returns the value at p converted to a predeclared type.
func (p place) as(to string) string {
	if p.t.PkgPath() == "" && p.t.Name() == to {
		return p.value()
	}
	return to + "(" + p.value() + ")"
}

// addressAs returns the address of p as a pointer to its underlying type.
func (p place) addressAs(underlying string) string {
	if p.t.PkgPath() == "" {
		return p.address()
	}
	if p.pointer != nil && p.pointer.Name() != "" {
		return sprintf("(*%s)(&*%s)", underlying, p.expr)
	}
	return sprintf("(*%s)(%s)", underlying, p.address())
}

// assign stores at p the expression value, whose type is the predeclared from.
func (g *generator) assign(p place, value, from string) {
	if p.t.PkgPath() != "" || p.t.Name() != from {
		value = g.Type(p.t) + "(" + value + ")"
	}
	g.Printf("%s = %s", p.value(), value)
}

// zero returns the zero value of t.
func (g *generator) zero(t schema.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "false"
	case reflect.String:
		return `""`
	case reflect.Struct, reflect.Array:
		return g.Type(t) + "{}"
	case reflect.Slice, reflect.Map, reflect.Func, reflect.Chan:
		return "nil"
	}
	return "0"
}
