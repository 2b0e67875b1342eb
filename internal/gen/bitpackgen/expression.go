package bitpackgen

import (
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

func widest(signed bool) string {
	if signed {
		return "int64"
	}
	return "uint64"
}

// exact returns v as an int64 or, if it is an unsigned field or a part of its bits, as
// a uint64.
func (fn *function) exact(v *program.Value) (expr string, signed bool) {
	switch {
	case v.Kind == program.Load && v.Node.Kind == layout.Bool, v.Kind == program.Load && !v.Node.IsInteger():
		return sprintf("%s.Bit(%s)", fn.wire, fn.at(v.Place).as("bool")), false
	case v.Kind == program.Load:
		return fn.at(v.Place).as(widest(v.Node.IsSigned())), v.Node.IsSigned()
	case v.Kind == program.Read:
		return fn.read(v.Var), fn.typeOf(v.Var) == "int64"
	case v.Kind == program.Constant:
		signed = v.Const.Fits(true)
		return sprintf("%s(%s)", widest(signed), v.Const), signed
	case v.Kind == program.Operation && v.Op == "&" && v.Y.Kind == program.Constant && v.Y.Const.Fits(false):
		return sprintf("%s&%#x", paren(fn.unsigned(v.X)), v.Y.Const.Low()), false
	}
	return fn.integer(v), true
}

// unsigned returns the low 64 bits of v as a uint64.
func (fn *function) unsigned(v *program.Value) string {
	if v.Kind == program.Constant {
		return sprintf("uint64(%#x)", v.Const.Low())
	}
	expr, signed := fn.exact(v)
	if signed {
		return "uint64(" + expr + ")"
	}
	return expr
}

// arithmetic returns the variable that notes an expression which does not fit an int64.
func (fn *function) arithmetic() string {
	fn.declare("overflow", fn.wire+".Arithmetic")
	fn.risky = true
	return fn.use("overflow")
}

// integer returns v as an int64.
func (fn *function) integer(v *program.Value) string {
	if v.IsTruth() {
		return sprintf("int64(%s.Bit(%s))", fn.wire, fn.condition(v))
	}
	switch v.Kind {
	case program.Operation:
		x, y := fn.integer(v.X), fn.integer(v.Y)
		switch {
		case !v.Small:
			return sprintf("%s.Apply(%s, %q, %s)", fn.arithmetic(), x, v.Op, y)
		case v.Op == "<<" || v.Op == ">>":
			y = "uint64(" + y + ")"
		case v.Y.Kind == program.Constant:
			y = v.Y.Const.String()
		}
		return sprintf("%s %s %s", paren(x), v.Op, paren(y))
	case program.Length:
		if v.X.Kind == program.Load {
			return "int64(len(" + fn.at(v.X.Place).value() + "))"
		}
		return "int64(len(" + fn.slice(v.X) + "))"
	case program.Index:
		return "int64(" + fn.index(v.Var) + ")"
	case program.BitsSince:
		return fn.toBits(fn.since(v.At))
	case program.BytesSince:
		return fn.toBytes(fn.since(v.At))
	case program.SizeOf:
		return "w.Size(" + fn.read(v.Var) + ")"
	case program.Load:
		if v.Small && v.Node.IsInteger() {
			return fn.at(v.Place).as("int64")
		}
	}
	expr, signed := fn.exact(v)
	switch {
	case signed:
		return expr
	case v.Small:
		return "int64(" + expr + ")"
	}
	return fn.arithmetic() + ".Signed(" + expr + ")"
}

// condition returns whether v holds.
func (fn *function) condition(v *program.Value) string {
	switch {
	case v.Kind == program.Constant:
		return strconv.FormatBool(v.Const.Holds())
	case v.Kind == program.Load && !v.Node.IsInteger():
		return fn.at(v.Place).as("bool")
	case v.Kind == program.IsSet:
		return fn.isSet(v.Node, fn.at(v.Place))
	case v.Kind == program.OnTrial && fn.bytewise:
		return "false"
	case v.Kind == program.OnTrial:
		return "w.Measuring()"
	case v.Kind == program.TookRest:
		return "w.TookRest()"
	case v.Kind == program.AtEnd:
		return fn.use("pos") + " == " + fn.use("limit")
	case !v.IsTruth():
		expr, _ := fn.exact(v)
		return expr + " != 0"
	case v.Op == "!":
		return fn.negation(v.X)
	case v.Op == "&&" || v.Op == "||":
		x, y := fn.condition(v.X), fn.condition(v.Y)
		if x == y { // vet would call it redundant
			return x
		}
		return sprintf("%s %s %s", paren(x), v.Op, paren(y))
	case v.X.IsText():
		return sprintf("%s %s %s", fn.text(v.X), v.Op, fn.text(v.Y))
	case v.Y.Kind == program.Constant:
		expr, signed := fn.exact(v.X)
		return compared(expr, signed, v.Op, v.Y.Const)
	}
	return sprintf("%s %s %s", fn.integer(v.X), v.Op, fn.integer(v.Y))
}

func (fn *function) negation(v *program.Value) string {
	if v.Kind == program.Operation && v.Op == "!" {
		return fn.condition(v.X)
	}
	condition := fn.condition(v)
	if x, ok := strings.CutSuffix(condition, " != 0"); ok && (!v.IsTruth() || v.Op == "!=") {
		return x + " == 0"
	}
	return "!" + paren(condition)
}

// compared returns x op c, where x is an int64 if signed and else a uint64.
func compared(x string, signed bool, op bittoken.Operator, c bittoken.Wide) string {
	if c.Fits(signed) {
		return sprintf("%s %s %s", x, op, c)
	}
	// The constant is beyond every x, so it compares with each as it does with zero.
	if holds, _ := bittoken.Apply(op, bittoken.Wide{}, c); holds.Holds() {
		return sprintf("%s&0 == 0", paren(x))
	}
	return sprintf("%s&0 != 0", paren(x))
}

// textOf returns a value that IsText as a string or as a []byte, whichever it is.
func (fn *function) textOf(v *program.Value) (expr string, isString bool) {
	switch v.Kind {
	case program.Quoted:
		return strconv.Quote(v.Text), true
	case program.Read:
		return fn.read(v.Var), false
	}
	return fn.bytes(fn.at(v.Place))
}

func (fn *function) text(v *program.Value) string {
	expr, isString := fn.textOf(v)
	if isString {
		return expr
	}
	return "string(" + expr + ")"
}

func (fn *function) slice(v *program.Value) string {
	expr, isString := fn.textOf(v)
	if isString {
		return "[]byte(" + expr + ")"
	}
	return expr
}

// held returns v with the type of the variable to.
func (fn *function) held(to *program.Var, v *program.Value) string {
	switch fn.typeOf(to) {
	case "[]byte":
		return fn.slice(v)
	case "uint64":
		return fn.unsigned(v)
	}
	return fn.integer(v)
}
