package bitsgen

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

var typeBits = map[reflect.Kind]int{
	reflect.Int: 64, reflect.Int8: 8, reflect.Int16: 16, reflect.Int32: 32, reflect.Int64: 64,
	reflect.Uint: 64, reflect.Uint8: 8, reflect.Uint16: 16, reflect.Uint32: 32, reflect.Uint64: 64,
	reflect.Float32: 32, reflect.Float64: 64,
}

func isNumber(n *layout.Node) bool { return n.Kind <= layout.Quantized }

func isInteger(n *layout.Node) bool { return n.Kind == layout.Int || n.Kind == layout.Uint }

func isSigned(n *layout.Node) bool {
	return n.Kind == layout.Int || n.Kind == layout.Quantized && n.Quantizer.Signed
}

// isMachine reports whether t may have 32 bits or 64.
func isMachine(t schema.Type) bool { return t.Kind() == reflect.Int || t.Kind() == reflect.Uint }

// mayNotFit reports whether n allows values that a 32-bit machine cannot store.
func mayNotFit(n *layout.Node) bool {
	lo, hi := bittoken.Limits(32, isSigned(n))
	return isInteger(n) && isMachine(n.Type) && (!bittoken.Within(n.Min, lo, hi) || !bittoken.Within(n.Max, lo, hi))
}

// isConverted reports whether the float n needs a bitpackwire.Float.
func isConverted(n *layout.Node) bool {
	return n.Kind == layout.Quantized || n.Kind == layout.Float && (n.Bounded || n.Bits != int64(typeBits[n.Type.Kind()]))
}

// holdsBytes reports whether the array or slice n can be copied as it is.
func holdsBytes(n *layout.Node) bool {
	e := n.Elem
	return e.Kind == layout.Uint && e.Type.Kind() == reflect.Uint8 && e.Type.PkgPath() == "" &&
		e.Bits == 8 && !e.Bounded && !e.HasConst && e.MSB == n.MSB
}

func mask(bits int64) uint64 { return 1<<bits - 1 }

func widest(signed bool) string {
	if signed {
		return "int64"
	}
	return "uint64"
}

// outside returns a condition that x, an integer of this many bits, is not in
// the range of n. It is empty if that cannot be.
func outside(n *layout.Node, x string, bits int) string {
	signed := isSigned(n)
	lo, hi := bittoken.Limits(bits, signed)
	var sides []string
	if n.Min != lo {
		sides = append(sides, x+" < "+bittoken.Decimal(n.Min, signed))
	}
	if n.Max != hi {
		sides = append(sides, x+" > "+bittoken.Decimal(n.Max, signed))
	}
	return strings.Join(sides, " || ")
}

// A packed is the bits of a number on their way out.
type packed struct {
	expr     string // of the type from; empty for a constant
	from     string
	constant uint64
}

func (v packed) as(to string) string {
	if v.from == to {
		return v.expr
	}
	return to + "(" + v.expr + ")"
}

// pack prints the checks of the number at p, and returns its bits.
func (fn *function) pack(n *layout.Node, p place) packed {
	switch {
	case n.HasConst || n.Kind == layout.Reserved:
		return packed{constant: n.Const}
	case n.Kind == layout.Bool:
		return packed{expr: sprintf("%s.Bit(%s)", fn.wire, p.as("bool")), from: "uint64"}
	case isConverted(n):
		return packed{expr: fn.get("raw", "%s.Pack(%s)", fn.float(n), p.as("float64")), from: "uint64"}
	case n.Kind == layout.Float:
		return packed{expr: sprintf("%s.Float%dbits(%s)", fn.Import("math"), n.Bits, p.as(sprintf("float%d", n.Bits))), from: sprintf("uint%d", n.Bits)}
	}
	x, signed := p.value(), isSigned(n)
	if mayNotFit(n) {
		x = p.as(widest(signed))
	}
	if cond := outside(n, x, typeBits[n.Type.Kind()]); cond != "" && !fn.inRange[p.expr] {
		f := sprintf("%s.Overflow(%s, %s, %s)", fn.wire, x, bittoken.Decimal(n.Min, signed), bittoken.Decimal(n.Max, signed))
		if fn.overflows != nil {
			*fn.overflows = append(*fn.overflows, overflow{cond, fn.failure(f)})
		} else {
			fn.failIf(cond, f)
		}
	}
	return packed{expr: p.value(), from: n.Type.String()}
}

// store assigns the bits of a plain number, an expression of the type from that
// is sign-extended where n is signed.
func (fn *function) store(n *layout.Node, p place, bits, from string) {
	switch n.Kind {
	case layout.Reserved:
	case layout.Bool:
		fn.Printf("%s = %s != 0", p.value(), bits)
	case layout.Float:
		raw := packed{expr: bits, from: from}.as(sprintf("uint%d", n.Bits))
		fn.assign(p, sprintf("%s.Float%dfrombits(%s)", fn.Import("math"), n.Bits, raw), sprintf("float%d", n.Bits))
	default:
		fn.assign(p, bits, from)
	}
}

// float returns the variable that holds the bitpackwire.Float of n.
func (fn *function) float(n *layout.Node) string {
	var lit literal
	width, lo, hi := n.Bits, n.FloatMin, n.FloatMax
	if q := n.Quantizer; q != nil {
		width, lo, hi = int64(q.Width), q.Min, q.Max
	}
	lit.set(true, "Bits", width)
	lit.flag(n.Varint, "Varint")
	if q := n.Quantizer; q != nil {
		lit.flag(true, "Quantized")
		lit.flag(q.Signed, "Signed")
		lit.flag(q.Single, "Single")
		lit.set(q.Scale != 0, "Scale", fn.floatConstant(q.Scale))
		lit.set(math.Float64bits(q.Offset) != 0, "Offset", fn.floatConstant(q.Offset))
	}
	bounded := !math.IsInf(lo, 0) || !math.IsInf(hi, 0)
	lit.flag(bounded, "Bounded")
	lit.set(bounded, "Min", fn.floatConstant(lo))
	lit.set(bounded, "Max", fn.floatConstant(hi))
	return fn.variable(sprintf("%s.NewFloat(%[1]s.Float%s)", fn.wire, &lit), "bitsFloat", fn.subject(""))
}

func (g *generator) floatConstant(v float64) string {
	switch {
	case math.IsInf(v, 0):
		return sprintf("%s.Inf(%v)", g.Import("math"), math.Copysign(1, v))
	case v == 0 && math.Signbit(v):
		return g.Import("math") + ".Copysign(0, -1)"
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// describe adds to lit what a bitpackwire.Field says about the bits of n.
func describe(lit *literal, n *layout.Node) {
	lit.set(!n.Varint, "Bits", n.Bits)
	lit.flag(n.Kind == layout.Int, "Signed")
	lit.flag(mayNotFit(n), "Machine")
	switch {
	case n.HasConst:
		lit.flag(true, "Constant")
		lit.set(true, "Min", int64(n.Const))
	case isInteger(n) && (n.Bounded || n.Varint && outside(n, "x", 64) != ""):
		lit.flag(true, "Bounded")
		lit.set(n.Min != 0, "Min", int64(n.Min))
		lit.set(true, "Max", int64(n.Max))
	}
}
