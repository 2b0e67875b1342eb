package bitpack

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// encode writes the value at v. The lengths in its tag name fields of the struct
// at parent. The draft d may be nil.
func (p *plan) encode(w *bittoken.Writer, v, parent address, d *bittoken.Draft) *fault.Fault {
	if outer := w.MSB(); p.MSB != outer {
		if f := w.Switch(p.MSB); f != nil {
			return f
		}
		if f := p.encode(w, v, parent, d); f != nil {
			return f
		}
		return w.Switch(outer)
	}
	switch p.Kind {
	case layout.Bool, layout.Uint, layout.Int:
		return p.encodeInteger(w, v)
	case layout.Float, layout.Quantized:
		return p.encodeFloat(w, v)
	case layout.Reserved:
		if p.HasConst {
			w.Put(p.Const, int(p.Bits))
		} else {
			w.Zeros(p.Bits)
		}
		return nil
	case layout.String:
		return p.encodeString(w, v.text(), parent)
	case layout.Array:
		return p.encodeElements(w, v, p.Len)
	case layout.Slice:
		return p.encodeSlice(w, v, parent, d)
	case layout.Region:
		return p.encodeRegion(w, v, parent, d)
	case layout.Hook:
		hook := v.pointer(p.typ).Interface().(marshaler)
		return w.Hook(func(w *bittoken.Writer) error { return hook.MarshalBits((*Writer)(w)) })
	}
	return p.encodeStruct(w, v)
}

func (p *plan) encodeInteger(w *bittoken.Writer, v address) *fault.Fault {
	x := p.Const
	if !p.HasConst {
		if x = v.integer(p); !bittoken.Within(x, p.Min, p.Max) {
			return p.overflow(x, fault.NoOffset)
		}
	}
	p.put(w, x, p.Kind == layout.Int)
	return nil
}

func (p *plan) overflow(x uint64, offset int) *fault.Fault {
	width := int(p.Bits)
	if p.Bounded {
		width = 0
	}
	return bittoken.Overflow(x, p.Min, p.Max, p.Kind == layout.Int, width, offset)
}

func (p *plan) put(w *bittoken.Writer, x uint64, signed bool) {
	switch {
	case !p.Varint:
		w.Put(x, int(p.Bits))
	case signed:
		w.Varint(bittoken.Zigzag(x))
	default:
		w.Varint(x)
	}
}

func (p *plan) encodeFloat(w *bittoken.Writer, v address) *fault.Fault {
	if p.Bounded {
		if f := bittoken.CheckFloat(v.float(p), p.FloatMin, p.FloatMax, fault.NoOffset); f != nil {
			return f
		}
	}
	var raw uint64
	var f *fault.Fault
	switch {
	case p.Kind == layout.Quantized:
		raw, f = p.Quantizer.Pack(v.float(p))
	case p.Bits == 8*int64(p.size):
		raw = v.integer(p)
	default:
		raw, f = bittoken.PackFloat(v.float(p), int(p.Bits))
	}
	if f == nil {
		p.put(w, raw, p.Varint && p.Quantizer.Signed)
	}
	return f
}

func (p *plan) encodeString(w *bittoken.Writer, s string, parent address) (f *fault.Fault) {
	switch {
	case p.Prefix != nil:
		f = w.Prefix(int64(len(s)), int(p.Prefix.Bits), p.Prefix.MSB)
	case p.HasTerm:
		return w.Terminated(s, p.Term)
	case p.Size.Constant():
		return w.Padded(s, p.Size.Const)
	case p.Size != nil:
		f = p.byteSize.check(parent, int64(len(s)))
	}
	if f == nil {
		w.String(s)
	}
	return f
}

func (p *plan) encodeSlice(w *bittoken.Writer, v, parent address, d *bittoken.Draft) (f *fault.Fault) {
	first, n := v.elements()
	switch {
	case p.Prefix != nil:
		f = w.Prefix(int64(n), int(p.Prefix.Bits), p.Prefix.MSB)
	case p.Count != nil:
		f = p.count.check(parent, int64(n))
	}
	switch {
	case f != nil:
		return f
	case p.Size == nil && !p.Rest:
		return p.encodeElements(w, first, n)
	}
	size, f := w.Region(p.Region(), d, func() *fault.Fault { return p.encodeElements(w, first, n) })
	if f != nil || p.Rest {
		return f
	}
	return p.byteSize.check(parent, size)
}

func (p *plan) encodeElements(w *bittoken.Writer, first address, n int) *fault.Fault {
	if n == 0 || p.elem.packAll(w, first, n) {
		return nil
	}
	mayBeEmpty := p.Kind == layout.Slice && p.elem.MinBits == 0
	for i := range n {
		start := w.Position()
		if f := p.elem.encode(w, first.index(p.elem, i), address{}, nil); f != nil {
			return f.Index(i)
		}
		if mayBeEmpty && w.Position() == start {
			return bittoken.EmptyElement(fault.NoOffset).Index(i)
		}
	}
	return nil
}

func (p *plan) encodeRegion(w *bittoken.Writer, v, parent address, d *bittoken.Draft) *fault.Fault {
	content := func() *fault.Fault { return p.elem.encode(w, v, address{}, nil) }
	if p.Prefix != nil {
		return w.PrefixedRegion(p.Region(), int(p.Prefix.Bits), p.Prefix.MSB, content)
	}
	size, f := w.Region(p.Region(), d, content)
	switch {
	case f != nil || p.Rest:
		return f
	case p.padded:
		return w.PadRegion(size, p.Size.Const)
	}
	return p.byteSize.check(parent, size)
}

func (p *plan) encodeStruct(w *bittoken.Writer, v address) (f *fault.Fault) {
	varies := p.Bits == layout.Variable
	if varies {
		f = w.Enter(fault.NoOffset)
	}
	switch {
	case f != nil:
	case p.Derives:
		f = p.deriveAndEncode(w, v)
	default:
		f = p.encodeFields(w, v, nil)
	}
	if varies {
		w.Leave()
	}
	return f
}

func (p *plan) encodeFields(w *bittoken.Writer, v address, drafts []bittoken.Draft) *fault.Fault {
	for i := 0; i < len(p.fields); i++ {
		if p.fields[i].shape != otherShape && w.Phase() == 0 {
			if p.swaps {
				w.NeedBoundary()
			}
			out, next := p.encodeAligned(w.Buffer(), v, i)
			w.SetBuffer(out)
			if i = next; i == len(p.fields) {
				break
			}
		}
		field := &p.fields[i]
		if field.run != nil && field.run.pack(w, v) {
			i += field.run.span - 1
			continue
		}
		var f *fault.Fault
		switch {
		case field.number && field.plan.isInteger():
			f = field.plan.encodeInteger(w, v.plus(field.offset))
		case field.number:
			f = field.plan.encodeFloat(w, v.plus(field.offset))
		case field.draft >= 0:
			f = field.encode(w, v, &drafts[field.draft])
		default:
			f = field.encode(w, v, nil)
		}
		if f != nil {
			return f.Field(field.Name)
		}
	}
	return nil
}

func (f *field) encode(w *bittoken.Writer, parent address, d *bittoken.Draft) *fault.Fault {
	v := parent.plus(f.offset)
	if f.If != nil {
		if !f.holds(parent) {
			if f.isSet(parent) {
				return bittoken.SetButAbsent(f.If.Text)
			}
			return nil
		}
		if v = f.value(parent); v.isNil() {
			return bittoken.NilButPresent(f.If.Text)
		}
	}
	if f.Align != 0 {
		w.Align(f.Align)
	}
	return f.plan.encode(w, v, parent, d)
}
