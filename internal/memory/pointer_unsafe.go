// Package memory holds the pointer through which the walkers reach a value whose
// type only its plan knows, so that they need not import unsafe.
//
// Nothing here checks a type: the caller must know what lies at the address.
// Every function inlines, which a test checks.
package memory

import (
	"reflect"
	"unsafe"

	"github.com/taut/taut/internal/typecache"
)

// WordSize is the size of a pointer.
const WordSize = unsafe.Sizeof(uintptr(0))

// A Pointer is the address of a value of any type. The zero Pointer is nil.
type Pointer struct{ p unsafe.Pointer }

// Of returns v as a Pointer.
func Of[T any](v *T) Pointer { return Pointer{unsafe.Pointer(v)} }

// First returns the address of the array behind s, which is nil for a nil slice.
func First[T any](s []T) Pointer { return Pointer{unsafe.Pointer(unsafe.SliceData(s))} }

// OfText returns the address of the bytes of s.
func OfText(s string) Pointer { return Pointer{unsafe.Pointer(unsafe.StringData(s))} }

// Text returns the n bytes at p as a string, with no copy.
func Text(p Pointer, n int) string { return unsafe.String((*byte)(p.p), n) }

// In returns the pointer that the interface v holds. It must hold one.
func In(v any) Pointer { return Pointer{typecache.PointerIn(v)} }

// OfValue returns what v, a pointer, slice or map, refers to.
func OfValue(v reflect.Value) Pointer { return Pointer{v.UnsafePointer()} }

// As returns p as a *T.
func As[T any](p Pointer) *T { return (*T)(p.p) }

// Slice returns the n values of the type T that start at p.
func Slice[T any](p Pointer, n int) []T {
	if n == 0 {
		return nil // p may be the end of an object, where there is no room for a T
	}
	return unsafe.Slice((*T)(p.p), n)
}

// SizeOf returns the size of a T.
func SizeOf[T any]() uintptr { return unsafe.Sizeof(*new(T)) }

// After returns the element that follows v in its array. There must be one.
func After[T any](v *T) *T { return (*T)(unsafe.Add(unsafe.Pointer(v), unsafe.Sizeof(*v))) }

// Lend returns v in a way that the compiler cannot follow, so that *v may stay on
// the stack although a function value gets it. That function must not keep it, and
// whatever *v points to must be on the heap already.
//
// No call may come between its two lines, since a stack that grew then would leave the
// address behind. The directives keep the race detector and checkptr from adding one.
//
//go:nosplit
//go:norace
//go:nocheckptr
func Lend[T any](v *T) *T {
	address := uintptr(unsafe.Pointer(v))
	return *(**T)(unsafe.Pointer(&address))
}

// IsNil reports whether p is nil.
func (p Pointer) IsNil() bool { return p.p == nil }

// Add returns the address n bytes further on, within the same object.
func (p Pointer) Add(n int) Pointer { return Pointer{unsafe.Add(p.p, n)} }

// Field is Add for an offset that reflect gave.
func (p Pointer) Field(offset uintptr) Pointer { return Pointer{unsafe.Add(p.p, offset)} }

// Address returns p as a number, for comparing it with another in the same object.
func (p Pointer) Address() uintptr { return uintptr(p.p) }

// Unsafe returns p for reflect, and for the packages that work on raw bytes.
func (p Pointer) Unsafe() unsafe.Pointer { return p.p }

// Load returns the pointer or map that is stored at p.
func (p Pointer) Load() Pointer { return *(*Pointer)(p.p) }

// Store stores the pointer or map v at p.
func (p Pointer) Store(v Pointer) { *(*Pointer)(p.p) = v }

// SetNil makes the pointer or map at p nil.
func (p Pointer) SetNil() { *(*unsafe.Pointer)(p.p) = nil }

// These are As for the predeclared types.

func (p Pointer) Bool() *bool       { return (*bool)(p.p) }
func (p Pointer) Int8() *int8       { return (*int8)(p.p) }
func (p Pointer) Int16() *int16     { return (*int16)(p.p) }
func (p Pointer) Int32() *int32     { return (*int32)(p.p) }
func (p Pointer) Int64() *int64     { return (*int64)(p.p) }
func (p Pointer) Uint() *uint       { return (*uint)(p.p) }
func (p Pointer) Uint8() *uint8     { return (*uint8)(p.p) }
func (p Pointer) Uint16() *uint16   { return (*uint16)(p.p) }
func (p Pointer) Uint32() *uint32   { return (*uint32)(p.p) }
func (p Pointer) Uint64() *uint64   { return (*uint64)(p.p) }
func (p Pointer) Float32() *float32 { return (*float32)(p.p) }
func (p Pointer) Float64() *float64 { return (*float64)(p.p) }
func (p Pointer) Text() *string     { return (*string)(p.p) }
func (p Pointer) Bytes() *[]byte    { return (*[]byte)(p.p) }
func (p Pointer) Any() *any         { return (*any)(p.p) }

// Every slice has the same header, so the methods below read and set them all as
// []struct{}, whose length says nothing about the memory behind it.

// Elements returns the first element, nil for a nil slice, and the length of the
// slice at p.
func (p Pointer) Elements() (first Pointer, n int) {
	s := *(*[]struct{})(p.p)
	return Pointer{unsafe.Pointer(unsafe.SliceData(s))}, len(s)
}

// Capacity returns that of the slice at p.
func (p Pointer) Capacity() int { return cap(*(*[]struct{})(p.p)) }

// SetLen reslices the slice at p within its capacity.
func (p Pointer) SetLen(n int) {
	s := (*[]struct{})(p.p)
	*s = (*s)[:n]
}

// SetExtent sets both the length and the capacity of the slice at p, with no check.
func (p Pointer) SetExtent(n int) {
	header := (*[3]int)(p.p)
	header[1], header[2] = n, n
}

// SetElements makes the slice at p the n elements from first onward, with no
// spare capacity. A nil first makes it nil.
func (p Pointer) SetElements(first Pointer, n int) {
	*(*[]struct{})(p.p) = unsafe.Slice((*struct{})(first.p), n)
}
