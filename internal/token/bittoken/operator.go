package bittoken

import (
	"math/bits"

	"github.com/taut/taut/internal/fault"
)

// An Operator of an expression is spelled as in Go.
type Operator string

// Compares reports whether op is == or one of its kin.
func (op Operator) Compares() bool {
	return op == "==" || op == "!=" || op == "<" || op == "<=" || op == ">" || op == ">="
}

// Truth returns 1 for true and 0 for false.
func Truth(b bool) Wide {
	if b {
		return Wide{0, 1}
	}
	return Wide{}
}

// Holds reports whether s is not zero.
func (s Wide) Holds() bool { return s != Wide{} }

// Apply returns x op y, for an op other than && and ||. Only + and - take
// operands beyond 64 bits. The error is a sentinel: ErrFieldOverflow, or
// ErrMismatch for a division by zero or a negative shift.
func Apply(op Operator, x, y Wide) (Wide, error) {
	switch order := x.Compare(y); op {
	case "==":
		return Truth(order == 0), nil
	case "!=":
		return Truth(order != 0), nil
	case "<":
		return Truth(order < 0), nil
	case "<=":
		return Truth(order <= 0), nil
	case ">":
		return Truth(order > 0), nil
	case ">=":
		return Truth(order >= 0), nil
	case "&":
		return Wide{x.hi & y.hi, x.lo & y.lo}, nil
	case "|":
		return Wide{x.hi | y.hi, x.lo | y.lo}, nil
	case "-":
		return x.plus(y.negated()), nil
	case "+":
		return x.plus(y), nil
	case "<<", ">>":
		return shift(op, x, y)
	case "*":
		return product(x, y)
	}
	if !y.Holds() {
		return Wide{}, fault.ErrMismatch
	}
	if op == "/" {
		return Wide{0, x.magnitude().lo / y.magnitude().lo}.withSign(x.negative() != y.negative()), nil
	}
	return Wide{0, x.magnitude().lo % y.magnitude().lo}.withSign(x.negative()), nil
}

// Is64 reports whether s is a value of an int64 or of a uint64.
func (s Wide) Is64() bool { return s.Fits(true) || s.Fits(false) }

func (s Wide) plus(t Wide) Wide {
	lo, carry := bits.Add64(s.lo, t.lo, 0)
	return Wide{s.hi + t.hi + carry, lo}
}

func (s Wide) magnitude() Wide { return s.withSign(s.negative()) }

func (s Wide) withSign(negative bool) Wide {
	if negative {
		return s.negated()
	}
	return s
}

// maxProduct leaves room to add many products without wrapping around.
const maxProduct = 1 << 48 // in the high word

func product(x, y Wide) (Wide, error) {
	a, b := x.magnitude(), y.magnitude()
	if a.hi < b.hi {
		a, b = b, a
	}
	hi, lo := bits.Mul64(a.lo, b.lo)
	over, more := bits.Mul64(a.hi, b.lo)
	if b.hi != 0 || over != 0 || hi >= maxProduct || more >= maxProduct {
		return Wide{}, fault.ErrFieldOverflow
	}
	return Wide{hi + more, lo}.withSign(x.negative() != y.negative()), nil
}

func shift(op Operator, x, by Wide) (Wide, error) {
	switch {
	case by.negative():
		return Wide{}, fault.ErrMismatch
	case op == ">>" && x.negative():
		return Signed(int64(x.lo) >> by.lo), nil
	case op == ">>":
		return Wide{0, x.lo >> by.lo}, nil
	case !x.Holds():
		return x, nil
	case by.lo > 63:
		return Wide{}, fault.ErrFieldOverflow
	}
	return product(x, Wide{0, 1 << by.lo})
}

// BadArithmetic is the fault for an error of Apply in the tag item expr.
func BadArithmetic(err error, expr string, at int) *fault.Fault {
	if err == fault.ErrMismatch {
		return fault.New(err, at, "%s divides by zero, or shifts by a negative amount", expr)
	}
	return fault.New(err, at, "%s overflows 64 bits", expr)
}
