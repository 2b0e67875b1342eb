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
	if e.slot != nil {
		*e.slot = nil
	}
	p.spare.Put(e)
}

// mapAccess is the operations that need a map's static type to be quick.
type mapAccess interface {
	make(p *Plan, ptr unsafe.Pointer, n int)
	gather(e *Entries, ptr unsafe.Pointer)
	store(e *Entries, ptr unsafe.Pointer)
}

func accessFor(t reflect.Type) mapAccess {
	for _, access := range [...]interface {
		mapAccess
		serves(reflect.Type) bool
	}{
		directMap[string, any]{}, directMap[string, string]{}, directMap[string, []string]{},
		directMap[string, bool]{}, directMap[string, float64]{}, directMap[string, float32]{},
		directMap[string, int]{}, directMap[string, int64]{}, directMap[string, int32]{},
		directMap[string, uint64]{}, directMap[string, uint32]{},
		directMap[int, int]{}, directMap[int, string]{}, directMap[int64, string]{},
	} {
		if access.serves(t) {
			return access
		}
	}
	return reflectedMap{}
}

// directMap serves the common map types without reflection.
type directMap[K comparable, V any] struct{}

func (directMap[K, V]) serves(t reflect.Type) bool {
	return t.Key() == reflect.TypeFor[K]() && t.Elem() == reflect.TypeFor[V]()
}

func (directMap[K, V]) make(_ *Plan, ptr unsafe.Pointer, n int) { *(*map[K]V)(ptr) = make(map[K]V, n) }

func (directMap[K, V]) gather(e *Entries, ptr unsafe.Pointer) {
	keys, values := unsafe.Slice((*K)(e.keys.first), e.Len), unsafe.Slice((*V)(e.values.first), e.Len)
	i := 0
	for keys[i], values[i] = range *(*map[K]V)(ptr) {
		if i++; i == len(keys) {
			break // sparing the search for an entry that is not there
		}
	}
}

func (directMap[K, V]) store(e *Entries, ptr unsafe.Pointer) {
	key, value := (*K)(e.keys.first), (*V)(e.values.first)
	(*(*map[K]V)(ptr))[*key] = *value
	*key, *value = *new(K), *new(V)
}

// reflectedMap serves any map type.
type reflectedMap struct{}

// view returns the map at ptr through a variable that e keeps, since Plan.At has
// to look up the pointer type of most maps.
func (e *Entries) view(ptr unsafe.Pointer) reflect.Value {
	if e.slot == nil {
		variable := reflect.New(e.plan.Type)
		e.target, e.slot = variable.Elem(), (*unsafe.Pointer)(variable.UnsafePointer())
	}
	*e.slot = *(*unsafe.Pointer)(ptr)
	return e.target
}

func (reflectedMap) make(p *Plan, ptr unsafe.Pointer, n int) {
	*(*unsafe.Pointer)(ptr) = reflect.MakeMapWithSize(p.Type, n).UnsafePointer()
}

func (reflectedMap) gather(e *Entries, ptr unsafe.Pointer) {
	e.iterator.Reset(e.view(ptr))
	for i := 0; i < e.Len && e.iterator.Next(); i++ {
		e.keys.slice.Index(i).SetIterKey(&e.iterator)
		e.values.slice.Index(i).SetIterValue(&e.iterator)
	}
	e.iterator.Reset(reflect.Value{})
}

func (reflectedMap) store(e *Entries, ptr unsafe.Pointer) {
	e.view(ptr).SetMapIndex(e.keys.zeroth, e.values.zeroth)
	e.plan.Key.Clear(e.keys.first, 1)
	e.plan.Elem.Clear(e.values.first, 1)
}
