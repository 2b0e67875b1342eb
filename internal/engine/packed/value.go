package packed

import (
	"bytes"
	"slices"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// A value is a program's Value with offsets for its places.
type value struct {
	*program.Value
	x, y  *value
	node  *Node
	place place
}

var arithmeticErrors = []error{nil, fault.ErrFieldOverflow, fault.ErrMismatch}

// fault returns the first error of arithmetic, which is in the tag item expr at the
// byte at, or nil.
func (a *activation) fault(expr string, at int) *fault.Fault {
	if a.err == 0 {
		return nil
	}
	return bittoken.BadArithmetic(arithmeticErrors[a.err], expr, at)
}

func (a *activation) number(v *value) bittoken.Wide {
	switch v.Kind {
	case program.Constant:
		return v.Const
	case program.Load:
		return bittoken.Widen(v.node.Load(a.address(v.place)), v.node.sign != 0)
	case program.Read:
		return bittoken.Widen(uint64(a.vars[v.Var.Slot].n), v.node == nil || v.node.sign != 0)
	case program.Operation:
		return a.operation(v)
	case program.Length:
		if v.x.Kind == program.Load && v.x.node.Kind != layout.Array {
			return bittoken.Signed(int64(lengthAt(a.address(v.x.place))))
		}
		return bittoken.Signed(int64(len(a.text(v.x))))
	case program.Index:
		return bittoken.Signed(a.vars[v.Var.Slot].n)
	case program.BitsSince:
		return bittoken.Signed(a.tell() - a.position(v.At))
	case program.BytesSince:
		return bittoken.Signed((a.tell() - a.position(v.At)) >> 3)
	case program.IsSet:
		if v.Place.IsPointer() {
			return bittoken.Truth(!a.address(v.place).Load().IsNil())
		}
		return bittoken.Truth(v.node.isSet(a.address(v.place)))
	case program.SizeOf:
		return bittoken.Signed(a.w.Measured(int(a.vars[v.Var.Slot].n)))
	case program.OnTrial:
		return bittoken.Truth(a.w.Measuring())
	case program.TookRest:
		return bittoken.Truth(a.w.TookRest())
	}
	return bittoken.Truth(!a.r.Has(1))
}

func (a *activation) tell() int64 {
	if a.r != nil {
		return a.r.Tell()
	}
	return a.w.Tell()
}

func (a *activation) holds(v *value) bool { return a.number(v).Holds() }

func (a *activation) operation(v *value) bittoken.Wide {
	switch {
	case v.y == nil:
		return bittoken.Truth(!a.holds(v.x))
	case v.Op == "&&":
		return bittoken.Truth(a.holds(v.x) && a.holds(v.y))
	case v.Op == "||":
		return bittoken.Truth(a.holds(v.x) || a.holds(v.y))
	case v.x.IsText():
		return bittoken.Truth(bytes.Equal(a.text(v.x), a.text(v.y)) == (v.Op == "=="))
	}
	result, err := bittoken.Apply(v.Op, a.number(v.x), a.number(v.y))
	if err == nil && !v.Exact && !result.Is64() {
		result, err = bittoken.Wide{}, fault.ErrFieldOverflow
	}
	if err != nil && a.err == 0 {
		a.err = slices.Index(arithmeticErrors, err)
	}
	return result
}

// text returns the bytes of a value that IsText. They must not be changed.
func (a *activation) text(v *value) []byte {
	switch v.Kind {
	case program.Quoted:
		return block.View(v.Text)
	case program.Read:
		s := &a.vars[v.Var.Slot]
		return memory.Slice[byte](s.p, int(s.n))
	}
	return v.node.text(a.address(v.place))
}

// slot returns v as a variable holds it.
func (a *activation) slot(v *value) slot {
	if v.IsText() {
		return textSlot(a.text(v))
	}
	return slot{n: int64(a.number(v).Low())}
}

func textSlot(text []byte) slot { return slot{memory.First(text), int64(len(text))} }

// control does the operations that both directions share, and returns the index
// of the next.
func (a *activation) control(o *op, i, at int) (next int, f *fault.Fault) {
	switch o.Code {
	case program.Mark:
		a.vars[o.Var.Slot].n = a.tell()
	case program.Set:
		a.vars[o.Var.Slot] = a.slot(o.value)
	case program.Require:
		if !a.holds(o.value) && a.err == 0 {
			return 0, fault.New(fault.ErrMismatch, at, "%s", o.Why)
		}
	case program.If:
		if !a.holds(o.value) {
			i = o.Jump
		}
	case program.Break:
		if a.holds(o.value) {
			i = o.Jump
		}
	case program.Else, program.Case:
		i = o.Jump
	case program.Repeat:
		i = o.Jump - 1
	case program.Switch:
		arm, f := a.pick(o, at)
		if f != nil {
			return 0, f
		}
		i = o.Cases[arm]
	}
	return i + 1, a.fault(o.Why, at)
}

// pick returns the index of the arm that the selector of the Switch o picks.
func (a *activation) pick(o *op, at int) (int, *fault.Fault) {
	if o.value.IsText() {
		text := a.text(o.value)
		if arm := o.Node.ArmForText(block.Borrow(text)); arm >= 0 {
			return arm, nil
		}
		return 0, fault.New(fault.ErrMismatch, at, "%s gives %.40q, for which there is no arm", o.Why, string(text))
	}
	selector := a.number(o.value)
	if arm := o.Node.ArmFor(selector); arm >= 0 || a.err != 0 {
		return arm, a.fault(o.Why, at)
	}
	return 0, fault.New(fault.ErrMismatch, at, "%s gives %s, for which there is no arm", o.Why, selector)
}

// arguments appends those of the Call o to args.
func (a *activation) arguments(args []slot, o *op) []slot {
	for _, arg := range o.args {
		args = append(args, a.slot(arg))
	}
	return args
}
