package engine

import (
	"reflect"
	"unsafe"
)

// mapAccess is the operations that need a map's static type to be quick.
type mapAccess interface {
	make(p *Plan, ptr unsafe.Pointer, n int)
	gather(e *Entries, ptr unsafe.Pointer)
	store(e *Entries, ptr unsafe.Pointer)
}

// accessFor finds a predeclared map type that can stand in for t. A map does not
// record its type, so one will do whose keys hash alike and whose values have the
// same size, alignment and pointers.
func accessFor(t reflect.Type) mapAccess {
	switch key := t.Key(); {
	case key.Kind() == reflect.String:
		return accessByString(t.Elem())
	case key.Kind() < reflect.Int || key.Kind() > reflect.Uintptr:
	case key.Size() == 4:
		return accessBy[uint32](t.Elem())
	case key.Size() == 8:
		return accessBy[uint64](t.Elem())
	}
	return reflectedMap{}
}

func accessBy[K comparable](elem reflect.Type) mapAccess {
	switch kind := elem.Kind(); {
	case kind == reflect.String:
		return directMap[K, string]{}
	case kind == reflect.Pointer || kind == reflect.Map:
		return directMap[K, unsafe.Pointer]{}
	case kind <= reflect.Float64 && elem.Size() == 4:
		return directMap[K, uint32]{}
	case kind <= reflect.Float64 && elem.Size() == 8:
		return directMap[K, uint64]{}
	}
	return reflectedMap{}
}

// accessByString knows more types than accessBy does. Each adds to every program,
// so only the commonest key has them.
func accessByString(elem reflect.Type) mapAccess {
	switch kind := elem.Kind(); {
	case kind == reflect.Slice:
		return directMap[string, []byte]{}
	case kind == reflect.Interface:
		return directMap[string, any]{}
	case kind <= reflect.Float64 && elem.Size() == 1:
		return directMap[string, uint8]{}
	case kind <= reflect.Float64 && elem.Size() == 2:
		return directMap[string, uint16]{}
	case kind == reflect.Struct && elem.Align() == int(wordSize) && elem.Size()/wordSize-1 < uintptr(len(gatherWords)):
		return structMap{}
	}
	return accessBy[string](elem)
}

const wordSize = unsafe.Sizeof(uintptr(0))

// directMap serves a map as a map[K]V, without reflection.
type directMap[K comparable, V any] struct{}

func (directMap[K, V]) make(_ *Plan, ptr unsafe.Pointer, n int) { *(*map[K]V)(ptr) = make(map[K]V, n) }

func (directMap[K, V]) gather(e *Entries, ptr unsafe.Pointer) { gatherAs[K, V](e, ptr) }

func gatherAs[K comparable, V any](e *Entries, ptr unsafe.Pointer) {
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

// structMap serves a map from strings to small structs. It reads them as plain
// words, which needs no write barrier while Entries.source holds the same pointers.
// Only reflect can store them.
type structMap struct{ reflectedMap }

var gatherWords = [...]func(*Entries, unsafe.Pointer){
	gatherAs[string, [1]uintptr], gatherAs[string, [2]uintptr], gatherAs[string, [3]uintptr], gatherAs[string, [4]uintptr],
	gatherAs[string, [5]uintptr], gatherAs[string, [6]uintptr], gatherAs[string, [7]uintptr], gatherAs[string, [8]uintptr],
}

func (structMap) gather(e *Entries, ptr unsafe.Pointer) {
	gatherWords[e.plan.Elem.Size/wordSize-1](e, ptr)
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
