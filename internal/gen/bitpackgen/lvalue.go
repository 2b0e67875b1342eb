package bitpackgen

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
)

// An lvalue is an addressable expression in generated code.
type lvalue struct {
	expr    string
	t       schema.Type
	pointer bool // expr points to the value

	holder   *lvalue // the struct that has this field
	embedded bool
	private  bool // to another package, so that only its promoted fields can be named
}

func pointee(name string, t schema.Type) lvalue { return lvalue{expr: name, t: t, pointer: true} }

// value returns an expression to read or assign.
func (p lvalue) value() string {
	if p.pointer {
		return "*" + p.expr
	}
	return p.expr
}

// operand is value for an expression that goes on with an index.
func (p lvalue) operand() string {
	if p.pointer && p.t.Kind() != reflect.Array {
		return "(*" + p.expr + ")"
	}
	return p.expr
}

func (p lvalue) address() string {
	if p.pointer {
		return p.expr
	}
	return "&" + p.expr
}

func (p lvalue) index(i any) lvalue {
	return lvalue{expr: sprintf("%s[%v]", p.operand(), i), t: p.t.Elem()}
}

// member returns a field, which may be a pointer.
// It selects a promoted field without naming the embedded one, which may be
// private to another package.
func (p lvalue) member(f *layout.Field, own *types.Package) lvalue {
	declared := gotypes.Source(p.t).Underlying().(*types.Struct).Field(f.Index)
	from := p
	for from.embedded {
		found, _, _ := types.LookupFieldOrMethod(gotypes.Source(from.holder.t), true, declared.Pkg(), f.Name)
		if found != declared {
			break
		}
		from = *from.holder
	}
	m := lvalue{expr: from.expr + "." + f.Name, t: p.t.Fields()[f.Index].Type, holder: &p, embedded: declared.Embedded()}
	m.private = !declared.Exported() && declared.Pkg() != own
	return m
}

// checkPromoted refuses a struct n that embeds one which is private to another
// package, if that hides a field from generated code.
func (g *generator) checkPromoted(n *layout.Node) {
	var check func(p lvalue, inner *layout.Node, path string)
	check = func(p lvalue, inner *layout.Node, path string) {
		for _, f := range inner.Fields {
			switch m := p.member(f, g.Package()); {
			case f.Name == "_":
			case m.private:
				check(m, f.Node.Content(), path+f.Name+".")
			case m.expr != "v."+f.Name:
				g.Errorf(n.Type, path+f.Name, "another field hides this one, and the struct that holds it is private to its package")
			}
		}
	}
	check(pointee("v", n.Type), n, "")
}

// as returns the value at p converted to a predeclared type.
func (p lvalue) as(to string) string {
	if p.t.PkgPath() == "" && p.t.Name() == to {
		return p.value()
	}
	return to + "(" + p.value() + ")"
}

// assign stores at p the expression value, whose type is the predeclared from.
func (g *generator) assign(p lvalue, value, from string) {
	if p.t.PkgPath() != "" || p.t.Name() != from {
		value = g.Type(p.t) + "(" + value + ")"
	}
	g.Printf("%s = %s", p.value(), value)
}

// at returns the lvalue of a place of the program.
func (fn *function) at(p program.Place) lvalue {
	v := pointee(fn.read(p.Base), p.Base.Node.Type)
	for _, step := range p.Steps {
		if step.Field == nil {
			v = v.index(step.Index)
		} else {
			v = v.member(step.Field, fn.Package())
		}
	}
	return v
}

// bytes returns the string, slice or array at p as a string or a []byte.
func (fn *function) bytes(p lvalue) (expr string, isString bool) {
	if p.t.Kind() == reflect.String {
		return p.as("string"), true
	}
	if expr = p.value(); p.t.Kind() == reflect.Array {
		expr = p.operand() + "[:]"
	}
	if !isByte(p.t.Elem()) {
		expr = fn.wire + ".Raw(" + expr + ")"
	}
	return expr, false
}

func isByte(t schema.Type) bool { return t.Kind() == reflect.Uint8 && t.PkgPath() == "" }

// clear prints the statements that make the n at p zero.
func (fn *function) clear(n *layout.Node, p lvalue) {
	switch kind := p.t.Kind(); {
	case p.private:
		for _, f := range n.Content().Fields {
			if f.Name != "_" {
				fn.clear(f.Node, p.member(f, fn.Package()))
			}
		}
	case kind == reflect.Bool:
		fn.Printf("%s = false", p.value())
	case kind == reflect.String:
		fn.Printf(`%s = ""`, p.value())
	case kind == reflect.Slice || kind == reflect.Pointer:
		fn.Printf("%s = nil", p.value())
	case kind <= reflect.Float64:
		fn.Printf("%s = 0", p.value())
	default:
		fn.Printf("%s.Clear(%s)", fn.wire, p.address())
	}
}

// isSet returns whether leaving the n at p off the wire would lose something.
func (fn *function) isSet(n *layout.Node, p lvalue) string {
	switch n = n.Content(); {
	case p.t.Kind() == reflect.Pointer:
		return p.value() + " != nil"
	case n.Kind == layout.Hook:
		return sprintf("!%s.IsZero(%s)", fn.wire, p.address())
	case n.Kind == layout.Bool:
		return p.as("bool")
	case n.IsNumber():
		return p.value() + " != 0"
	case n.Kind == layout.String || n.Kind == layout.Slice:
		return "len(" + p.value() + ") != 0"
	case n.Kind == layout.Array && n.Elem.IsNumber():
		return sprintf("%s != (%s{})", p.value(), fn.Type(p.t))
	case n.Kind == layout.Array:
		i := fn.local("i")
		if some := fn.isSet(n.Elem, p.index(i)); some != "false" && n.Len > 0 {
			return sprintf("func() bool {\nfor %s := range %d {\nif %s {\nreturn true\n}\n}\nreturn false\n}()", i, n.Len, some)
		}
	}
	var some []string
	for _, f := range n.Fields {
		if f.Name != "_" {
			some = append(some, fn.isSet(f.Node, p.member(f, fn.Package())))
		}
	}
	if some = slices.DeleteFunc(some, func(s string) bool { return s == "false" }); len(some) == 0 {
		return "false"
	}
	return "(" + strings.Join(some, " || ") + ")"
}
