package msgp

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/like"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

func fields(d *model.Dialect, t schema.Type) (model.Fields, *fault.Fault) {
	// taut's marker stands in for the directive //msgp:tuple.
	positional := slices.ContainsFunc(t.Fields(), func(field schema.Field) bool {
		return field.Name == "_" && slices.Contains(strings.Split(like.Tag(d, field), ","), "toarray")
	})
	members, f := list(d, t)
	if f == nil && len(members) == 0 {
		f = d.CheckHidden(t)
	}
	for i := range members {
		m := &members[i]
		if slices.ContainsFunc(members[:i], func(earlier model.Member) bool { return earlier.Key == m.Key }) && !positional {
			return model.Fields{}, fault.Unsupported("the key %q is that of another field too", m.Key).Field(m.Field.Name)
		}
		if positional {
			m.OmitEmpty, m.OmitZero, m.ZeroHook = false, false, false
		}
	}
	return model.Fields{Members: members, Positional: positional}, f
}

// list returns the fields of t. An embedded struct is one of them, under the name of
// its type, unless it has the option flatten.
func list(d *model.Dialect, t schema.Type) (members []model.Member, f *fault.Fault) {
	for i, field := range t.Fields() {
		parts := strings.Split(like.Tag(d, field), ",")
		name, options := parts[0], parts[1:]
		switch {
		case name == "-" || field.Name == "_" || isIgnored(field.Type):
		case !field.Exported && field.Tag.Get("msg") != "":
			return nil, fault.Unsupported("msgp stores an unexported field only under its flag -unexported, which taut cannot see; " +
				"export the field, or tag it \"-\"").Field(field.Name)
		case !field.Exported:
		case field.Embedded && slices.Contains(options, "flatten"):
			if field.Type.Kind() != reflect.Struct {
				return nil, fault.Unsupported("the option flatten is for a struct, and msgp drops this %s", field.Type).Field(field.Name)
			}
			promoted, f := list(d, field.Type)
			if f != nil {
				return nil, f.Field(field.Name)
			}
			for _, m := range promoted {
				m.Index = append([]int{i}, m.Index...)
				members = append(members, m)
			}
		default:
			m := model.Member{Field: field, Index: []int{i}, Key: cmp.Or(name, field.Name)}
			if f := readOptions(d, &m, options); f != nil {
				return nil, f.Field(field.Name)
			}
			members = append(members, m)
		}
	}
	return members, nil
}

// isIgnored reports whether the library's generator passes over a field of the type t.
func isIgnored(t schema.Type) bool {
	if t.Name() != "" {
		return false
	}
	switch t.Kind() {
	case reflect.Array, reflect.Map, reflect.Pointer, reflect.Slice:
		return isIgnored(t.Elem())
	case reflect.Interface:
		return !reflect.TypeFor[any]().AssignableTo(schema.Reflect(t))
	}
	return t.Kind() == reflect.Chan || t.Kind() == reflect.Func
}

func readOptions(d *model.Dialect, m *model.Member, options []string) *fault.Fault {
	t := m.Field.Type
	switch kind := t.Kind(); {
	case slices.Contains(options, "omitempty") && canBeEmpty(d, t):
		// Empty is nil for a slice or a map, and the zero value for anything else.
		isFloat := kind == reflect.Float32 || kind == reflect.Float64
		m.OmitEmpty, m.OmitZero = isFloat, !isFloat
	case slices.Contains(options, "omitzero"):
		m.SetOmitZero()
	}

	if slices.Contains(options, "extension") {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if !model.Has(t, reflect.TypeFor[extension](), true) {
			return fault.Unsupported("the option extension needs a type with the methods of msgp.Extension, not %s", t)
		}
		if hasMsgHooks(t) {
			m.Coder = asExtension()
		}
		return nil
	}
	if t.Kind() != reflect.Slice && t.Kind() != reflect.Map || hasMsgHooks(t) {
		return nil
	}
	c := collection{allowsNil: slices.Contains(options, "allownil")}
	isBytes := t.Kind() == reflect.Slice && schema.Reflect(t.Elem()) == reflect.TypeFor[byte]()
	for _, option := range options {
		if text, ok := strings.CutPrefix(option, "limit="); ok {
			c.limit, _ = strconv.ParseUint(text, 10, 32) // the library ignores a bad one too
		}
	}
	c.keepsEmpty = c.allowsNil
	if isBytes {
		c.keepsEmpty = c.allowsNil && !slices.Contains(options, "omitempty") || c.limit > 0 || slices.Contains(options, "zerocopy")
	}
	if c != (collection{}) {
		m.Coder = &counted.Coder{Append: c.append, Read: c.read}
	}
	return nil
}

func hasMsgHooks(t schema.Type) bool {
	return t.Name() != "" && (model.Has(t, reflect.TypeFor[marshaler](), true) || model.Has(t, reflect.TypeFor[unmarshaler](), true))
}

// canBeEmpty reports whether omitempty has any effect on a field of the type t.
func canBeEmpty(d *model.Dialect, t schema.Type) bool {
	if _, ok := builtIn(schema.Reflect(t)); ok {
		return !hasMsgHooks(t)
	}
	if t.Kind() == reflect.Array || t.Kind() == reflect.Struct && t.Name() == "" || hookCoder(t).Append != nil {
		return false
	}
	return t.Kind() != reflect.Struct || size(d, t, 0) < mostInlined
}

// mostInlined is the size from which the generator calls a struct's methods. It can
// test only a smaller one, whose code it repeats in place.
const mostInlined = 5

// size is the generator's measure of the type t, which stands at this depth.
func size(d *model.Dialect, t schema.Type, depth int) int {
	n := 1
	switch _, known := builtIn(schema.Reflect(t)); {
	case known || depth >= mostInlined || hasMsgHooks(t) || schema.Reflect(t) == reflect.TypeFor[[]byte]():
	case t.Kind() == reflect.Array || t.Kind() == reflect.Slice:
		n = 2
	case t.Kind() == reflect.Map:
		n = 3
	case t.Kind() == reflect.Pointer:
		n += size(d, t.Elem(), depth+1)
	case t.Kind() == reflect.Struct:
		for _, field := range t.Fields() {
			if field.Exported && like.Tag(d, field) != "-" && !isIgnored(field.Type) {
				n += size(d, field.Type, depth+1)
			}
		}
	}
	if depth > 0 && t.Name() != "" && n >= mostInlined {
		return 1 // a call
	}
	return n
}

// A collection is what a field's options change for a slice or a map.
type collection struct {
	allowsNil  bool   // nil is written as nil
	keepsEmpty bool   // an empty slice is read as empty, and not as nil
	limit      uint64 // on the length that is read, or 0
}

func (c collection) append(e *counted.Encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
	if c.allowsNil && p.At(ptr).IsNil() {
		return append(b, e.Syntax().Nil), nil
	}
	return e.Value(b, p.Inner, ptr)
}

func (c collection) read(d *counted.Decoder, p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start := d.Pos
	var t head.Token
	if f := d.Next(&t); f != nil {
		return f
	}
	d.Pos = start
	if hasLength := t.Kind == head.Array || t.Kind == head.Map || t.Kind == head.Bytes || t.Kind == head.String; hasLength && c.limit > 0 && t.Arg > c.limit {
		return fault.New(fault.ErrLimit, start, "found a length of %d, and the field's limit is %d", t.Arg, c.limit)
	}
	f := d.Value(p.Inner, ptr)
	if c.keepsEmpty && f == nil && !t.IsNil() && p.Type.Kind() == reflect.Slice && p.At(ptr).IsNil() {
		p.At(ptr).Set(reflect.MakeSlice(p.Type, 0, 0))
	}
	return f
}
