package bitpackgen

import (
	"strconv"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
)

// readOp prints a decoder's op i with any block that it starts, and returns the last
// index of that.
func (fn *function) readOp(op *program.Op, i int) (last int) {
	switch op.Code {
	case program.Number:
		fn.unpack(op, fn.readNumber(op.Node, op.Phase, op.MSB))
	case program.Bytes:
		fn.readBytes(op)
	case program.Hook:
		fn.failIf(sprintf("pos = log.Hook(src, %s, %s, %s, o, %s.UnmarshalBits); pos < 0", fn.use("pos"), fn.use("limit"), fn.context(), fn.at(op.Place).expr))
	case program.Align:
		padding := fn.let("padding", sprintf("%s.Padding(%s, %d)", fn.wire, fn.since(op.At), fn.units(op.Bits)))
		fn.failIf(padding + " > " + fn.left())
		fn.requireZeros("pos", padding, op.MSB)
		fn.Printf("pos += %s", padding)
	case program.Loop:
		fn.readLoop(op, i)
		return op.Jump
	case program.Deref:
		pointer := fn.at(op.Place).value()
		fn.Printf("if %s == nil {\n%[1]s = new(%s)\n}\n%s = %[1]s", pointer, fn.Type(op.Node.Type), fn.variable(op.Var))
	case program.Arms:
		for _, arm := range op.Node.Fields {
			if arm != op.Field && arm.Name != "_" {
				fn.clear(arm.Node, fn.at(op.Place.Member(arm)))
			}
		}
	case program.Clear:
		fn.clear(op.Node, fn.at(op.Place))
	case program.Presence:
		fn.Printf("%s = int64(%s)", fn.variable(op.Var), fn.readNumber(&layout.Node{Bits: 1}, op.Phase, op.MSB))
	case program.Push:
		if op.Count != nil && (op.Count.Min < 0 || !op.Count.Small) {
			fn.failIf(fn.integer(op.Count) + " < 0")
		}
		size, _ := fn.readSize(op)
		fn.Printf("%s, limit = limit, pos+%s", fn.variable(op.Var), fn.fromBytes(size))
	case program.Pop:
		if op.Node.Count != nil {
			fn.failIf("pos != limit")
		} else if op.Node.Kind != layout.Slice || op.Node.Until != nil {
			fn.requireZeros("pos", "limit-pos", op.MSB)
		}
		fn.Printf("pos, limit = limit, %s", fn.read(op.Var))
	case program.Hold:
		fn.failIf(sprintf("%s < %d", fn.left(), fn.units(op.Bits)))
		fn.Printf("limit -= %d", fn.units(op.Bits))
	case program.Release:
		fn.Printf("limit += %d", fn.units(op.Bits))
	case program.Extend: // reflection supplies the missing bits
		fn.failIf(sprintf("%s < %d", fn.left(), fn.units(op.Bits)))
		fn.ops(i+1, op.Jump)
		return op.Jump
	}
	return i
}

func (fn *function) left() string { return fn.use("limit") + "-" + fn.use("pos") }

// requireZeros prints the check, under Strict, of so many units from a position.
func (fn *function) requireZeros(from, n string, msb bool) {
	if fn.options != "" {
		fn.failIf(sprintf("%s && !%s.AreZeros(src, %s, %s, %s)", fn.option("Strict"), fn.wire, fn.toBits(fn.use(from)), fn.toBits(n), fn.order(msb)))
	}
}

// readNumber prints the reading of one number that is in no run, and returns it raw.
func (fn *function) readNumber(n *layout.Node, phase program.Phase, msb bool) string {
	if n.Varint == 0 {
		in := fn.takeInput(phase, n.Bits)
		raw := fn.let("x", in.word(0, n.Bits, msb).bits(0, n.Bits))
		fn.Printf("pos += %d", fn.units(n.Bits))
		return raw
	}
	raw, took := fn.local("x"), fn.local("took")
	fn.Printf("%s, %s := %s.Read(src, %s, %s, %s, o)", raw, took, fn.varint(n), fn.toBits(fn.use("pos")), fn.toBits(fn.use("limit")), fn.order(msb))
	fn.failIf(took + " == 0")
	fn.Printf("pos += %s", fn.fromBits(took))
	return raw
}

// readPrefix returns the prefix of the value of op as an int64, which is negative if it
// is past that, and the phase after it.
func (fn *function) readPrefix(op *program.Op) (string, program.Phase) {
	prefix, phase := op.Node.Prefix, op.Phase
	if prefix.MSB != op.MSB && phase != 0 {
		fn.failIf("pos&7 != 0")
		phase = 0
	}
	n := "int64(" + fn.readNumber(prefix, phase, prefix.MSB) + ")"
	if prefix.Varint == golomb {
		return n, program.Unknown
	}
	return n, phase.Plus(max(prefix.Bits, 0))
}

// length returns v as an int64, which is negative if it is past that.
func (fn *function) length(v *program.Value) string {
	if v.Kind == program.Load && v.Node.IsInteger() {
		return fn.at(v.Place).as("int64")
	}
	return fn.integer(v)
}

// readSize returns a variable with the bytes of the value of op, which the input has, and
// the phase at which they start.
func (fn *function) readSize(op *program.Op) (size string, phase program.Phase) {
	switch phase = op.Phase; {
	case op.Node.Rest:
		return fn.let("n", fn.toBytes(fn.left())), phase
	case op.Node.Prefix != nil:
		size, phase = fn.readPrefix(op)
	case op.Size != nil:
		size = fn.length(op.Size)
	default:
		size = fn.length(op.Count)
	}
	size = fn.let("n", size)
	fn.failIf(sprintf("uint64(%s) > uint64(%s)", size, fn.toBytes(fn.left())))
	return size, phase
}

func (fn *function) readBytes(op *program.Op) {
	n, order := op.Node, fn.order(op.MSB)
	size, phase, took := "", op.Phase, int64(0)
	if n.HasTerm && n.Size == nil {
		size, took = fn.let("n", sprintf("%s.Find(src, %s, %s, %d, %s)", fn.wire, fn.toBits(fn.use("pos")), fn.toBits(fn.use("limit")), n.Term, order)), 1
		fn.failIf(size + " < 0")
	} else {
		size, phase = fn.readSize(op)
	}
	if op.Size != nil && op.Count != nil {
		fn.failIf(size + " != " + fn.integer(op.Count))
	}

	from := fn.toBytes("pos")
	b := sprintf("src[%s : %[1]s+%s : %[1]s+%[2]s]", from, size)
	if phase != 0 {
		b = sprintf("%s.Window(src, pos, %s, %s)", fn.wire, size, order)
	}
	switch isPlain := n.Size == nil || !n.HasTerm && !n.Size.Constant(); {
	case n.Kind == layout.Slice:
		to := fn.at(op.Place)
		old, _ := fn.bytes(to)
		if b = sprintf("%s.Bytes(%s, %s, o)", fn.wire, old, b); phase != 0 {
			b = sprintf("%s.BytesAt(%s, src, pos, %s, %s, o)", fn.wire, old, size, order)
		}
		if !isByte(to.t.Elem()) {
			b = sprintf("%s.As[%s](%s)", fn.wire, fn.Type(to.t), b)
		}
		fn.Printf("%s = %s", to.value(), b)
	case isPlain && phase == 0 && n.Magic == "" && fn.SharesText():
		fn.declare("shared", "string")
		fn.assign(fn.at(op.Place), sprintf("%s.SharedText(&%s, src[%s:], %s, o)", fn.wire, fn.use("shared"), from, size), "string")
	default:
		fn.readText(op, b, isPlain)
	}
	fn.Printf("pos += %s", fn.fromBytes(plus(size, took)))
}

// readText stores the string whose bytes, with any padding, are b.
func (fn *function) readText(op *program.Op, b string, isPlain bool) {
	switch n := op.Node; {
	case isPlain:
	case n.HasTerm:
		text, ok := fn.local("text"), fn.local("ok")
		fn.Printf("%s, %s := %s.CString(%s, %d, o)", text, ok, fn.wire, b, n.Term)
		fn.failIf("!" + ok)
		b = text
	default:
		b = fn.wire + ".Unpadded(" + b + ")"
	}
	text := sprintf("%s.Text(%s, o)", fn.wire, b)
	if op.Node.Magic != "" {
		text = strconv.Quote(op.Node.Magic)
		fn.failIf(sprintf("string(%s) != %s", b, text))
	}
	if op.Place.Base != nil {
		fn.assign(fn.at(op.Place), text, "string")
	}
}

func (fn *function) readLoop(op *program.Op, i int) {
	n, list, phase := op.Node, fn.at(op.Place), op.Phase
	index, count := fn.index(op.Var), ""
	var more string
	switch {
	case n.Kind == layout.Array:
		count, more = strconv.Itoa(n.Len), sprintf("%s < %d", index, n.Len)
	case op.Count != nil:
		if op.Size != nil {
			count = fn.length(op.Size)
		} else {
			count, phase = fn.readPrefix(op)
		}
		count = fn.let("count", count)
		fn.failIf(sprintf("!%s.Fits(%s, %d, %s)", fn.wire, count, max(n.Elem.MinBits, 1), fn.toBits(fn.left())))
		more = sprintf("%s < int(%s)", index, count)
	case n.Until == nil && n.Last == nil:
		if more = fn.use("pos") + " < " + fn.use("limit"); n.Elem.Bits > 0 {
			count = fn.let("count", sprintf("%s / %d", paren(fn.left()), fn.units(n.Elem.Bits)))
		}
	}

	inBulk := isBulk(n, phase)
	if inBulk {
		fn.readInBulk(op, list, count)
	}
	if n.Kind == layout.Slice && count == "" {
		fn.Printf("%s = %s[:0]", list.value(), list.operand())
	} else if n.Kind == layout.Slice {
		fn.Printf("%s = %s.Reserve(%[1]s, %[3]s, %d)", list.value(), fn.wire, count, n.Elem.Bits)
	}
	fn.Printf("for %s = 0; %s; %[1]s++ {", index, more)
	if i++; n.Last != nil {
		fn.readLast(&fn.Ops[i])
		i++
	}
	if n.Kind == layout.Slice {
		fn.Printf("if %s == cap(%s) {\n%[2]s = %s.Resize(%[2]s, %[1]s+1)\n}\n%[2]s = %[4]s[:%[1]s+1]", index, list.value(), fn.wire, list.operand())
	}
	fn.Printf("%s = &%s", fn.variable(op.Var), list.index(index).expr)
	fn.ops(i+1, op.Jump)
	if fn.Printf("}"); inBulk {
		fn.Printf("}")
	}
}

// minBulk is how many numbers it takes for package bulk to beat a loop.
const minBulk = 8

// isBulk reports whether the elements of n are numbers that package bulk can code.
func isBulk(n *layout.Node, phase program.Phase) bool {
	e := n.Elem
	return phase == 0 && n.Last == nil && e.IsPlain() && e.Kind != layout.Bool && e.Bits == e.TypeBits() && !isMachineSized(e)
}

// readInBulk prints an if that decodes many numbers at once, and opens its else.
func (fn *function) readInBulk(op *program.Op, list lvalue, count string) {
	elem := op.Node.Elem
	size := sprintf("%s*%d", count, fn.units(elem.Bits))
	fn.Printf("if %s >= %d {", count, minBulk)
	if op.Node.Kind == layout.Array {
		fn.failIf(size + " > " + fn.left())
	} else {
		if op.Count == nil {
			fn.failIf(size + " != " + fn.left())
		}
		fn.Printf("%s = %s.Resize(%[1]s, int(%[3]s))", list.value(), fn.wire, count)
	}
	fn.Printf("_, _ = %s.Decode(%s[:], src[%s:], %s)", fn.bulk(), list.operand(), fn.toBytes(fn.use("pos")), fn.byteOrder(elem.MSB))
	fn.Printf("pos += %s\n} else {", size)
}

// readLast prints the test that ends a loop at its terminator.
func (fn *function) readLast(op *program.Op) {
	if op.Node.MSB != op.MSB && op.Phase != 0 {
		fn.failIf("pos&7 != 0")
	}
	start := fn.let("start", fn.use("pos"))
	terminator, _ := fn.raw(op.Node, nil)
	fn.Printf("if %s == %s {\nbreak\n}\npos = %s", fn.readNumber(op.Node, op.Phase, op.Node.MSB), terminator, start)
}
