// Package jsongen generates code for JSON. The code takes the steps of the walker
// in internal/engine/delimited, in its order, and calls that walker for what an
// interface holds, and to refuse a type that goes only the other way.
package jsongen

import (
	"strconv"

	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// Backend writes AppendJSON and DecodeJSON.
var Backend = emit.Backend{Format: "json", Suffix: "JSON", Write: write, Fingerprint: modelgen.Fingerprint(&delimited.Go126)}

type generator struct {
	*emit.File
	functions modelgen.Functions
	wire      string // the name of package jsonwire
	pending   string // constant text that is not yet appended
}

func write(f *emit.File, roots []schema.Type) {
	g := generator{File: f, functions: modelgen.Functions{File: f, Suffix: "JSON"}, wire: f.Wire("jsonwire", 1)}
	nodes := modelgen.Roots(f, &delimited.Go126, roots)
	modelgen.Register(f, &delimited.Go126, nodes, g.register)
	for _, n := range nodes {
		g.appendMethod(n)
		g.decodeMethod(n)
	}
	g.functions.WriteAll()
}

func (g *generator) register(n *model.Node, fingerprint string) {
	if !hasAppender(n) || !hasDecoder(n) {
		return // its code would only call the walker
	}
	levels, write := 0, g.appender(n)
	n.Reaches(func(part *model.Node) bool {
		if hasAppender(part) {
			levels++
		}
		return false
	})
	if !canFail(n) {
		write = g.wire + ".Infallible(" + write + ")"
	}
	g.Printf("%s.Register[%s](%q, %d, %s, %s)", g.wire, g.Type(n.Type), fingerprint, levels, write, g.functions.Name("decode", n, g.decodeFunction))
}

// label returns the key of m as it is written, with its colon.
func label(m *model.Member) string { return string(jsontoken.AppendString(nil, m.Key, true)) + ":" }

func literal(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// pointee returns what x, a pointer of the type n, points at. The address of the
// result must have the pointee's methods, which a named pointer type lacks.
func pointee(n *model.Node, x modelgen.Expr) modelgen.Expr {
	if n.Name() != "" {
		return "(*" + x + ")"
	}
	return "*" + x
}

// scalars has what package jsonwire calls each form, and the type that it appends.
var scalars = map[model.Form]struct{ word, goType string }{
	model.Bool: {"Bool", "bool"}, model.String: {"String", "string"}, model.Number: {"Number", "string"},
	model.Float32: {"Float32", "float32"}, model.Float64: {"Float64", "float64"},
	model.Int: {"Int", "int64"}, model.Int8: {"Int", "int64"}, model.Int16: {"Int", "int64"},
	model.Int32: {"Int", "int64"}, model.Int64: {"Int", "int64"},
	model.Uint: {"Uint", "uint64"}, model.Uint8: {"Uint", "uint64"}, model.Uint16: {"Uint", "uint64"},
	model.Uint32: {"Uint", "uint64"}, model.Uint64: {"Uint", "uint64"},
}
