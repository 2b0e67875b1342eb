package jsongen

import (
	"reflect"
	"strings"

	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema/model"
)

// hasDecoder reports whether n is read by a function of its own.
func hasDecoder(n *model.Node) bool {
	switch n.Decode {
	case model.Array, model.Bytes, model.Slice, model.Struct:
		return true
	case model.Map:
		return n.KeyDecode != model.Unsupported && !isObject(n)
	}
	return false
}

func (g *generator) decodeMethod(n *model.Node) {
	g.Printf("// DecodeJSON decodes the value at the start of src into v, and returns the\n// number of bytes that it used.")
	g.Printf("func (v *%s) DecodeJSON(src []byte) (n int, err error) {", g.Type(n.Type))
	g.Printf("if v == nil {\nreturn 0, %s.NilTarget(%q)\n}", g.wire, n.Name())
	g.Printf("if %s.NewerRules && %[1]s.Reflects(v) {\nreturn %[1]s.DecodeReflected(src, v, %q)\n}", g.wire, n.Name())
	g.Printf("d := %s.Start(src)", g.wire)
	g.decodeValue(n, "*v")
	g.Printf("return d.Finish(%q)\n}\n", n.Name())
}

func (g *generator) decodeFunction(name string, n *model.Node) {
	g.Guard(n.Type)
	keys := ""
	if n.Decode == model.Struct {
		keys = g.Name("keys", "JSON", g.Word(n.Type))
		g.Printf("var %s %s.Keys\n", keys, g.wire)
	}
	g.Printf("func %s(d %s.Decoder, v *%s) {", name, g.wire, g.Type(n.Type))
	switch n.Decode {
	case model.Struct:
		g.decodeStruct(n, keys)
	case model.Map:
		store := "StoreByInteger"
		if n.KeyDecode == model.String {
			store = "Store"
		} else if n.KeyDecode.IsHook() {
			store = "StoreByHook"
		}
		g.Guard(n.KeyNode.Type)
		g.Printf("var elem %s", g.Type(n.ElemNode.Type))
		g.Printf("for e := %s.Map(d, v); e.More; e = %[1]s.%s(d, e, *v, &elem) {", g.wire, store)
		g.decodeValue(n.ElemNode, "elem")
		g.Printf("}")
	case model.Array:
		g.Printf("l := %s.Elements[%s](d)", g.wire, g.Type(n.ElemNode.Type))
		g.Printf("for ; l.More; d.Next(&l) {\nif l.Index >= len(v) {\nd.Skip()\ncontinue\n}")
		g.decodeValue(n.ElemNode, "v[l.Index]")
		g.Printf("}\n%s.ClearRest(&l, v[:])", g.wire)
	default:
		if n.ElemNode.Kind() == reflect.Uint8 {
			g.Printf("if %s.ReadBase64(d, v) {\nreturn\n}", g.wire)
		}
		enter := "Slice"
		if kind := n.ElemNode.Kind(); kind <= reflect.Float64 {
			enter = "Scalars"
		} else if kind == reflect.String {
			enter = "Strings"
		}
		g.Printf("l := %s.%s(d, v)\nfor ; l.More; d.Next(&l) {\nelem := %[1]s.Extend(d, &l, v)", g.wire, enter)
		g.decodeValue(n.ElemNode, "*elem")
		g.Printf("}")
	}
	g.Printf("}\n")
}

// decodeStruct falls from each member to the next for as long as the keys come in
// their declared order, and so mostly compares them as constants.
func (g *generator) decodeStruct(n *model.Node, keys string) {
	var names []string
	for _, m := range n.Members {
		names = append(names, m.Key)
	}
	g.Printf("if !d.Object(&%s, %q) {\nreturn\n}", keys, strings.Join(names, ","))
	if len(n.Members) > 0 {
		g.Printf("var seen [%d]bool", len(n.Members))
	}
	g.Printf("for next := 0; ; {\nswitch d.Member(&%s, next) {", keys)
	for i := range n.Members {
		if i > 0 {
			key := "," + label(&n.Members[i])
			g.Printf("if string(d.Ahead(%d)) != %s {\nnext = %d\ncontinue\n}\nd.Pass(%[1]d)\nfallthrough", len(key), literal(key), i)
		}
		g.Printf("case %d:\nd.Once(&seen[%[1]d])", i)
		g.decodeMember(n, i)
	}
	if len(n.Members) > 0 {
		g.Printf("next = %d", len(n.Members))
	}
	g.Printf("case %s.End:\nreturn\ndefault:\nif next == 0 {\nnext = 1\n}\n}\n}", g.wire)
}

func (g *generator) decodeMember(n *model.Node, i int) {
	a, open := modelgen.Reach(g.File, n.Type, &n.Members[i]), 0
	for _, p := range a.Pointers {
		if p.Exported {
			g.Printf("if %s == nil {\n%[1]s = new(%s)\n}", p.Value, g.Type(p.Elem))
			continue
		}
		why := "cannot set the nil embedded pointer to the unexported struct " + p.Elem.String()
		g.Printf("if %s == nil {\nd.Unreachable(%q)\n} else {", p.Value, why)
		open++
	}
	if a.Quoted {
		g.decodeQuoted(n.MemberNodes[i], a.Value)
	} else {
		g.decodeValue(n.MemberNodes[i], a.Value)
	}
	for range open {
		g.Printf("}")
	}
	g.Printf("if d.Failed() {\n%s.Blame(d, v, %d)\n}", g.wire, i)
}

func (g *generator) decodeQuoted(n *model.Node, x modelgen.Expr) {
	if n.Decode == model.Pointer {
		g.Printf("if q, ok := d.Quoted(); ok && %s.Follow(q, %s) {", g.wire, x.Addr())
		n, x = n.ElemNode, pointee(n, x)
	} else {
		g.Printf("if q, ok := d.Quoted(); ok {")
	}
	g.Guard(n.Type)
	switch n.Decode {
	case model.OwnHook:
		g.Printf("q.OwnHook(%s)", x.Addr())
	case model.TextHook:
		g.Printf("q.TextHook(%s)", x.Addr())
	case model.Bool:
		g.Printf("%s.UnquoteBool(q, %s)", g.wire, x.Addr())
	case model.String, model.Number:
		g.Printf("%s.UnquoteString(q, %s)", g.wire, x.Addr())
	default:
		g.Printf("%s.UnquoteNumeral(q, %s)", g.wire, x.Addr())
	}
	g.Printf("}")
}

func (g *generator) newPointee(n *model.Node) string {
	if n.Decode == model.Bool || n.Decode.IsNumeric() {
		return g.wire + ".NewScalar[" + g.Type(n.Type) + "](d)"
	}
	return "new(" + g.Type(n.Type) + ")"
}

func (g *generator) decodeValue(n *model.Node, x modelgen.Expr) {
	switch form := n.Decode; {
	case scalars[form].word != "":
		g.Guard(n.Type)
		g.Printf("%s.Read%s(d, %s)", g.wire, scalars[form].word, x.Addr())
	case hasDecoder(n):
		g.Printf("%s(d, %s)", g.functions.Name("decode", n, g.decodeFunction), x.Addr())
	case form == model.Pointer:
		g.Printf("if d.Null() {\n%s = nil\n} else {\nif %[1]s == nil {\n%[1]s = %s\n}", x, g.newPointee(n.ElemNode))
		g.decodeValue(n.ElemNode, pointee(n, x))
		g.Printf("}")
	case form == model.OwnHook || form == model.Time:
		g.Printf("d.OwnHook(%s)", x.Addr())
	case form == model.TextHook && (n.Kind() == reflect.Slice || n.Kind() == reflect.Map):
		g.Printf("if d.Null() {\n%s = nil\n} else {\nd.TextHook(%s)\n}", x, x.Addr())
	case form == model.TextHook:
		g.Printf("d.TextHook(%s)", x.Addr())
	default:
		g.Printf("d.Any(%s)", x.Addr())
	}
}
