package engine

import (
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/memory"
)

// Entries is reusable, addressable room for the keys and values of a map, which
// have no address of their own. It is all zeros between uses. Room that a hook has
// seen is given up instead.
type Entries struct {
	Len          int
	plan         *Plan
	keys, values column

	target   reflect.Value  // a variable of the map type, for reflectedMap
	slot     memory.Pointer // its address
	iterator reflect.MapIter
}

// A column is room for keys or for values.
type column struct {
	first  memory.Pointer
	len    int
	zeroth reflect.Value
	slice  reflect.Value // only if len > 1
}

func (c *column) reserve(t reflect.Type, n int) {
	switch {
	case n <= c.len:
	case n == 1:
		one := reflect.New(t)
		*c = column{first: memory.OfValue(one), len: 1, zeroth: one.Elem()}
	default:
		c.len = max(n, 2*c.len)
		c.slice = reflect.MakeSlice(reflect.SliceOf(t), c.len, c.len)
		c.first, c.zeroth = memory.OfValue(c.slice), c.slice.Index(0)
	}
}

func (c *column) at(i int) reflect.Value {
	if i == 0 {
		return c.zeroth
	}
	return c.slice.Index(i)
}

// empty zeroes the first n values, of p's type, or gives c up if they are exposed.
func (c *column) empty(p *Plan, n int, exposed bool) {
	if exposed {
		*c = column{}
	} else {
		p.Clear(c.first, n)
	}
}

// Key returns the address of the key i.
func (e *Entries) Key(i int) memory.Pointer { return e.plan.Key.Index(e.keys.first, i) }

// Value returns the address of the value i.
func (e *Entries) Value(i int) memory.Pointer { return e.plan.Elem.Index(e.values.first, i) }

// KeyValue returns the key i for reflection.
func (e *Entries) KeyValue(i int) reflect.Value { return e.keys.at(i) }

// MakeMap sets the map at ptr to a new one with room for n entries.
func (p *Plan) MakeMap(ptr memory.Pointer, n int) { p.mapAccess.make(p, ptr, n) }

// Gather copies out the n entries of the map at ptr. Call Release afterwards.
func (p *Plan) Gather(ptr memory.Pointer, n int) *Entries {
	e := p.entries(n)
	p.mapAccess.gather(e, ptr)
	return e
}

// Entry returns room in which to read the entries of a map. For each, call Ready,
// fill the entry 0, and call Store or Drop. Call Release afterwards.
func (p *Plan) Entry() *Entries { return p.entries(0) }

// Ready makes sure that there is an entry 0.
func (e *Entries) Ready() {
	if e.keys.len == 0 || e.values.len == 0 {
		e.reserve(1)
	}
}

// Store adds the entry 0 to the map at ptr, always the same, and empties it.
func (e *Entries) Store(ptr memory.Pointer) {
	if p := e.plan; p.Key.exposed.decode || p.Elem.exposed.decode {
		reflectedMap{}.store(e, ptr)
	} else {
		p.mapAccess.store(e, ptr)
	}
}

// Drop empties the entry 0.
func (e *Entries) Drop() {
	key, elem := e.plan.Key, e.plan.Elem
	e.keys.empty(key, 1, key.exposed.decode)
	e.values.empty(elem, 1, elem.exposed.decode)
}

// FitMap is block.Fit for the map at ptr.
func (p *Plan) FitMap(ptr memory.Pointer, room int) {
	if n := p.MapLen(ptr); block.IsSparse(n, room) {
		sparse, fitted := p.At(ptr), reflect.MakeMapWithSize(p.Type, n)
		CopyMap(fitted, sparse)
		sparse.Set(fitted)
	}
}

// CopyMap adds the entries of from to the map to.
func CopyMap(to, from reflect.Value) {
	for entry := from.MapRange(); entry.Next(); {
		to.SetMapIndex(entry.Key(), entry.Value())
	}
}

func (e *Entries) reserve(n int) {
	e.keys.reserve(e.plan.Key.Type, n)
	e.values.reserve(e.plan.Elem.Type, n)
}

func (p *Plan) entries(n int) *Entries {
	e, _ := p.spare.Get().(*Entries)
	if e == nil {
		e = &Entries{plan: p}
	}
	e.reserve(n)
	e.Len = n
	return e
}

// Release keeps e for another use, unless it has grown large.
func (e *Entries) Release() {
	p := e.plan
	if uint64(e.keys.len)*uint64(p.Key.Size)+uint64(e.values.len)*uint64(p.Elem.Size) > keptBuffer {
		return
	}
	if e.Len > 0 {
		e.keys.empty(p.Key, e.Len, p.Key.exposed.encode)
		e.values.empty(p.Elem, e.Len, p.Elem.exposed.encode)
	}
	if !e.slot.IsNil() {
		e.slot.SetNil()
	}
	p.spare.Put(e)
}
