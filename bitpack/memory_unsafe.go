package bitpack

import (
	"reflect"
	"unsafe"
)

// An address is where a Go value is. Its plan says what type it has. Only the
// files named unsafe look behind one.
type address struct{ p unsafe.Pointer }

func addressOf[T any](v *T) address { return address{unsafe.Pointer(v)} }

func addressOfFirst[T any](vs []T) address { return addressOf(unsafe.SliceData(vs)) }

// addressIn returns what the pointer v points to.
func addressIn(v reflect.Value) address { return address{v.UnsafePointer()} }

func (a address) isNil() bool { return a.p == nil }

func (a address) plus(offset uintptr) address { return address{unsafe.Add(a.p, offset)} }

// index returns the element i of an array of elem that starts at a.
func (a address) index(elem *plan, i int) address { return a.plus(uintptr(i) * elem.size) }

// pointee returns what the pointer at a points to.
func (a address) pointee() address { return address{*(*unsafe.Pointer)(a.p)} }

func (a address) setPointee(to address) { *(*unsafe.Pointer)(a.p) = to.p }

// pointer returns a as a *T, for the type t.
func (a address) pointer(t reflect.Type) reflect.Value { return reflect.NewAt(t, a.p) }

// integer returns an integer or bool, sign-extended if it is signed.
func (a address) integer(p *plan) uint64 { return a.unsigned(p.size) ^ p.sign - p.sign }

func (a address) unsigned(size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(a.p))
	case 2:
		return uint64(*(*uint16)(a.p))
	case 4:
		return uint64(*(*uint32)(a.p))
	}
	return *(*uint64)(a.p)
}

func (a address) setInteger(p *plan, v uint64) {
	switch p.size {
	case 1:
		*(*uint8)(a.p) = uint8(v)
	case 2:
		*(*uint16)(a.p) = uint16(v)
	case 4:
		*(*uint32)(a.p) = uint32(v)
	default:
		*(*uint64)(a.p) = v
	}
}

func (a address) float(p *plan) float64 {
	if p.size == 4 {
		return float64(*(*float32)(a.p))
	}
	return *(*float64)(a.p)
}

func (a address) setFloat(p *plan, v float64) {
	if p.size == 4 {
		*(*float32)(a.p) = float32(v)
	} else {
		*(*float64)(a.p) = v
	}
}

func (a address) text() string { return *(*string)(a.p) }

func (a address) setString(s string) { *(*string)(a.p) = s }

func (a address) setText(b []byte, borrow bool) {
	if borrow && len(b) > 0 {
		a.setString(unsafe.String(&b[0], len(b)))
	} else {
		a.setString(string(b))
	}
}

func (a address) setBytes(b []byte, borrow bool) {
	s := (*[]byte)(a.p)
	switch {
	case !borrow:
		*s = append((*s)[:0], b...)
	case len(b) > 0:
		*s = b
	default:
		*s = (*s)[:0:0] // its capacity may be an earlier input
	}
}

func (a address) setNilSlice() { *(*[]struct{})(a.p) = nil }

// numbersAt returns the n numbers that start at a.
func numbersAt[T any](a address, n int) []T { return unsafe.Slice((*T)(a.p), n) }

// Every slice has the same header, so these read them all as []struct{}, whose
// length says nothing about the memory behind it.

func (a address) elements() (first address, n int) {
	s := *(*[]struct{})(a.p)
	return addressOfFirst(s), len(s)
}

// resize sets the length of the slice at a, whose plan is p, and returns its
// first element. Elements within the capacity keep what they hold.
func (a address) resize(p *plan, n int) address {
	s := (*[]struct{})(a.p)
	if n > cap(*s) {
		a.grow(p, n)
	}
	*s = (*s)[:n]
	return addressOfFirst(*s)
}

func (a address) grow(p *plan, n int) {
	s := a.pointer(p.typ).Elem()
	s.Grow(n - s.Len())
}
