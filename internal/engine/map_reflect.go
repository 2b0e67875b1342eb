package engine

import (
	"reflect"

	"github.com/taut/taut/internal/memory"
)

// mapAccess is the operations that need a map's static type to be quick.
type mapAccess interface {
	make(p *Plan, ptr memory.Pointer, n int)
	gather(e *Entries, ptr memory.Pointer)
	store(e *Entries, ptr memory.Pointer)
}

// reflectedMap serves any map type.
type reflectedMap struct{}

// view returns the map at ptr through a variable that e keeps, since Plan.At has
// to look up the pointer type of most maps.
func (e *Entries) view(ptr memory.Pointer) reflect.Value {
	if e.slot.IsNil() {
		variable := reflect.New(e.plan.Type)
		e.target, e.slot = variable.Elem(), memory.OfValue(variable)
	}
	e.slot.Store(ptr.Load())
	return e.target
}

func (reflectedMap) make(p *Plan, ptr memory.Pointer, n int) {
	ptr.Store(memory.OfValue(reflect.MakeMapWithSize(p.Type, n)))
}

func (reflectedMap) gather(e *Entries, ptr memory.Pointer) {
	e.iterator.Reset(e.view(ptr))
	for i := 0; i < e.Len && e.iterator.Next(); i++ {
		e.keys.at(i).SetIterKey(&e.iterator)
		e.values.at(i).SetIterValue(&e.iterator)
	}
	e.iterator.Reset(reflect.Value{})
}

func (reflectedMap) store(e *Entries, ptr memory.Pointer) {
	e.view(ptr).SetMapIndex(e.keys.zeroth, e.values.zeroth)
	e.Drop()
}
