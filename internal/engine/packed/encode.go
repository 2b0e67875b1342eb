package packed

import (
	"math"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// An encoder is one call of a routine that encodes.
type encoder struct {
	activation
	ancestor ancestor
}

// An ancestor is one of the values that enclose the current one. It moves down at
// each power of two, so a cycle meets it again within a few turns, long before
// MaxDepth would stop it.
type ancestor struct {
	node    *layout.Node
	address uintptr
	calls   int
}

// encode runs the routine on the value at v, and leaves the cursor's Context as it was.
func (rt *routine) encode(w *bittoken.Writer, v memory.Pointer, args []slot, outer ancestor) *fault.Fault {
	if outer.node == rt.Node && outer.address == v.Address() {
		return bittoken.Cycle()
	}
	if outer.calls++; outer.calls&(outer.calls-1) == 0 {
		outer.node, outer.address = rt.Node, v.Address()
	}

	var room [manySlots]slot
	e := encoder{activation{routine: rt, vars: room[:], outer: w.Context(), w: w}, outer}
	if rt.slots > len(room) {
		e.vars = make([]slot, rt.slots)
	}
	e.start(v, args)
	code := rt.codeFor(modeOf(false, false, w.KeepsSums(), false, false).within(w.CanEnter(rt.Levels)))

	var f *fault.Fault
	if at := e.hurry(code.first); at != nil {
		f = e.run(code, at.from)
	}
	w.SetContext(e.outer)
	return f
}

// hurry runs the quick loop, and returns where that stopped, or nil at the end.
func (e *encoder) hurry(from *instruction) *instruction {
	buf := e.w.Buffer()
	at, pos := encodeQuickly(from, memory.First(e.vars), buf[:cap(buf)], e.w.Tell())
	e.w.Move(pos)
	return at
}

// run takes a step at the op i, and runs the rest of the routine.
func (e *encoder) run(c *Code, i int) *fault.Fault {
	for i < len(e.ops) {
		o := &e.ops[i]
		if at := c.entries[i]; at != nil && o.Code == program.Loop && e.makeRoom(o) {
			if at = e.hurry(at); at == nil {
				break
			}
			i = at.from
			continue
		}
		next, f := e.step(o, i)
		switch {
		case e.w.PastLimit():
			return e.locate(fault.New(fault.ErrLimit, fault.NoOffset, "the message would be longer than MaxMemory allows, or than its input can justify"), o)
		case f == nil:
		case o.Provisional && e.w.Measuring(): // the real thing will tell
			next, e.err = i+1, 0
		default:
			return e.locate(f, o)
		}
		i = next
		if entry := c.entries[i]; entry != nil {
			at := e.hurry(entry)
			if at == nil {
				break
			}
			i = at.from
		}
	}
	return nil
}

// makeRoom grows the buffer for the elements of the Loop o, and reports whether they
// lacked room. The quick loop can then write them at once.
func (e *encoder) makeRoom(o *op) bool {
	n, buf := o.Node.Len, e.w.Buffer()
	if o.Node.Kind == layout.Slice {
		n = lengthAt(e.address(o.place))
	}
	size := int64(n) * (o.Node.Elem.Bits / 8)
	if size <= int64(cap(buf)-len(buf)) || size > math.MaxInt {
		return false
	}
	e.w.SetBuffer(slices.Grow(buf, int(size)))
	return true
}

// step does o, which is the op i, and returns the index of the next.
func (e *encoder) step(o *op, i int) (next int, f *fault.Fault) {
	w := e.w
	w.SetContext(e.context(o))
	switch next = i + 1; o.Code {
	case program.Number:
		var raw uint64
		raw, f = e.raw(o, o.value)
		o.node.WriteRaw(w, raw)
	case program.Zeros:
		w.Zeros(o.Bits)
	case program.ByteArray, program.Bytes:
		w.Bytes(e.text(o.value))
	case program.Text:
		f = e.paddedText(o)
	case program.Hook:
		f = e.hook(o)
	case program.Call:
		var room [4]slot
		f = o.callee.encode(w, e.address(o.place), e.arguments(room[:0], o), e.ancestor)
	case program.Align:
		w.Zeros(bittoken.Padding(w.Tell()-e.position(o.At), o.Bits))
	case program.Boundary:
		f = w.Switch(!o.MSB)
	case program.Enter:
		f = w.Enter(fault.NoOffset)
	case program.Loop:
		e.vars[o.Var.Slot].n = -1
	case program.Element:
		if !e.element(o) {
			next = o.Jump + 1
		}
	case program.Deref:
		if e.vars[o.Var.Slot].p = e.address(o.place).Load(); e.vars[o.Var.Slot].p.IsNil() {
			f = fault.New(fault.ErrMismatch, fault.NoOffset, "%s", o.Why)
		}
	case program.Arms:
		f = e.checkArms(o)
	case program.Select:
		e.selectArm(o)
	case program.Sum:
		f = e.putSum(o)
	case program.Solve:
		f = e.solve(o)
	case program.Check:
		f = e.number(o.value).Check(o.Why, int64(e.number(o.size).Low()))
	case program.Prefix:
		f = w.Prefix(int64(e.number(o.size).Low()), o.Node.Width(), o.Node.MSB)
	case program.Patch:
		var raw uint64
		raw, f = e.raw(o, o.value)
		bittoken.Store(w.Buffer(), e.position(o.At), raw, int(o.Node.Bits), o.Node.MSB)
	case program.Fill:
		f = w.PadRegion((w.Tell()-e.position(o.At))>>3, int64(o.Size.Const.Low()))
	case program.SetRest:
		w.SetTookRest(e.holds(o.value))
	case program.Trial:
		handle, known := w.BeginTrial(o.Bits, o.Provisional)
		if e.vars[o.Var.Slot].n = int64(handle); known {
			next = o.Jump + 1
		}
	case program.EndTrial:
		w.EndTrial(int(e.vars[o.Var.Slot].n))
	case program.Measured:
		if !w.BeginMeasured(int(e.vars[o.Var.Slot].n)) {
			next = o.Jump + 1
		}
	case program.EndMeasured:
		f = w.EndMeasured(int(e.vars[o.Var.Slot].n))
	default:
		return e.control(o, i, fault.NoOffset)
	}
	if e.err != 0 {
		f = e.fault(o.Why, fault.NoOffset)
	}
	return next, f
}

// raw returns v as the raw form of the number that o writes.
func (e *encoder) raw(o *op, v *value) (uint64, *fault.Fault) {
	x, n := e.number(v), o.node
	if n.Equals != nil && !x.Fits(n.sign != 0) {
		return 0, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "%s gives %s, which the field cannot hold", o.Why, x)
	}
	return n.Pack(x.Low())
}

func (e *encoder) paddedText(o *op) *fault.Fault {
	n, text := o.Node, block.Borrow(e.text(o.value))
	switch {
	case n.Size == nil:
		return e.w.Terminated(text, n.Term)
	case !n.HasTerm:
		return e.w.Padded(text, n.Size.Const)
	}
	size, f := e.number(o.size).Length(o.Why, fault.NoOffset)
	if f != nil {
		return f
	}
	return e.w.CString(text, size, n.Term)
}

func (e *encoder) hook(o *op) *fault.Fault {
	p := e.address(o.place)
	if o.value != nil { // the encoder has worked it out, and must not change its argument
		p = memory.OfValue(reflect.New(o.node.Type))
		o.node.Store(p, e.number(o.value).Low())
	}
	hook := o.node.PointerTo(p)
	return e.w.Hook(func(w *bittoken.Writer) error { return Hooks.Marshal(hook, w) })
}

// element moves on to the next element, and reports whether there is one.
func (e *encoder) element(o *op) bool {
	first, n := e.address(o.place), o.Node.Len
	if o.Node.Kind == layout.Slice {
		first, n = first.Elements()
	}
	elem := &e.vars[o.Var.Slot]
	if elem.n+1 >= int64(n) {
		return false
	}
	elem.n++
	elem.p = first.Field(uintptr(elem.n) * o.node.Elem.Size)
	return true
}

func (e *encoder) checkArms(o *op) *fault.Fault {
	for i := range o.node.Members {
		if arm := &o.node.Members[i]; arm.Field != o.Field && arm.isSet(e.address(o.place)) {
			return fault.New(fault.ErrMismatch, fault.NoOffset, "the arm %s is set, but %s picks %s", arm.Name, o.Why, o.Field.Name)
		}
	}
	return nil
}

func (e *encoder) selectArm(o *op) {
	for i := range o.node.Members {
		arm := &o.node.Members[i]
		if !arm.WritesSelector() || !arm.isSet(e.address(o.place)) {
			continue
		}
		if only := arm.Cases[0]; o.Node.Selector.IsText() {
			e.vars[o.Var.Slot] = textSlot(block.View(only.Text))
		} else {
			e.vars[o.Var.Slot].n = int64(only.Min.Low())
		}
		return
	}
}

func (e *encoder) solve(o *op) *fault.Fault {
	n, length := o.node, int64(e.number(o.size).Low())
	x, f := e.number(o.rest).Solve(o.Why, length, o.Factor, n.Min, n.Max, n.sign != 0)
	e.vars[o.Var.Slot].n = int64(x)
	return f
}
