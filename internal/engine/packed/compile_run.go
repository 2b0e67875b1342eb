package packed

import (
	"encoding/binary"
	"math"
	"reflect"

	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
)

var hostIsBigEndian = binary.NativeEndian.Uint16([]byte{0, 1}) == 1

// A kernel takes so many bytes of an array as fields. Copying is quicker for more,
// unless that would cost a slice or a whole message its kernel.
const (
	partOfRun = 16
	wholeRun  = 256
)

// runEnd returns the index after the ops from i on that one bounds check serves.
// It is i if there are none.
func (c *compiler) runEnd(i int) int {
	end, _ := program.RunAt(c.Ops, i)
	for j := i; j < end; j++ {
		if o := &c.ops[j]; o.Node != nil && (o.Node.Magic != "" || o.Node.Equals != nil) || o.Code == program.ByteArray && c.placeOf(o).typ == nil {
			return j
		}
	}
	return end
}

// placeOf returns where the value of o is in memory, if it is.
func (c *compiler) placeOf(o *op) place {
	switch {
	case !c.encodes:
		return o.place
	case o.value != nil && o.value.Kind == program.Load:
		return o.value.place
	}
	return place{}
}

// A runPlan divides a run between a kernel and single instructions.
type runPlan struct {
	bits   int64
	base   *program.Var
	typ    reflect.Type
	msb    bool
	fields []kernel.Field // cover all of the run, with Reserved for what is left to others

	taken  []placed // by the kernel
	checks []placed // of those, the ones whose range it does not check
	rest   []placed
}

// A placed op starts so many bits into its run.
type placed struct {
	*op
	offset, width int64
}

func (c *compiler) planRun(ops []op, phase program.Phase, arrayBytes int) *runPlan {
	p := &runPlan{msb: ops[0].MSB}
	for i := range ops {
		o := placed{op: &ops[i], offset: p.bits}
		o.width, _ = o.Width()
		p.bits += o.width
		fields := c.kernelFields(p, o, phase, arrayBytes)
		switch {
		case fields != nil:
			p.fields, p.taken = append(p.fields, fields...), append(p.taken, o)
			if o.Code == program.Number && !o.node.isPlain() {
				p.checks = append(p.checks, o)
			}
			continue
		case o.Code == program.Enter:
		case o.Code != program.Zeros || c.mode&strict != 0:
			p.rest = append(p.rest, o)
		}
		if o.width > 0 {
			p.fields = append(p.fields, kernel.Field{Width: int(o.width), Kind: kernel.Reserved})
		}
	}
	return p
}

// kernelFields returns o as a kernel takes it, or nil.
func (c *compiler) kernelFields(p *runPlan, o placed, phase program.Phase, arrayBytes int) (fields []kernel.Field) {
	at, n := c.placeOf(o.op), o.node
	if at.typ == nil || o.Code != program.Number && o.Code != program.ByteArray || p.base != nil && p.base.Slot != at.slot {
		return nil
	}
	eachByte := func(reversed bool) {
		for i := range n.Size {
			if reversed {
				i = n.Size - 1 - i
			}
			fields = append(fields, kernel.Field{Offset: at.offset + i, Size: 1, Width: 8})
		}
	}
	switch wholeBytes := phase.Plus(o.offset) == 0; {
	case o.Code == program.ByteArray && n.Len <= arrayBytes && (o.MSB == p.msb || wholeBytes):
		eachByte(false)
	case o.Code == program.ByteArray:
	case o.MSB != p.msb && wholeBytes && n.isVerbatim():
		eachByte(o.MSB != hostIsBigEndian)
	case o.MSB == p.msb && (n.isPlain() || c.needsOnlyRange(n)):
		kind := map[layout.Kind]kernel.Kind{layout.Int: kernel.Signed, layout.Bool: kernel.Bool}[n.Kind]
		fields = []kernel.Field{{Offset: at.offset, Size: int(n.Size), Width: int(n.Bits), Kind: kind}}
	}
	if fields != nil && p.base == nil {
		if p.base = o.Place.Base; c.encodes {
			p.base = o.Value.Place.Base
		}
		p.typ = schema.Reflect(p.base.Node.Type)
	}
	return fields
}

// needsOnlyRange reports whether n is an integer that would be plain but for its
// limits or its constant.
func (c *compiler) needsOnlyRange(n *Node) bool {
	return (n.Kind == layout.Int || n.Kind == layout.Uint) && n.Offset == 0 && n.Signed == (n.Kind == layout.Int) &&
		n.Bits <= 8*int64(n.Size) && (!n.Clamp || !c.encodes)
}

// kernel returns the kernel for a start at this bit of a byte, or nil if it would
// take nothing.
func (p *runPlan) kernel(phase int) *kernel.Program {
	if p.taken == nil {
		return nil
	}
	fields := p.fields
	if phase > 0 {
		fields = append([]kernel.Field{{Width: phase, Kind: kernel.Reserved}}, fields...)
	}
	return kernel.Compile(kernel.Layout{Type: p.typ, Fields: fields, MSBFirst: p.msb})
}

// Kernel returns the kernel that codes a whole message, or nil. Under Strict, it
// can decode one only if it does not skip any bits.
func (l *Layout) Kernel() (k *kernel.Program, skips bool) {
	if l.Root.Bits <= 0 || l.Root.Bits > 8*int64(l.Root.Size) {
		return nil, false
	}
	c := &compiler{routine: l.program(program.Options{})}
	if c.runEnd(0) < len(c.ops) {
		return nil, false
	}
	p := c.planRun(c.ops, 0, wholeRun)
	if p.rest != nil || p.checks != nil {
		return nil, false
	}
	return p.kernel(0), len(p.taken) < len(c.ops) || p.bits%8 != 0
}

// run compiles ops that have a fixed width.
func (c *compiler) run(ops []op) {
	phase := ops[0].Phase
	p := c.planRun(ops, phase, partOfRun)
	c.pending = p.bits

	singles := p.rest
	if c.worthKernel(p, phase) {
		in := &instruction{opcode: run, target: variable(p.base), back: p.bits, variable: slotOffset(c.scratch)}
		if len(singles) > 0 && singles[0].Code == program.Mark { // it comes free
			in.variable, in.constant, singles = slotOffset(singles[0].Var.Slot), p.bits-singles[0].offset, singles[1:]
		}
		if phase == 0 {
			in.kernel = p.kernel(0)
		} else {
			in.opcode, in.kernels = runOdd, new([8]*kernel.Program)
			for i := range in.kernels {
				if phase == program.Unknown || i == int(phase) {
					in.kernels[i] = p.kernel(i)
				}
			}
		}
		c.emit(in)
		for _, o := range p.checks {
			c.checkRange(o.op)
		}
	} else {
		singles = append(p.taken, singles...)
		if c.encodes && !overwritesAll(singles, p.bits) {
			c.emit(&instruction{opcode: zero, back: p.bits})
		}
	}
	for _, o := range singles {
		c.single(o, p.bits-o.offset)
	}
}

// worthKernel weighs the call of a kernel, which costs as much as two instructions.
func (c *compiler) worthKernel(p *runPlan, phase program.Phase) bool {
	cost := 0
	for _, o := range p.taken {
		if cost++; phase.Plus(o.offset) != 0 || o.Code == program.ByteArray || !o.node.isVerbatim() {
			cost += 2
		}
	}
	return cost > 2
}

// overwritesAll reports whether the instructions for ops store every one of so many
// bits, and not only those that are set.
func overwritesAll(ops []placed, bits int64) bool {
	for _, o := range ops {
		if o.Code == program.ByteArray && o.Phase == 0 || o.width > 0 && isPut(o.op) && shapeOf(o.Phase, o.width) >= oneByte {
			bits -= o.width
		}
	}
	return bits == 0
}

func (c *compiler) checkRange(o *op) {
	n := o.node
	in := &instruction{opcode: branch, operand: operand{addressOf(c.placeOf(o)), n.Size, n.sign}, mask: math.MaxUint64, low: n.Min, span: n.Max - n.Min}
	if n.HasConst {
		in.low, in.span = n.Const, 0
	}
	in.other = c.stop()
	c.emit(in)
}

// single compiles an op of a run, which starts back bits before the run's end.
func (c *compiler) single(o placed, back int64) {
	in := &instruction{back: back, width: o.width, msb: o.MSB, node: o.node, target: addressOf(c.placeOf(o.op)), op: o.op}
	switch shape := shapeOf(o.Phase, o.width); {
	case o.Code == program.Mark:
		in.opcode, in.target = mark, variable(o.Var)
	case o.Code == program.Zeros:
		in.opcode = zero
	case o.Code == program.ByteArray:
		in.opcode, in.width = array, o.width/8
	case c.encodes:
		in = c.putting(in, o.op, o.Phase)
	case o.Phase == 0 && o.node.isVerbatim():
		in.opcode = map[uintptr]opcode{1: get8, 2: get16, 4: get32, 8: get64}[o.node.Size]
		in.swaps = o.MSB
	case o.node.Kind == layout.Quantized && in.op.place.typ != nil:
		in.opcode = quantized
	case o.node.HasConst && in.op.place.typ == nil && o.node.Offset == 0 && !o.node.Signed && (shape == oneByte || shape == partOfByte):
		in.opcode, in.shift = expect, shiftOf(o.Phase, o.width, o.MSB)
		in.mask, in.low = o.node.rawMask()<<in.shift, o.node.Const<<in.shift
	default:
		in.opcode = number
	}
	c.emit(in)
}
