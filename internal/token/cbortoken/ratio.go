package cbortoken

import (
	"math/big"
	"strconv"
	"strings"
)

// big.Rat and the decimal conversions of big.Int link modular exponentiation and GCD,
// some 100 KB, into every program that reads CBOR. This file needs only Mul and QuoRem.

// A ratio is a fraction with a positive denominator, not always in lowest terms.
type ratio struct{ num, den *big.Int }

// whole returns r as an integer, if it is one.
func (r ratio) whole() (*big.Int, bool) {
	quotient, rest := new(big.Int).QuoRem(r.num, r.den, new(big.Int))
	return quotient, rest.Sign() == 0
}

// float returns the nearest float of 32 or 64 bits, which may be infinite.
func (r ratio) float(bits int) float64 {
	// The quotient gets 62 or 63 bits, of which the last says whether any were lost.
	// That is enough for ParseFloat to round as it would round r.
	shift := 62 - r.num.BitLen() + r.den.BitLen()
	quotient, exact := ratio{new(big.Int).Lsh(r.num, uint(max(shift, 0))), new(big.Int).Lsh(r.den, uint(max(-shift, 0)))}.whole()
	mantissa := quotient.Abs(quotient).Uint64()
	if !exact {
		mantissa |= 1
	}
	v, _ := strconv.ParseFloat("0x"+strconv.FormatUint(mantissa, 16)+"p"+strconv.Itoa(-shift), bits)
	return v * float64(r.num.Sign())
}

// text returns r as a decimal if that ends, and else as "1/3".
func (r ratio) text() string {
	// If it ends, the denominator has only twos and fives that matter.
	twos := int(r.den.TrailingZeroBits())
	places := max(twos, (r.den.BitLen()-twos)/2)
	scaled, ends := ratio{new(big.Int).Mul(r.num, power(10, places)), r.den}.whole()
	if !ends {
		return decimal(r.num) + "/" + decimal(r.den)
	}
	return strings.TrimSuffix(strings.TrimRight(withPoint(decimal(scaled), places), "0"), ".")
}

// withPoint puts a point before the last so many digits of an integer.
func withPoint(integer string, places int) string {
	digits := strings.TrimPrefix(integer, "-")
	sign := integer[:len(integer)-len(digits)]
	digits = padded(digits, places+1)
	return sign + digits[:len(digits)-places] + "." + digits[len(digits)-places:]
}

func padded(digits string, width int) string {
	return strings.Repeat("0", max(width-len(digits), 0)) + digits
}

func power(base int64, exponent int) *big.Int {
	if exponent == 0 {
		return big.NewInt(1)
	}
	v := power(base, exponent/2)
	if v.Mul(v, v); exponent%2 == 1 {
		v.Mul(v, big.NewInt(base))
	}
	return v
}

// decimal returns the digits of v. Halving keeps the time below quadratic.
func decimal(v *big.Int) string {
	switch {
	case v.Sign() < 0:
		return "-" + decimal(new(big.Int).Neg(v))
	case v.IsUint64():
		return strconv.FormatUint(v.Uint64(), 10)
	}
	half := v.BitLen() * 3 / 20 // a bit is 0.3 of a digit
	high, low := new(big.Int).QuoRem(v, power(10, half), new(big.Int))
	return decimal(high) + padded(decimal(low), half)
}

// parseDecimal undoes decimal.
func parseDecimal(digits string) *big.Int {
	if magnitude, negative := strings.CutPrefix(digits, "-"); negative {
		v := parseDecimal(magnitude)
		return v.Neg(v)
	}
	if len(digits) < 20 {
		n, _ := strconv.ParseUint(digits, 10, 64)
		return new(big.Int).SetUint64(n)
	}
	half := len(digits) / 2
	v := parseDecimal(digits[:len(digits)-half])
	return v.Add(v.Mul(v, power(10, half)), parseDecimal(digits[len(digits)-half:]))
}
