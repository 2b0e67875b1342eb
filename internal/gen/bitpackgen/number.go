package bitpackgen

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// A raw number is a uint64 with the bits on the wire, and none above them.

func mask(bits int64) uint64 { return 1<<bits - 1 }

// narrowTo converts a uint64 to the unsigned type of so many bits.
func narrowTo(bits int64, x string) string {
	if bits == 64 {
		return x
	}
	return sprintf("uint%d(%s)", bits, x)
}

var varintNames = map[bittoken.Varint]string{bittoken.LEB128: "LEB128", bittoken.QUIC: "QUIC", bittoken.VLQ: "VLQ", bittoken.Golomb: "Golomb"}

func (g *generator) varint(n *layout.Node) string { return g.wire + "." + varintNames[n.Varint] }

// isConverted reports whether the float n takes more than a copy of its bits.
func isConverted(n *layout.Node) bool {
	return n.Kind == layout.Quantized || n.Kind == layout.Float && (n.Clamp || !n.IsPlain())
}

// outside returns whether x is not in the range of the integer n, or nothing if it
// cannot be, since it is from lo to hi. It is an int64 if n is signed, else a uint64.
func outside(n *layout.Node, x string, lo, hi uint64) string {
	var sides []string
	if n.Min != lo {
		sides = append(sides, x+" < "+bittoken.Decimal(n.Min, n.IsSigned()))
	}
	if n.Max != hi {
		sides = append(sides, x+" > "+bittoken.Decimal(n.Max, n.IsSigned()))
	}
	return strings.Join(sides, " || ")
}

// extended returns a raw number as an int64, if the wire has a signed one.
func (fn *function) extended(n *layout.Node, raw string) (expr string, signed bool) {
	switch {
	case !n.Signed:
		return raw, false
	case n.Varint != 0:
		return sprintf("int64(%s.Unfold(%s))", fn.varint(n), raw), true
	case n.Bits == 64:
		return "int64(" + raw + ")", true
	}
	return sprintf("int64(%s<<%d) >> %[2]d", paren(raw), 64-n.Bits), true
}

// unpack prints the statements that check a raw number, and store it where op says.
func (fn *function) unpack(op *program.Op, raw string) {
	n := op.Node
	store := func(value, from string) {
		if op.Place.Base != nil {
			fn.assign(fn.at(op.Place), value, from)
		}
	}
	x, signed := fn.extended(n, raw)
	switch {
	case isConverted(n):
		value, ok := fn.local("x"), fn.local("ok")
		if signed {
			x = "uint64(" + x + ")"
		}
		fn.Printf("%s, %s := %s.Unpack(%s)", value, ok, fn.float(n), x)
		fn.failIf("!" + ok)
		store(value, "float64")
	case n.Kind == layout.Float:
		store(sprintf("%s.Float%dfrombits(%s)", fn.Import("math"), n.Bits, narrowTo(n.Bits, raw)), sprintf("float%d", n.Bits))
	case n.Kind == layout.Bool && n.HasConst:
		fn.failIf(sprintf("%s != %d", raw, n.Const))
		store(strconv.FormatBool(n.Const != 0), "bool")
	case n.Kind == layout.Bool:
		store(raw+" != 0", "bool")
	default:
		if n.Offset != 0 {
			x, signed = sprintf("uint64(%s) + %#x", x, n.Offset), false
		}
		if signed != (n.Kind == layout.Int) {
			x = widest(!signed) + "(" + x + ")"
		}
		store(fn.checkInteger(op, x), widest(n.Kind == layout.Int))
	}
}

// checkInteger prints the checks of a decoded integer, and returns it.
func (fn *function) checkInteger(op *program.Op, x string) string {
	n, signed := op.Node, op.Node.Kind == layout.Int
	lo, hi := bittoken.Limits(64, signed)
	if n.Varint == 0 && n.Offset == 0 && n.Signed == signed {
		lo, hi = bittoken.Limits(int(n.Bits), signed)
	}
	kind := n.Type.Kind()
	mayNotFit := (kind == reflect.Int || kind == reflect.Uint) && (n.Bits > 32 || !n.IsPlain()) // on a 32-bit machine
	if n.Min == lo && n.Max == hi && !n.HasConst && op.Value == nil && !mayNotFit {
		return x
	}

	x = fn.let("x", x)
	if n.HasConst {
		fn.failIf(x + " != " + bittoken.Decimal(n.Const, signed))
		return x
	}
	wrong := []string{outside(n, x, lo, hi)}
	if op.Value != nil {
		wrong = append(wrong, sprintf("%s != %s", x, fn.converted(op.Value, signed)))
	}
	if mayNotFit {
		wrong = append(wrong, sprintf("%s(%s(%s)) != %[3]s", widest(signed), kind, x))
	}
	fn.failIf(wrong...)
	return x
}

// converted returns v as an int64 or a uint64. If that cannot hold it, the arithmetic
// has failed.
func (fn *function) converted(v *program.Value, signed bool) string {
	switch expr, isSigned := fn.exact(v); {
	case isSigned == signed:
		return expr
	case isSigned && v.Min < 0:
		return sprintf("uint64(%s.Signed(%s))", fn.arithmetic(), fn.unsigned(v))
	case isSigned:
		return fn.unsigned(v)
	}
	return fn.integer(v)
}

// raw returns the raw number that op writes for v, and the condition under which it
// cannot, which may be empty.
func (fn *function) raw(n *layout.Node, v *program.Value) (raw, wrong string) {
	switch {
	case n.HasConst:
		x := n.Const - n.Offset
		if n.Varint == 0 {
			x &= mask(n.Bits)
		} else if n.Signed {
			x = n.Varint.Fold(x)
		}
		return sprintf("uint64(%#x)", x), ""
	case n.Kind == layout.Bool || v.IsTruth() && n.Equals == nil:
		return sprintf("%s.Bit(%s)", fn.wire, fn.condition(v)), ""
	case isConverted(n):
		return fn.packFloat(n, fn.at(v.Place).as("float64"))
	case n.Kind == layout.Float:
		return sprintf("uint64(%s.Float%dbits(%s))", fn.Import("math"), n.Bits, fn.at(v.Place).as(sprintf("float%d", n.Bits))), ""
	case n.Equals != nil:
		x := fn.local("x")
		fn.Printf("var %s = %s", x, fn.converted(v, n.IsSigned()))
		return fn.packed(n, x, 64)
	case n.Type == nil: // a prefix
		return fn.packed(n, fn.let("n", fn.unsigned(v)), 64)
	case v.Kind == program.Load:
		return fn.packed(n, fn.at(v.Place).as(widest(n.IsSigned())), int(n.TypeBits()))
	}
	return fn.packed(n, fn.read(v.Var), 64)
}

// packed is raw for the integer x, which comes from a type of so many bits.
func (fn *function) packed(n *layout.Node, x string, bits int) (raw, wrong string) {
	signed := n.IsSigned()
	lo, hi := bittoken.Limits(bits, signed)
	if n.Clamp {
		x = sprintf("min(max(%s, %s), %s)", x, bittoken.Decimal(n.Min, signed), bittoken.Decimal(n.Max, signed))
	} else {
		wrong = outside(n, x, lo, hi)
	}
	if signed {
		x = "uint64(" + x + ")"
	}
	if n.Offset != 0 {
		x = sprintf("%s - %#x", x, n.Offset)
	}
	return fn.narrowed(n, x), wrong
}

// narrowed returns a number, which is sign-extended if the wire has a signed one, as a
// raw number.
func (fn *function) narrowed(n *layout.Node, x string) string {
	switch {
	case n.Signed && n.Varint != 0:
		return sprintf("%s.Fold(%s)", fn.varint(n), x)
	case n.Signed && n.Bits < 64:
		return sprintf("%s&%#x", paren(x), mask(n.Bits))
	}
	return x
}

func (fn *function) packFloat(n *layout.Node, x string) (raw, wrong string) {
	float := fn.float(n)
	if n.Clamp {
		x = float + ".Clamp(" + x + ")"
	}
	raw, f := fn.local("x"), fn.local("f")
	fn.Printf("%s, %s := %s.Pack(%s)", raw, f, float, x)
	return fn.narrowed(n, raw), f + " != nil"
}

// float returns the variable that describes the float n.
func (g *generator) float(n *layout.Node) string {
	number := func(x float64) string {
		if math.IsInf(x, 0) {
			return sprintf("%s.Inf(%d)", g.Import("math"), int(math.Copysign(1, x)))
		}
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	fields, bounded, lo, hi := sprintf("Bits: %d", n.Bits), n.Bounded || n.Clamp, n.FloatMin, n.FloatMax
	if q := n.Quantizer; q != nil {
		fields = sprintf("Bits: %d, Quantized: true, Signed: %t, Single: %t, Scale: %s, Offset: %s", q.Width, q.Signed, q.Single, number(q.Scale), number(q.Offset))
		bounded, lo, hi = !math.IsInf(q.Min, 0) || !math.IsInf(q.Max, 0), q.Min, q.Max
	}
	if bounded {
		fields += sprintf(", Bounded: true, Min: %s, Max: %s", number(lo), number(hi))
	}
	if g.floats[fields] == "" {
		g.floats[fields] = g.Name("bitsFloat")
		g.later = append(g.later, sprintf("var %s = %s.NewFloat(%[2]s.Float{%s})", g.floats[fields], g.wire, fields))
	}
	return g.floats[fields]
}
