// Package bitpackgen is the generator's back end for package bitpack. It prints the
// programs of package program as Go.
//
// The code that it prints keeps the position in a local, and knows no error. At
// anything wrong or unusual it hands the whole message to reflection, which says
// where and why. So the two cannot disagree about an error.
package bitpackgen

import (
	"fmt"
	"reflect"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
)

// Backend generates AppendBits and DecodeBits.
var Backend = emit.Backend{Format: "bitpack", Suffix: "Bits", Write: write, Fingerprint: fingerprint}

var hooks = layout.Hooks{
	Marshaler:   reflect.TypeFor[interface{ MarshalBits(*bitpack.Writer) error }](),
	Unmarshaler: reflect.TypeFor[interface{ UnmarshalBits(*bitpack.Reader) error }](),
}

var sprintf = fmt.Sprintf

// A generator holds what the functions of one file share.
type generator struct {
	*emit.File
	wire string // the name of package bitpackwire

	floats map[string]string // from the description of a float to the variable that has it
	later  []string          // declarations that the code so far needs
}

func fingerprint(t schema.Type) (string, bool) {
	root, typeFault := layout.Of(t, false, hooks)
	if typeFault != nil {
		return "", false
	}
	return layout.Fingerprint(root), true
}

func write(f *emit.File, roots []schema.Type) {
	g := &generator{File: f, wire: f.Wire("bitpackwire", 2), floats: map[string]string{}}
	var registrations []string
	for _, t := range roots {
		root, typeFault := layout.Of(t, false, hooks)
		if typeFault != nil {
			f.Refuse("bitpack", t, typeFault)
			continue
		}
		g.survey(root, map[*layout.Node]bool{})
		appendTo, decode := g.message(root, true), g.message(root, false)
		registrations = append(registrations, sprintf("%s.Register[%s](%q, %s, %s)", g.wire, t.Name(), layout.Fingerprint(root), appendTo, decode))
	}
	for _, declaration := range g.later {
		g.Printf("\n%s", declaration)
	}
	g.Printf("\nfunc init() {")
	for _, line := range registrations {
		g.Printf("%s", line)
	}
	g.Printf("}")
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
	for _, field := range append(n.Params[:len(n.Params):len(n.Params)], n.Fields...) {
		g.survey(field.Node, seen)
	}
}

// message prints the method and the functions of one direction, and returns the name
// of the function that takes options.
func (g *generator) message(root *layout.Node, encodes bool) string {
	m := newMessage(g, program.Lower(root, program.Options{Encode: encodes}), encodes)
	if encodes {
		m.name = g.Name("appendBits", g.Word(root.Type))
		g.Printf("\n// AppendBits appends the bits of v to dst, as bitpack.Append would.")
		g.Printf("func (v *%s) AppendBits(dst []byte) ([]byte, error) {", root.Type.Name())
	} else {
		m.name = g.Name("decodeBits", g.Word(root.Type))
		g.Printf("\n// DecodeBits reads v from the start of src and returns the bytes that it took.")
		g.Printf("func (v *%s) DecodeBits(src []byte) (n int, err error) {", root.Type.Name())
	}
	m.methodBody()
	g.Printf("}")
	m.functions()
	return m.name
}

func (g *generator) order(msb bool) string {
	if msb {
		return g.wire + ".MSB"
	}
	return g.wire + ".LSB"
}

// byteOrder returns the order as package binary has it.
func (g *generator) byteOrder(msb bool) string {
	if msb {
		return g.Import("encoding/binary") + ".BigEndian"
	}
	return g.Import("encoding/binary") + ".LittleEndian"
}
