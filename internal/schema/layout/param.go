package layout

import (
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

func isParam(d schema.Field) bool {
	tg, _ := parseTag(d.Tag.Get("bits"))
	return tg.has("param")
}

// params describes the fields of a struct that have the tag param.
func (b *builder) params(declared []schema.Field) (params []*Field, _ *fault.Fault) {
	for i, d := range declared {
		if !isParam(d) {
			continue
		}
		tg, _ := parseTag(d.Tag.Get("bits"))
		delete(tg, "param")
		n, f := paramNode(d.Type), tg.spent("a param, which is not on the wire")
		switch {
		case f != nil:
			return nil, f.Field(d.Name)
		case !d.Exported:
			return nil, fault.Unsupported("a param must be exported: start its name with a capital").Field(d.Name)
		case n == nil:
			return nil, fault.Unsupported("no expression can read a %s: use an integer, a bool, a string, bytes or a struct of them, or write bits:\"-\"", d.Type).Field(d.Name)
		}
		params = append(params, &Field{Name: d.Name, Index: i, Node: n})
	}
	return params, nil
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
