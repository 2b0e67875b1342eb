package vet

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

var bitsHooks = layout.Hooks{
	Marshaler:   reflect.TypeFor[interface{ MarshalBits(*bitpack.Writer) error }](),
	Unmarshaler: reflect.TypeFor[interface{ UnmarshalBits(*bitpack.Reader) error }](),
}

// checkLayoutOf checks a use of bitpack or packet.
func (c *checker) checkLayoutOf(u *use) {
	t, context := c.universe.Of(u.typ), layout.AsMessage
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if receiver := u.function.Signature().Recv(); receiver != nil && u.format() == "bitpack" {
		if name := rootName(c.universe.Of(receiver.Type())); name == "Reader" || name == "Writer" {
			context = layout.InHook
		}
	}
	survey := layout.Survey(t, context, bitsHooks)
	for _, inner := range survey.Structs {
		c.laidOut[inner] = true
	}
	c.reportLayout(survey, u.argument.Pos())
}

// checkDeclaredLayouts checks the structs with bits tags that no call has reached.
// One that another holds is checked there, where its position and order are known.
func (c *checker) checkDeclaredLayouts() {
	if c.usesOnlyNibble() {
		return
	}
	type declaration struct {
		typ    schema.Type
		pos    token.Pos
		survey layout.Report
	}
	var declared []declaration
	holders := map[schema.Type][]schema.Type{}
	c.eachDeclaredStruct(func(source types.Type, pos token.Pos) {
		t := c.universe.Of(source)
		// Only a type that does not compile can be without end.
		if c.laidOut[t] || !slices.ContainsFunc(t.Fields(), hasBitsTag) || len(c.TypeErrors) > 0 && !gotypes.IsConcrete(source) {
			return
		}
		survey := layout.Survey(t, layout.AsDeclared, bitsHooks)
		declared = append(declared, declaration{t, pos, survey})
		for _, inner := range survey.Structs {
			holders[inner] = append(holders[inner], t)
		}
	})
	for _, d := range declared {
		isOuter := func(holder schema.Type) bool { return !slices.Contains(d.survey.Structs, holder) }
		if !slices.ContainsFunc(holders[d.typ], isOuter) {
			c.reportLayout(d.survey, d.pos)
		}
	}
}

// usesOnlyNibble reports whether the package's bits tags are meant for the library
// nibble, which reads the same key by other rules.
func (c *checker) usesOnlyNibble() bool {
	isNibble := func(p *types.Package) bool { return path.Base(p.Path()) == "nibble" }
	return (isNibble(c.Pkg) || slices.ContainsFunc(c.Pkg.Imports(), isNibble)) && !slices.ContainsFunc(c.Pkg.Imports(), isTaut)
}

// eachDeclaredStruct visits the type of each struct{...} in the source: the named
// type if it defines one.
func (c *checker) eachDeclaredStruct(visit func(types.Type, token.Pos)) {
	names := map[ast.Expr]*ast.Ident{}
	for spec := range nodesOf[*ast.TypeSpec](c.files...) {
		names[spec.Type] = spec.Name
	}
	for literal := range nodesOf[*ast.StructType](c.files...) {
		var source ast.Expr = literal
		if names[literal] != nil {
			source = names[literal]
		}
		if t := c.TypesInfo.TypeOf(source); t != nil {
			if _, ok := t.Underlying().(*types.Struct); ok {
				visit(t, source.Pos())
			}
		}
	}
}

// hasBitsTag includes a malformed one, such as `bits:4`.
func hasBitsTag(field schema.Field) bool {
	_, ok := field.Tag.Lookup("bits")
	return ok || strings.HasPrefix(string(field.Tag), "bits:") || strings.HasPrefix(string(field.Tag), "bits=")
}

// reportLayout puts each fault at its field. If that is in another package, the fault
// goes to fallback, which is where this package names the type.
func (c *checker) reportLayout(survey layout.Report, fallback token.Pos) {
	for _, f := range survey.Faults {
		if f.Struct == nil {
			c.findf(fallback, "bitpack: %s", f.Why)
			continue
		}
		field := gotypes.Source(f.Struct).Underlying().(*types.Struct).Field(f.Index)
		switch name := strings.TrimPrefix(f.Struct.Name()+"."+field.Name(), "."); {
		case !gotypes.IsConcrete(field.Type()):
		case c.fileAt(field.Pos()) != nil:
			c.findf(field.Pos(), "bitpack: %s: %s", name, f.Why)
		default:
			c.findf(fallback, "bitpack: %s.%s: %s", field.Pkg().Name(), name, f.Why)
		}
	}
	for _, t := range survey.Hooked {
		c.checkEmbeddedBitsHook(t, fallback)
	}
}

// checkEmbeddedBitsHook finds the fields of t that a promoted hook leaves out.
func (c *checker) checkEmbeddedBitsHook(t schema.Type, fallback token.Pos) {
	hook := bitsHooks.Marshaler.Method(0).Name
	route := promotionOf(t, hook)
	if route == nil {
		return
	}
	if embedded := gotypes.Source(t).Underlying().(*types.Struct).Field(route[0]); c.fileAt(embedded.Pos()) != nil {
		fallback = embedded.Pos()
	}
	for i, field := range t.Fields() {
		if i != route[0] && field.Exported && field.Tag.Get("bits") != "-" {
			c.findf(fallback, "bitpack: %s", hidesField(t, route, hook, field.Name))
			return
		}
	}
}
