package jsongen

import (
	"fmt"
	"go/types"
	"reflect"
	"unicode/utf8"

	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema/model"
)

// hasAppender reports whether n is appended by a function of its own.
func hasAppender(n *model.Node) bool {
	if n.Encode == model.Map {
		return n.KeyEncode != model.Unsupported && !isObject(n)
	}
	return n.Encode == model.Array || n.Encode == model.Slice || n.Encode == model.Struct
}

// canFail reports whether encoding n needs a depth and may give a Fault.
func canFail(n *model.Node) bool {
	return n.Reaches(func(part *model.Node) bool {
		switch part.Encode {
		case model.Float32, model.Float64, model.Unsupported:
			return true
		case model.Map:
			if !hasAppender(part) || part.KeyEncode == model.TextHook {
				return true
			}
		}
		return part.Encode == model.Interface || part.Encode.IsOpaque() || part.Deep && hasAppender(part)
	})
}

func (g *generator) appendMethod(n *model.Node) {
	g.Printf("// AppendJSON appends the encoding of v to dst, as json.Append does.")
	g.Printf("func (v *%s) AppendJSON(dst []byte) ([]byte, error) {", g.Type(n.Type))
	g.Printf("if v == nil {\nreturn append(dst, `null`...), nil\n}")
	g.Printf("if %s.NewerRules && %[1]s.Reflects(v) {\nreturn %[1]s.AppendReflected(dst, v, %q)\n}", g.wire, n.Name())
	g.Printf("var e %s.Encoder", g.wire)
	if canFail(n) {
		g.Printf("b, f := %s(e.Start(dst), v, %s.MaxDepth)", g.appender(n), g.wire)
		g.Printf("return e.Finish(dst, b, f, %q)\n}\n", n.Name())
	} else {
		g.Printf("return e.Done(%s(e.Start(dst), v)), nil\n}\n", g.appender(n))
	}
}

func (g *generator) appender(n *model.Node) string {
	return g.functions.Name("append", n, g.appendFunction)
}

func (g *generator) appendFunction(name string, n *model.Node) {
	params, results, noFault := "", "[]byte", ""
	if canFail(n) {
		params, results, noFault = ", depth int", fmt.Sprintf("(_ []byte, f %s.Fault)", g.wire), ", f"
	}
	sorter := ""
	if n.Encode == model.Map && hasAppender(n) {
		sorter = g.Name("sorter", "JSON", g.Word(n.Type))
		g.Printf("var %s %s.Sorter[%s]\n", sorter, g.wire, g.Type(n.ElemNode.Type))
	}
	g.Printf("func %s(b []byte, v *%s%s) %s {", name, g.Type(n.Type), params, results)
	if n.Encode == model.Slice || sorter != "" {
		g.Printf("if *v == nil {\nreturn append(b, `null`...)%s\n}", noFault)
	}
	if hasAppender(n) {
		g.Guard(n.Type)
		if n.Deep {
			g.Printf("if %s.Refuses(v, depth) {\nreturn b, %[1]s.Refusal(v)\n}", g.wire)
		}
	}
	switch {
	case n.Encode == model.Struct:
		g.appendStruct(n)
	case sorter != "":
		g.appendMap(n, sorter)
	case hasAppender(n):
		g.Printf("start := len(b)\nfor i := range *v {")
		g.pending = ","
		g.appendValue(n.ElemNode, "(*v)[i]", valueSite{fault: "f.Index(i)", depth: "depth-1"})
		g.Printf("}\nb = %s.CloseArray(b, start)", g.wire)
	default:
		g.appendValue(n, "*v", valueSite{fault: "f", depth: "depth"})
	}
	g.Printf("return b%s\n}\n", noFault)
}

// A valueSite is what the code for a value needs to know of its container.
type valueSite struct {
	fault  string // the Go expression that adds this step of the path to the fault f
	depth  string
	quoted bool
}

// flush appends the constant text so far, all at once.
func (g *generator) flush() {
	for g.pending != "" {
		n := min(len(g.pending), 16) // the compiler calls memmove for more
		for n < len(g.pending) && !utf8.RuneStart(g.pending[n]) {
			n--
		}
		g.Printf("b = append(b, %s...)", literal(g.pending[:n]))
		g.pending = g.pending[n:]
	}
}

func (g *generator) appendStruct(n *model.Node) {
	opened := false // with a brace, since the first member is always there
	for i := range n.Members {
		a := modelgen.Reach(g.File, n.Type, &n.Members[i])
		present, separator := a.Present(g.File), ","
		if i == 0 && present == "" {
			opened, separator = true, "{"
		} else if i == 0 {
			g.Printf("start := len(b)")
		}
		if present != "" {
			g.Printf("if %s {", present)
		}
		g.pending = separator + label(a.Member)
		g.appendValue(n.MemberNodes[i], a.Value, valueSite{fmt.Sprintf("f.Field(%q)", a.Field.Name), "depth-1", a.Quoted})
		if present != "" {
			g.Printf("}")
		}
	}
	switch {
	case len(n.Members) == 0:
		g.pending = "{}"
	case opened:
		g.pending = "}"
	default:
		g.Printf("b = %s.CloseObject(b, start)", g.wire)
	}
	g.flush()
}

func (g *generator) appendMap(n *model.Node, sorter string) {
	key := n.KeyNode
	g.Guard(key.Type)
	g.Printf("entries, start := %s.Entries(), len(b)\nfor key, elem := range *v {", sorter)
	switch scalar := scalars[n.KeyEncode]; n.KeyEncode {
	case model.TextHook:
		if key.Kind() == reflect.Pointer || key.Kind() == reflect.Interface {
			g.Printf("if key == nil {\nentries.Add(\"\", elem)\ncontinue\n}")
		}
		g.Printf("if f = entries.AddText(key, elem); f.Failed() {\nreturn b, f\n}")
	case model.String:
		g.Printf("entries.Add(%s, elem)", modelgen.Expr("key").Convert(key.Type, "string"))
	default:
		g.Printf("entries.Add%s(%s, elem)", scalar.word, modelgen.Expr("key").Convert(key.Type, scalar.goType))
	}
	g.Printf("}\nfor i := range entries.Sort() {\nvar elem *%s\nb, elem = entries.Append(b, i)", g.Type(n.ElemNode.Type))
	g.appendValue(n.ElemNode, "*elem", valueSite{fault: "entries.Blame(f, i)", depth: "depth-1"})
	g.Printf("}\nentries.Release()\nb = %s.CloseObject(b, start)", g.wire)
}

func (g *generator) appendValue(n *model.Node, x modelgen.Expr, at valueSite) {
	scalar, isScalar := scalars[n.Encode]
	inQuotes := at.quoted && isScalar && n.Encode != model.String
	if inQuotes {
		g.pending += `"`
	}
	g.flush()
	if isScalar || n.Encode == model.Bytes || n.Encode == model.Pointer {
		g.Guard(n.Type)
	}
	try := func(call string, args ...any) {
		g.Printf("if b, f = %s; f.Failed() {\nreturn b, %s\n}", fmt.Sprintf(call, args...), at.fault)
	}

	switch form := n.Encode; {
	case form == model.String && at.quoted:
		g.Printf("b = %s.AppendQuotedString(b, %s)", g.wire, x.Convert(n.Type, "string"))
	case form == model.Float32 || form == model.Float64:
		try("%s.AppendFloat(b, %s)", g.wire, x)
	case form == model.Number:
		try("%s.Append%s(b, %s)", g.wire, scalar.word, x.Convert(n.Type, scalar.goType))
	case isScalar:
		g.Printf("b = %s.Append%s(b, %s)", g.wire, scalar.word, x.Convert(n.Type, scalar.goType))
	case form == model.Bytes:
		g.Printf("b = %s.AppendBytes(b, %s)", g.wire, x)
	case form == model.Pointer:
		g.Printf("if %s == nil {\nb = append(b, `null`...)\n} else {", x)
		g.appendValue(n.ElemNode, pointee(n, x), at)
		g.Printf("}")
	case hasAppender(n) && canFail(n):
		try("%s(b, %s, %s)", g.appender(n), x.Addr(), at.depth)
	case hasAppender(n):
		g.Printf("b = %s(b, %s)", g.appender(n), x.Addr())
	case form == model.Time:
		try("%s.AppendTime(b, %s)", g.wire, x.Addr())
	case form == model.OwnHook:
		try("%s.AppendOwnHook(b, %s, %s)", g.wire, x.Addr(), at.depth)
	case form == model.TextHook:
		try("%s.AppendTextHook(b, %s)", g.wire, x.Addr())
	case form == model.Map && isObject(n) && n.Name() != "":
		g.Guard(n.Type)
		try("%s.AppendAny(b, map[string]any(%s), %s)", g.wire, x, at.depth)
	case form == model.Map || isAny(n):
		try("%s.AppendAny(b, %s, %s)", g.wire, x, at.depth)
	default: // the address keeps an interface's own type, which may be a hook
		try("%s.AppendAny(b, %s, %s)", g.wire, x.Addr(), at.depth)
	}
	if inQuotes {
		g.pending = `"`
		g.flush()
	}
}

// isObject reports whether the map type n is map[string]any but for its name. The
// walker has code for that which needs no reflection.
func isObject(n *model.Node) bool {
	return n.KeyNode.PkgPath() == "" && n.KeyNode.Kind() == reflect.String && n.ElemNode.PkgPath() == "" && isAny(n.ElemNode)
}

func isAny(n *model.Node) bool {
	iface, ok := gotypes.Source(n.Type).Underlying().(*types.Interface)
	return ok && iface.Empty()
}
