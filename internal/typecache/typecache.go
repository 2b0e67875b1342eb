// Package typecache maps Go types to what was compiled for them. A lookup takes
// no lock and costs a few loads, which matters beside a 5 ns decode.
package typecache

import (
	"reflect"
	"sync"
	"sync/atomic"
)

// A Cache is an open-addressed table that only grows. The zero Cache is empty.
type Cache[V any] struct {
	slots atomic.Pointer[[]atomic.Pointer[entry[V]]]

	mu    sync.Mutex // held to add
	count int
}

type entry[V any] struct {
	key   uintptr
	value *V
	typ   reflect.Type // keeps the address in key from being reused
}

// keyOf returns the address of the descriptor of t, which is unique to t.
func keyOf(t reflect.Type) uintptr { return uintptr(PointerIn(t)) }

func hash(key uintptr) int { return int(uint64(key) * 0x9e3779b97f4a7c15 >> 40) }

// Load returns the value for t, or nil.
func (c *Cache[V]) Load(t reflect.Type) *V {
	if t == nil {
		return nil
	}
	return c.find(keyOf(t))
}

// LoadFor is Load for the type of v.
func (c *Cache[V]) LoadFor(v any) *V {
	return c.find(typeIn(v))
}

func (c *Cache[V]) find(key uintptr) *V {
	table := c.slots.Load()
	if table == nil {
		return nil
	}
	for i, slots := hash(key), *table; ; i++ {
		e := slots[i&(len(slots)-1)].Load()
		if e == nil {
			return nil
		}
		if e.key == key {
			return e.value
		}
	}
}

// Store sets the value for t unless it has one, and returns the one that stands.
func (c *Cache[V]) Store(t reflect.Type, v *V) *V {
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.Load(t); old != nil {
		return old
	}
	c.count++
	if table := c.slots.Load(); table == nil || 4*c.count > len(*table) {
		c.grow(table)
	}
	insert(*c.slots.Load(), &entry[V]{key: keyOf(t), value: v, typ: t})
	return v
}

// Clear forgets every value.
func (c *Cache[V]) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.count = 0
	c.slots.Store(nil)
}

func (c *Cache[V]) grow(table *[]atomic.Pointer[entry[V]]) {
	var old []atomic.Pointer[entry[V]]
	if table != nil {
		old = *table
	}
	slots := make([]atomic.Pointer[entry[V]], max(64, 2*len(old)))
	for i := range old {
		if e := old[i].Load(); e != nil {
			insert(slots, e)
		}
	}
	c.slots.Store(&slots)
}

func insert[V any](slots []atomic.Pointer[entry[V]], e *entry[V]) {
	i := hash(e.key)
	for !slots[i&(len(slots)-1)].CompareAndSwap(nil, e) {
		i++
	}
}
