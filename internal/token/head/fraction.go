package head

import (
	"math"

	"github.com/taut/taut/internal/fault"
)

// A Fraction is the two integers under the tag of a decimal fraction or a bigfloat,
// exponent first, or under that of a rational number.
type Fraction struct {
	Tag   uint64
	Start int
	Parts [2]Token // as Reader.Number gives them
}

// Arithmetic works out the numbers that need math/big. CBOR's Spec supplies it, so
// that the other formats do not link that package.
type Arithmetic interface {
	// Whole returns n as Reader.Number gives an integer, if it is one.
	Whole(n Fraction) (Token, *fault.Fault)

	// Float returns n rounded to a float of 32 or 64 bits.
	Float(n Fraction, bits int) (float64, *fault.Fault)

	// Text returns n exactly: as a number of JSON if there is one, and else as "1/3".
	Text(n Fraction) ([]byte, *fault.Fault)

	// Digits returns a bignum in decimal.
	Digits(bignum Token) ([]byte, *fault.Fault)

	// AppendDigits appends an integer that is given in decimal.
	AppendDigits(b []byte, digits string) ([]byte, *fault.Fault)
}

// IsFraction reports whether t is the tag of a Fraction.
func (t *Token) IsFraction() bool {
	return t.Kind == Tag && (t.Arg == TagDecimal || t.Arg == TagBigfloat || t.Arg == TagRational)
}

// Fraction reads the content of a tag that IsFraction.
func (r *Reader) Fraction(tag *Token) (n Fraction, f *fault.Fault) {
	n.Tag, n.Start = tag.Arg, tag.Start
	var array Token
	if f := r.Next(&array); f != nil {
		return n, f
	}
	if array.Kind != Array || !array.Open && array.Arg != 2 {
		return n, n.malformed()
	}
	for i := range n.Parts {
		part := &n.Parts[i]
		if f = r.Next(part); f == nil && part.isBignum() && (i == 1 || n.Tag == TagRational) {
			f = r.Bignum(part)
		} else if f == nil && part.Kind != Uint && part.Kind != Negative {
			f = n.malformed()
		}
		if f != nil {
			return n, f
		}
	}
	if array.Open {
		if f := r.Next(&array); f != nil {
			return n, f
		} else if array.Kind != Break {
			return n, n.malformed()
		}
	}
	return n, nil
}

func (n *Fraction) malformed() *fault.Fault {
	return fault.New(fault.ErrMismatch, n.Start, "the tag %d must hold an array of two integers", n.Tag)
}

// resolve makes a plain number of a tag that IsFraction: a float of so many bits, or
// for 0 an integer.
func (r *Reader) resolve(t *Token, bits int) *fault.Fault {
	n, f := r.Fraction(t)
	if f != nil {
		return f
	}
	if bits == 0 {
		*t, f = r.Syntax.Arithmetic.Whole(n)
		return f
	}
	v, f := r.Syntax.Arithmetic.Float(n, bits)
	t.Kind, t.Arg = Float64, math.Float64bits(v)
	return f
}
