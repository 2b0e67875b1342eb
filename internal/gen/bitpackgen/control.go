package bitpackgen

import (
	"strings"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
)

// ops prints the ops from the index from up to the index to.
func (fn *function) ops(from, to int) {
	for i := from; i < to; i++ {
		fn.op = &fn.Ops[i]
		end, bits := program.RunAt(fn.Ops, i)
		switch {
		case end > i && fn.encodes:
			fn.writeRun(fn.Ops[i:end], bits)
			i = end - 1
		case end > i:
			fn.readRun(fn.Ops[i:end], bits)
			i = end - 1
		default:
			i = fn.one(i)
		}
	}
}

// one prints the op i with any block that it starts, and returns the last index of that.
func (fn *function) one(i int) (last int) {
	switch op := fn.op; op.Code {
	case program.Call:
		var params []string
		for j, arg := range op.Args {
			params = append(params, fn.evaluated(fn.held(op.Routine.Params[j], arg)))
		}
		origin := ""
		if op.Routine.Origin != nil {
			origin = fn.position(op.Origin)
		}
		fn.call(op.Routine, fn.at(op.Place).address(), origin, fn.depthOf(op), fn.boundedOf(op), params)
	case program.Boundary:
		fn.failIf(fn.tell() + "&7 != 0")
	case program.Set:
		fn.Printf("%s = %s", fn.variable(op.Var), fn.evaluated(fn.held(op.Var, op.Value)))
	case program.Require:
		fn.failIf(fn.negation(op.Value))
	case program.Break:
		fn.Printf("if %s {\nbreak\n}", fn.evaluated(fn.condition(op.Value)))
	case program.If:
		fn.Printf("if %s {", fn.evaluated(fn.condition(op.Value)))
		if fn.ops(i+1, op.Jump); fn.Ops[op.Jump].Code == program.Else {
			fn.Printf("} else {")
			i, op = op.Jump, &fn.Ops[op.Jump]
			fn.ops(i+1, op.Jump)
		}
		fn.Printf("}")
		return op.Jump
	case program.Switch:
		fn.choose(op)
		return op.Jump
	case program.Sum:
		fn.sum(op)
	default:
		if fn.encodes {
			return fn.write(op, i)
		}
		return fn.readOp(op, i)
	}
	return i
}

func (fn *function) choose(op *program.Op) {
	var selector string
	signed := true
	if op.Value.IsText() {
		selector = fn.text(op.Value)
	} else {
		selector, signed = fn.exact(op.Value)
	}
	selector = fn.let("selector", selector)
	fn.failIf()
	hasDefault, tested := false, false
	cases := fn.Capture(func() {
		for j, arm := range op.Node.Fields {
			if hasDefault = hasDefault || arm.Default; arm.Default {
				fn.Printf("default:")
			} else {
				fn.Printf("case %s:", strings.Join(tests(selector, signed, op.Value.IsText(), arm.Cases), ", "))
				tested = true
			}
			end := op.Jump
			if j+1 < len(op.Cases) {
				end = op.Cases[j+1]
			}
			fn.ops(op.Cases[j]+1, end)
		}
	})
	if !tested {
		fn.Printf("_ = %s", selector)
	}
	if fn.Printf("switch {\n%s", cases); !hasDefault {
		fn.failed = true
		fn.Printf("default:\n%s", fn.failure)
	}
	fn.Printf("}")
}

// tests returns a condition for each of the cases. The selector is an int64 if signed.
func tests(selector string, signed, isText bool, cases []layout.Case) (conditions []string) {
	for _, c := range cases {
		switch {
		case isText:
			conditions = append(conditions, sprintf("%s == %q", selector, c.Text))
		case c.Min == c.Max:
			conditions = append(conditions, compared(selector, signed, "==", c.Min))
		default:
			conditions = append(conditions, compared(selector, signed, ">=", c.Min)+" && "+compared(selector, signed, "<=", c.Max))
		}
	}
	return conditions
}

func (fn *function) sum(op *program.Op) {
	n, field := op.Node, fn.at(op.Place)
	if fn.encodes {
		fn.Printf("if %s {", fn.option("KeepSums"))
		raw, outside := fn.packed(n, field.as(widest(n.IsSigned())), int(n.TypeBits()))
		fn.failIf(outside)
		fn.store(op.At, raw, n)
		if fn.Measures {
			fn.Printf("} else if w.SumsNow() {")
		} else {
			fn.Printf("} else {")
		}
	} else {
		fn.Printf("if !%s {", fn.option("KeepSums"))
	}

	from, to := fn.toBits(fn.position(op.From)), fn.toBits(fn.position(op.To))
	fields := sprintf("Kind: %d, From: %s, To: %s, At: %s, Width: %d, Order: %s",
		op.Field.Sum.Kind, from, to, fn.toBits(fn.position(op.At)), n.Bits, fn.order(op.MSB))
	if op.Args != nil {
		fields += sprintf(",\nPseudo: uint64(%s)", fn.toBytes(fn.position(op.To)+" - "+paren(fn.position(op.From))))
	}
	for _, part := range op.Args {
		if part.IsText() {
			fields += sprintf(" + %s.Words(%s)", fn.wire, fn.slice(part))
		} else {
			fields += sprintf(" + %s.WordsOf(%s)", fn.wire, fn.unsigned(part))
		}
	}
	sum, custom := fn.let("sum", fn.wire+".Checksum{"+fields+"}"), "nil"
	if op.Field.Sum.Kind == 0 {
		custom = field.expr + ".Checksum"
	}
	if fn.failIf(); !fn.bytewise {
		fn.failIf(sprintf("(%s.To-%[1]s.From)&7 != 0", sum))
	}
	if fn.encodes {
		fn.store(op.At, sprintf("%s.Of(%s, %s)", sum, fn.output(), custom), n)
	} else {
		fn.failIf(sprintf("!%s.Passes(src, %s, %s)", sum, field.as("uint64"), custom))
	}
	fn.Printf("}")
}
