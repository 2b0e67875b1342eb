// Package wire and the packages below it hold what the code from taut gen calls.
// They are not meant for code that people write.
package wire

import "reflect"

// IsZero is the test of omitzero, for the types where == cannot make it: p points
// at a value that is not comparable, or at an interface with an IsZero method.
func IsZero(p any) bool {
	v := reflect.ValueOf(p).Elem()
	if v.IsZero() || v.Kind() != reflect.Interface {
		return v.IsZero()
	}
	held := v.Elem()
	return held.Kind() == reflect.Pointer && held.IsNil() || held.Interface().(interface{ IsZero() bool }).IsZero()
}
