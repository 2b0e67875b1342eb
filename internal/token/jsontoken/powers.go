package jsontoken

import "math/bits"

//go:generate go test -run TestPowersOfTen -update

// The range of powersOfTen, and the last entry that is not rounded down.
const (
	minPower      = -342
	maxPower      = 324
	maxExactPower = 55
)

// A mantissa is the first 128 bits of a power of ten.
type mantissa struct{ hi, lo uint64 }

// times returns the first 128 bits of m × x.
func (m mantissa) times(x uint64) (hi, lo uint64) {
	middle, _ := bits.Mul64(m.lo, x)
	hi, lo = bits.Mul64(m.hi, x)
	lo, carry := bits.Add64(lo, middle, 0)
	return hi + carry, lo
}

// timesToOdd returns the first 64 bits of m × x, made odd if that is not exact.
func (m mantissa) timesToOdd(x uint64) uint64 {
	hi, lo := m.times(x)
	return hi | oneIf(lo > 1)
}

// log2OfTenTo returns floor(log2(10^power)).
func log2OfTenTo(power int) int { return power * 1741647 >> 19 }

var smallPowers = [20]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// exactPowers are those that a float64 holds exactly.
var exactPowers = [23]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}
