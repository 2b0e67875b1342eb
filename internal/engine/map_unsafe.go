package engine

import (
	"reflect"
	"unsafe"
)

// Entries is reusable, addressable room for the keys and values of a map, which
// have no address of their own. It is all zeros between uses.
type Entries struct {
	Len          int
	plan         *Plan
	keys, values column
	source       unsafe.Pointer // the gathered map, kept alive for structMap

	target   reflect.Value   // a variable of the map type, for reflectedMap
	slot     *unsafe.Pointer // its address
	iterator reflect.MapIter
}

// A column is a slice of keys or of values.
type column struct {
	slice  reflect.Value
	first  unsafe.Pointer
	len    int
	zeroth reflect.Value
}

func (c *column) reserve(t reflect.Type, n int) {
	if n > c.len {
		c.len = max(n, 2*c.len)
		c.slice = reflect.MakeSlice(reflect.SliceOf(t), c.len, c.len)
		c.first, c.zeroth = c.slice.UnsafePointer(), c.slice.Index(0)
	}
}

// Key returns the address of the key i.
func (e *Entries) Key(i int) unsafe.Pointer { return e.plan.Key.Index(e.keys.first, i) }

// Value returns the address of the value i.
func (e *Entries) Value(i int) unsafe.Pointer { return e.plan.Elem.Index(e.values.first, i) }

// KeyValue returns the key i for reflection.
func (e *Entries) KeyValue(i int) reflect.Value { return e.keys.slice.Index(i) }

// IsNilMap reports whether the map at ptr is nil. A map value is one pointer.
func IsNilMap(ptr unsafe.Pointer) bool { return *(*unsafe.Pointer)(ptr) == nil }

// MapLen returns the length of the map at ptr, which does not depend on its type.
func (p *Plan) MapLen(ptr unsafe.Pointer) int { return len(*(*map[struct{}]struct{})(ptr)) }

// MakeMap sets the map at ptr to a new one with room for n entries.
func (p *Plan) MakeMap(ptr unsafe.Pointer, n int) { p.mapAccess.make(p, ptr, n) }

// Gather copies out the n entries of the map at ptr. Call Release afterwards.
func (p *Plan) Gather(ptr unsafe.Pointer, n int) *Entries {
	e := p.entries(n)
	e.source = *(*unsafe.Pointer)(ptr)
	p.mapAccess.gather(e, ptr)
	return e
}

// Entry returns room for one entry, which Store adds to a map. Call Release
// afterwards.
func (p *Plan) Entry() *Entries { return p.entries(1) }

// Store adds the entry 0 to the map at ptr, always the same, and zeroes it.
func (e *Entries) Store(ptr unsafe.Pointer) { e.plan.mapAccess.store(e, ptr) }

func (p *Plan) entries(n int) *Entries {
	e, _ := p.spare.Get().(*Entries)
	if e == nil {
		e = &Entries{plan: p}
	}
	e.keys.reserve(p.Key.Type, n)
	e.values.reserve(p.Elem.Type, n)
	e.Len = n
	return e
}

// Release keeps e for another use, unless it has grown large.
func (e *Entries) Release() {
	p := e.plan
	if uintptr(e.keys.len)*(p.Key.Size+p.Elem.Size) > keptBuffer {
		return
	}
	if e.Len > 0 {
		p.Key.Clear(e.keys.first, e.Len)
		p.Elem.Clear(e.values.first, e.Len)
	}
	if e.source = nil; e.slot != nil {
		*e.slot = nil
	}
	p.spare.Put(e)
}
