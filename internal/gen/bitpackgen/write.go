package bitpackgen

import (
	"reflect"

	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// write prints an encoder's op i with any block that it starts, and returns the last
// index of that.
func (fn *function) write(op *program.Op, i int) (last int) {
	switch op.Code {
	case program.Number, program.Prefix:
		raw, wrong := fn.raw(op.Node, op.Written())
		if fn.failIf(wrong); fn.bytewise {
			fn.Printf("out = %s.Append(out, %s)", fn.varint(op.Node), raw)
		} else {
			fn.Printf("%s.Varint(%s, %s)", fn.cursor(op.MSB), raw, fn.varint(op.Node))
		}
	case program.Bytes:
		fn.writeBytes(fn.textOf(op.Value))
	case program.Text:
		fn.writeText(op)
	case program.Hook:
		hook := fn.at(op.Place).expr
		if op.Value != nil {
			x, _ := fn.exact(op.Value)
			hook = fn.let("derived", fn.Type(op.Node.Type)+"("+x+")")
		}
		fn.failIf(sprintf("!w.Hook(%s, %s.MarshalBits)", fn.context(), hook))
	case program.Align:
		fn.writeZeros(sprintf("%s.Padding(%s, %d)", fn.wire, fn.since(op.At), fn.units(op.Bits)))
	case program.Loop:
		fn.writeLoop(op, i)
		return op.Jump
	case program.Deref:
		fn.failIf(sprintf("%s = %s; %s == nil", fn.variable(op.Var), fn.at(op.Place).value(), fn.read(op.Var)))
	case program.Arms:
		var others []string
		for _, arm := range op.Node.Fields {
			if arm != op.Field && arm.Name != "_" {
				others = append(others, fn.isSet(arm.Node, fn.at(op.Place.Member(arm))))
			}
		}
		fn.failIf(others...)
	case program.Select:
		fn.selectArm(op)
	case program.Solve:
		fn.solve(op)
	case program.Check:
		fn.failIf(fn.integer(op.Value) + " != " + fn.integer(op.Size))
	case program.Patch:
		raw, wrong := fn.raw(op.Node, op.Value)
		fn.failIf(wrong)
		fn.store(op.At, raw, op.Node)
	case program.Fill:
		room := fn.let("room", sprintf("%d - %s", fn.units(8*int64(op.Size.Const.Low())), paren(fn.since(op.At))))
		fn.failIf(room + " < 0")
		fn.writeZeros(room)
	case program.SetRest:
		fn.Printf("w.SetTookRest(%s)", fn.condition(op.Value))
	case program.Trial:
		fn.Printf("if w.BeginTrial(&%s, %d, %t) {", fn.read(op.Var), op.Bits, op.Provisional)
		fn.ops(i+1, op.Jump)
		fn.Printf("w.EndTrial(%s)\n}", fn.read(op.Var))
		return op.Jump
	case program.Measured:
		fn.Printf("if w.BeginMeasured(%s) {", fn.read(op.Var))
		fn.ops(i+1, op.Jump)
		fn.op = op
		fn.failIf(sprintf("!w.EndMeasured(%s)", fn.read(op.Var)))
		fn.Printf("}")
		return op.Jump
	}
	return i
}

// cursor returns the cursor, in the order msb.
func (fn *function) cursor(msb bool) string {
	if fn.bothOrders || fn.HasHooks {
		return "w.In(" + fn.order(msb) + ")"
	}
	return "w"
}

// output returns the bytes that have been written.
func (fn *function) output() string {
	if fn.bytewise {
		return "out"
	}
	return "w.Buffer()"
}

func (fn *function) writeBytes(expr string, isString bool) {
	switch {
	case fn.bytewise:
		fn.Printf("out = append(out, %s...)", expr)
	case isString:
		fn.Printf("%s.String(%s)", fn.cursor(fn.op.MSB), expr)
	default:
		fn.Printf("%s.Bytes(%s)", fn.cursor(fn.op.MSB), expr)
	}
}

func (fn *function) writeZeros(units string) {
	if fn.bytewise {
		fn.Printf("out = append(out, make([]byte, %s)...)", units)
	} else {
		fn.Printf("w.Zeros(%s)", units)
	}
}

func (fn *function) writeText(op *program.Op) {
	n, text := op.Node, fn.let("text", fn.text(op.Value))
	wrong := sprintf("%s.HasSuffix(%s, %q)", fn.Import("strings"), text, "\x00")
	if n.HasTerm {
		wrong = sprintf("%s.IndexByte(%s, %d) >= 0", fn.Import("strings"), text, n.Term)
	}
	terminator := sprintf("%q", []byte{n.Term})
	if n.Size == nil {
		fn.failIf(wrong)
		fn.writeBytes(text, true)
		fn.writeBytes(terminator, true)
		return
	}
	room := fn.let("room", sprintf("%s - int64(len(%s))", paren(fn.integer(op.Size)), text))
	fn.failIf(room+" < 0", wrong)
	if fn.writeBytes(text, true); n.HasTerm && n.Term != 0 {
		fn.Printf("if %s > 0 {\n%[1]s--", room)
		fn.writeBytes(terminator, true)
		fn.Printf("}")
	}
	fn.writeZeros(fn.fromBytes("max(" + room + ", 0)"))
}

func (fn *function) writeLoop(op *program.Op, i int) {
	n, list, index := op.Node, fn.at(op.Place), fn.index(op.Var)
	inBulk := isBulk(n, op.Phase)
	if inBulk {
		fn.Printf("if len(%s) >= %d {", list.value(), minBulk)
		if numbers := sprintf("%s[:], %s", list.operand(), fn.byteOrder(n.Elem.MSB)); fn.bytewise {
			fn.Printf("out = %s.Append(out, %s)", fn.bulk(), numbers)
		} else {
			fn.Printf("%s.Append(w.Extend(int64(len(%s))*%d)[:0], %s)", fn.bulk(), list.value(), n.Elem.Bits, numbers)
		}
		fn.Printf("} else {")
	}
	fn.Printf("for %s = range %s {\n%s = &%s", index, list.operand(), fn.variable(op.Var), list.index(index).expr)
	fn.ops(i+2, op.Jump)
	if fn.Printf("}"); inBulk {
		fn.Printf("}")
	}
}

func (g *generator) bulk() string { return g.Import(emit.Module + "/bulk") }

// isMachineSized reports whether the type of n may have 32 bits or 64.
func isMachineSized(n *layout.Node) bool {
	return n.Type.Kind() == reflect.Int || n.Type.Kind() == reflect.Uint
}

func (fn *function) selectArm(op *program.Op) {
	fn.Printf("switch {")
	for _, arm := range op.Node.Fields {
		if !arm.WritesSelector() {
			continue
		}
		selector := arm.Cases[0].Min.String()
		if op.Node.Selector.IsText() {
			selector = sprintf("[]byte(%q)", arm.Cases[0].Text)
		}
		fn.Printf("case %s != nil:\n%s = %s", fn.at(op.Place.Member(arm)).value(), fn.variable(op.Var), selector)
	}
	fn.Printf("}")
}

func (fn *function) solve(op *program.Op) {
	n, gap := op.Node, fn.integer(op.Size)
	switch rest := op.Rest; {
	case !rest.Small:
		gap = sprintf("%s.Apply(%s, %q, %s)", fn.arithmetic(), gap, "-", fn.integer(rest))
	case rest.Kind == program.Constant:
		gap = plus(paren(gap), -int64(rest.Const.Low()))
	default:
		gap = paren(gap) + " - " + paren(fn.integer(rest))
	}
	x := fn.let("x", gap)
	if op.Factor != 1 {
		fn.failIf(sprintf("%s%%%d != 0", x, op.Factor))
		fn.Printf("%s /= %d", x, op.Factor)
	}
	lo, hi := bittoken.Limits(64, n.IsSigned())
	if n.IsSigned() {
		fn.failIf(outside(n, x, lo, hi))
		fn.Printf("%s = %s", fn.variable(op.Var), x)
		return
	}
	negative := ""
	if int64(n.Max) < 0 {
		negative = x + " < 0"
	}
	fn.failIf(negative, outside(n, "uint64("+x+")", lo, hi))
	fn.Printf("%s = uint64(%s)", fn.variable(op.Var), x)
}

// store prints the writing of the raw number n over the zeros that were left for it.
func (fn *function) store(at program.Position, raw string, n *layout.Node) {
	position, phase := fn.position(at), at.Bits%8
	switch {
	case !fn.bytewise:
		fn.Printf("%s.Store(w.Buffer(), %s, %s, %d, %s)", fn.wire, position, raw, n.Bits, fn.order(n.MSB))
	case phase == 0 && n.Bits == 8:
		fn.Printf("out[%s] = byte(%s)", position, raw)
	case phase == 0 && n.Bits > 8 && n.Bits&(n.Bits-1) == 0:
		fn.Printf("%s.PutUint%d(out[%s:], %s)", fn.byteOrder(n.MSB), n.Bits, position, narrowTo(n.Bits, raw))
	case phase+n.Bits <= 8:
		if n.MSB {
			phase = 8 - phase - n.Bits
		}
		fn.Printf("out[%s] |= byte(%s) << %d", position, raw, phase)
	default:
		fn.Printf("%s.Store(out, %s, %s, %d, %s)", fn.wire, plus(fn.toBits(position), phase), raw, n.Bits, fn.order(n.MSB))
	}
}
