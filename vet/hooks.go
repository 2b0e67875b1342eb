package vet

import (
	"encoding"
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// A foreignHook is a pair of methods through which another library codes a type.
type foreignHook struct {
	library        string
	formats        string // that the library writes, with spaces between them
	encode, decode string
	option         string // that has taut call them, if there is one
}

var foreignHooks = []foreignHook{
	{"tinylib/msgp", "msgpack", "MarshalMsg", "UnmarshalMsg", "msgpack.LikeMsgp()"},
	{"tinylib/msgp", "msgpack", "ExtensionType", "ExtensionType", "msgpack.LikeMsgp()"},
	{"tinylib/msgp", "msgpack", "EncodeMsg", "DecodeMsg", ""},
	{"vmihailenco/msgpack", "msgpack", "EncodeMsgpack", "DecodeMsgpack", ""},
	{"ugorji/go/codec", "msgpack cbor binc simple json", "CodecEncodeSelf", "CodecDecodeSelf", ""},
	{"mailru/easyjson", "json", "MarshalEasyJSON", "UnmarshalEasyJSON", ""},
	{"encoding/json/v2", "json", "MarshalJSONTo", "UnmarshalJSONFrom", ""},
}

// method returns the method of t, or of a pointer to it, that has this name, or nil.
// As in model.Has, the hooks of a pointer or an interface are found behind it.
func method(t schema.Type, name string) *types.Selection {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return nil
	}
	selection, ok := types.LookupSelection(gotypes.Source(t), true, nil, name)
	if !ok || selection.Kind() != types.MethodVal {
		return nil
	}
	return &selection
}

// hookName returns the method that the codec calls for a form that is a hook.
func hookName(d *model.Dialect, way direction, form model.Form) string {
	switch form {
	case model.OwnHook:
		return pick(way, d.Marshaler, d.Unmarshaler).Method(0).Name
	case model.TextHook:
		return pick(way, "MarshalText", "UnmarshalText")
	}
	return pick(way, "MarshalBinary", "UnmarshalBinary")
}

// checkUncalledHooks reports whether n has a method that looks as if it coded the
// type, and that the codec passes over.
func (w *codingWalk) checkUncalledHooks(n *model.Node, way direction, form model.Form) bool {
	if form.IsNative() || form == model.Custom || form == model.OwnHook || form == model.ExtHook {
		return false
	}
	hooks := []reflect.Type{pick(way, w.dialect.Marshaler, w.dialect.Unmarshaler)}
	if !form.IsHook() {
		hooks = append(hooks, pick(way, reflect.TypeFor[encoding.TextMarshaler](), reflect.TypeFor[encoding.TextUnmarshaler]()))
	}
	if !form.IsHook() && !w.dialect.JSON {
		hooks = append(hooks, pick(way, reflect.TypeFor[encoding.BinaryMarshaler](), reflect.TypeFor[encoding.BinaryUnmarshaler]()))
	}
	for _, hook := range hooks {
		if hook == nil || model.Has(n.Type, hook, true) {
			continue
		}
		if want := hook.Method(0); method(n.Type, want.Name) != nil {
			signature := strings.ReplaceAll(strings.TrimPrefix(want.Type.String(), "func"), "uint8", "byte")
			w.objectf("the method %s of %s has another signature than taut's hook, and will not be called: write it as %[1]s%[3]s, or pass taut.Convert",
				want.Name, n.Type, signature)
			return true
		}
	}
	for _, hook := range foreignHooks {
		name := pick(way, hook.encode, hook.decode)
		if !slices.Contains(strings.Fields(hook.formats), w.dialect.Name) || method(n.Type, name) == nil {
			continue
		}
		fix := "pass " + hook.option
		if hook.option == "" {
			fix = "pass taut.Convert for the type"
		}
		w.objectf("the method %s of %s is a hook of %s, and will not be called: %s, or remove the method", name, n.Type, hook.library, fix)
		return true
	}
	return !w.dialect.JSON && !form.IsHook() && w.checkJSONHook(n.Type, way)
}

// checkJSONHook reports whether only a JSON hook reaches some field of t.
func (w *codingWalk) checkJSONHook(t schema.Type, way direction) bool {
	hook := pick(way, delimited.Go126.Marshaler, delimited.Go126.Unmarshaler)
	if t.Kind() != reflect.Struct || !model.Has(t, hook, true) {
		return false
	}
	hidden := unexportedField(t, map[schema.Type]bool{})
	if hidden != "" {
		w.objectf("the method %s of %s will not be called, so its unexported field %s would be lost: pass taut.JSONHooks(), or give the type MarshalBinary and UnmarshalBinary",
			hook.Method(0).Name, t, hidden)
	}
	return hidden != ""
}

// unexportedField returns the name of one that may hold data, in the struct t or in
// one that it embeds. It returns "" if there is none.
func unexportedField(t schema.Type, seen map[schema.Type]bool) string {
	if seen[t] {
		return ""
	}
	seen[t] = true
	for _, field := range t.Fields() {
		switch inner := model.EmbeddedStruct(field); {
		case !holdsData(field):
		case inner != nil:
			if name := unexportedField(inner, seen); name != "" {
				return name
			}
		case !field.Exported:
			return field.Name
		}
	}
	return ""
}

// holdsData is false for markers, locks, and what no format could write.
func holdsData(field schema.Field) bool {
	t := field.Type
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	isEmpty := t.Kind() == reflect.Struct && len(t.Fields()) == 0
	return !strings.HasPrefix(field.Name, "_") && !isEmpty && t.PkgPath() != "sync" && t.Kind() != reflect.Func && t.Kind() != reflect.Chan
}

// checkEmbeddedHook reports whether n has the named hook from an embedded field, and
// so loses other fields.
func (w *codingWalk) checkEmbeddedHook(n *model.Node, hook string) bool {
	route := promotionOf(n.Type, hook)
	if route == nil {
		return false
	}
	fields, _ := w.dialect.Fields(n.Type)
	for _, m := range fields.Members {
		if len(m.Index) < len(route) || !slices.Equal(m.Index[:len(route)], route) {
			w.objectf("%s", hidesField(n.Type, route, hook, m.Field.Name))
			return true
		}
	}
	return false
}

// promotionOf returns the indexes of the embedded fields through which t has a
// method, or nil if the method is its own.
func promotionOf(t schema.Type, name string) []int {
	selection := method(t, name)
	if selection == nil || len(selection.Index()) == 1 {
		return nil
	}
	return selection.Index()[:len(selection.Index())-1]
}

func hidesField(t schema.Type, route []int, hook, lost string) string {
	return fmt.Sprintf("%s has %s from its embedded field %s, so the field %s would be lost: give the embedded field a name, or give %[1]s hooks of its own",
		t, hook, t.Fields()[route[0]].Name, lost)
}
