package model

import (
	"reflect"
	"slices"
	"sort"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// keyForms gives encoding/json's rules for map keys of the type t, which differ
// by direction. It refuses only a type that serves in neither.
func (d *Dialect) keyForms(t schema.Type) (encode, decode Form, refusal *fault.Fault) {
	if form := formOfKind[t.Kind()]; form == String || form.IsInteger() {
		encode, decode = form, form
	}
	writesText := t.Receiver(textMarshaler) == schema.ValueReceiver
	if encode != String && writesText {
		encode = TextHook
	}
	if Has(t, textUnmarshaler, true) {
		decode = d.hook(t, d.Unmarshaler, nil, textUnmarshaler, true)
	}
	if d.JSONv2 {
		return keyFormsV2(t, encode, decode)
	}
	if encode == Unsupported && decode == Unsupported {
		refusal = unusableKey(t)
	}
	return encode, decode, refusal
}

// keyFormsV2 amends the forms that version 1 gives. Version 2 never calls
// UnmarshalJSON for a key, and finds out from each key whether it makes a name.
func keyFormsV2(t schema.Type, encode, decode Form) (_, _ Form, refusal *fault.Fault) {
	if encode == Unsupported && decode == Unsupported && !makesNames(t) {
		refusal = unusableKey(t)
	}
	if encode == Unsupported || encode != String && (t.Kind() == reflect.Interface || t.Receiver(textAppender) != schema.NoReceiver) {
		encode = Interface
	}
	switch decode {
	case OwnHook:
		decode = TextHook
	case Unsupported:
		decode = Interface
	}
	return encode, decode, refusal
}

// makesNames reports whether encoding/json/v2 can write some keys of the type t as the
// name of an object's member.
func makesNames(t schema.Type) bool {
	if pointsOnlyAtPointers(t) {
		return false
	}
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	form := formOfKind[t.Kind()]
	return form.IsNumeric() || form == String || form == Interface || Has(t, textMarshaler, true) || Has(t, textUnmarshaler, true)
}

func unusableKey(t schema.Type) *fault.Fault {
	return fault.Unsupported("a map key of the type %s is not a string or an integer, and has no MarshalText", t)
}

// foldOrder returns the indexes of the members that take a key in any letter case
// under JSONv2, shallowest first. It returns nil where trying every member in
// declared order, as version 1 does, comes to the same.
func foldOrder(members []Member) []int {
	order, differs := make([]int, 0, len(members)), false
	for i, m := range members {
		if m.ExactCase {
			differs = true
			continue
		}
		order = append(order, i)
		differs = differs || len(m.Index) > 1 && slices.ContainsFunc(members[i+1:], func(later Member) bool {
			return len(later.Index) < len(m.Index) && strings.EqualFold(later.Key, m.Key)
		})
	}
	if !differs {
		return nil
	}
	sort.SliceStable(order, func(i, j int) bool { return len(members[order[i]].Index) < len(members[order[j]].Index) })
	return order
}
