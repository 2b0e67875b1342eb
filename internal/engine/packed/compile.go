package packed

import (
	"math"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
)

// A compiler turns the ops of a routine into instructions. It takes an op or a run
// at a time, and leaves to a step whatever it has no instructions for.
type compiler struct {
	*routine
	mode    mode
	starts  []instruction // the first instruction for each op, and one for the end
	emitted []*instruction

	// About the op or run that is being compiled.
	from     int
	advanced int64        // by its instructions so far
	pending  int64        // for the next one to advance by
	free     *instruction // where the next one goes
	refused  bool
}

func compile(rt *routine, m mode) *Code {
	code := &Code{routine: rt, entries: make([]*instruction, len(rt.ops)+1), leastInput: never}
	if m == stepwise {
		code.first, code.stepwise = &instruction{opcode: leave}, true
		return code
	}
	c := &compiler{routine: rt, mode: m, starts: make([]instruction, len(rt.ops)+1)}
	var entries []int
	for i := 0; i < len(rt.ops); i = max(i+1, c.compileAt(i)) {
		entries = append(entries, i)
	}
	c.shorten()
	for _, i := range entries {
		if start := past(c.at(i)); start.opcode != leave {
			code.entries[i] = start
		}
	}
	code.first = past(c.at(0))
	if rt.slots <= fewSlots {
		code.leastInput = int(max(rt.Node.Bits+7, 0) / 8)
	}
	if m&strict != 0 {
		code.padding = 7
	}
	return code
}

// at returns the instruction for the op i, or for the first after it that does
// anything.
func (c *compiler) at(i int) *instruction { return &c.starts[c.skip(i)] }

func (c *compiler) skip(i int) int {
	for i < len(c.ops) {
		switch o := &c.ops[i]; {
		case o.Code == program.Else || o.Code == program.Case:
			i = o.Jump + 1
		case o.Code == program.Repeat:
			i = o.Jump
		case o.Code == program.End, o.Code == program.Enter, o.Code == program.Sum && c.mode&keepSums != 0 && !c.encodes:
			i++
		default:
			return i
		}
	}
	return i
}

// compileAt makes the instructions for the op i, or for the run that starts there,
// and returns the index after that.
func (c *compiler) compileAt(i int) (end int) {
	if c.skip(i) != i {
		return i + 1
	}
	c.from, c.advanced, c.pending, c.free, c.refused = i, 0, 0, &c.starts[i], false
	o := &c.ops[i]
	switch end = c.runEnd(i); {
	case end > i:
		c.run(c.ops[i:end])
	case c.control(o, i):
	case c.encodes:
		c.encode(o, i)
	default:
		c.decode(o, i)
	}
	if end = max(end, i+1); c.refused {
		c.starts[i] = instruction{opcode: leave, from: i}
	} else if c.free != nil {
		c.goTo(c.at(end))
	}
	return end
}

// emit adds an instruction, and returns it. Inlined, it would add 30 KB to a program.
//
//go:noinline
func (c *compiler) emit(in *instruction) *instruction {
	c.advanced += c.pending
	in.advance, in.from, in.rewind, c.pending = c.pending, c.from, c.advanced, 0
	in.next = new(instruction)
	*c.free = *in
	c.emitted, c.free = append(c.emitted, c.free), in.next
	return c.emitted[len(c.emitted)-1]
}

// goTo ends the instructions that have been emitted.
func (c *compiler) goTo(next *instruction) {
	c.emit(&instruction{opcode: proceed}).next = next
	c.free = nil
}

// past returns in, or where it leads if it does nothing else.
func past(in *instruction) *instruction {
	for in != nil && in.opcode == proceed && in.advance == 0 {
		in = in.next
	}
	return in
}

// shorten takes the instructions that only lead on out of the way.
func (c *compiler) shorten() {
	for _, in := range c.emitted {
		in.next, in.other = past(in.next), past(in.other)
		for i := 0; in.table != nil && i < len(in.table); i++ {
			in.table[i] = past(in.table[i])
		}
	}
	for _, in := range c.emitted {
		if in.opcode == branch && in.size == 1 && in.sign == 0 {
			in.opcode = branchByte
		}
	}
	for _, in := range c.emitted {
		if next := in.next; next != nil && next.advance == 0 {
			in.ends, in.joins = next.opcode == done, next.opcode == c.caseAfter(in.opcode) && next.opcode != done
		}
	}
}

// caseAfter returns the case of the quick loop that follows that of code. They are in
// the order in which a packet usually needs them.
func (c *compiler) caseAfter(code opcode) opcode {
	switch {
	case !c.encodes && code == run:
		return borrowedRest
	case code == borrowed:
		return borrowed
	case code == since && c.encodes:
		return solve
	case code == solve:
		return patch
	case code == patch || code == put:
		return write
	}
	return done
}

// fork emits an instruction that goes on at yes or at no.
func (c *compiler) fork(in *instruction, yes, no *instruction) {
	in.other = no
	c.emit(in)
	c.goTo(yes)
}

// stop returns an instruction that leaves the current op to a step.
func (c *compiler) stop() *instruction {
	return &instruction{opcode: leave, from: c.from, rewind: c.advanced + c.pending}
}

// require emits what test does, and goes on only if that goes to yes.
func (c *compiler) require(test func(yes, no *instruction)) {
	passed := new(instruction)
	test(passed, c.stop())
	c.free = passed
}

func (c *compiler) refuseIf(condition bool) { c.refused = c.refused || condition }

// needBoundary makes sure that what follows starts on a byte boundary.
func (c *compiler) needBoundary(phase program.Phase) {
	if c.refuseIf(phase > 0); phase == program.Unknown {
		c.emit(&instruction{opcode: aligned})
	}
}

func variable(v *program.Var) address { return address{slot: slotOffset(v.Slot)} }

// control compiles the ops that both directions share, and reports whether o is one.
func (c *compiler) control(o *op, i int) bool {
	switch o.Code {
	case program.Boundary:
		c.needBoundary(o.Phase)
	case program.Align:
		c.emit(&instruction{
			opcode: align, variable: slotOffset(o.At.Mark.Slot), back: o.At.Bits, constant: o.Bits, strictly: c.mode&strict != 0,
		})
	case program.Set:
		c.assign(variable(o.Var), o.value)
	case program.Require:
		c.branch(o.value, c.at(i+1), c.stop())
	case program.If:
		c.branch(o.value, c.at(i+1), c.at(o.Jump+1))
	case program.Break:
		c.branch(o.value, c.at(o.Jump+1), c.at(i+1))
	case program.Switch:
		c.choose(o)
	case program.Deref:
		c.emit(&instruction{opcode: deref, target: addressOf(o.place), variable: slotOffset(o.Var.Slot)})
	case program.Sum:
		c.refuseIf(c.program.Measures || c.mode&keepSums != 0)
		c.emit(&instruction{opcode: sum, checksum: c.quickSum(o)})
	default:
		return false
	}
	return true
}

// choose compiles a Switch: to a table if every case is below 256, else to a test
// for each.
func (c *compiler) choose(o *op) {
	selector, signed := c.operandFor(o.value)
	otherwise, small := c.stop(), !signed || selector.size == 0
	for i, arm := range o.Node.Fields {
		if arm.Default {
			otherwise = c.at(o.Cases[i] + 1)
		}
		for _, r := range arm.Cases {
			c.refuseIf(!r.Min.Fits(signed) || !r.Max.Fits(signed))
			small = small && r.Min.Low() < 256 && r.Max.Low() < 256
		}
	}
	table := new([256]*instruction)
	for x := range table {
		table[x] = otherwise
	}
	for i, arm := range o.Node.Fields {
		for _, r := range arm.Cases {
			low, high, body := r.Min.Low(), r.Max.Low(), c.at(o.Cases[i]+1)
			for x := low; small && x <= high; x++ {
				table[x] = body
			}
			if !small {
				later := new(instruction)
				c.fork(&instruction{opcode: branch, operand: selector, mask: math.MaxUint64, low: low, span: high - low}, body, later)
				c.free = later
			}
		}
	}
	if small {
		c.fork(&instruction{opcode: choose, operand: selector, table: table}, nil, otherwise)
	} else {
		c.goTo(otherwise)
	}
}

// bulk returns the instruction that codes all the elements of the Loop at the index
// i, if they are plain.
func (c *compiler) bulk(i int) (in *instruction, ok bool) {
	o := &c.ops[i]
	n, body := o.node, c.ops[i+2:o.Jump]
	in = &instruction{opcode: elements, node: n, target: addressOf(o.place), width: n.Elem.Bits, msb: n.Elem.MSB}
	if n.Elem.Bits <= 0 || n.Elem.Bits%8 != 0 || o.Phase > 0 || n.Last != nil || n.Until != nil || c.runEnd(i+2) != o.Jump {
		return in, false
	}
	if n.Elem.IsNumber() && n.Elem.isVerbatim() {
		return in, true
	}
	p := c.planRun(body, 0, wholeRun)
	if p.rest != nil || p.checks != nil {
		return in, false
	}
	in.kernel = p.kernel(0)
	return in, in.kernel != nil
}

// elementOf returns the instruction for the Element o, less what ends a decoder's loop.
func elementOf(o *op) *instruction {
	in := &instruction{opcode: element, node: o.node, target: addressOf(o.place), variable: slotOffset(o.Var.Slot), width: int64(o.node.Elem.Size)}
	if o.Node.Kind == layout.Array {
		in.constant = int64(o.Node.Len)
	}
	return in
}
