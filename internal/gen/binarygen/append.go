package binarygen

import (
	"fmt"
	"slices"

	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema/model"
)

func (g *generator) appendMethod(n *model.Node) {
	g.Printf("// Append%s appends the encoding of v to dst, as %s.Append does.", g.suffix, g.format.Dialect.Name)
	g.Printf("func (v *%s) Append%s(dst []byte) ([]byte, error) {", g.Type(n.Type), g.suffix)
	g.Printf("if v == nil {\nreturn append(dst, %#02x), nil\n}", g.format.Syntax.Nil)
	g.Printf("var e %s.Encoder\nb, f := %s(&e, e.Start(%s, dst), v, %[1]s.MaxDepth)", g.wire, g.appender(n), g.formatExpr)
	g.Printf("return e.Finish(dst, b, f, %q)\n}\n", n.Name())
}

func (g *generator) appender(n *model.Node) string {
	return g.functions.Name("append", n, g.appendFunction)
}

func (g *generator) appendFunction(name string, n *model.Node) {
	g.usesFormat = false
	body := g.Capture(func() {
		g.appendTag(n, "*v")
		if !n.Encode.IsContainer() {
			g.appendLeaf(n, "*v", "", "depth")
			return
		}
		g.Guard(n.Type)
		if n.Tagged {
			g.Printf("if %s.TagLevels(v.CBORTag()) > 0 {", g.wire)
			g.checkDepth(n)
			g.Printf("depth--\n}")
		}
		if n.Encode == model.Slice || n.Encode == model.Map {
			g.Printf("if *v == nil {\nreturn %s, f\n}", g.appendNil())
		}
		g.checkDepth(n)
		g.appendContainer(n)
		g.flush()
	})
	g.Printf("func %s(e *%s.Encoder, b []byte, v *%s, depth int) (_ []byte, f %[2]s.Fault) {", name, g.wire, g.Type(n.Type))
	if g.usesFormat {
		g.Printf("w := %s", g.formatExpr)
	}
	g.Printf("%s\nreturn b, f\n}\n", body)
}

// checkDepth refuses the container *v past MaxDepth, or if it holds itself.
func (g *generator) checkDepth(n *model.Node) {
	mayCycle := n.Reaches(func(part *model.Node) bool {
		return part.Deep && part.Encode.IsContainer() || part.Encode == model.Interface || part.Encode == model.Tag
	})
	if mayCycle {
		g.Printf("if %s.Refuses(e, v, depth) {\nreturn b, %[1]s.TooDeep()\n}", g.wire)
	} else {
		g.Printf("if depth <= 0 {\nreturn b, %s.TooDeep()\n}", g.wire)
	}
}

// w returns the variable that holds the format.
func (g *generator) w() string {
	g.usesFormat = true
	return "w"
}

func (g *generator) appendNil() string { return fmt.Sprintf("append(b, %#02x)", g.format.Syntax.Nil) }

// flush appends the constant bytes so far, all at once.
func (g *generator) flush() {
	for piece := range slices.Chunk(g.pending, 16) { // the compiler calls memmove for more
		g.Printf("b = append(b, %s...)", quote(piece))
	}
	g.pending = nil
}

// quote shows a lead byte in hex, even one that has a shorter escape.
func quote(data []byte) string {
	text := `"`
	for _, c := range data {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			text += fmt.Sprintf(`\x%02x`, c)
		} else {
			text += string(rune(c))
		}
	}
	return text + `"`
}

func (g *generator) appendContainer(n *model.Node) {
	switch n.Encode {
	case model.Struct:
		g.appendStruct(n)
	case model.Map:
		g.Printf("b = %s.AppendMap(b, len(*v))\nfor key, elem := range *v {", g.w())
		g.appendValue(n.KeyNode, "key", ".Key(key)")
		g.appendValue(n.ElemNode, "elem", ".Key(key)")
		g.Printf("}")
	default:
		if isNumber(n.ElemNode, n.ElemNode.Encode) {
			g.Guard(n.ElemNode.Type)
			g.Printf("b = %s.AppendNumbers(%s, b, (*v)[:])", g.wire, g.w())
			return
		}
		g.Printf("b = %s.AppendArray(b, len(*v))\nfor i := range *v {", g.w())
		g.appendValue(n.ElemNode, "(*v)[i]", ".Index(i)")
		g.Printf("}")
	}
}

func (g *generator) appendStruct(n *model.Node) {
	accesses, present, always := make([]modelgen.Access, len(n.Members)), make([]string, len(n.Members)), 0
	for i := range n.Members {
		accesses[i] = modelgen.Reach(g.File, n.Type, &n.Members[i])
		if present[i] = accesses[i].Present(g.File); present[i] == "" {
			always++
		}
	}
	switch {
	case n.Positional:
		g.pending = g.format.Syntax.Arrays.Append(nil, uint64(len(accesses)))
	case always == len(accesses):
		g.pending = g.format.Syntax.Maps.Append(nil, uint64(always))
	default:
		g.Printf("count := %d", always)
		for i, condition := range present {
			if condition != "" {
				present[i] = fmt.Sprint("has", i)
				g.Printf("%s := %s\nif %[1]s {\ncount++\n}", present[i], condition)
			}
		}
		g.Printf("b = %s.AppendMap(b, count)", g.w())
	}

	for i, a := range accesses {
		if present[i] != "" {
			g.flush()
			g.Printf("if %s {", present[i])
		}
		if !n.Positional {
			g.pending = append(g.pending, g.format.EncodeKey(a.Member)...)
		}
		g.flush()
		g.appendValue(n.MemberNodes[i], a.Value, fmt.Sprintf(".Field(%q)", a.Field.Name))
		if present[i] != "" && n.Positional {
			g.Printf("} else {\nb = %s", g.appendNil())
		}
		if present[i] != "" {
			g.Printf("}")
		}
	}
}

// appendValue appends x, an element of a container. A Fault gets the step path.
func (g *generator) appendValue(n *model.Node, x modelgen.Expr, path string) {
	switch {
	case n.Encode == model.Pointer:
		g.Guard(n.Type)
		g.Printf("if %s == nil {\nb = %s\n} else {", x, g.appendNil())
		g.appendValue(n.ElemNode, g.pointee(n, x), path)
		g.Printf("}")
	case n.Encode.IsContainer():
		g.try(path, "%s(e, b, %s, depth-1)", g.appender(n), x.Addr())
	case n.Tagged:
		levels := fmt.Sprintf("%s.TagLevels(%s.CBORTag())", g.wire, x.Operand())
		g.Printf("if depth-1 < %s {\nreturn b, %s.TooDeep()%s\n}", levels, g.wire, path)
		g.appendTag(n, x)
		g.appendLeaf(n, x, path, "depth-1-"+levels)
	default:
		g.appendLeaf(n, x, path, "depth-1")
	}
}

func (g *generator) appendTag(n *model.Node, x modelgen.Expr) {
	if n.Tagged {
		g.Printf("b = %s.AppendTag(b, %s.CBORTag())", g.w(), x.Operand())
	}
}

func (g *generator) try(path, call string, args ...any) {
	g.Printf("if b, f = %s; f.Failed() {\nreturn b, f%s\n}", fmt.Sprintf(call, args...), path)
}

func (g *generator) appendLeaf(n *model.Node, x modelgen.Expr, path, depth string) {
	if n.Encode == model.Unsupported || n.Encode.IsScalar() || n.Encode.IsBytes() {
		g.Guard(n.Type)
	}
	switch n.Encode {
	case model.Unsupported:
		g.Printf("_ = %s", x.Addr())
		g.Printf("if f = %s.Unsupported(-1, %q); f.Failed() {\nreturn b, f%s\n}", g.wire, n.TypeFault.Why, path)
	case model.String:
		g.try(path, "e.AppendString(b, %s)", x.Convert(n.Type, "string"))
	case model.Bytes:
		g.Printf("b = %s.AppendBytes(%s, b, %s)", g.wire, g.w(), x)
	case model.ByteArray:
		g.Printf("b = %s.AppendBytes(%s, b, %s[:])", g.wire, g.w(), x.Operand())
	case model.Interface:
		g.try(path, "e.AppendAny(b, %s, %s)", x, depth)
	case model.Tag:
		g.try(path, "e.AppendAny(b, %s, %s)", x.Addr(), depth)
	case model.Time:
		g.try(path, "%s.AppendTime(b, %s)", g.w(), x)
	case model.Raw:
		g.try(path, "e.AppendRaw(b, %s, %s)", x, depth)
	case model.Ext:
		g.Printf("b = %s.AppendExt(b, %s.Type, %[2]s.Data)", g.w(), x.Operand())
	case model.Simple:
		g.try(path, "%s.AppendSimple(b, uint8(%s))", g.w(), x)
	case model.OwnHook, model.ExtHook, model.BinaryHook, model.TextHook, model.BigInt:
		g.try(path, "e.AppendHook(b, %s.%s, %s, %s)", g.wire, hookNames[n.Encode], x.Addr(), depth)
	default:
		word, goType := scalar(n.Encode)
		g.Printf("b = %s.Append%s(b, %s)", g.w(), word, x.Convert(n.Type, goType))
	}
}
