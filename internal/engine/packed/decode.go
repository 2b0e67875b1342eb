package packed

import (
	"bytes"
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// A decoder is one call of a routine that decodes. The Trace that its methods
// take is nil except in Explain.
type decoder struct{ activation }

// decode runs the routine on the value at v, and leaves the cursor's Context as it was.
func (rt *routine) decode(r *bittoken.Reader, v memory.Pointer, args []slot, t *Trace) *fault.Fault {
	var room [manySlots]slot
	d := decoder{activation{routine: rt, vars: room[:], outer: r.Context(), r: r}}
	if rt.slots > len(room) {
		d.vars = make([]slot, rt.slots)
	}
	d.start(v, args)
	m := modeOf(r.Strict(), r.Borrows(), r.KeepsSums(), r.Limited(), r.Streaming() && !d.outer.Bounded)
	code := rt.codeFor(m.within(t == nil && r.CanEnter(rt.Levels)))

	var f *fault.Fault
	if at := d.hurry(code.first); at != nil {
		f = d.run(code, at.from, t)
	}
	r.SetContext(d.outer)
	return f
}

// hurry runs the quick loop, and returns where that stopped, or nil at the end.
func (d *decoder) hurry(from *instruction) *instruction {
	src, limit := d.r.Input()
	at, pos, limit := decodeQuickly(from, memory.First(d.vars), src, d.r.Tell(), limit)
	d.r.Move(pos, limit)
	return at
}

// run takes a step at the op i, and runs the rest of the routine.
func (d *decoder) run(c *Code, i int, t *Trace) *fault.Fault {
	for i < len(d.ops) {
		var f *fault.Fault
		if i, f = d.step(i, t); f != nil {
			return f
		}
		if entry := c.entries[i]; entry != nil {
			at := d.hurry(entry)
			if at == nil {
				break
			}
			i = at.from
		}
	}
	return nil
}

// step does the op i, and returns the index of the next.
func (d *decoder) step(i int, t *Trace) (next int, f *fault.Fault) {
	o, r := &d.ops[i], d.r
	r.SetContext(d.context(o))
	start, at := r.Tell(), r.Offset()
	switch next = i + 1; o.Code {
	case program.Number:
		f = d.readNumber(o, t)
	case program.Zeros:
		f = r.Zeros(o.Bits)
	case program.ByteArray:
		f = d.byteArray(o, t)
	case program.Bytes:
		f = d.bytes(o)
	case program.Hook:
		hook := o.node.PointerTo(d.address(o.place))
		f = r.Hook(func(r *bittoken.Reader) error { return Hooks.Unmarshal(hook, r) })
	case program.Call:
		var room [4]slot
		outer := t.enter(&d.activation, o)
		f = o.callee.decode(r, d.address(o.place), d.arguments(room[:0], o), t)
		t.leave(outer)
	case program.Align:
		f = r.Zeros(bittoken.Padding(start-d.position(o.At), o.Bits))
	case program.Boundary:
		f = r.Switch(!o.MSB)
	case program.Enter:
		f = r.Enter(at)
	case program.Loop:
		f = d.startLoop(o, t)
	case program.Element:
		next, f = d.element(o, i)
	case program.Last:
		next, f = d.last(o, i, t)
	case program.Deref:
		f = d.deref(o)
	case program.Arms:
		d.clearArms(o)
	case program.Sum:
		if !r.KeepsSums() {
			src, _ := r.Input()
			f = d.checkSum(o, src)
		}
	case program.Clear:
		reflect.NewAt(o.place.typ, d.address(o.place).Unsafe()).Elem().SetZero()
	case program.Presence:
		var present uint64
		if present, f = r.Bits(1); f == nil {
			d.vars[o.Var.Slot].n = int64(present)
			t.add(d, o, start, present, present != 0)
		}
	case program.Push:
		f = d.push(o, t)
	case program.Pop:
		f = d.pop(o)
	case program.Hold:
		d.vars[o.Var.Slot].n = r.Hold(o.Bits)
	case program.Release:
		r.Release(d.vars[o.Var.Slot].n)
	case program.Extend:
		if !r.Has(o.Bits) {
			return d.extend(o, i, t)
		}
	default:
		next, f = d.control(o, i, at)
	}
	if f != nil {
		return 0, d.locate(f, o)
	}
	t.addWhole(d, o, start)
	return next, nil
}

func (d *decoder) readNumber(o *op, t *Trace) *fault.Fault {
	n, start, at := o.node, d.r.Tell(), d.r.Offset()
	raw, f := n.ReadRaw(d.r)
	if f != nil {
		return f
	}
	held, f := n.Unpack(raw, at)
	if f != nil {
		return f
	}
	if o.value != nil {
		found := bittoken.Widen(held, n.sign != 0)
		if want := d.number(o.value); d.err != 0 {
			return d.fault(o.Why, at)
		} else if found != want {
			return fault.New(fault.ErrMismatch, at, "found %s, and %s gives %s", found, o.Why, want)
		}
	}
	if o.place.typ != nil {
		n.Store(d.address(o.place), held)
	}
	if t != nil {
		t.add(d, o, start, raw, d.snapshot(o))
	}
	return nil
}

func (d *decoder) byteArray(o *op, t *Trace) *fault.Fault {
	n, r := o.node, d.r
	start, at := r.Tell(), r.Offset()
	if !r.Has(n.Bits) {
		whole := r.Left() >> 3
		t.addBytes(d, o, start, int(whole))
		r.Move(start+8*whole, start+r.Left())
		_, f := r.Bits(8)
		return f.Index(int(whole))
	}
	if n.Magic != "" {
		var room [16]byte
		src, _ := r.Input()
		if found := bittoken.Shifted(room[:0], src, start, int64(n.Len), o.MSB); string(found) != n.Magic {
			return wrongMagic(bytes.Clone(found), n.Magic, at)
		}
	}
	if o.place.typ == nil {
		r.Window(n.Bits)
	} else {
		r.Fill(memory.Slice[byte](d.address(o.place), n.Len))
	}
	t.addBytes(d, o, start, n.Len)
	return nil
}

func wrongMagic(found []byte, want string, at int) *fault.Fault {
	return fault.New(fault.ErrMismatch, at, "found %.40q, want the constant %q", found, want)
}

func (d *decoder) deref(o *op) *fault.Fault {
	pointer := d.address(o.place)
	if pointer.Load().IsNil() {
		if f := d.r.Spend(1, o.node.Size, d.r.Offset()); f != nil {
			return f
		}
		pointer.Store(memory.OfValue(reflect.New(o.node.Type)))
	}
	d.vars[o.Var.Slot].p = pointer.Load()
	return nil
}

func (d *decoder) clearArms(o *op) {
	union := o.node.ValueAt(d.address(o.place))
	for _, arm := range o.Node.Fields {
		if arm != o.Field && arm.Name != "_" {
			field := union.Field(arm.Index)
			reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().SetZero() // it may be embedded, and unexported
		}
	}
}

// extend decodes the fixed-width fields after the Extend o from a copy of the
// input that has zeros for what is missing.
func (d *decoder) extend(o *op, i int, t *Trace) (next int, f *fault.Fault) {
	base := d.r.Offset()
	extended := d.r.Extended(o.Bits)
	inner := *d
	inner.r = &extended
	_, limit := d.r.Input()
	t.shift(8*int64(base), limit)
	for next = i + 1; next != o.Jump && f == nil; {
		next, f = inner.step(next, t)
	}
	if t.shift(0, 0); f != nil {
		f.Offset = min(f.Offset+int64(base), limit>>3)
		return 0, f
	}
	d.r.Rejoin(&extended)
	return next, nil
}

// snapshot returns a copy of the value that o has decoded, or nil if it has no place.
func (d *decoder) snapshot(o *op) any {
	if o.place.typ == nil {
		return nil
	}
	v := o.node.ValueAt(d.address(o.place))
	if o.Node.Kind == layout.Slice { // the next decoding would reuse its memory
		v = reflect.AppendSlice(v.Slice3(0, 0, 0), v)
	}
	return v.Interface()
}
