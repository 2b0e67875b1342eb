package model

import (
	"encoding"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// TakesUnknown reports whether field is tagged to receive the members that no other
// field takes. Its other tags then say nothing.
func (d *Dialect) TakesUnknown(field schema.Field) bool {
	_, options, _ := strings.Cut(field.Tag.Get("taut"), ",")
	return slices.Contains(strings.Split(options, ","), "unknown") || d.JSONv2 && field.Exported && embedsUnknown(field)
}

// embedsUnknown reports whether field does so by the option "embed" of Go 1.27.
func embedsUnknown(field schema.Field) bool {
	name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
	t := field.Type
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		t = t.Elem()
	}
	switch {
	case name != "" || !slices.Contains(strings.Split(options, ","), "embed"):
		return false
	case t.Kind() != reflect.Map:
		return t.PkgPath() == "encoding/json/jsontext" && t.Name() == "Value"
	}
	key := t.Key()
	return key.Kind() == reflect.String &&
		!Has(key, reflect.TypeFor[encoding.TextMarshaler](), true) && !Has(key, reflect.TypeFor[encoding.TextUnmarshaler](), true)
}

// linkUnknown makes the struct n an OpenStruct if it has a field for unknown members.
func (g *Graph) linkUnknown(n *Node) {
	m, f := g.Dialect.unknownMember(n)
	if m == nil && f == nil {
		return
	}
	form := Unsupported
	if n.TypeFault = f; f == nil {
		form = OpenStruct
		// Another library's rules know nothing of the tag.
		n.Members = slices.DeleteFunc(slices.Clone(n.Members), func(other Member) bool { return g.Dialect.TakesUnknown(other.Field) })
		// Its keys are the names of members, so neither they nor it code themselves.
		n.Unknown, n.UnknownNode = m, &Node{Type: m.Field.Type, Coding: Coding{Encode: Map, Decode: Map}}
		key := m.Field.Type.Key()
		n.UnknownNode.KeyNode = &Node{Type: key, Coding: Coding{Encode: formOfKind[key.Kind()], Decode: formOfKind[key.Kind()]}}
		n.UnknownNode.ElemNode = g.Node(m.Field.Type.Elem(), false)
	}
	if n.Encode == Struct {
		n.Encode = form
	}
	if n.Decode == Struct {
		n.Decode = form
	}
}

// unknownMember returns the field of the struct n that TakesUnknown, or nil. As with
// any field, one in an embedded struct is hidden by one that is nearer.
func (d *Dialect) unknownMember(n *Node) (*Member, *fault.Fault) {
	visited := map[schema.Type]bool{}
	for level := []embedding{{typ: n.Type}}; len(level) > 0; {
		var next []embedding
		var found []Member
		for _, outer := range level {
			visited[outer.typ] = true
			for i, field := range outer.typ.Fields() {
				index := append(slices.Clone(outer.index), i)
				isMember := slices.ContainsFunc(n.Members, func(m Member) bool { return slices.Equal(m.Index, index) })
				switch inner := EmbeddedStruct(field); {
				case d.TakesUnknown(field):
					found = append(found, Member{Field: field, Index: index, BehindPointer: outer.behindPointer})
				case inner != nil && !visited[inner] && !isMember && !d.tagOf(field).skip:
					next = append(next, embedding{typ: inner, index: index, behindPointer: outer.behindPointer || inner != field.Type})
				}
			}
		}
		if len(found) > 0 {
			return &found[0], checkUnknown(n, found)
		}
		level = next
	}
	return nil, nil
}

func checkUnknown(n *Node, found []Member) *fault.Fault {
	var why string
	switch field := found[0].Field; {
	case len(found) > 1:
		why = "only one field can take the unknown members, and " + found[1].Field.Name + " is tagged so too"
	case n.Positional:
		why = "a toarray struct has no keys, so it cannot keep unknown members; remove one of the two options"
	case !field.Exported:
		why = "the field for unknown members must be exported"
	case field.Type.Kind() != reflect.Map || !holdsNames(field.Type.Key()):
		why = "the field for unknown members must be a map whose keys are strings, integers or any, and this is a " + field.Type.String()
	default:
		return nil
	}
	return fault.Unsupported("%s", why).Field(found[0].Field.Name)
}

func holdsNames(key schema.Type) bool {
	form := formOfKind[key.Kind()]
	return form == String || form.IsInteger() || form == Interface && schema.IsAny(key)
}
