package agree

import (
	"math"
	"reflect"
)

// Equal is reflect.DeepEqual for values without cycles, except that NaN equals
// NaN and the two zeros differ.
func Equal(a, b any) bool { return equal(reflect.ValueOf(a), reflect.ValueOf(b)) }

func equal(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() {
		return a.IsValid() == b.IsValid()
	}
	if a.Type() != b.Type() {
		return false
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		x, y := a.Float(), b.Float()
		return math.Float64bits(x) == math.Float64bits(y) || math.IsNaN(x) && math.IsNaN(y)
	case reflect.Pointer, reflect.Interface:
		return equal(a.Elem(), b.Elem())
	case reflect.Struct:
		return every(a.NumField(), func(i int) bool { return equal(a.Field(i), b.Field(i)) })
	case reflect.Slice, reflect.Array:
		return a.Len() == b.Len() && (a.Kind() == reflect.Array || a.IsNil() == b.IsNil()) &&
			every(a.Len(), func(i int) bool { return equal(a.Index(i), b.Index(i)) })
	case reflect.Map:
		keys := a.MapKeys()
		return a.Len() == b.Len() && a.IsNil() == b.IsNil() &&
			every(len(keys), func(i int) bool { return equal(a.MapIndex(keys[i]), b.MapIndex(keys[i])) })
	case reflect.Func:
		return a.IsNil() && b.IsNil()
	}
	return a.Equal(b)
}

func every(n int, holds func(int) bool) bool {
	for i := range n {
		if !holds(i) {
			return false
		}
	}
	return true
}
