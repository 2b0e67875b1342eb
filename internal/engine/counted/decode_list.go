package counted

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

func (d *Decoder) slice(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start, elem := d.Pos, p.Elem
	n, f := d.Array(elem.Size)
	if f != nil {
		return f
	}
	switch first, _ := ptr.Elements(); {
	case n == head.IsNil:
		ptr.SetElements(memory.Pointer{}, 0)
		return nil
	case !first.IsNil() && n <= ptr.Capacity():
		ptr.SetLen(n)
		elem.Clear(first, n)
		f = d.elements(elem, first, 0, n)
	case uintptr(n)*elem.Size > block.Largest:
		f = d.longSlice(p, ptr, d.SliceRoom(0, n, elem.Size), n, start)
	default:
		first, lease := d.Slices.Make(p, ptr, n, &d.Blocks, d.Rest())
		if first.IsNil() {
			return d.Blocks.Check(start)
		}
		if f = d.elements(elem, first, 0, n); d.Blocks.Expired(lease) {
			p.MoveOut(ptr, first, n, &d.Blocks)
		}
	}
	if f == nil {
		d.Leave()
	}
	return f
}

// longSlice reads n elements into a new slice, which starts with room for some of
// them and grows as the others arrive.
func (d *Decoder) longSlice(p *engine.Plan, ptr memory.Pointer, room, n, start int) *fault.Fault {
	size := p.Elem.Size
	if bytes := uint64(n) * uint64(size); !d.Blocks.Fits(bytes) {
		return d.Spend(bytes, start)
	}
	var first memory.Pointer
	if uintptr(room)*size > block.Largest {
		first, _ = d.Slices.Make(p, ptr, room, &d.Blocks, d.Rest())
	} else { // not from a block, which would keep what the first elements point at
		ptr.SetElements(memory.Pointer{}, 0)
		first = p.Grow(ptr, room, &d.Blocks)
	}
	for done := 0; !first.IsNil(); first = p.Grow(ptr, room-done, &d.Blocks) {
		ptr.SetElements(first, room)
		if f := d.elements(p.Elem, first, done, room); f != nil || room == n {
			return f
		}
		done, room = room, d.SliceRoom(room, n, size)
	}
	return d.Blocks.Check(start)
}

func (d *Decoder) array(p *engine.Plan, ptr memory.Pointer) *fault.Fault {
	start := d.Pos
	n, f := d.Array(0)
	if f != nil || n == head.IsNil {
		return f
	}
	if n > p.Len {
		return head.TooLong(start, n, p.Len)
	}
	if n < p.Len {
		p.Elem.Clear(p.Elem.Index(ptr, n), p.Len-n)
	}
	if f = d.elements(p.Elem, ptr, 0, n); f == nil {
		d.Leave()
	}
	return f
}

// elements reads the values of an array that starts at first, from the index done up to n.
func (d *Decoder) elements(elem *engine.Plan, first memory.Pointer, done, n int) (f *fault.Fault) {
	if isReadAsLeaf(elem) && !NoQuickPaths {
		return d.ReadScalars(scalars[elem.Decode], first, done, n)
	}
	isStruct := elem.Decode == model.Struct && !elem.Tagged
	for i := done; i < n; i++ {
		if isStruct {
			f = d.structOf(elem, elem.Index(first, i))
		} else {
			f = d.value(elem, elem.Index(first, i))
		}
		if f != nil {
			return f.Index(i)
		}
	}
	return nil
}
