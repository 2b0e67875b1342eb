package diagram

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

// maxBoxes stops the spelling out of nested structs, which can double with each level.
const maxBoxes = 512

// An outline lays out one struct, with no message to go by.
type outline struct {
	boxes   []box
	table   [][]string
	offset  int64          // or layout.Variable
	inside  []*layout.Node // the structs being spelled out
	structs *[]titled      // all that get a picture
}

type titled struct {
	title string
	node  *layout.Node
	arm   *layout.Field // the one to draw, if node is a union
}

func drawLayout(name string, root *layout.Node) []byte {
	var b bytes.Buffer
	structs := []titled{{title: name, node: root}}
	for i := 0; i < len(structs); i++ {
		name, n := structs[i].title, structs[i].node
		if i > 0 {
			b.WriteByte('\n')
		}
		o := outline{table: [][]string{{"bit", "width", "field", "type", "tag"}}, structs: &structs}
		switch arm := structs[i].arm; {
		case arm != nil && arm.Node.Bits == 0:
			fmt.Fprintf(&b, "%s: nothing\n", name)
			continue
		case arm != nil:
			o.field("", n, arm)
			n = arm.Node
		case n.Kind == layout.Struct:
			o.fields("", n)
		default:
			o.leaf(name, n, "")
		}
		section(&b, name, n, o.boxes, o.table)
	}
	return b.Bytes()
}

func (o *outline) fields(prefix string, n *layout.Node) {
	o.inside = append(o.inside, n)
	for _, f := range n.Fields {
		o.field(prefix, n, f)
	}
	o.inside = o.inside[:len(o.inside)-1]
}

func (o *outline) field(prefix string, parent *layout.Node, f *layout.Field) {
	name := prefix + f.Name
	if f.Optional {
		o.add(box{name: "has(" + name + ")", width: 1}, "", "")
	}
	o.align(f.Align)
	if f.Node.Kind == layout.Struct && !f.IsConditional() && len(o.boxes) < maxBoxes && !slices.Contains(o.inside, f.Node) {
		o.fields(name+".", f.Node)
		return
	}
	o.leaf(name, f.Node, parent.Type.Fields()[f.Index].Tag.Get("bits"))
	switch last := &o.boxes[len(o.boxes)-1]; {
	case f.If != nil:
		last.value, o.offset = f.If.Text, layout.Variable
	case f.Optional:
		last.value, o.offset = "optional", layout.Variable
	case f.Node.Content().Kind == layout.Union:
		last.value = fmt.Sprintf("one of %d, below", len(f.Node.Content().Fields))
	}
}

func (o *outline) align(bits int64) {
	switch {
	case bits == 0:
	case o.offset == layout.Variable:
		o.add(box{name: "padding", width: layout.Variable}, "", "")
	case o.offset%bits != 0:
		o.add(box{name: "padding", width: bits - o.offset%bits}, "", "")
	}
}

// leaf adds one box for n, after one for its prefix.
func (o *outline) leaf(name string, n *layout.Node, tag string) {
	if n.Bits == 0 {
		o.boxes = append(o.boxes, box{})
		return
	}
	if n.Prefix != nil {
		o.add(box{name: "len(" + name + ")", width: n.Prefix.Bits}, "", "")
	}
	o.add(box{name: name, width: n.Bits}, typeName(n.Type), tag)

	for seen := map[*layout.Node]bool{}; n.Elem != nil && !seen[n]; n = n.Elem {
		seen[n] = true
	}
	switch {
	case slices.ContainsFunc(*o.structs, func(s titled) bool { return s.node == n }):
	case n.Kind == layout.Struct:
		*o.structs = append(*o.structs, titled{title: cmp.Or(n.Type.Name(), name), node: n})
	case n.Kind == layout.Union:
		for _, arm := range n.Fields {
			*o.structs = append(*o.structs, titled{name + ", " + when(n, arm), n, arm})
		}
	}
}

// when says which values of the selector pick an arm.
func when(union *layout.Node, arm *layout.Field) string {
	selector := strings.TrimPrefix(union.Selector.Text, "switch=")
	if arm.Default {
		return "for any other " + selector
	}
	var cases []string
	for _, c := range arm.Cases {
		switch {
		case union.Selector.IsText():
			cases = append(cases, strconv.Quote(c.Text))
		case c.Min == c.Max:
			cases = append(cases, c.Min.String())
		default:
			cases = append(cases, c.Min.String()+" to "+c.Max.String())
		}
	}
	return "if " + selector + " is " + strings.Join(cases, " or ")
}

// typeName keeps the fields of an unnamed struct out of the table.
func typeName(t schema.Type) string {
	name, _, _ := strings.Cut(t.String(), "{")
	return strings.TrimSpace(name)
}

func (o *outline) add(b box, goType, tag string) {
	o.boxes = append(o.boxes, b)
	o.table = append(o.table, []string{decimal(o.offset), decimal(b.width), b.name, goType, tag})
	if b.width == layout.Variable || o.offset == layout.Variable {
		o.offset = layout.Variable
	} else {
		o.offset += b.width
	}
}
