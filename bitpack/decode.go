package bitpack

import (
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// firstAllocation is about how many bytes a slice of elements of varying width
// gets before they have been seen to be there.
const firstAllocation = 512

// decode reads a value into v. The lengths in its tag name fields of the struct
// at parent. The trace t is nil except in Explain.
func (p *plan) decode(r *bittoken.Reader, v, parent address, t *trace) (f *fault.Fault) {
	if outer := r.MSB(); p.MSB != outer {
		if f := r.Switch(p.MSB); f != nil {
			return f
		}
		if f := p.decode(r, v, parent, t); f != nil {
			return f
		}
		return r.Switch(outer)
	}
	if t != nil && p.isLeaf() {
		return t.leaf(p, r, v, parent)
	}
	switch p.Kind {
	case layout.Bool, layout.Uint, layout.Int:
		return p.decodeInteger(r, v)
	case layout.Float, layout.Quantized:
		return p.decodeFloat(r, v)
	case layout.Reserved:
		return p.decodeReserved(r)
	case layout.String:
		return p.decodeString(r, v, parent)
	case layout.Array:
		return p.decodeElements(r, v, p.Len, t)
	case layout.Slice:
		return p.decodeSlice(r, v, parent, t)
	case layout.Region:
		at := r.Offset()
		size, f := p.decodeSize(r, parent, t)
		if f != nil {
			return f
		}
		return r.Region(p.Region(), size, at, func() *fault.Fault { return p.elem.decode(r, v, address{}, t) })
	case layout.Hook:
		hook := v.pointer(p.typ).Interface().(unmarshaler)
		return r.Hook(func(r *bittoken.Reader) error { return hook.UnmarshalBits((*Reader)(r)) })
	}
	if p.Bits != layout.Variable {
		return p.decodeFields(r, v, t)
	}
	if f = r.Enter(r.Offset()); f == nil {
		f = p.decodeFields(r, v, t)
	}
	r.Leave()
	return f
}

// take reads the bits of a number, sign-extended if signed.
func (p *plan) take(r *bittoken.Reader, signed bool) (uint64, *fault.Fault) {
	if p.Varint {
		x, f := r.Varint()
		if signed {
			x = bittoken.Unzigzag(x)
		}
		return x, f
	}
	x, f := r.Bits(int(p.Bits))
	if signed {
		x = bittoken.SignExtend(x, int(p.Bits))
	}
	return x, f
}

func (p *plan) decodeInteger(r *bittoken.Reader, v address) *fault.Fault {
	at, signed := r.Offset(), p.Kind == layout.Int
	x, f := p.take(r, signed)
	switch {
	case f != nil:
		return f
	case p.HasConst && x != p.Const:
		return bittoken.WrongConst(x, p.Const, signed, at)
	case p.Kind == layout.Bool:
		x = min(x, 1)
	case !bittoken.Within(x, p.Min, p.Max):
		return p.overflow(x, at)
	}
	v.setInteger(p, x)
	return nil
}

func (p *plan) decodeFloat(r *bittoken.Reader, v address) *fault.Fault {
	at := r.Offset()
	raw, f := p.take(r, p.Kind == layout.Quantized && p.Quantizer.Signed)
	if f != nil {
		return f
	}
	var x float64
	if p.Kind == layout.Quantized {
		x, f = p.Quantizer.Unpack(raw, at)
	} else if x = bittoken.UnpackFloat(raw, int(p.Bits)); p.Bounded {
		f = bittoken.CheckFloat(x, p.FloatMin, p.FloatMax, at)
	}
	switch {
	case f != nil:
	case p.Kind == layout.Float && p.Bits == 8*int64(p.size):
		v.setInteger(p, raw) // a conversion could change a NaN
	default:
		v.setFloat(p, x)
	}
	return f
}

func (p *plan) decodeReserved(r *bittoken.Reader) *fault.Fault {
	if !p.HasConst {
		return r.Zeros(p.Bits)
	}
	at := r.Offset()
	x, f := r.Bits(int(p.Bits))
	if f == nil && x != p.Const {
		return bittoken.WrongConst(x, p.Const, false, at)
	}
	return f
}

// decodeSize returns the bytes that a size, prefix or rest gives the value.
func (p *plan) decodeSize(r *bittoken.Reader, parent address, t *trace) (int64, *fault.Fault) {
	switch {
	case p.Prefix != nil:
		return p.decodePrefix(r, t)
	case p.Rest:
		return r.Left() >> 3, nil
	}
	return p.byteSize.length(parent, r.Offset())
}

func (p *plan) decodePrefix(r *bittoken.Reader, t *trace) (int64, *fault.Fault) {
	start := r.Position()
	n, f := r.Prefix(int(p.Prefix.Bits), p.Prefix.MSB)
	if t != nil && f == nil {
		t.add(start, r.Position(), uint64(n), uint64(n))
	}
	return n, f
}

func (p *plan) decodeString(r *bittoken.Reader, v, parent address) (f *fault.Fault) {
	var b []byte
	switch at := r.Offset(); {
	case p.HasTerm:
		b, f = r.Terminated(p.Term)
	case p.Size.Constant():
		b, f = r.Padded(p.Size.Const)
	default:
		var size int64
		if size, f = p.decodeSize(r, parent, nil); f == nil {
			b, f = r.Bytes(size, at)
		}
	}
	if f == nil {
		v.setText(b, r.Borrows() || r.Phase() != 0) // off a boundary, b is a copy already
	}
	return f
}

// untilEnd is the count of a slice that has only a size.
const untilEnd = -1

func (p *plan) decodeSlice(r *bittoken.Reader, v, parent address, t *trace) (f *fault.Fault) {
	at, count := r.Offset(), int64(untilEnd)
	switch {
	case p.Prefix != nil:
		count, f = p.decodePrefix(r, t)
	case p.Count != nil:
		count, f = p.count.length(parent, at)
	}
	switch {
	case f != nil:
		return f
	case p.Size == nil && !p.Rest:
		return p.fillSlice(r, v, count, at, t)
	}
	size, f := p.decodeSize(r, parent, t)
	if f != nil {
		return f
	}
	return r.Region(p.Region(), size, at, func() *fault.Fault { return p.fillSlice(r, v, count, at, t) })
}

func (p *plan) fillSlice(r *bittoken.Reader, v address, count int64, at int, t *trace) *fault.Fault {
	elem, n := p.elem, 0
	if count != untilEnd {
		var f *fault.Fault
		if n, f = r.Count(count, elem.MinBits, at); f != nil {
			return f
		}
	}
	if elem.Bits == layout.Variable {
		return p.growSlice(r, v, n, count == untilEnd, t)
	}
	if count == untilEnd {
		n = int((r.Left() + elem.Bits - 1) / elem.Bits) // a partial element fails in its turn
	}
	switch {
	case !p.holdsBytes():
	case r.Phase() == 0:
		v.setBytes(r.Window(int64(n)*8), r.Borrows())
		return nil
	case r.Borrows():
		v.setNilSlice() // its memory may be an earlier input
	}
	return p.decodeElements(r, v.resize(p, n), n, t)
}

// growSlice allocates as elements arrive: the counts of nested slices could each
// claim all of the input.
func (p *plan) growSlice(r *bittoken.Reader, v address, n int, toEnd bool, t *trace) *fault.Fault {
	v.resize(p, min(n, firstAllocation/int(p.elem.size+1)))
	for i := 0; i < n || toEnd && r.Left() > 0; i++ {
		at, left := r.Offset(), r.Left()
		if first := v.resize(p, i+1); t != nil || !p.elem.decodeBytewise(r, first.index(p.elem, i)) {
			if f := p.decodeElement(r, first, i, t); f != nil {
				return f
			}
		}
		if r.Left() == left {
			return bittoken.EmptyElement(at).Index(i)
		}
	}
	return nil
}

// decodeBytewise is a short cut to decodeAligned. It reports whether that read
// all of the value; if not, the cursor is where it was.
func (p *plan) decodeBytewise(r *bittoken.Reader, v address) bool {
	if !p.bytewise || r.Phase() != 0 || p.MSB != r.MSB() || !r.CanEnter() {
		return false
	}
	n, next := p.decodeAligned(r.Ahead(), v, 0, r.Strict(), r.Borrows())
	if next < len(p.fields) {
		return false
	}
	r.Skip(n)
	return true
}

func (p *plan) decodeElements(r *bittoken.Reader, first address, n int, t *trace) *fault.Fault {
	if n == 0 || t == nil && p.elem.unpackAll(r, first, n) {
		return nil
	}
	for i := range n {
		if f := p.decodeElement(r, first, i, t); f != nil {
			return f
		}
	}
	return nil
}

func (p *plan) decodeElement(r *bittoken.Reader, first address, i int, t *trace) *fault.Fault {
	outer := t.enterIndex(i)
	if f := p.elem.decode(r, first.index(p.elem, i), address{}, t); f != nil {
		return f.Index(i)
	}
	t.leave(outer)
	return nil
}

func (p *plan) decodeFields(r *bittoken.Reader, v address, t *trace) *fault.Fault {
	for i := 0; i < len(p.fields); i++ {
		if p.fields[i].shape != otherShape && r.Phase() == 0 && t == nil {
			n, next := p.decodeAligned(r.Ahead(), v, i, r.Strict(), r.Borrows())
			r.Skip(n)
			if i = next; i == len(p.fields) {
				break
			}
		}
		field := &p.fields[i]
		var f *fault.Fault
		switch {
		case t != nil:
			f = field.decode(r, v, t)
		case field.run != nil && field.run.unpack(r, v):
			i += field.run.span - 1
		case !field.number:
			f = field.decode(r, v, nil)
		case field.plan.isInteger():
			f = field.plan.decodeInteger(r, v.plus(field.offset))
		default:
			f = field.plan.decodeFloat(r, v.plus(field.offset))
		}
		if f != nil {
			return f.Field(field.Name)
		}
	}
	return nil
}

func (f *field) decode(r *bittoken.Reader, parent address, t *trace) *fault.Fault {
	v := parent.plus(f.offset)
	if f.If != nil && !f.holds(parent) {
		f.clear(v)
		return nil
	}
	if f.Align != 0 {
		if failure := r.Align(f.Align); failure != nil {
			return failure
		}
	}
	if f.Pointer {
		if v.pointee().isNil() {
			v.setPointee(addressIn(reflect.New(f.plan.typ)))
		}
		v = v.pointee()
	}
	outer, held := t.enterField(f.Name), r.Hold(f.Trailer)
	failure := f.plan.decode(r, v, parent, t)
	r.Release(held)
	t.leave(outer)
	return failure
}

// clear zeroes an absent field.
func (f *field) clear(v address) {
	switch kind := f.plan.Kind; {
	case f.Pointer:
		v.setPointee(address{})
	case kind == layout.Reserved:
	case f.plan.isNumber():
		v.setInteger(f.plan, 0)
	case kind == layout.String:
		v.setText(nil, false)
	case kind == layout.Slice:
		v.setNilSlice()
	default:
		v.pointer(f.typ).Elem().SetZero()
	}
}
