package model

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// A Node is a type with its coding, linked to the types that it holds. A type
// that is refused, or coded as a whole both ways, holds none.
type Node struct {
	schema.Type
	Coding

	KeyNode     *Node   // of a map
	ElemNode    *Node   // of an array, map, pointer or slice
	MemberNodes []*Node // one for each of Members
	InnerNode   *Node   // for Inner or Via

	// Deep says that a recursive type holds this one, so that a value of it can
	// stand at any depth. Only MarkDeep sets it.
	Deep bool
}

// A Graph holds the Nodes of one Dialect. The planner lowers them to plans, and
// the generator prints them as code. It is not safe for concurrent use.
type Graph struct {
	Dialect *Dialect

	// Override, if set, is asked about each type before the Dialect.
	Override func(t schema.Type, addressable bool) (Coding, bool)

	nodes map[nodeKey]*Node
}

type nodeKey struct {
	typ         schema.Type
	addressable bool
}

// Node returns the Node of t, with every type that t leads to. Addressable
// matters only in JSON: see [Dialect.Coding].
func (g *Graph) Node(t schema.Type, addressable bool) *Node {
	key := nodeKey{t, addressable || !g.Dialect.JSON}
	if n := g.nodes[key]; n != nil {
		return n
	}
	if g.nodes == nil {
		g.nodes = map[nodeKey]*Node{}
	}
	n, overridden := &Node{Type: t}, false
	if g.Override != nil {
		n.Coding, overridden = g.Override(t, addressable)
	}
	if !overridden {
		n.Coding = g.Dialect.Coding(t, addressable)
	}
	g.nodes[key] = n // before its parts, which may lead back to it
	g.link(n, addressable)
	return n
}

func (g *Graph) link(n *Node, addressable bool) {
	switch {
	case n.Inner != nil:
		n.InnerNode = &Node{Type: n.Type, Coding: *n.Inner}
		g.link(n.InnerNode, addressable)
	case n.Via != nil:
		n.InnerNode = g.Node(n.Via, true)
	}
	if !n.Encode.hasParts() && !n.Decode.hasParts() {
		return
	}
	switch n.Kind() {
	case reflect.Array:
		n.ElemNode = g.Node(n.Elem(), addressable)
	case reflect.Pointer, reflect.Slice:
		n.ElemNode = g.Node(n.Elem(), true)
	case reflect.Map:
		n.KeyNode, n.ElemNode = g.Node(n.Key(), false), g.Node(n.Elem(), false)
	case reflect.Struct:
		n.MemberNodes = make([]*Node, len(n.Members))
		for i, m := range n.Members {
			member := g.Node(m.Field.Type, addressable || m.BehindPointer)
			if m.Coder != nil {
				member = &Node{Type: member.Type, Coding: Coding{Encode: Custom, Decode: Custom, Coder: m.Coder}, InnerNode: member}
			}
			n.MemberNodes[i] = member
		}
	}
}

// parts returns the Nodes that n links to.
func (n *Node) parts() []*Node {
	parts := append([]*Node{n.KeyNode, n.ElemNode, n.InnerNode}, n.MemberNodes...)
	return slices.DeleteFunc(parts, func(part *Node) bool { return part == nil })
}

// Reaches reports whether test holds for n or for a type that it holds.
func (n *Node) Reaches(test func(*Node) bool) bool {
	seen := map[*Node]bool{}
	var visit func(*Node) bool
	visit = func(n *Node) bool {
		if seen[n] {
			return false
		}
		seen[n] = true
		return test(n) || slices.ContainsFunc(n.parts(), visit)
	}
	return visit(n)
}

// MarkDeep sets Deep on every Node that a cycle under root leads to.
func MarkDeep(root *Node) {
	open := map[*Node]bool{} // true on the way from root, and false once left
	var visit func(*Node)
	visit = func(n *Node) {
		if isOpen, seen := open[n]; !seen {
			open[n] = true
			for _, part := range n.parts() {
				visit(part)
			}
			open[n] = false
		} else if isOpen && !n.Deep {
			n.Reaches(func(part *Node) bool { part.Deep = true; return false })
		}
	}
	visit(root)
}

// FirstTypeFault returns the first reason why a type that n leads to cannot be
// coded, with the path to it, or nil. It passes over a type with a hook for one
// direction only: the other direction fails if it is ever used.
func (n *Node) FirstTypeFault() *fault.Fault { return n.firstTypeFault(map[*Node]bool{nil: true}) }

func (n *Node) firstTypeFault(seen map[*Node]bool) *fault.Fault {
	if seen[n] || n.Encode.IsHook() || n.Decode.IsHook() || n.CodesItself {
		return nil
	}
	if seen[n] = true; n.TypeFault != nil {
		return n.TypeFault.Clone()
	}
	for i, member := range n.MemberNodes {
		if f := member.firstTypeFault(seen); f != nil {
			return f.Field(n.Members[i].Field.Name)
		}
	}
	return cmp.Or(n.KeyNode.firstTypeFault(seen), n.ElemNode.firstTypeFault(seen), n.InnerNode.firstTypeFault(seen))
}
