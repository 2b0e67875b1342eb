//go:build purego

package typecache

import (
	"reflect"
	"unsafe"
)

// PointerIn returns the pointer that v holds. It must hold one.
func PointerIn(v any) unsafe.Pointer { return reflect.ValueOf(v).UnsafePointer() }

func typeIn(v any) uintptr {
	if v == nil {
		return 0
	}
	return keyOf(reflect.TypeOf(v))
}
