package packed

import (
	"bytes"
	"reflect"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

// A Node is a node of a layout, with where its parts lie in memory.
type Node struct {
	*layout.Node
	Type    reflect.Type // nil for a prefix
	Size    uintptr      // of the Type
	Elem    *Node
	Members []Member

	sign uint64 // the sign bit in memory of a signed integer
}

// A Member is a field of a struct, or an arm of a union.
type Member struct {
	*layout.Field
	Node   *Node
	Offset uintptr
}

// nodes shares Nodes as the layout does, so that cycles end.
type nodes map[*layout.Node]*Node

func (known nodes) link(from *layout.Node) *Node {
	if n, ok := known[from]; ok || from == nil {
		return n
	}
	n := &Node{Node: from, Size: 8}
	known[from] = n
	if from.Type == nil {
		return n
	}
	n.Type = schema.Reflect(from.Type)
	n.Size, n.Elem = n.Type.Size(), known.link(from.Elem)
	if from.IsSigned() && from.Kind != layout.Reserved {
		n.sign = 1 << (8*n.Size - 1)
	}
	for _, f := range from.Fields {
		n.Members = append(n.Members, Member{f, known.link(f.Node), n.Type.Field(f.Index).Offset})
	}
	return n
}

// ValueAt returns the value at p, which may be set.
func (n *Node) ValueAt(p memory.Pointer) reflect.Value {
	return reflect.NewAt(n.Type, p.Unsafe()).Elem()
}

// PointerTo returns p as a pointer of the Go type.
func (n *Node) PointerTo(p memory.Pointer) any { return reflect.NewAt(n.Type, p.Unsafe()).Interface() }

// text returns the bytes of the string, []byte or byte array at p. They must not
// be changed.
func (n *Node) text(p memory.Pointer) []byte {
	if n.Kind == layout.Array {
		return memory.Slice[byte](p, n.Len)
	}
	return memory.Slice[byte](p.Load(), lengthAt(p))
}

// lengthAt returns the length of a string or a slice, whose headers start alike.
func lengthAt(p memory.Pointer) int { return *memory.As[int](p.Field(memory.WordSize)) }

// isSet reports whether leaving the value at p off the wire would lose something.
func (n *Node) isSet(p memory.Pointer) bool {
	switch n.Kind {
	case layout.Reserved:
		return false
	case layout.Bool, layout.Uint, layout.Int:
		return n.Load(p) != 0
	case layout.Float, layout.Quantized:
		return n.float(n.Load(p)) != 0
	case layout.String, layout.Slice:
		return lengthAt(p) > 0
	case layout.Hook:
		return !n.ValueAt(p).IsZero()
	case layout.Region:
		return n.Elem.isSet(p)
	}
	if isZero(memory.Slice[byte](p, int(n.Size))) {
		return false
	}
	for i := range uintptr(n.Len) {
		if n.Elem.isSet(p.Field(i * n.Elem.Size)) {
			return true
		}
	}
	for i := range n.Members {
		if n.Members[i].isSet(p) {
			return true
		}
	}
	return false
}

func (m *Member) isSet(parent memory.Pointer) bool {
	if m.Pointer {
		return !parent.Field(m.Offset).Load().IsNil()
	}
	return m.Name != "_" && m.Node.isSet(parent.Field(m.Offset))
}

var zeros [256]byte

func isZero(b []byte) bool {
	for ; len(b) > len(zeros); b = b[len(zeros):] {
		if [len(zeros)]byte(b) != zeros {
			return false
		}
	}
	return bytes.Equal(b, zeros[:len(b)])
}

// Blank returns a new value that has only the params of the one at v.
func (l *Layout) Blank(v memory.Pointer) memory.Pointer {
	blank := reflect.New(l.Root.Type)
	l.Root.copyParams(blank.Elem(), l.Root.ValueAt(v))
	return memory.OfValue(blank)
}

func (n *Node) copyParams(to, from reflect.Value) {
	for _, param := range n.Params {
		to.Field(param.Index).Set(from.Field(param.Index))
	}
	for _, m := range n.Members {
		if m.Name != "_" && !m.Pointer {
			m.Node.copyParams(to.Field(m.Index), from.Field(m.Index))
		}
	}
	if n.Kind == layout.Region {
		n.Elem.copyParams(to, from)
	}
	for i := 0; i < n.Len && !n.Elem.IsNumber(); i++ {
		n.Elem.copyParams(to.Index(i), from.Index(i))
	}
}
