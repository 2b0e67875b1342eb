package packed

import (
	"cmp"
	"math"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// The quick loops know sums of fields times constants, and tests of those against a
// range. That is nearly every tag of a real protocol.

// plainOperand returns v as an operand, if it is one as it stands.
func plainOperand(v *value) (o operand, ok bool) {
	switch {
	case v.IsText():
	case v.Kind == program.Load:
		return operand{addressOf(v.place), v.node.Size, v.node.sign}, true
	case v.Kind == program.Read || v.Kind == program.Index:
		return operand{source: variable(v.Var)}, true
	case v.Kind == program.Length && v.x.Kind == program.Load && v.x.node.Kind != layout.Array:
		return lengthOperand(v.x.place), true
	}
	return o, false
}

func lengthOperand(p place) operand {
	p.offset += memory.WordSize
	return operand{source: addressOf(p), size: memory.WordSize}
}

// operandFor returns v as an operand, after working it out if need be, and whether
// that is signed.
func (c *compiler) operandFor(v *value) (o operand, signed bool) {
	if o, ok := plainOperand(v); ok {
		return o, v.node == nil || v.node.sign != 0
	}
	scratch := address{slot: slotOffset(c.scratch)}
	c.assign(scratch, v)
	return operand{source: scratch}, true
}

// A linear is a sum of terms and a constant.
type linear struct {
	terms    []term
	constant int64
}

type term struct {
	*value
	factor int64
}

// plus returns l with v added, sign times.
func (c *compiler) plus(l linear, v *value, sign int64) linear {
	terms, constant, ok := v.Linear()
	c.refuseIf(!ok || !v.Small)
	for _, t := range terms {
		l.terms = append(l.terms, term{v.find(t.Value), sign * t.Factor})
	}
	l.constant += sign * constant
	return l
}

// find returns the part of v that was linked from part, or nil.
func (v *value) find(part *program.Value) *value {
	if v == nil || v.Value == part {
		return v
	}
	return cmp.Or(v.x.find(part), v.y.find(part))
}

func (c *compiler) assign(to address, v *value) {
	if o, ok := plainOperand(v); ok {
		c.emit(&instruction{opcode: set, target: to, operand: o, factor: 1})
		return
	}
	c.accumulate(to, c.plus(linear{}, v, 1))
}

// accumulate emits the instructions that leave l in the variable to.
func (c *compiler) accumulate(to address, l linear) {
	first := &instruction{opcode: set, target: to, constant: l.constant}
	var others []*instruction
	for _, t := range l.terms {
		o, ok := plainOperand(t.value)
		switch {
		case ok:
			others = append(others, &instruction{opcode: add, target: to, operand: o, factor: t.factor})
		case first.opcode == set && (t.Kind == program.BitsSince || t.Kind == program.BytesSince):
			first.opcode, first.factor, first.variable, first.back = since, t.factor, slotOffset(t.At.Mark.Slot), t.At.Bits
			first.shift = 3 * bit(t.Kind == program.BytesSince)
		default:
			c.refused = true
		}
	}
	if first.opcode == set && others != nil {
		first.operand, first.factor, others = others[0].operand, others[0].factor, others[1:]
	}
	for _, in := range append([]*instruction{first}, others...) {
		c.emit(in)
	}
}

// taking returns in with l as its x, which then has no sign to extend.
func (c *compiler) taking(in *instruction, l linear) *instruction {
	in.constant = l.constant
	if len(l.terms) == 0 {
		return in
	}
	if o, ok := plainOperand(l.terms[0].value); ok && o.sign == 0 && len(l.terms) == 1 {
		in.operand, in.factor = o, l.terms[0].factor
		return in
	}
	scratch := address{slot: slotOffset(c.scratch)}
	c.accumulate(scratch, l)
	in.operand, in.factor, in.constant = operand{source: scratch}, 1, 0
	return in
}

// takingLength is taking for a length. One of 64 bits is no danger if it stands
// alone: past 2^63 it counts as negative, and is refused like any that is too long.
func (c *compiler) takingLength(in *instruction, v *value) *instruction {
	if o, ok := plainOperand(v); ok && o.sign == 0 {
		in.operand, in.factor = o, 1
		return in
	}
	return c.taking(in, c.plus(linear{}, v, 1))
}

// branch emits the instructions that go on at yes if v holds, and else at no.
func (c *compiler) branch(v *value, yes, no *instruction) {
	switch {
	case v.Kind == program.Constant && v.Const.Holds():
		c.goTo(yes)
	case v.Kind == program.Constant:
		c.goTo(no)
	case v.Kind == program.IsSet:
		c.branchIfSet(v.node, v.place, v.Place.IsPointer(), yes, no)
	case v.Kind == program.AtEnd:
		c.refuseIf(c.waitsForInput())
		c.fork(&instruction{opcode: has, width: 1}, no, yes)
	case v.Kind != program.Operation || !v.IsTruth():
		c.compare(v, "!=", bittoken.Wide{}, yes, no)
	case v.Op == "!":
		c.branch(v.x, no, yes)
	case v.Op == "&&" || v.Op == "||":
		second := new(instruction)
		if v.Op == "&&" {
			c.branch(v.x, second, no)
		} else {
			c.branch(v.x, yes, second)
		}
		c.free = second
		c.branch(v.y, yes, no)
	case v.y.Kind == program.Constant:
		c.compare(v.x, v.Op, v.y.Const, yes, no)
	default:
		c.branchOnLinear(c.plus(c.plus(linear{}, v.x, 1), v.y, -1), v.Op, yes, no)
	}
}

// waitsForInput reports whether the current op cannot take the limit for the end.
func (c *compiler) waitsForInput() bool { return c.mode&streaming != 0 && !c.ops[c.from].Bounded }

// branchOnLinear compares l with zero.
func (c *compiler) branchOnLinear(l linear, op bittoken.Operator, yes, no *instruction) {
	scratch := address{slot: slotOffset(c.scratch)}
	c.accumulate(scratch, l)
	c.test(&instruction{operand: operand{source: scratch}, mask: math.MaxUint64}, true, op, 0, yes, no)
}

func (c *compiler) compare(v *value, op bittoken.Operator, with bittoken.Wide, yes, no *instruction) {
	mask := bittoken.Signed(-1)
	if v.Kind == program.Operation && v.Op == "&" && v.y.Kind == program.Constant {
		v, mask = v.x, v.y.Const
	}
	o, signed := c.operandFor(v)
	c.refuseIf(!with.Fits(signed) || signed && !mask.Fits(true))
	c.test(&instruction{operand: o, mask: mask.Low()}, signed, op, with.Low(), yes, no)
}

// test emits the branch in, with the range for which its operand op with holds.
func (c *compiler) test(in *instruction, signed bool, op bittoken.Operator, with uint64, yes, no *instruction) {
	least, most := bittoken.Limits(64, signed)
	switch op {
	case "==", "!=":
		least, most = with, with
	case "<=", ">":
		most = with
	default:
		least = with
	}
	if op == "!=" || op == ">" || op == "<" {
		yes, no = no, yes
	}
	in.opcode, in.low, in.span = branch, least, most-least
	c.fork(in, yes, no)
}

// branchIfSet tests the n at p, or the pointer to one.
func (c *compiler) branchIfSet(n *Node, p place, pointer bool, yes, no *instruction) {
	in := &instruction{operand: operand{source: addressOf(p), size: n.Size}, mask: math.MaxUint64}
	switch {
	case pointer:
		in.size = memory.WordSize
	case n.Kind == layout.String || n.Kind == layout.Slice:
		in.operand = lengthOperand(p)
	case n.Kind == layout.Float || n.Kind == layout.Quantized:
		in.mask = 1<<(8*n.Size-1) - 1 // negative zero is not set
	case !n.IsNumber():
		c.fork(&instruction{opcode: isSet, node: n, target: addressOf(p), constant: sizeInWords(n.Type)}, yes, no)
		return
	}
	c.test(in, false, "!=", 0, yes, no)
}
