package agree

import (
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
)

// Disturb changes one part of what v points to, often to something that cannot
// be encoded.
func Disturb(v any, rng *rand.Rand) {
	parts := collect(nil, reflect.ValueOf(v).Elem())
	if len(parts) == 0 {
		return
	}
	part := parts[rng.IntN(len(parts))]
	switch number := int64(rng.Uint64()) >> rng.IntN(64); {
	case rng.IntN(4) == 0:
		part.SetZero()
	case part.CanInt():
		part.SetInt(number)
	case part.CanUint():
		part.SetUint(uint64(number))
	case part.CanFloat():
		part.SetFloat([]float64{math.NaN(), math.Inf(-1), float64(number), rng.NormFloat64()}[rng.IntN(4)])
	case part.Kind() == reflect.Bool:
		part.SetBool(!part.Bool())
	case part.Kind() == reflect.String:
		part.SetString(part.String() + []string{"\x00", "\xff", "\"<\n", strings.Repeat("x", 300)}[rng.IntN(4)])
	case part.Kind() == reflect.Pointer:
		part.Set(reflect.New(part.Type().Elem()))
	case part.Kind() == reflect.Slice:
		more := []int{1, 1, 2, 300}[rng.IntN(4)]
		part.Set(reflect.AppendSlice(part, reflect.MakeSlice(part.Type(), more, more)))
	}
}

// collect appends the settable parts of v, other than structs and arrays.
func collect(parts []reflect.Value, v reflect.Value) []reflect.Value {
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			parts = collect(parts, field)
		}
		return parts
	case reflect.Array, reflect.Slice:
		for i := range min(v.Len(), 12) {
			parts = collect(parts, v.Index(i))
		}
	case reflect.Pointer:
		parts = collect(parts, v.Elem())
	}
	if v.CanSet() && v.Kind() != reflect.Array {
		parts = append(parts, v)
	}
	return parts
}
