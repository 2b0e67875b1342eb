package custom

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// This file builds the Nodes of a Union and its cases.

// A unionRule has the methods that only a program with a union should link.
type unionRule struct{ *Union }

func (u unionRule) isConversion() bool { return false }

func (u unionRule) rank(t reflect.Type) rank {
	if t == u.iface {
		return byType
	}
	return notForType
}

func (u unionRule) build(b *builder, n *model.Node, m mark) {
	if n.TypeFault = cmp.Or(u.typeFault, u.clashInJSON(b)); n.TypeFault != nil {
		return
	}
	if m.beside != nil {
		refuse(n, "%s", m.beside.noFields(n.Type).Why)
		return
	}
	takeOver(n, b.walker.UnionCoder(u.Union))
	n.Trusted, n.CaseNodes = true, []*model.Node{}
	for _, c := range u.cases {
		n.CaseNodes = append(n.CaseNodes, c.node(b))
	}
}

// clashInJSON refuses names such as 1 and "1" where both would be the key "1".
func (u *Union) clashInJSON(b *builder) *fault.Fault {
	for _, c := range u.cases {
		if b.Dialect.JSON && !u.HasKey() && c.name.Kind == engine.IntName && u.Listed(engine.Name{Text: c.name.Spelling(), Kind: engine.TextName}) != nil {
			return u.unsupported("JSON cannot tell the key %s from the string of its digits", c.name)
		}
	}
	return nil
}

// node returns the Node that codes a value of c's type with its name.
func (c *Case) node(b *builder) *model.Node {
	u, t := c.union, schema.Of(c.typ)
	switch {
	case c == u.Default && isBytes(c.typ):
		return b.node(t, true, mark{raw: true})
	case c == u.Default || u.HasKey() && !isName(u.Content):
		return b.node(t, true, mark{beside: c})
	}
	n := &model.Node{Type: t, Coding: model.Coding{Encode: model.Struct, Decode: model.Struct}}
	key := c.name
	if u.HasKey() {
		n.Members, n.MemberNodes, key = []model.Member{member(u.Key, nothing())}, []*model.Node{c.keyNode(b)}, u.Content
	}
	n.Members, n.MemberNodes = append(n.Members, member(key, t)), append(n.MemberNodes, b.Node(t, true))
	if b.Dialect.JSON {
		n.FoldOrder = []int{} // these keys match exactly, as in the search
	}
	b.finish(n)
	return n
}

func isBytes(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// member returns one that is no field. Its value starts where the struct does.
func member(key engine.Name, t schema.Type) model.Member {
	return model.Member{Field: schema.Field{Type: t}, Key: key.Spelling(), IntKey: key.Kind == engine.IntName}
}

// nothing returns the type of the Key's value, which takes no memory.
func nothing() schema.Type { return schema.Of(reflect.TypeFor[struct{}]()) }

// keyNode returns the Node of the Key's value.
func (c *Case) keyNode(b *builder) *model.Node {
	n := &model.Node{Type: nothing(), Trusted: true}
	takeOver(n, b.walker.KeyCoder(c.name))
	return n
}

func (c *Case) noFields(t schema.Type) *fault.Fault {
	if c == c.union.Default {
		return c.union.unsupported("its Default must be a byte-slice type, or a struct with a field tagged `taut:\",unknown\"`, and %s is neither", t)
	}
	return c.union.unsupported("%s is not coded as a map of fields, beside which the Key could stand; give the union a Content", t)
}

// addKey makes the Key the first member of the struct n. If a field has that key, the
// Key takes its place, and its Inner is a struct with that field alone.
func addKey(b *builder, n *model.Node, c *Case) {
	u := c.union
	switch {
	case n.TypeFault != nil && !n.CodesItself && !n.Encode.IsHook() && !n.Decode.IsHook():
		return
	case !n.Encode.IsStruct() || n.Decode != n.Encode || n.Positional || c == u.Default && n.Unknown == nil:
		refuse(n, "%s", c.noFields(n.Type).Why)
		return
	case c == u.Default:
		return
	}
	key, value := member(u.Key, nothing()), c.keyNode(b)
	own := slices.IndexFunc(n.Members, func(m model.Member) bool {
		return m.Key == key.Key && (m.IntKey == key.IntKey || b.Dialect.JSON)
	})
	members, nodes := slices.Clone(n.Members), slices.Clone(n.MemberNodes)
	if own >= 0 {
		value.InnerNode = &model.Node{Type: n.Type, MemberNodes: n.MemberNodes[own : own+1]}
		value.InnerNode.Coding = model.Coding{Encode: model.Struct, Decode: model.Struct, Fields: model.Fields{Members: n.Members[own : own+1]}}
		key.Field.Name = members[own].Field.Name
		members, nodes = slices.Delete(members, own, own+1), slices.Delete(nodes, own, own+1)
	}
	n.Members, n.MemberNodes = slices.Insert(members, 0, key), slices.Insert(nodes, 0, value)
	n.FirstKeyWins = false // which would hide a repeated Key
	if b.Dialect.JSON {
		n.FoldOrder = foldOrderAfterKey(n, own)
	}
}

// foldOrderAfterKey returns the FoldOrder of n, now that the Key is its first member
// and has replaced the member own, unless that is -1. The Key matches exactly.
func foldOrderAfterKey(n *model.Node, own int) []int {
	order := []int{}
	if n.FoldOrder == nil {
		for i := 1; i < len(n.Members); i++ {
			order = append(order, i)
		}
	}
	for _, i := range n.FoldOrder {
		if own < 0 || i < own {
			order = append(order, i+1)
		} else if i > own {
			order = append(order, i)
		}
	}
	return order
}
