// Package binarygen generates code for MessagePack, CBOR, Binc and Simple. The
// code takes the steps of the walker in internal/engine/counted, in its order,
// which is what makes the errors the same.
package binarygen

import (
	"fmt"

	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"

	// Each registers its format.
	_ "github.com/taut/taut/binc"
	_ "github.com/taut/taut/cbor"
	_ "github.com/taut/taut/msgpack"
	_ "github.com/taut/taut/simple"
)

// Backend returns the back end for the package name, whose methods end in suffix.
func Backend(name, suffix string) emit.Backend {
	return emit.Backend{Format: name, Suffix: suffix, Fingerprint: modelgen.Fingerprint(counted.Named(name).Dialect), Write: func(f *emit.File, roots []schema.Type) {
		g := generator{
			File: f, format: counted.Named(name), suffix: suffix,
			wire: f.Import(emit.Module + "/wire/binarywire"), formatExpr: f.Wire(name+"wire", 1) + ".Format()",
			functions: modelgen.Functions{File: f, Suffix: suffix},
		}
		g.write(roots)
	}}
}

type generator struct {
	*emit.File
	format     *counted.Format
	suffix     string
	wire       string // the name of package binarywire
	formatExpr string

	functions  modelgen.Functions
	pending    []byte // constant bytes that are not yet appended
	usesFormat bool   // in the function being written
}

func (g *generator) write(roots []schema.Type) {
	nodes := modelgen.Roots(g.File, g.format.Dialect, roots)
	modelgen.Register(g.File, g.format.Dialect, nodes, func(n *model.Node, fingerprint string) {
		g.Printf("%s.Register[%s](%s, %q, %s, %s)", g.wire, g.Type(n.Type), g.formatExpr, fingerprint, g.appender(n), g.decoder(n))
	})
	for _, n := range nodes {
		g.appendMethod(n)
		g.decodeMethod(n)
	}
	g.functions.WriteAll()
}

// pointee returns what the pointer x points at. A named pointer type has none of
// its element's methods, so it is converted.
func (g *generator) pointee(n *model.Node, x modelgen.Expr) modelgen.Expr {
	if n.Name() == "" {
		return "*" + x
	}
	return modelgen.Expr(fmt.Sprintf("*(*%s)(%s)", g.Type(n.ElemNode.Type), x))
}

func isNumber(n *model.Node, form model.Form) bool {
	return form.IsNumeric() && !n.Tagged
}

var hookNames = map[model.Form]string{
	model.OwnHook: "OwnHook", model.ExtHook: "ExtHook", model.BinaryHook: "BinaryHook",
	model.TextHook: "TextHook", model.BigInt: "BigInt",
}

// scalar returns what package binarywire calls a bool, number or string, and
// the type as which it appends one. Both are empty for another form.
func scalar(form model.Form) (word, goType string) {
	switch form {
	case model.Bool:
		return "Bool", "bool"
	case model.Int, model.Int8, model.Int16, model.Int32, model.Int64:
		return "Int", "int64"
	case model.Uint, model.Uint8, model.Uint16, model.Uint32, model.Uint64:
		return "Uint", "uint64"
	case model.Float32:
		return "Float32", "float32"
	case model.Float64:
		return "Float64", "float64"
	case model.String:
		return "String", "string"
	}
	return "", ""
}
