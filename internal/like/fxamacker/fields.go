package fxamacker

import (
	"cmp"
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/like"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

func fields(d *model.Dialect, t schema.Type) (model.Fields, *fault.Fault) {
	whole, f := list(d, t)
	empty := newEmptiness(d)
	for i := range whole.Members {
		m := &whole.Members[i]
		if t := m.Field.Type; m.OmitZero && t.Kind() == reflect.Struct && isPositional(t) && !model.Has(t, d.Marshaler, true) {
			// An array counts as zero only if it has no elements.
			m.OmitEmpty = m.OmitEmpty || len(empty.Fields(schema.Reflect(t)).Members) == 0
			m.OmitZero, m.ZeroHook = false, false
		}
		switch {
		case whole.Positional:
			m.OmitEmpty, m.OmitZero, m.ZeroHook, m.NilIfAbsent = false, false, false, like.CanAllocate(t, *m)
		case m.OmitEmpty && empty.isSpecial(m.Field.Type):
			omitsZero := m.OmitZero
			m.OmitEmpty, m.Omit = false, func(v reflect.Value) bool { return empty.value(v, 0) || omitsZero && isZero(v) }
		}
	}
	return whole, f
}

// isPositional looks for the marker as a selector would, so an embedded struct's
// counts too.
func isPositional(t schema.Type) bool {
	marker, _ := schema.Reflect(t).FieldByName("_")
	options := strings.Split(marker.Tag.Get("cbor"), ",")[1:]
	return slices.Contains(options, "toarray") || slices.Contains(options, "toindefarray")
}

// list walks t level by level, nearly as encoding/json does. But any tag wins a
// tie, with a name or not, and a struct that is embedded twice at one depth hides
// no deeper field.
func list(d *model.Dialect, t schema.Type) (model.Fields, *fault.Fault) {
	var found []model.Member
	visited := map[schema.Type]bool{}
	for level := map[schema.Type][]model.Member{t: {{}}}; len(level) > 0; {
		next := map[schema.Type][]model.Member{} // the routes to each struct
		for outer, routes := range level {
			if len(routes) > 1 || visited[outer] {
				continue
			}
			visited[outer] = true
			for i, field := range outer.Fields() {
				tag, inner := like.Tag(d, field), model.EmbeddedStruct(field)
				if tag == "-" || !field.Exported && inner == nil {
					continue
				}
				m := model.Member{Field: field, Index: append(slices.Clone(routes[0].Index), i), BehindPointer: routes[0].BehindPointer}
				if inner != nil && (tag == "" || tag[0] == ',') {
					m.BehindPointer = m.BehindPointer || inner != field.Type
					next[inner] = append(next[inner], m)
				} else if f := readTag(&m, tag); f != nil {
					return model.Fields{}, f.Field(field.Name)
				} else {
					found = append(found, m)
				}
			}
		}
		level = next
	}
	return model.Fields{Members: model.Dominant(found), Positional: isPositional(t), FoldsCase: true, FirstKeyWins: true}, nil
}

func readTag(m *model.Member, tag string) *fault.Fault {
	parts := strings.Split(tag, ",")
	name, options := parts[0], parts[1:]
	m.Key, m.Named = cmp.Or(name, m.Field.Name), tag != ""
	m.OmitEmpty = slices.Contains(options, "omitempty")
	if slices.Contains(options, "omitzero") {
		m.SetOmitZero()
	}
	if slices.Contains(options, "keyasint") {
		n, err := strconv.ParseInt(name, 10, 64)
		if err != nil {
			return fault.Unsupported("keyasint needs an integer for a name, not %q", name)
		}
		m.Key, m.IntKey = strconv.FormatInt(n, 10), true
	}
	return nil
}

// An emptiness is the library's test for omitempty, which asks whether the value
// would be written as an empty one.
type emptiness struct {
	like.Lister
	dialect *model.Dialect
}

func newEmptiness(d *model.Dialect) *emptiness {
	return &emptiness{dialect: d, Lister: like.Lister{List: func(t schema.Type) model.Fields {
		whole, _ := list(d, t) // a refusal comes from the struct's own plan
		return whole
	}}}
}

// isSpecial reports whether omitempty means more for t than in encoding/json.
func (e *emptiness) isSpecial(t schema.Type) bool {
	return t.Kind() == reflect.Struct || model.Has(t, e.dialect.Marshaler, true) ||
		model.Has(t, reflect.TypeFor[encoding.BinaryMarshaler](), true)
}

// value takes a v that has an address.
func (e *emptiness) value(v reflect.Value, depth int) bool {
	t := schema.Of(v.Type())
	switch {
	case !e.isSpecial(t) || t.PkgPath() == module && t.Kind() != reflect.Struct:
		return like.IsEmpty(v)
	case e.dialect.Natives[t.PkgPath()+"."+t.Name()].IsNative():
		return like.IsEmpty(v)
	case model.Has(t, e.dialect.Marshaler, true) || !v.CanInterface():
		return false
	}
	if hook, ok := v.Addr().Interface().(encoding.BinaryMarshaler); ok {
		data, err := hook.MarshalBinary()
		return len(data) == 0 && err == nil // an error comes again when the value is written
	}
	whole := e.Fields(v.Type())
	if len(whole.Members) == 0 {
		return v.IsZero() || e.dialect.CheckHidden(t) == nil // see like.GuardHidden
	}
	return !whole.Positional && depth < like.MaxNesting && !slices.ContainsFunc(whole.Members, func(m model.Member) bool {
		field, err := v.FieldByIndexErr(m.Index)
		return !m.OmitEmpty || err == nil && !e.value(field, depth+1)
	})
}

// isZero is the test for omitzero, of a v that has an address.
func isZero(v reflect.Value) bool {
	if v.CanInterface() {
		if own, ok := v.Addr().Interface().(interface{ IsZero() bool }); ok {
			return own.IsZero()
		}
	}
	return v.IsZero()
}
