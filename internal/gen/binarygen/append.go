package binarygen

import (
	"fmt"
	"strings"

	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema/model"
)

// canFail reports whether encoding n needs a depth and may give a Fault.
func canFail(n *model.Node) bool {
	return n.Reaches(func(part *model.Node) bool {
		return part.Deep && part.Encode.IsContainer() ||
			part.Encode == model.Unsupported || part.Encode == model.Interface || part.Encode.IsOpaque() && part.Encode != model.Ext
	})
}

func (g *generator) appendMethod(n *model.Node) {
	g.Printf("// Append%s appends the encoding of v to dst, as %s.Append does.", g.suffix, g.format.Dialect.Name)
	g.Printf("func (v *%s) Append%s(dst []byte) ([]byte, error) {", g.Type(n.Type), g.suffix)
	g.Printf("if v == nil {\nreturn append(dst, %#02x), nil\n}", g.format.Syntax.Nil)
	if canFail(n) {
		g.Printf("b, f := %s(dst, v, %s.MaxDepth)", g.appender(n), g.wire)
		g.Printf("return %s.Finish(dst, b, f, %q)\n}\n", g.formatExpr, n.Name())
	} else {
		g.Printf("return %s.Finish(dst, %s(dst, v), %s.Fault{}, %q)\n}\n", g.formatExpr, g.appender(n), g.wire, n.Name())
	}
}

func (g *generator) appender(n *model.Node) string {
	return g.functions.Name("append", n, g.appendFunction)
}

func (g *generator) appendFunction(name string, n *model.Node) {
	g.usesFormat = false
	params, results, success := "", "[]byte", "b"
	if canFail(n) {
		params, results, success = ", depth int", fmt.Sprintf("(_ []byte, f %s.Fault)", g.wire), "b, f"
	}
	body := g.Capture(func() {
		g.appendTag(n, "*v")
		if !n.Encode.IsContainer() {
			g.appendLeaf(n, "*v", "", "depth")
			return
		}
		g.Guard(n.Type)
		if n.Tagged && n.Deep {
			g.checkDepth()
			g.Printf("depth -= %s.TagLevels(v.CBORTag())", g.wire)
		}
		if n.Encode == model.Slice || n.Encode == model.Map {
			g.Printf("if *v == nil {\nreturn %s\n}", strings.Replace(success, "b", g.appendNil(), 1))
		}
		if n.Deep {
			g.checkDepth()
		}
		g.appendContainer(n)
		g.flush()
	})
	g.Printf("func %s(b []byte, v *%s%s) %s {", name, g.Type(n.Type), params, results)
	if g.usesFormat {
		g.Printf("w := %s", g.formatExpr)
	}
	g.Printf("%s\nreturn %s\n}\n", body, success)
}

func (g *generator) checkDepth() {
	g.Printf("if %s.Refuses(%s, v, depth) {\nreturn b, %[1]s.TooDeep()\n}", g.wire, g.w())
}

// w returns the variable that holds the format.
func (g *generator) w() string {
	g.usesFormat = true
	return "w"
}

func (g *generator) appendNil() string { return fmt.Sprintf("append(b, %#02x)", g.format.Syntax.Nil) }

// flush appends the constant bytes so far, all at once.
func (g *generator) flush() {
	if len(g.pending) > 0 {
		g.Printf("b = append(b, %s...)", quote(g.pending))
		g.pending = nil
	}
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
	case !n.Encode.IsContainer():
		g.appendTag(n, x)
		g.appendLeaf(n, x, path, "depth-1")
	case canFail(n):
		g.try(path, "%s(b, %s, depth-1)", g.appender(n), x.Addr())
	default:
		g.Printf("b = %s(b, %s)", g.appender(n), x.Addr())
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
	case model.Bytes:
		g.Printf("b = %s.AppendBytes(%s, b, %s)", g.wire, g.w(), x)
	case model.ByteArray:
		g.Printf("b = %s.AppendBytes(%s, b, %s[:])", g.wire, g.w(), x.Operand())
	case model.Interface:
		g.try(path, "%s.AppendAny(b, %s, %s)", g.w(), x, depth)
	case model.Tag:
		g.try(path, "%s.AppendAny(b, %s, %s)", g.w(), x.Addr(), depth)
	case model.Time:
		g.try(path, "%s.AppendTime(b, %s)", g.w(), x)
	case model.Raw:
		g.try(path, "%s.AppendRaw(b, %s, %s)", g.w(), x, depth)
	case model.Ext:
		g.Printf("b = %s.AppendExt(b, %s.Type, %[2]s.Data)", g.w(), x.Operand())
	case model.Simple:
		g.try(path, "%s.AppendSimple(b, uint8(%s))", g.w(), x)
	case model.OwnHook, model.ExtHook, model.BinaryHook, model.TextHook, model.BigInt:
		g.try(path, "%s.AppendHook(b, %s.%s, %s, %s)", g.w(), g.wire, hookNames[n.Encode], x.Addr(), depth)
	default:
		word, goType := scalar(n.Encode)
		g.Printf("b = %s.Append%s(b, %s)", g.w(), word, x.Convert(n.Type, goType))
	}
}
