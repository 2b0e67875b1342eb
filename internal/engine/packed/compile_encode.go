package packed

import (
	"math"
	"math/bits"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// encode compiles the op o, which has the index i.
func (c *compiler) encode(o *op, i int) {
	switch o.Code {
	case program.Number, program.Prefix:
		c.refuseIf(o.Node.Varint == 0 || o.Node.Varint == bittoken.Golomb || o.Node.Equals != nil)
		c.needBoundary(o.Phase)
		in := &instruction{opcode: varint, node: o.node}
		in.operand, _ = c.operandFor(writtenBy(o))
		c.emit(in)
	case program.Bytes:
		c.refuseIf(o.value.Kind != program.Load)
		c.needBoundary(o.Phase)
		c.emit(&instruction{opcode: write, target: addressOf(o.value.place)})
	case program.Text:
		c.refuseIf(o.Node.Size != nil || o.value.Kind != program.Load)
		c.needBoundary(o.Phase)
		c.emit(&instruction{opcode: terminated, target: addressOf(o.value.place), constant: int64(o.Node.Term)})
	case program.Loop:
		if in, ok := c.bulk(i); ok {
			c.needBoundary(o.Phase)
			c.emit(in)
			c.goTo(c.at(o.Jump + 1))
		} else if r := recordOf(o.node); r != nil && o.Phase == 0 && o.Node.Until == nil && !c.program.TracksRest {
			c.emit(&instruction{opcode: records, record: r, target: addressOf(o.place)})
			c.goTo(c.at(o.Jump + 1))
		} else {
			c.emit(&instruction{opcode: set, target: variable(o.Var), constant: -1})
		}
	case program.Element:
		c.fork(elementOf(o), c.at(i+1), c.at(o.Jump+1))
	case program.Arms:
		for _, arm := range o.node.Members {
			if arm.Field != o.Field && arm.Name != "_" {
				c.require(func(yes, no *instruction) { c.branchIfSet(arm.Node, placeOfArm(o, arm), arm.Pointer, no, yes) })
			}
		}
	case program.Select:
		c.selectArm(o, c.at(i+1))
	case program.Solve:
		c.solve(o)
	case program.Check:
		c.branchOnLinear(c.plus(c.plus(linear{}, o.value, 1), o.size, -1), "==", c.at(i+1), c.stop())
	case program.Patch:
		c.refuseIf(!isPut(o))
		in := c.putting(&instruction{width: o.Node.Bits, msb: o.Node.MSB, node: o.node}, o, o.Phase)
		in.opcode, in.variable, in.back = patch, slotOffset(o.At.Mark.Slot), -o.At.Bits
		c.emit(in)
	default:
		c.refused = true
	}
}

// writtenBy is program.Op.Written with offsets.
func writtenBy(o *op) *value {
	if o.Code == program.Prefix {
		return o.size
	}
	return o.value
}

func placeOfArm(o *op, arm Member) place {
	return place{slot: o.place.slot, offset: o.place.offset + arm.Offset}
}

// isPut reports whether o writes an integer that needs no more than a range check
// and an offset.
func isPut(o *op) bool {
	n := o.node
	return o.Code != program.ByteArray && o.Code != program.Zeros && !n.Clamp && n.Kind != layout.Quantized && (n.Kind != layout.Float || n.isVerbatim())
}

func shapeOf(phase program.Phase, width int64) shape {
	switch {
	case phase == 0 && width >= 8 && width&(width-1) == 0:
		return oneByte + shape(bits.TrailingZeros64(uint64(width))-3)
	case phase != program.Unknown && int64(phase)+width <= 8:
		return partOfByte
	}
	return anyBits
}

// shiftOf returns where in its byte a number lies that is part of one.
func shiftOf(phase program.Phase, width int64, msb bool) uint8 {
	if msb {
		return uint8(8 - int64(phase) - width)
	}
	return uint8(phase)
}

// putting returns in as the instruction that stores the number of o.
func (c *compiler) putting(in *instruction, o *op, phase program.Phase) *instruction {
	n, v := o.node, writtenBy(o)
	in.opcode, in.shape, in.swaps, in.mask = put, shapeOf(phase, in.width), in.msb, n.rawMask()
	in.shift = shiftOf(phase, in.width, in.msb)
	in.low, in.span, in.constant = n.Min-n.Offset, n.Max-n.Min, -int64(n.Offset)
	switch {
	case n.HasConst:
		raw, _ := n.Pack(n.Const)
		in.constant, in.low, in.span = int64(raw), 0, math.MaxUint64
		return in
	case v.Kind == program.IsSet:
		in.opcode, in.target = present, addressOf(v.place)
		return in
	case n.Kind == layout.Quantized && !n.Clamp && v.Kind == program.Load:
		in.opcode = quantized
	case !isPut(o):
		in.opcode = number
	case n.Kind == layout.Float:
		in.low, in.span = 0, math.MaxUint64
	}
	in.operand, _ = c.operandFor(v)
	in.factor = 1
	return in
}

func (c *compiler) selectArm(o *op, end *instruction) {
	c.refuseIf(o.Node.Selector.IsText())
	for _, arm := range o.node.Members {
		if arm.WritesSelector() {
			chosen := &instruction{opcode: set, target: variable(o.Var), constant: int64(arm.Cases[0].Min.Low()), next: end}
			c.emitted = append(c.emitted, chosen)
			c.require(func(yes, _ *instruction) { c.branchIfSet(arm.Node, placeOfArm(o, arm), true, chosen, yes) })
		}
	}
}

func (c *compiler) solve(o *op) {
	n, factor := o.node, uint64(o.Factor)
	c.refuseIf(o.Factor < 0 || factor&(factor-1) != 0)
	most := n.Max
	if n.sign == 0 {
		most = min(most, math.MaxInt64)
		c.refuseIf(n.Min > most)
	}
	in := &instruction{opcode: solve, target: variable(o.Var), shift: uint8(bits.TrailingZeros64(factor)), mask: factor - 1, low: n.Min, span: most - n.Min}
	c.emit(c.taking(in, c.plus(c.plus(linear{}, o.size, 1), o.rest, -1)))
}
