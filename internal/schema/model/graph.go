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
	CaseNodes   []*Node // of a union

	Unknown     *Member // the map of an OpenStruct, which is not among Members
	UnknownNode *Node

	// Outermost, if set, stands in for a pointer that a caller hands to a codec, or
	// that an interface holds. Walkers always look behind such a pointer.
	Outermost *Node

	// Trusted says that Coder calls no code of the user's by itself.
	Trusted bool

	// Deep says that a recursive type holds this one, so that a value of it can
	// stand at any depth. Only MarkDeep sets it.
	Deep bool
}

// A Graph holds the Nodes of one Dialect. The planner lowers them to plans, and
// the generator prints them as code. It is not safe for concurrent use.
type Graph struct {
	Dialect *Dialect

	Build Builder // if an option changes how types are coded

	nodes map[nodeKey]*Node
}

// A Builder gives n its Coding and its links, in place of the Dialect. The mark is
// the one that it passed to [Graph.Marked], or nil.
type Builder func(g *Graph, n *Node, addressable bool, mark any)

type nodeKey struct {
	typ         schema.Type
	addressable bool
	mark        any
}

// Node returns the Node of t, with every type that t leads to. Addressable
// matters only in JSON: see [Dialect.Coding].
func (g *Graph) Node(t schema.Type, addressable bool) *Node { return g.Marked(t, addressable, nil) }

// Marked is Node for a place where a Builder codes t in a way of its own. There is
// one Node for each mark.
func (g *Graph) Marked(t schema.Type, addressable bool, mark any) *Node {
	key := nodeKey{t, addressable || !g.Dialect.JSON, mark}
	if n := g.nodes[key]; n != nil {
		return n
	}
	if g.nodes == nil {
		g.nodes = map[nodeKey]*Node{}
	}
	n := &Node{Type: t}
	g.nodes[key] = n // before its parts, which may lead back to it
	if g.Build != nil {
		g.Build(g, n, addressable, mark)
	} else {
		n.Coding = g.Dialect.Coding(t, addressable)
		g.Link(n, addressable)
	}
	return n
}

// Link adds the Nodes that n's Coding leads to.
func (g *Graph) Link(n *Node, addressable bool) {
	if n.Encode == Struct || n.Decode == Struct {
		g.linkUnknown(n)
	}
	switch {
	case n.Inner != nil:
		n.InnerNode = &Node{Type: n.Type, Coding: *n.Inner}
		g.Link(n.InnerNode, addressable)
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
	parts := append([]*Node{n.KeyNode, n.ElemNode, n.InnerNode, n.UnknownNode}, slices.Concat(n.MemberNodes, n.CaseNodes)...)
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
	if f := n.UnknownNode.firstTypeFault(seen); f != nil {
		return f.Field(n.Unknown.Field.Name)
	}
	for _, c := range n.CaseNodes {
		if f := c.firstTypeFault(seen); f != nil {
			return f
		}
	}
	return cmp.Or(n.KeyNode.firstTypeFault(seen), n.ElemNode.firstTypeFault(seen), n.InnerNode.firstTypeFault(seen))
}
