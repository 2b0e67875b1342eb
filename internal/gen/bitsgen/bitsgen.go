// Package bitsgen is the generator's back end for package bitpack.
//
// Consecutive fields of fixed width form a run, which is coded with shifts and
// masks behind one bounds check. A type that is all one run needs nothing else.
// Any other gets a function for each struct, which moves a cursor of package
// bitpackwire through the same steps as the reflection codec.
package bitsgen

import (
	"reflect"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

// Backend generates AppendBits and DecodeBits.
var Backend = emit.Backend{Format: "bitpack", Suffix: "Bits", Write: write}

var hooks = layout.Hooks{
	Marshaler:   reflect.TypeFor[interface{ MarshalBits(*bitpack.Writer) error }](),
	Unmarshaler: reflect.TypeFor[interface{ UnmarshalBits(*bitpack.Reader) error }](),
}

// A generator holds what the functions of one file share.
type generator struct {
	*emit.File
	wire string // the name of package bitpackwire

	functions map[functionKey]functionNames
	variables map[string]string // from a package-level value to its name
	pending   []func()          // each prints a declaration that the code so far needs
}

type functionKey struct {
	t   schema.Type
	msb bool
}

type functionNames struct{ write, read string }

func write(f *emit.File, roots []schema.Type) {
	g := &generator{File: f, wire: f.Wire("bitpackwire", 1), functions: map[functionKey]functionNames{}, variables: map[string]string{}}
	for _, t := range roots {
		root, refusal := layout.Of(t, false, hooks)
		if refusal != nil {
			f.Refuse("bitpack", t, refusal)
			continue
		}
		g.survey(root, map[*layout.Node]bool{})
		g.methods(root)
		for i := 0; i < len(g.pending); i++ {
			g.pending[i]()
		}
		g.pending = nil
	}
}

// survey guards and checks every type that n depends on.
func (g *generator) survey(n *layout.Node, seen map[*layout.Node]bool) {
	if n == nil || seen[n] || n.Content().Kind == layout.Hook {
		return
	}
	seen[n] = true
	g.Guard(n.Type)
	g.checkPromoted(n)
	g.survey(n.Elem, seen)
	for _, field := range n.Fields {
		g.survey(field.Node, seen)
	}
}

func (g *generator) methods(root *layout.Node) {
	name, size := root.Type.Name(), (root.Bits+7)/8
	whole := run{msb: root.MSB, mixing: anyOrder}
	flat := whole.add(root, receiver(root.Type), "", maxRootLeaves)

	g.Printf("\n// AppendBits appends the bits of v to dst, as bitpack.Append would.")
	g.Printf("func (v *%s) AppendBits(dst []byte) ([]byte, error) {", name)
	if fn := g.newMethod(root, "dst"); flat {
		fn.appendWhole(&whole)
	} else {
		g.Printf("var w %s.Writer\nw.Start(dst, %s)", g.wire, g.order(root.MSB))
		fn.try("%s(&w, v)", g.functionsFor(root).write)
		g.Printf("return w.Finish(), nil")
	}
	g.Printf("}")

	g.Printf("\n// DecodeBits reads v from the start of src and returns the bytes that it took.")
	g.Printf("func (v *%s) DecodeBits(src []byte) (n int, err error) {", name)
	if fn := g.newMethod(root, "0"); flat {
		fn.decodeWhole(&whole)
	} else {
		if root.Bits > 0 {
			g.Printf("if len(src) < %d {\nv = new(%s) // find the field that is cut short, but leave the target alone\n}", size, g.Type(root.Type))
		}
		g.Printf("var r %s.Reader\nr.Start(src, %s)", g.wire, g.order(root.MSB))
		fn.try("%s(&r, v)", g.functionsFor(root).read)
		g.Printf("return r.Finish(), nil")
	}
	g.Printf("}")
}

// functionsFor returns the functions that code a struct or a root with a cursor.
func (g *generator) functionsFor(n *layout.Node) functionNames {
	key := functionKey{n.Type, n.MSB}
	if names, ok := g.functions[key]; ok {
		return names
	}
	names := functionNames{write: g.Name("writeBits", g.Word(n.Type)), read: g.Name("readBits", g.Word(n.Type))}
	g.functions[key] = names
	g.pending = append(g.pending, func() {
		g.cursorFunction(n, names.write, "w", "Writer", (*function).writeBody)
		g.cursorFunction(n, names.read, "r", "Reader", (*function).readBody)
	})
	return names
}

func (g *generator) cursorFunction(n *layout.Node, name, cursor, cursorType string, body func(*function, *layout.Node)) {
	g.Printf("\nfunc %s(%s *%s.%s, v *%s) *%[3]s.Fault {", name, cursor, g.wire, cursorType, g.Type(n.Type))
	fn := g.newFunction(n, cursor)
	nests := n.Kind == layout.Struct && n.Bits == layout.Variable
	if nests {
		fn.try("%s.Enter()", cursor)
	}
	body(fn, n)
	if nests {
		g.Printf("%s.Leave()", cursor)
	}
	g.Printf("return nil\n}")
}

// variable returns the name of a package-level variable that holds value.
func (g *generator) variable(value string, words ...string) string {
	if g.variables[value] == "" {
		name := g.Name(words...)
		g.variables[value] = name
		g.pending = append(g.pending, func() { g.Printf("\nvar %s = %s", name, value) })
	}
	return g.variables[value]
}

func (g *generator) order(msb bool) string {
	if msb {
		return g.wire + ".MSB"
	}
	return g.wire + ".LSB"
}

// region returns the bitpackwire.Region of a Region or Slice.
func (g *generator) region(n *layout.Node) string {
	region := n.Region()
	var lit literal
	lit.set(region.MSB, "Order", g.order(true))
	lit.flag(region.Rest, "Rest")
	lit.flag(region.Exact, "Exact")
	return g.wire + ".Region" + lit.String()
}
