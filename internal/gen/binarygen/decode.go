package binarygen

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

func (g *generator) decodeMethod(n *model.Node) {
	g.Printf("// Decode%s decodes the value at the start of src into v, and returns the\n// number of bytes that it used.", g.suffix)
	g.Printf("func (v *%s) Decode%s(src []byte) (n int, err error) {", g.Type(n.Type), g.suffix)
	g.Printf("var d %s.Decoder\nd.Start(%s, src)", g.wire, g.formatExpr)
	g.Printf("if v == nil {\nreturn d.Finish(%s.Unsupported(0, \"the target is a nil pointer\"), %q)\n}", g.wire, n.Name())
	g.Printf("return d.Finish(%s(&d, v), %q)\n}\n", g.decoder(n), n.Name())
}

func (g *generator) decoder(n *model.Node) string {
	return g.functions.Name("decode", n, g.decodeFunction)
}

func (g *generator) decodeFunction(name string, n *model.Node) {
	g.Printf("func %s(d *%s.Decoder, v *%s) %[2]s.Fault {", name, g.wire, g.Type(n.Type))
	g.decodeTag(n, "*v", "")
	if !n.Decode.IsContainer() {
		g.decodeLeaf(n, "*v", "")
		g.Printf("return %s.Fault{}\n}\n", g.wire)
		return
	}
	g.Guard(n.Type)
	leave := "d.Leave()"
	switch n.Decode {
	case model.Struct:
		g.decodeStruct(n)
	case model.Map:
		g.decodeMap(n)
		leave = g.wire + ".LeaveMap(d, v, room)"
	default:
		g.decodeElements(n)
	}
	g.Printf("%s\nreturn f\n}\n", leave)
}

func (g *generator) enter(call string, args ...any) {
	g.Printf(call+"\nif n < 0 {\nreturn f\n}", args...)
}

func (g *generator) decodeElements(n *model.Node) {
	switch kind := n.ElemNode.Kind(); {
	case n.Decode == model.Array:
		g.enter("n, f := d.Array(len(v))")
		g.Printf("clear(v[n:])")
	case kind <= reflect.Float64:
		g.enter("n, f := %s.Scalars(d, v)", g.wire)
	default:
		g.enter("n, f := %s.Slice(d, v)", g.wire)
	}
	if isNumber(n.ElemNode, n.ElemNode.Decode) {
		g.check("", "%s.ReadNumbers(d, (*v)[:n])", g.wire)
		return
	}
	g.Printf("for i := range n {")
	g.decodeValue(n.ElemNode, "(*v)[i]", ".Index(i)")
	g.Printf("}")
}

func (g *generator) decodeMap(n *model.Node) {
	g.enter("n, room, f := %s.Entries(d, v)", g.wire)
	g.Printf("for i := range n {\nstart := d.Offset()\nvar key %s\nvar elem %s", g.Type(n.KeyNode.Type), g.Type(n.ElemNode.Type))
	if holdsInterface(n.KeyNode.Type) {
		g.check("", "%s.ReadAnyKey(d, &key)", g.wire)
	} else if n.KeyNode.Decode == model.String && !n.KeyNode.Tagged {
		g.Guard(n.KeyNode.Type)
		g.check("", "%s.ReadKey(d, &key)", g.wire)
	} else {
		g.decodeValue(n.KeyNode, "key", "")
	}
	if schema.IsAny(n.ElemNode.Type) {
		g.check(".Key(key)", "%s.ReadUntyped(d, &elem)", g.wire)
	} else {
		g.decodeValue(n.ElemNode, "elem", ".Key(key)")
	}
	g.Printf("if (*v)[key] = elem; d.Strict() && len(*v) <= i {\nreturn %s.Repeated(start).Key(key)\n}\n}", g.wire)
}

// holdsInterface reports whether hashing a value of t could panic.
func holdsInterface(t schema.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return holdsInterface(t.Elem())
	case reflect.Struct:
		return slices.ContainsFunc(t.Fields(), func(f schema.Field) bool { return holdsInterface(f.Type) })
	}
	return t.Kind() == reflect.Interface
}

// decodeValue reads into x. A Fault gets the step path.
func (g *generator) decodeValue(n *model.Node, x modelgen.Expr, path string) {
	switch {
	case n.Decode == model.Pointer:
		g.Printf("if d.Nil() {\n%s = nil\n} else {\nif %[1]s == nil {\n%[1]s = %s.%s[%s](d)\n}", x, g.wire, allocator(n.ElemNode), g.Type(n.ElemNode.Type))
		g.decodeValue(n.ElemNode, g.pointee(n, x), path)
		g.Printf("}")
	case n.Decode.IsContainer():
		g.check(path, "%s(d, %s)", g.decoder(n), x.Addr())
	default:
		g.decodeTag(n, x, path)
		g.decodeLeaf(n, x, path)
	}
}

// allocator names the function of package binarywire that makes a new n.
func allocator(n *model.Node) string {
	switch {
	case !n.Decode.IsScalar() || n.Tagged:
		return "New"
	case n.Decode == model.String:
		return "NewString"
	}
	return "NewScalar"
}

func (g *generator) decodeTag(n *model.Node, x modelgen.Expr, path string) {
	if n.Tagged {
		g.check(path, "d.Tag(%s.CBORTag())", x.Operand())
	}
}

func (g *generator) check(path, call string, args ...any) {
	g.Printf("if f := %s; f.Failed() {\nreturn f%s\n}", fmt.Sprintf(call, args...), path)
}

var readers = map[model.Form]string{
	model.Bytes: "Bytes", model.Interface: "Any", model.Tag: "Any", model.Time: "Time", model.Raw: "Raw", model.Ext: "Ext",
	model.Number: "Numeral",
}

func (g *generator) decodeLeaf(n *model.Node, x modelgen.Expr, path string) {
	if n.Decode == model.Unsupported || n.Decode.IsScalar() || n.Decode.IsBytes() {
		g.Guard(n.Type)
	}
	switch word, _ := scalar(n.Decode); {
	case n.Decode == model.Unsupported:
		g.check(path, "%s.Unsupported(d.Offset(), %q)", g.wire, n.TypeFault.Why)
	case n.Decode == model.ByteArray:
		g.check(path, "%s.ReadByteArray(d, %s[:])", g.wire, x.Operand())
	case n.Decode == model.Simple:
		g.check(path, "%s.ReadSimple(d, (*uint8)(%s))", g.wire, x.Addr())
	case hookNames[n.Decode] != "":
		call := fmt.Sprintf("%s.ReadHook(d, %[1]s.%s, %s); f.Failed() {\nreturn f%s\n}", g.wire, hookNames[n.Decode], x.Addr(), path)
		if n.Kind() == reflect.Slice || n.Kind() == reflect.Map {
			g.Printf("if isNil, f := %s else if isNil {\n%s = nil\n}", call, x)
		} else {
			g.Printf("if _, f := %s", call)
		}
	default:
		g.check(path, "%s.Read%s(d, %s)", g.wire, word+readers[n.Decode], x.Addr())
	}
}
