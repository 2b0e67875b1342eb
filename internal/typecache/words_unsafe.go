//go:build !purego

package typecache

import (
	"reflect"
	"unsafe"
)

// An interface is two words, its type and its data: Go's internal ABI says so,
// and sync/atomic.Value relies on it. Asking reflect for them costs as much as
// decoding a small packet. This is the one thing that taut assumes about the
// runtime, so it is checked at start-up, and purego does without it.

func init() {
	if v := new(int); PointerIn(v) != unsafe.Pointer(v) || typeIn(v) != uintptr(reflect.ValueOf(reflect.TypeOf(v)).UnsafePointer()) {
		panic("taut: this Go lays out interfaces in a new way: upgrade taut, or build with -tags purego")
	}
}

// PointerIn returns the pointer that v holds. It must hold one.
func PointerIn(v any) unsafe.Pointer { return (*[2]unsafe.Pointer)(unsafe.Pointer(&v))[1] }

func typeIn(v any) uintptr { return (*[2]uintptr)(unsafe.Pointer(&v))[0] }
