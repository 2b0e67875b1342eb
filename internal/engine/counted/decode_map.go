package counted

import (
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

func (d *Decoder) mapOf(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start, size := d.Pos, p.Key.Size+p.Elem.Size
	n, f := d.Map(size)
	if f != nil {
		return f
	}
	if n == head.IsNil {
		ptr.SetNil()
		return nil
	}
	room, f := d.MapRoom(n, size, start)
	switch {
	case f != nil:
		return f
	case ptr.Load().IsNil():
		p.MakeMap(ptr, room)
		if f = d.pairs(p, ptr, n); room > block.SmallMap {
			p.FitMap(ptr, room)
		}
		return f
	case d.unique && p.MapLen(ptr) > 0:
		return d.mergeMap(p, ptr, room, n)
	}
	return d.pairs(p, ptr, n)
}

// pairs reads the n pairs of a map that has been entered, and leaves it.
func (d *Decoder) pairs(p *engine.Plan, ptr memory.Pointer, n int) *fault.Fault {
	if !NoQuickPaths && isReadAsLeaf(p.Key) && p.Key.Decode == model.String && isReadAsLeaf(p.Elem) && p.HasStandIn() {
		switch {
		case p.Elem.Decode == model.String:
			return readLeaves(d, p.Elem, engine.StringMap[string](ptr), n)
		case p.Elem.Size == 1:
			return readLeaves(d, p.Elem, engine.StringMap[uint8](ptr), n)
		case p.Elem.Size == 2:
			return readLeaves(d, p.Elem, engine.StringMap[uint16](ptr), n)
		case p.Elem.Size == 4:
			return readLeaves(d, p.Elem, engine.StringMap[uint32](ptr), n)
		}
		return readLeaves(d, p.Elem, engine.StringMap[uint64](ptr), n)
	}
	return d.entries(p, ptr, n)
}

// isReadAsLeaf reports whether p is read as a plain boolean, number or string.
func isReadAsLeaf(p *engine.Plan) bool {
	return p.Decode.IsScalar() && !p.Tagged
}

// readLeaves is entries for the common maps, with each entry on the stack.
func readLeaves[V any](d *Decoder, elem *engine.Plan, m map[string]V, n int) *fault.Fault {
	for i := range n {
		var key string
		var value V
		start := d.Pos
		if f := d.ReadKey(&key); f != nil {
			return f
		}
		if f := d.scalar(elem, memory.Of(&value)); f != nil {
			return f.Key(key)
		}
		if m[key] = value; d.unique && len(m) <= i {
			return repeatedKey(start).Key(key)
		}
	}
	d.Leave()
	return nil
}

// mergeMap reads into a new map first, whose length shows a repeated key.
func (d *Decoder) mergeMap(p *engine.Plan, ptr memory.Pointer, room, n int) *fault.Fault {
	fresh := p.New()
	p.MakeMap(fresh, room)
	f := d.entries(p, fresh, n)
	engine.CopyMap(p.At(ptr), p.At(fresh))
	return f
}

// entries is pairs for a map of any type.
func (d *Decoder) entries(p *engine.Plan, ptr memory.Pointer, n int) *fault.Fault {
	if n > 0 {
		entry := p.Entry()
		for i := range n {
			entry.Ready()
			start := d.Pos
			if f := d.mapKey(p.Key, entry.Key(0)); f != nil {
				return f
			}
			if f := d.value(p.Elem, entry.Value(0)); f != nil {
				return f.AnyKey(entry.KeyValue(0).Interface())
			}
			if !d.unique {
				entry.Store(ptr)
				continue
			}
			key := entry.KeyValue(0).Interface()
			if entry.Store(ptr); p.MapLen(ptr) <= i {
				return repeatedKey(start).AnyKey(key)
			}
		}
		entry.Release()
	}
	d.Leave()
	return nil
}

func (d *Decoder) mapKey(key *engine.Plan, ptr memory.Pointer) *fault.Fault {
	if key.Decode == model.String && !key.Tagged {
		return d.ReadKey(ptr.Text())
	}
	if key.IsAny && key.Decode == model.Interface {
		return d.anyKey(ptr.Any())
	}
	start := d.Pos
	if f := d.value(key, ptr); f != nil || key.Decode.IsScalar() {
		return f
	}
	return checkKey(key.At(ptr), start)
}

// checkKey refuses a map key that holds something Go cannot hash.
func checkKey(key reflect.Value, offset int) *fault.Fault {
	if !hashable(key) {
		return fault.New(fault.ErrMismatch, offset, "the key holds an array, a map or bytes, which a Go map cannot take")
	}
	return nil
}

// hashable reports whether using v as a key would not panic.
func hashable(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Slice, reflect.Map, reflect.Func:
		return false
	case reflect.Interface:
		return hashable(v.Elem())
	case reflect.Array:
		for i := range v.Len() {
			if !hashable(v.Index(i)) {
				return false
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if !hashable(v.Field(i)) {
				return false
			}
		}
	}
	return true
}
