package engine

import (
	"reflect"

	"github.com/taut/taut/internal/memory"
)

// Entries is reusable, addressable room for the keys and values of a map, which
// have no address of their own. It is all zeros between uses.
type Entries struct {
	Len          int
	plan         *Plan
	keys, values column

	target   reflect.Value  // a variable of the map type, for reflectedMap
	slot     memory.Pointer // its address
	iterator reflect.MapIter
}

// A column is a slice of keys or of values.
type column struct {
	slice  reflect.Value
	first  memory.Pointer
	len    int
	zeroth reflect.Value
}

func (c *column) reserve(t reflect.Type, n int) {
	if n > c.len {
		c.len = max(n, 2*c.len)
		c.slice = reflect.MakeSlice(reflect.SliceOf(t), c.len, c.len)
		c.first, c.zeroth = memory.OfValue(c.slice), c.slice.Index(0)
	}
}

// Key returns the address of the key i.
func (e *Entries) Key(i int) memory.Pointer { return e.plan.Key.Index(e.keys.first, i) }

// Value returns the address of the value i.
func (e *Entries) Value(i int) memory.Pointer { return e.plan.Elem.Index(e.values.first, i) }

// KeyValue returns the key i for reflection.
func (e *Entries) KeyValue(i int) reflect.Value { return e.keys.slice.Index(i) }

// MakeMap sets the map at ptr to a new one with room for n entries.
func (p *Plan) MakeMap(ptr memory.Pointer, n int) { p.mapAccess.make(p, ptr, n) }

// Gather copies out the n entries of the map at ptr. Call Release afterwards.
func (p *Plan) Gather(ptr memory.Pointer, n int) *Entries {
	e := p.entries(n)
	p.mapAccess.gather(e, ptr)
	return e
}

// Entry returns room for one entry, which Store adds to a map. Call Release
// afterwards.
func (p *Plan) Entry() *Entries { return p.entries(1) }

// Store adds the entry 0 to the map at ptr, always the same, and zeroes it.
func (e *Entries) Store(ptr memory.Pointer) { e.plan.mapAccess.store(e, ptr) }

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
	if !e.slot.IsNil() {
		e.slot.SetNil()
	}
	p.spare.Put(e)
}
