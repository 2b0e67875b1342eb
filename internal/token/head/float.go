package head

import (
	"math"
	"math/bits"
)

// A Precision is the shape of an IEEE 754 binary float.
type Precision struct{ exponent, fraction uint }

// The precisions that the formats use.
var (
	Half   = Precision{5, 10}
	Single = Precision{8, 23}
	Double = Precision{11, 52}
)

func (p Precision) bias() int { return 1<<(p.exponent-1) - 1 }

// Convert returns the bits of a float in another precision, dropping what does
// not fit. Unlike the processor it keeps every NaN's payload and quiet bit.
func Convert(raw uint64, from, to Precision) uint64 {
	sign := raw >> (from.exponent + from.fraction) << (to.exponent + to.fraction)
	exponent := int(raw >> from.fraction & (1<<from.exponent - 1))
	fraction := raw << (64 - from.fraction) // left-aligned
	infinity := uint64(1<<to.exponent-1) << to.fraction

	switch {
	case exponent == 1<<from.exponent-1:
		return sign | infinity | fraction>>(64-to.fraction)
	case exponent == 0 && fraction == 0:
		return sign
	case exponent == 0:
		zeros := bits.LeadingZeros64(fraction)
		exponent, fraction = -zeros, fraction<<(zeros+1)
	}
	switch exponent += to.bias() - from.bias(); {
	case exponent > 2*to.bias():
		return sign | infinity
	case exponent <= 0:
		return sign | (1<<63|fraction>>1)>>(64-to.fraction+uint(-exponent))
	}
	return sign | uint64(exponent)<<to.fraction | fraction>>(64-to.fraction)
}

// Float returns the value of a Float64 or Float32.
func (t *Token) Float() float64 {
	if t.Kind == Float64 {
		return math.Float64frombits(t.Arg)
	}
	if f := math.Float32frombits(uint32(t.Arg)); f == f {
		return float64(f)
	}
	return math.Float64frombits(Convert(t.Arg, Single, Double))
}
