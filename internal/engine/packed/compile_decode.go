package packed

import (
	"math"
	"reflect"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// decode compiles the op o, which has the index i.
func (c *compiler) decode(o *op, i int) {
	switch o.Code {
	case program.Number:
		c.refuseIf(o.Node.Varint == 0 || o.Node.Varint == bittoken.Golomb || o.value != nil || o.place.typ == nil)
		c.needBoundary(o.Phase)
		c.emit(&instruction{opcode: varint, node: o.node, target: addressOf(o.place), op: o})
	case program.Bytes:
		c.readBytes(o)
	case program.Loop:
		if !o.Node.Rest || o.Count != nil || !c.readRecords(o, i, o.Jump+1) {
			c.readLoop(o, i)
		}
	case program.Element:
		in := elementOf(o)
		switch {
		case o.Count != nil:
			in.operand, in.factor = operand{source: variable(o.Count.Var)}, 1
		case o.Node.Until != nil || o.Node.Last != nil:
			in.constant = math.MaxInt64
		case o.Node.Kind == layout.Slice:
			c.refuseIf(c.waitsForInput())
			in.toLimit = true
		}
		c.fork(in, c.at(i+1), c.at(o.Jump+1))
	case program.Arms:
		c.clearArms(o)
	case program.Clear:
		c.clear(o.place)
	case program.Presence:
		c.pending = 1
		c.emit(&instruction{opcode: length, target: variable(o.Var), back: 1, width: 1, msb: o.MSB})
	case program.Push:
		c.refuseIf(o.count != nil && (!o.count.Small || o.count.Min < 0)) // a step reports that first
		if list := &c.ops[i+1]; list.Code == program.Loop && list.Node == o.Node && list.Count == nil && c.ops[list.Jump+1].Code == program.Pop &&
			c.readRecords(o, i+1, list.Jump+2) {
			break
		}
		in, _ := c.sized(&instruction{opcode: push, target: variable(o.Var)}, o, 8)
		c.emit(in)
	case program.Pop:
		c.emit(&instruction{opcode: pop, target: variable(o.Var), strictly: c.mode&strict != 0 || o.Node.Count != nil})
	case program.Hold:
		c.emit(&instruction{opcode: hold, target: variable(o.Var), width: o.Bits})
	case program.Release:
		c.emit(&instruction{opcode: release, target: variable(o.Var)})
	case program.Extend:
		c.fork(&instruction{opcode: has, width: o.Bits}, c.at(i+1), c.stop())
	default:
		c.refused = true
	}
}

// readRecords compiles the Loop at the index i, if its elements are records. The op o
// has its length, and end is the index after both.
func (c *compiler) readRecords(o *op, i, end int) bool {
	list := &c.ops[i]
	r := recordOf(list.node)
	if r == nil || list.Phase != 0 || o.Node.Prefix != nil || o.Node.Until != nil || c.mode&limited != 0 || o == list && c.waitsForInput() {
		return false
	}
	in := &instruction{opcode: records, record: r, target: addressOf(list.place), borrows: c.mode&borrow != 0, toLimit: true}
	if o != list {
		in.toLimit = false
		in, _ = c.sized(in, o, 8)
	}
	c.emit(in)
	c.goTo(c.at(end))
	return true
}

// sized returns in with the length that the tag of o gives, in units of at least so
// many bits, and the phase after any prefix.
func (c *compiler) sized(in *instruction, o *op, unit int64) (*instruction, program.Phase) {
	n, prefix := o.Node, o.Node.Prefix
	switch {
	case n.Rest && o.Code != program.Loop:
		c.refuseIf(c.waitsForInput())
		in.toLimit = true
		return in, o.Phase
	case o.size != nil:
		return c.takingLength(in, o.size), o.Phase
	case prefix == nil:
		return c.takingLength(in, o.count), o.Phase
	}

	scratch := address{slot: slotOffset(c.scratch)}
	if prefix.Varint != 0 || prefix.MSB != o.MSB {
		c.needBoundary(o.Phase)
	}
	if prefix.Varint != 0 {
		c.refuseIf(prefix.Varint == bittoken.Golomb)
		c.emit(&instruction{opcode: lengthVarint, target: scratch, node: &Node{Node: prefix}, factor: unit})
	} else {
		c.pending = prefix.Bits
		c.emit(&instruction{opcode: length, target: scratch, back: prefix.Bits, width: prefix.Bits, msb: prefix.MSB, shape: shapeOf(o.Phase, prefix.Bits)})
	}
	in.operand, in.factor = operand{source: scratch}, 1
	if prefix.Varint != 0 {
		return in, 0
	}
	return in, o.Phase.Plus(prefix.Bits)
}

func (c *compiler) readBytes(o *op) {
	n := o.Node
	if n.HasTerm && n.Size == nil && c.mode&(limited|borrow) != limited {
		c.needBoundary(o.Phase)
		c.emit(&instruction{opcode: terminated, target: addressOf(o.place), constant: int64(n.Term), variable: slotOffset(c.shared),
			borrows: c.mode&borrow != 0, shares: c.mode&streaming == 0 && c.SharesText()})
		return
	}
	isPadded := n.Kind == layout.String && n.Size.Constant()
	c.refuseIf(n.HasTerm || isPadded || n.Magic != "" || o.size != nil && o.count != nil || c.mode&(limited|borrow) == limited)
	if c.refused {
		return
	}
	in := &instruction{opcode: copied, target: addressOf(o.place)}
	switch {
	case n.Kind == layout.String:
		in.opcode, in.variable = text, slotOffset(c.shared)
		in.borrows, in.shares = c.mode&borrow != 0, c.mode&streaming == 0 && c.SharesText()
	case c.mode&borrow != 0:
		in.opcode = borrowed
	}
	in, phase := c.sized(in, o, 8)
	if c.needBoundary(phase); in.opcode == borrowed && in.toLimit {
		in.opcode = borrowedRest
	}
	c.emit(in)
}

func (c *compiler) readLoop(o *op, i int) {
	n := o.node
	c.refuseIf(c.mode&limited != 0 && n.Kind == layout.Slice)
	in, isBulk := c.bulk(i)
	if !isBulk {
		in = &instruction{opcode: loop, node: n, target: addressOf(o.place), variable: slotOffset(o.Var.Slot), width: max(n.Elem.MinBits, 1)}
	}
	phase := o.Phase
	switch {
	case n.Kind == layout.Array && isBulk:
		in.constant = int64(n.Len)
	case n.Kind == layout.Array:
		in = &instruction{opcode: set, target: variable(o.Var), constant: -1}
	case o.Count != nil:
		in, phase = c.sized(in, o, in.width)
		if !isBulk {
			in.opcode, in.target = set, variable(o.Count.Var)
			c.emit(in)
			in.opcode, in.target, in.operand, in.factor, in.constant = loop, addressOf(o.place), operand{source: in.target}, 1, 0
		}
	case n.Elem.Bits > 0 && n.Until == nil && n.Last == nil:
		c.refuseIf(c.waitsForInput())
		in.toLimit = true
	}
	if !isBulk {
		c.emit(in)
		return
	}
	c.needBoundary(phase)
	c.emit(in)
	c.goTo(c.at(o.Jump + 1))
}

// maxClearedPointers bounds the table of a clearMemory, and the time to make it.
const maxClearedPointers = 64

func (c *compiler) clear(p place) {
	in := &instruction{opcode: clearMemory, target: addressOf(p), width: int64(p.typ.Size())}
	switch kind := p.typ.Kind(); {
	case kind == reflect.Slice:
		in.opcode = clearSlice
	case kind <= reflect.Float64:
		in.opcode = clearNumber
	case in.width == 0:
		return
	default:
		in.clears, in.constant = AppendPointers(nil, p.typ, 0), sizeInWords(p.typ)
		c.refuseIf(len(in.clears) > maxClearedPointers)
	}
	c.emit(in)
}

// clearArms clears each stretch of neighbouring arms with one instruction.
func (c *compiler) clearArms(o *op) {
	var joined *instruction
	previous := -1
	for _, arm := range o.node.Members {
		typ := o.node.Type.Field(arm.Index).Type
		if arm.Field == o.Field || arm.Name == "_" || typ.Size() == 0 {
			continue
		}
		if joined == nil || arm.Index != previous+1 {
			joined = c.emit(&instruction{opcode: clearMemory, target: address{slotOffset(o.place.slot), o.place.offset + arm.Offset}})
		}
		offset := o.place.offset + arm.Offset - joined.target.offset
		joined.width, joined.clears, previous = int64(offset+typ.Size()), AppendPointers(joined.clears, typ, offset), arm.Index
		c.refuseIf(len(joined.clears) > maxClearedPointers)
	}
}

// AppendPointers appends the offsets of the pointers in a t at offset, until there
// are too many.
func AppendPointers(offsets []uintptr, t reflect.Type, offset uintptr) []uintptr {
	switch kind := t.Kind(); {
	case kind <= reflect.Complex128 || len(offsets) > maxClearedPointers:
	case kind == reflect.Interface:
		return append(offsets, offset, offset+memory.WordSize)
	case kind == reflect.Struct:
		for field := range t.Fields() {
			offsets = AppendPointers(offsets, field.Type, offset+field.Offset)
		}
	case kind == reflect.Array:
		for i, before := 0, -1; i < t.Len() && len(offsets) != before; i++ {
			before, offsets = len(offsets), AppendPointers(offsets, t.Elem(), offset+uintptr(i)*t.Elem().Size())
		}
	default:
		return append(offsets, offset)
	}
	return offsets
}
