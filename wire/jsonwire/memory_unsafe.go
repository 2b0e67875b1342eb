package jsonwire

import "unsafe"

// reinterpret is for slices whose element types differ only in name.
func reinterpret[To, From any](v *From) *To { return (*To)(unsafe.Pointer(v)) }

func sizeOf[T any]() uintptr {
	var v T
	return unsafe.Sizeof(v)
}
