package layout

import (
	"fmt"
	"hash"
	"hash/fnv"
)

// Fingerprint sums up all that root was made from: each field with its name, tag and
// kind, and which types code themselves. Generated code is current as long as its
// type has the fingerprint that it was generated for.
func Fingerprint(root *Node) string {
	h := fnv.New64a()
	root.addTo(h, map[*Node]int{})
	return fmt.Sprintf("bitpack:%016x", h.Sum64())
}

func (n *Node) addTo(h hash.Hash, seen map[*Node]int) {
	if id, ok := seen[n]; ok || n == nil {
		_, _ = fmt.Fprintf(h, "#%d;", id)
		return
	}
	seen[n] = len(seen) + 1
	_, _ = fmt.Fprintf(h, "%d %d %d;", n.Kind, n.Type.Kind(), n.Len)
	if n.Kind == Struct || n.Kind == Union {
		for _, f := range n.Type.Fields() {
			_, _ = fmt.Fprintf(h, "%q %q;", f.Name, f.Tag.Get("bits"))
		}
	}
	n.Elem.addTo(h, seen)
	for _, fields := range [][]*Field{n.Params, n.Fields} {
		for _, f := range fields {
			_, _ = fmt.Fprintf(h, "%d %t;", f.Index, f.Pointer)
			f.Node.addTo(h, seen)
		}
	}
}
