package diagram

import (
	"bytes"
	"cmp"
	"slices"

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
}

func drawLayout(name string, root *layout.Node) []byte {
	var b bytes.Buffer
	structs := []titled{{name, root}}
	for i := 0; i < len(structs); i++ {
		name, n := structs[i].title, structs[i].node
		if i > 0 {
			b.WriteByte('\n')
		}
		o := outline{table: [][]string{{"bit", "width", "field", "type", "tag"}}, structs: &structs}
		if n.Kind == layout.Struct {
			o.fields("", n)
		} else {
			o.leaf(name, n, "")
		}
		section(&b, name, n, o.boxes, o.table)
	}
	return b.Bytes()
}

func (o *outline) fields(prefix string, n *layout.Node) {
	o.inside = append(o.inside, n)
	declared := n.Type.Fields()
	for _, f := range n.Fields {
		name, tag := prefix+f.Name, declared[f.Index].Tag.Get("bits")
		o.align(f.Align)
		if f.Node.Kind == layout.Struct && f.If == nil && len(o.boxes) < maxBoxes && !slices.Contains(o.inside, f.Node) {
			o.fields(name+".", f.Node)
			continue
		}
		o.leaf(name, f.Node, tag)
		if f.If != nil {
			o.boxes[len(o.boxes)-1].value, o.offset = f.If.Text, layout.Variable
		}
	}
	o.inside = o.inside[:len(o.inside)-1]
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
	o.add(box{name: name, width: n.Bits}, n.Type.String(), tag)

	for seen := map[*layout.Node]bool{}; n.Elem != nil && !seen[n]; n = n.Elem {
		seen[n] = true
	}
	if n.Kind == layout.Struct && !slices.ContainsFunc(*o.structs, func(s titled) bool { return s.node == n }) {
		*o.structs = append(*o.structs, titled{cmp.Or(n.Type.Name(), name), n})
	}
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
