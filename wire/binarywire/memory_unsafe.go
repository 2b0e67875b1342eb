package binarywire

import "unsafe"

func asBytes[S ~[]E, E ~uint8](s *S) *[]byte { return (*[]byte)(unsafe.Pointer(s)) }

func sizeOf[T any]() uintptr { return unsafe.Sizeof(*new(T)) }
