package cbortoken

import (
	"math"
	"math/big"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// These keep the work in proportion to the input, since it is more than linear in
// the length of an integer, and a few bytes can hold a huge exponent.
const (
	maxIntegerBytes = 64 << 10
	maxScaleBits    = 1100 // a little more than the range of a float64
)

type arithmetic struct{}

func (arithmetic) Whole(n head.Fraction) (head.Token, *fault.Fault) {
	v, _, f := valueOf(n)
	if f != nil {
		return head.Token{}, f
	}
	arg, isWhole := v.whole()
	if !isWhole {
		return head.Token{}, fault.New(fault.ErrMismatch, n.Start, "found the tag %d of a fraction, want a whole number", n.Tag)
	}
	t, tag := head.Token{Kind: head.Uint, Start: n.Start}, uint64(head.TagBignum)
	if arg.Sign() < 0 {
		t.Kind, tag = head.Negative, head.TagNegativeBignum
		arg.Not(arg)
	}
	if t.Arg = arg.Uint64(); !arg.IsUint64() {
		t.Kind, t.Arg, t.Data = head.Tag, tag, arg.Bytes()
	}
	return t, nil
}

func (arithmetic) Float(n head.Fraction, bits int) (float64, *fault.Fault) {
	v, _, f := valueOf(n)
	if f != nil {
		return 0, f
	}
	rounded := v.float(bits)
	if math.IsInf(rounded, 0) {
		return 0, fault.New(fault.ErrFieldOverflow, n.Start, "the number under the tag %d does not fit in a float%d", n.Tag, bits)
	}
	return rounded, nil
}

func (a arithmetic) Text(n head.Fraction) ([]byte, *fault.Fault) {
	if n.Tag == head.TagDecimal {
		digits, f := a.Digits(n.Parts[1])
		if f != nil {
			return nil, f
		}
		return withExponent(digits, n.Parts[0]), nil
	}
	v, exact, f := valueOf(n)
	if f != nil {
		return nil, f
	}
	if !exact {
		return nil, fault.New(fault.ErrFieldOverflow, n.Start, "the number under the tag %d is too small to write out", n.Tag)
	}
	return []byte(v.text()), nil
}

// withExponent keeps every digit, since a decimal type tells 1.50 from 1.5.
func withExponent(digits []byte, exponent head.Token) []byte {
	const mostZeros = 20 // to write between the point and the digits
	sign := strings.Count(string(digits[:1]), "-")
	switch count := len(digits) - sign; {
	case exponent.Kind == head.Uint && exponent.Arg == 0:
		return digits
	case exponent.Kind == head.Negative && exponent.Arg < uint64(count+mostZeros):
		return []byte(withPoint(string(digits), int(exponent.Arg)+1))
	}
	return append(digits, "e"+exponent.NumberText()...)
}

func (arithmetic) Digits(t head.Token) ([]byte, *fault.Fault) {
	v, f := integerOf(t)
	if f != nil {
		return nil, f
	}
	return []byte(decimal(v)), nil
}

func (arithmetic) AppendDigits(b []byte, digits string) ([]byte, *fault.Fault) {
	const mostDigits = 2 * maxIntegerBytes // so that Digits takes it back
	if len(digits) > mostDigits {
		return b, fault.New(fault.ErrLimit, fault.NoOffset, "an integer has more than %d digits", mostDigits)
	}
	return AppendBigInt(b, parseDecimal(digits)), nil
}

func integerOf(t head.Token) (*big.Int, *fault.Fault) {
	if len(t.Data) > maxIntegerBytes {
		return nil, fault.New(fault.ErrLimit, t.Start, "a bignum of more than %d bytes can only go into a big.Int", maxIntegerBytes)
	}
	v := new(big.Int)
	return v, SetBigInt(v, t)
}

// valueOf returns the number n. In place of one that is far below every float it
// returns another such, and says that this is not exact.
func valueOf(n head.Fraction) (v ratio, exact bool, f *fault.Fault) {
	first, f := integerOf(n.Parts[0])
	if f != nil {
		return v, false, f
	}
	second, f := integerOf(n.Parts[1])
	switch {
	case f != nil:
		return v, false, f
	case n.Tag == head.TagRational && second.Sign() <= 0:
		return v, false, fault.New(fault.ErrMismatch, n.Start, "the denominator under the tag %d must be positive", n.Tag)
	case n.Tag == head.TagRational:
		return ratio{first, second}, true, nil
	case second.Sign() == 0:
		return ratio{second, big.NewInt(1)}, true, nil
	}

	exponent, mantissa := first, second
	base, bitsEach := int64(2), 1
	if n.Tag == head.TagDecimal {
		base, bitsEach = 10, 3
	}
	if exponent.Cmp(big.NewInt(int64(maxScaleBits/bitsEach))) > 0 {
		return v, false, fault.New(fault.ErrFieldOverflow, n.Start, "the exponent %s under the tag %d is too large", n.Parts[0].NumberText(), n.Tag)
	}
	if exponent.Sign() >= 0 {
		return ratio{mantissa.Mul(mantissa, power(base, int(exponent.Int64()))), big.NewInt(1)}, true, nil
	}
	most := big.NewInt(int64((maxScaleBits + mantissa.BitLen()) / bitsEach))
	if exact = exponent.Neg(exponent).Cmp(most) <= 0; !exact {
		exponent = most
	}
	return ratio{mantissa, power(base, int(exponent.Int64()))}, exact, nil
}
