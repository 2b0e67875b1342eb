package binarygen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/gen/modelgen"
	"github.com/taut/taut/internal/schema/model"
)

// decodeStruct reads the members in one straight line, for as long as their keys come
// in the declared order and so can be compared as constants. Any other key is looked
// up under the label find, which jumps back into the line.
func (g *generator) decodeStruct(n *model.Node) {
	if slices.ContainsFunc(n.Members, func(m model.Member) bool { return m.Required }) {
		g.Printf("start := d.Offset()")
	}
	if n.Positional {
		g.enter("n, isArray, f := d.Row()")
	} else {
		g.enter("n, f := d.Struct()")
	}
	g.Printf("src, pos := d.Input()\nvar seen [%d]bool", len(n.Members))
	skips := false
	for i := range n.Members {
		skips = skips || mayBeSkipped(n, i)
	}
	if skips {
		g.Printf("inOrder := true")
	}

	for i := range n.Members {
		g.expectMember(n, i)
		g.Printf("member%d:\nn, seen[%[1]d] = n-1, true", i)
		g.decodeMember(n, i)
	}

	if len(n.Members) > 0 {
		g.Printf("find:")
	}
	g.Printf("for ; n > 0; n-- {")
	if skips {
		g.Printf("inOrder = false")
	}
	g.findMember(n)
	g.Printf("}\nd.Seek(pos)")

	for i, m := range n.Members {
		if m.Required {
			g.Printf("if !seen[%d] {\nreturn %s.Missing(start, %q).Field(%q)\n}", i, g.wire, m.Key, m.Field.Name)
		}
	}
}

// mayBeSkipped reports whether a writer may leave out the member i, and go on to another.
func mayBeSkipped(n *model.Node, i int) bool {
	m := &n.Members[i]
	return !n.Positional && i < len(n.Members)-1 && (m.OmitEmpty || m.OmitZero || m.BehindPointer)
}

// expectMember goes elsewhere unless the member i comes next.
func (g *generator) expectMember(n *model.Node, i int) {
	if n.Positional {
		g.Printf("if n == 0 || !isArray {\ngoto find\n}")
		return
	}
	if i > 0 && mayBeSkipped(n, i-1) {
		g.Printf("key%d:", i)
	}
	key := g.format.EncodeKey(&n.Members[i])
	g.Printf("if n > 0 && !seen[%d] && %s.HasKey(src, pos, %s) {\npos += %d\n} else {", i, g.wire, quote(key), len(key))
	if mayBeSkipped(n, i) {
		g.Printf("if inOrder && n > 0 {\ngoto key%d\n}", i+1)
	}
	g.Printf("goto find\n}")
}

// findMember reads a key and jumps to its member, if it has one.
func (g *generator) findMember(n *model.Node) {
	if n.Positional {
		g.Printf("if isArray {\nd.Seek(pos)")
		g.check("", "d.Skip()")
		g.Printf("pos = d.Offset()\ncontinue\n}")
	}
	g.Printf("var i int\nif i, pos, f = d.Member(&%s, src, pos, seen[:]); f.Failed() {\nreturn f\n}\nswitch i {", g.functions.Name("members", n, g.memberTable))
	for i := range n.Members {
		g.Printf("case %d:\ngoto member%[1]d", i)
	}
	g.Printf("}")
}

func (g *generator) memberTable(name string, n *model.Node) {
	var fields, byText, byInt []string
	for i, m := range n.Members {
		fields = append(fields, strconv.Quote(m.Field.Name))
		if !m.IntKey {
			byText = append(byText, fmt.Sprintf("case %q:\nreturn %d", m.Key, i))
		}
		if key, ok := n.IntegerKey(i); ok {
			byInt = append(byInt, fmt.Sprintf("case %d:\nreturn %d", key, i))
		}
	}
	g.Printf("var %s = %s.Members{\nType: %q,\nFields: []string{%s},", name, g.wire, n.String(), strings.Join(fields, ", "))
	if byText != nil {
		g.Printf("Text: func(key []byte) int {\nswitch string(key) {\n%s\n}\nreturn -1\n},", strings.Join(byText, "\n"))
	}
	if byInt != nil {
		g.Printf("Int: func(key int64) int {\nswitch key {\n%s\n}\nreturn -1\n},", strings.Join(byInt, "\n"))
	}
	g.Printf("}\n")
}

func (g *generator) decodeMember(n *model.Node, i int) {
	a := modelgen.Reach(g.File, n.Type, &n.Members[i])
	path := fmt.Sprintf(".Field(%q)", a.Field.Name)
	member := n.MemberNodes[i]
	if word, _ := scalar(member.Decode); word != "" && word != "Float32" && !member.Tagged && a.Pointers == nil {
		g.Guard(member.Type)
		g.Printf("if pos, f = %s.%sAt(d, src, pos, %s); f.Failed() {\nreturn f%s\n}", g.wire, word, a.Value.Addr(), path)
		return
	}
	g.Printf("d.Seek(pos)")
	defer g.Printf("pos = d.Offset()")
	if n.Positional && a.Pointers != nil { // nil in an array stands for a nil embedded pointer
		g.Printf("if %s || !isArray || !d.Nil() {", a.Reachable())
		defer g.Printf("}")
	}
	for _, p := range a.Pointers {
		g.Printf("if %s == nil {", p.Value)
		if p.Exported {
			g.Printf("%s = %s.New[%s](d)\n}", p.Value, g.wire, g.Type(p.Elem))
		} else {
			why := "cannot set the nil embedded pointer to the unexported struct " + p.Elem.String()
			g.Printf("return %s.Unsupported(d.Offset(), %q)%s\n}", g.wire, why, path)
		}
	}
	g.decodeValue(member, a.Value, path)
}
