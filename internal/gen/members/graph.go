package members

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// A Node is a type with its coding and its parts, as an engine.Plan is.
type Node struct {
	schema.Type
	model.Coding

	KeyNode, ElemNode *Node
	MemberNodes       []*Node // one for each of Members

	// Deep says that the type is part of a recursive one, so that a value of it
	// can stand at any depth.
	Deep bool
}

// A Graph holds the Nodes of one format.
type Graph struct {
	Dialect *model.Dialect

	nodes     map[nodeKey]*Node
	building  []*Node
	recursive []*Node
}

type nodeKey struct {
	typ         schema.Type
	addressable bool
}

// Root returns the Node of a type that gets methods. Ask for every root before
// reading Deep.
func (g *Graph) Root(t schema.Type) *Node {
	if g.nodes == nil {
		g.nodes = map[nodeKey]*Node{}
	}
	root := g.node(t, true)
	for _, n := range g.recursive {
		n.Reaches(func(part *Node) bool { part.Deep = true; return false })
	}
	g.recursive = nil
	return root
}

func (g *Graph) node(t schema.Type, addressable bool) *Node {
	key := nodeKey{t, addressable || !g.Dialect.JSON}
	if n := g.nodes[key]; n != nil {
		if slices.Contains(g.building, n) {
			g.recursive = append(g.recursive, n)
		}
		return n
	}
	n := &Node{Type: t, Coding: g.Dialect.Coding(t, addressable)}
	g.nodes[key] = n
	if n.Encode > model.Interface && n.Decode > model.Interface || n.Refusal != nil {
		return n
	}

	g.building = append(g.building, n)
	switch t.Kind() {
	case reflect.Array:
		n.ElemNode = g.node(t.Elem(), addressable)
	case reflect.Pointer, reflect.Slice:
		n.ElemNode = g.node(t.Elem(), true)
	case reflect.Map:
		n.KeyNode, n.ElemNode = g.node(t.Key(), false), g.node(t.Elem(), false)
	case reflect.Struct:
		for _, m := range n.Members {
			n.MemberNodes = append(n.MemberNodes, g.node(m.Field.Type, addressable || throughPointer(t, m.Index)))
		}
	}
	g.building = g.building[:len(g.building)-1]
	return n
}

func throughPointer(t schema.Type, index []int) bool {
	for _, i := range index[:len(index)-1] {
		if t = t.Fields()[i].Type; t.Kind() == reflect.Pointer {
			return true
		}
	}
	return false
}

// Reaches reports whether test holds for n or for a type that it holds.
func (n *Node) Reaches(test func(*Node) bool) bool {
	seen := map[*Node]bool{nil: true}
	var visit func(*Node) bool
	visit = func(n *Node) bool {
		if seen[n] {
			return false
		}
		seen[n] = true
		return test(n) || visit(n.KeyNode) || visit(n.ElemNode) || slices.ContainsFunc(n.MemberNodes, visit)
	}
	return visit(n)
}

// Flaw returns the first reason why n cannot be coded at all, or nil.
func (n *Node) Flaw() *fault.Fault { return n.flaw(map[*Node]bool{nil: true}) }

func (n *Node) flaw(seen map[*Node]bool) *fault.Fault {
	if seen[n] || n.Encode.IsHook() || n.Decode.IsHook() {
		return nil
	}
	if seen[n] = true; n.Refusal != nil {
		return n.Refusal.Clone()
	}
	for i, member := range n.MemberNodes {
		if f := member.flaw(seen); f != nil {
			return f.Field(n.Members[i].Field.Name)
		}
	}
	return cmp.Or(n.KeyNode.flaw(seen), n.ElemNode.flaw(seen))
}
