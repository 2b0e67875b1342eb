package layout

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// isParam does not parse the tag, so that a param with a faulty one is still a param.
func isParam(d schema.Field) bool {
	return slices.ContainsFunc(split(d.Tag.Get("bits"), ','), func(item string) bool { return strings.TrimSpace(item) == "param" })
}

// params describes the fields of the struct n that have the tag param.
func (b *builder) params(n *Node) (params []*Field, _ *fault.Fault) {
	for i, d := range n.Type.Fields() {
		if !isParam(d) {
			continue
		}
		field := &Field{Name: d.Name, Index: i, Node: paramNode(d.Type)}
		if f := checkParam(d, field.Node); f != nil {
			if field, f = b.replace(n, i, f); f != nil {
				return nil, f
			}
		}
		params = append(params, field)
	}
	return params, nil
}

func checkParam(d schema.Field, n *Node) *fault.Fault {
	tg, f := parseTag(d.Tag.Get("bits"))
	delete(tg, "param")
	switch f = cmp.Or(f, tg.spent("a param, which is not on the wire")); {
	case f != nil:
		return f
	case !d.Exported:
		return fault.Unsupported("a param must be exported: start its name with a capital")
	case n == nil:
		return fault.Unsupported("no expression can read a %s: use an integer, a bool, a string, bytes or a struct of them, or write bits:\"-\"", d.Type)
	}
	return nil
}

// paramNode describes a value that takes no bits, or returns nil if no expression
// could read it.
func paramNode(t schema.Type) *Node {
	n := &Node{Kind: numbers[t.Kind()].kind, Type: t}
	switch kind := t.Kind(); {
	case n.Kind == Bool || n.IsInteger():
		n.allowAll()
	case kind == reflect.String:
		n.Kind = String
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		n.Kind, n.Elem = Slice, paramNode(t.Elem())
	case kind == reflect.Array && t.Elem().Kind() == reflect.Uint8:
		n.Kind, n.Elem, n.Len = Array, paramNode(t.Elem()), t.Len()
	case kind == reflect.Struct:
		n.Kind = Struct
		for i, d := range t.Fields() {
			if inner := paramNode(d.Type); inner != nil && d.Exported {
				n.Params = append(n.Params, &Field{Name: d.Name, Index: i, Node: inner})
			}
		}
	default:
		return nil
	}
	return n
}
