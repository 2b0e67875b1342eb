package packed

import (
	"slices"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// This file has the steps that decode a value with a length.

// length works out v, the value of the count or size tag.
func (d *decoder) length(v *value, tag *layout.Expr) (int64, *fault.Fault) {
	n, at := d.number(v), d.r.Offset()
	if f := d.fault(tag.Text, at); f != nil {
		return 0, f
	}
	return n.Length(tag.Text, at)
}

func (d *decoder) prefix(o *op, t *Trace) (int64, *fault.Fault) {
	start := d.r.Tell()
	n, f := d.r.Prefix(o.Node.Prefix.Width(), o.Node.Prefix.MSB)
	if t != nil && f == nil {
		t.add(d, o, start, uint64(n), uint64(n))
	}
	return n, f
}

// size returns the bytes that a size, prefix or rest gives the value of o, and its
// count if it has one.
func (d *decoder) size(o *op, t *Trace) (size, count int64, f *fault.Fault) {
	n := o.Node
	if o.count != nil {
		if count, f = d.length(o.count, n.Count); f != nil {
			return 0, 0, f
		}
	}
	switch {
	case n.Prefix != nil:
		size, f = d.prefix(o, t)
	case n.Rest:
		size = d.r.Rest() >> 3
	case n.Size != nil:
		size, f = d.length(o.size, n.Size)
	default:
		size = count
	}
	return size, count, f
}

func (d *decoder) bytes(o *op) *fault.Fault {
	n, r, at := o.Node, d.r, d.r.Offset()
	if n.Kind == layout.Slice && !r.Borrows() {
		return d.copyBytes(o, at)
	}
	b, f := d.delimited(o, at)
	switch {
	case f != nil:
		return f
	case n.Magic != "" && string(b) != n.Magic:
		return wrongMagic(b, n.Magic, at)
	case o.place.typ == nil:
		return nil
	}

	// Off a byte boundary, b is a copy already.
	p, copied := d.address(o.place), r.Phase() != 0
	switch {
	case n.Kind == layout.String && (copied || r.Borrows()):
		*p.Text() = block.Borrow(b)
	case n.Kind == layout.String:
		if f = r.Spend(int64(len(b)), 1, at); f == nil {
			*p.Text() = string(b)
		}
	case len(b) == 0:
		*p.Bytes() = (*p.Bytes())[:0:0] // its capacity may be an earlier input
	default:
		*p.Bytes() = b
	}
	return f
}

// copyBytes reads a []byte into the memory that it has already, if that is enough.
func (d *decoder) copyBytes(o *op, at int) *fault.Fault {
	size, f := d.available(o, at)
	if f != nil {
		return f
	}
	to := d.address(o.place).Bytes()
	if size > int64(cap(*to)) {
		if f := d.r.Spend(size, 1, at); f != nil {
			return f
		}
	}
	*to = slices.Grow((*to)[:0], int(size))[:size]
	d.r.Fill(*to)
	return nil
}

// available returns the size of a string or []byte, which the input has.
func (d *decoder) available(o *op, at int) (int64, *fault.Fault) {
	size, count, f := d.size(o, nil)
	if f == nil {
		f = d.r.Need(size, at)
	}
	if f == nil && o.count != nil && count != size {
		f = fault.New(fault.ErrMismatch, at, "%s gives %d bytes, and %s gives %d", o.Node.Count.Text, count, o.Node.Size.Text, size)
	}
	return size, f
}

// delimited reads the bytes of a string or []byte.
func (d *decoder) delimited(o *op, at int) ([]byte, *fault.Fault) {
	n, r := o.Node, d.r
	if n.HasTerm && n.Size == nil {
		return r.Terminated(n.Term)
	}
	size, f := d.available(o, at)
	switch {
	case f != nil:
		return nil, f
	case n.HasTerm:
		return r.CString(size, n.Term, at)
	case n.Kind == layout.String && n.Size.Constant():
		return r.Padded(size)
	}
	return r.Bytes(size, at)
}

func (d *decoder) push(o *op, t *Trace) *fault.Fault {
	r, at := d.r, d.r.Offset()
	size, _, f := d.size(o, t)
	if f == nil {
		f = r.Need(size, at)
	}
	if f == nil {
		_, d.vars[o.Var.Slot].n = r.Input()
		r.Move(r.Tell(), r.Tell()+8*size)
	}
	return f
}

func (d *decoder) pop(o *op) *fault.Fault {
	r := d.r
	if left := r.Left(); left > 0 && o.Node.Count != nil {
		start := d.position(o.At)
		return bittoken.Unused(left, (r.Tell()+left-start)>>3, int(start>>3))
	}
	f := r.Zeros(r.Left())
	r.Move(r.Tell(), d.vars[o.Var.Slot].n)
	return f
}

func (d *decoder) startLoop(o *op, t *Trace) (f *fault.Fault) {
	n, r, at := o.node, d.r, d.r.Offset()
	d.vars[o.Var.Slot].n = -1
	if n.Kind == layout.Array {
		return nil
	}
	var count int64
	switch {
	case o.size != nil:
		count, f = d.length(o.size, n.Count)
	case n.Prefix != nil:
		count, f = d.prefix(o, t)
	case n.Elem.Bits > 0 && n.Until == nil && n.Last == nil:
		count = r.Left() / n.Elem.Bits
	}
	if f == nil && o.Count != nil {
		d.vars[o.Count.Var.Slot].n = count
		_, f = r.Count(count, n.Elem.MinBits, at)
	}
	if f != nil {
		return f
	}
	slice := d.address(o.place)
	slice.SetLen(0)
	if want := r.Affordable(n.trusted(count), n.Elem.Size); want > int64(slice.Capacity()) {
		return d.grow(n, slice, want)
	}
	return nil
}

func (n *Node) trusted(count int64) int64 { return bittoken.Trusted(count, n.Elem.Bits, n.Elem.Size) }

func (d *decoder) grow(n *Node, slice memory.Pointer, want int64) *fault.Fault {
	if f := d.r.Spend(want, n.Elem.Size, d.r.Offset()); f != nil {
		return f
	}
	n.grow(slice, int(want))
	return nil
}

// grow gives the slice at p room for so many elements. Those within its capacity
// keep what they hold.
func (n *Node) grow(p memory.Pointer, want int) {
	if want > p.Capacity() {
		s := n.ValueAt(p)
		s.Grow(want - s.Len())
	}
}

// element moves on to the next element, or past the loop.
func (d *decoder) element(o *op, i int) (next int, f *fault.Fault) {
	n, e, p := o.node, &d.vars[o.Var.Slot], d.address(o.place)
	index := e.n + 1
	var more bool
	switch {
	case n.Kind == layout.Array:
		more = index < int64(n.Len)
	case o.Count != nil:
		more = index < d.vars[o.Count.Var.Slot].n
	default:
		more = n.Until != nil || n.Last != nil || d.r.Has(1)
	}
	if !more {
		return o.Jump + 1, nil
	}
	if n.Kind == layout.Slice {
		if index == int64(p.Capacity()) {
			if f := d.grow(n, p, max(2*index, 1)); f != nil {
				return 0, f
			}
		}
		p.SetLen(int(index) + 1)
		p = p.Load()
	}
	e.p, e.n = p.Field(uintptr(index)*n.Elem.Size), index
	return i + 1, nil
}

// last takes the terminator of a slice of integers, if that comes next. If the
// input is at fault, the element reports it.
func (d *decoder) last(o *op, i int, t *Trace) (next int, _ *fault.Fault) {
	r, start := d.r, d.r.Tell()
	if r.Switch(o.Node.MSB) != nil {
		return i + 1, nil
	}
	raw, f := o.node.ReadRaw(r)
	if terminator, _ := o.node.Pack(0); f == nil && raw == terminator&o.node.rawMask() {
		t.add(d, o, start, raw, nil)
		return o.Jump + 1, nil
	}
	_, limit := r.Input()
	r.Move(start, limit)
	return i + 1, nil
}

// rawMask has the bits that a raw number may have.
func (n *Node) rawMask() uint64 {
	if n.Varint != 0 {
		return 1<<64 - 1
	}
	return 1<<n.Bits - 1
}
