package engine

import (
	"reflect"

	"github.com/taut/taut/internal/memory"
)

// This file holds every cast between map types.
//
// A Go map does not record its type: each operation is handed one. So a map can be
// used as a predeclared map type whose keys hash alike, and whose values have the
// same size, alignment and pointers, which spares it reflection. The language does
// not promise that, so it is done only where castsMaps says.

// accessFor returns the quickest way to use a map of the type t.
func accessFor(t reflect.Type) mapAccess {
	if direct := standInFor(t); direct != nil && (castsMaps || t.Key() == direct.mapType().Key() && t.Elem() == direct.mapType().Elem()) {
		return direct
	}
	return reflectedMap{}
}

// standInFor returns the predeclared map type that has the shape of t, or nil.
func standInFor(t reflect.Type) standIn {
	switch key := t.Key(); {
	case key.Kind() == reflect.String:
		return standInByString(t.Elem())
	case key.Kind() < reflect.Int || key.Kind() > reflect.Uintptr:
	case key.Size() == 4:
		return standInBy[uint32](t.Elem())
	case key.Size() == 8:
		return standInBy[uint64](t.Elem())
	}
	return nil
}

func standInBy[K comparable](elem reflect.Type) standIn {
	switch kind := elem.Kind(); {
	case kind == reflect.String:
		return directMap[K, string]{}
	case kind == reflect.Pointer || kind == reflect.Map:
		return directMap[K, memory.Pointer]{}
	case kind <= reflect.Float64 && elem.Size() == 4:
		return directMap[K, uint32]{}
	case kind <= reflect.Float64 && elem.Size() == 8:
		return directMap[K, uint64]{}
	}
	return nil
}

// standInByString knows more types than standInBy does. Each adds to every program,
// so only the commonest key has them.
func standInByString(elem reflect.Type) standIn {
	switch kind := elem.Kind(); {
	case kind == reflect.Slice:
		return directMap[string, []byte]{}
	case kind == reflect.Interface:
		return directMap[string, any]{}
	case kind <= reflect.Float64 && elem.Size() == 1:
		return directMap[string, uint8]{}
	case kind <= reflect.Float64 && elem.Size() == 2:
		return directMap[string, uint16]{}
	}
	return standInBy[string](elem)
}

// HasStandIn reports whether StringMap may be used on p, a map from strings to
// booleans, numbers or strings.
func (p *Plan) HasStandIn() bool {
	_, reflected := p.mapAccess.(reflectedMap)
	return !reflected
}

// StringMap returns the map at ptr as its stand-in. V is string for strings, and
// otherwise the unsigned integer of the values' size.
func StringMap[V string | uint8 | uint16 | uint32 | uint64](ptr memory.Pointer) map[string]V {
	return *memory.As[map[string]V](ptr)
}

// MapLen returns the length of the map at ptr.
func (p *Plan) MapLen(ptr memory.Pointer) int {
	if !castsMaps {
		return p.At(ptr).Len()
	}
	return len(*memory.As[map[struct{}]struct{}](ptr))
}

type standIn interface {
	mapAccess
	mapType() reflect.Type
}

// directMap serves a map as a map[K]V, without reflection.
type directMap[K comparable, V any] struct{}

func (directMap[K, V]) mapType() reflect.Type { return reflect.TypeFor[map[K]V]() }

func (directMap[K, V]) make(_ *Plan, ptr memory.Pointer, n int) {
	*memory.As[map[K]V](ptr) = make(map[K]V, n)
}

func (directMap[K, V]) gather(e *Entries, ptr memory.Pointer) {
	keys, values := memory.Slice[K](e.keys.first, e.Len), memory.Slice[V](e.values.first, e.Len)
	i := 0
	for keys[i], values[i] = range *memory.As[map[K]V](ptr) {
		if i++; i == len(keys) {
			break // sparing the search for an entry that is not there
		}
	}
}

func (directMap[K, V]) store(e *Entries, ptr memory.Pointer) {
	(*memory.As[map[K]V](ptr))[*memory.As[K](e.keys.first)] = *memory.As[V](e.values.first)
	*memory.As[K](e.keys.first), *memory.As[V](e.values.first) = *new(K), *new(V)
}
