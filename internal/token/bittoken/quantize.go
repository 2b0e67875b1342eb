package bittoken

import (
	"math"

	"github.com/taut/taut/internal/fault"
)

// A Quantization is what the tags say about a float that is stored as an
// integer.
type Quantization struct {
	Width  int  // of the integer
	Signed bool // the integer is two's complement
	Single bool // the field is a float32

	// The value is raw*Scale + Offset, and Min and Max may be infinite. If Scale
	// is 0, Min to Max is spread over the width.
	Scale, Offset float64
	Min, Max      float64
}

// A Quantizer converts between a float and its integer. Each product in it is
// wrapped in float64(), which forbids a fused multiply-add and so gives the same
// bits on every CPU.
type Quantizer struct {
	Quantization
	rawMin, rawMax uint64  // the valid integers, sign-extended
	lo, hi         float64 // the least and greatest value that they decode to
}

// NewQuantizer returns the Quantizer for spec.
func NewQuantizer(spec Quantization) *Quantizer {
	q := &Quantizer{Quantization: spec, lo: spec.Min, hi: spec.Max}
	q.rawMin, q.rawMax = Limits(spec.Width, spec.Signed)
	if q.Scale == 0 {
		if q.Min == -q.Max {
			q.rawMax-- // an even number of steps puts one on zero
		}
		return q
	}
	a, b := q.scaled(q.float(q.rawMin)), q.scaled(q.float(q.rawMax))
	q.lo, q.hi = max(min(a, b), q.Min), min(max(a, b), q.Max)
	first, last := q.Min, q.Max
	if q.Scale < 0 {
		first, last = last, first
	}
	q.rawMin, q.rawMax = q.clamp(q.steps(first)), q.clamp(q.steps(last))
	return q
}

// Usable reports whether q has some values, and only finite ones.
func (q *Quantizer) Usable() bool {
	return q.lo <= q.hi && !math.IsInf(q.hi-q.lo, 0) && !math.IsNaN(q.hi-q.lo)
}

// Pack returns the integer for v, sign-extended.
func (q *Quantizer) Pack(v float64) (uint64, *fault.Fault) {
	steps := q.steps(v)
	if v >= q.lo && v <= q.hi {
		if v == 0 && q.Scale == 0 && q.Min == -q.Max {
			return q.rawMax / 2, nil // exact even where a float64 cannot count the steps
		}
		return q.clamp(steps), nil
	}
	// Under a scale, a value just past an end still rounds to it.
	if v >= q.Min && v <= q.Max && steps >= q.float(q.rawMin) && steps <= q.float(q.rawMax) {
		return q.clamp(steps), nil
	}
	return 0, floatOutOfRange(v, q.lo, q.hi, fault.NoOffset)
}

// Clamp returns the value nearest to v that Pack takes. NaN stays NaN.
func (q *Quantizer) Clamp(v float64) float64 { return min(max(v, q.lo), q.hi) }

// Unpack returns the value of a sign-extended integer that was read at offset.
func (q *Quantizer) Unpack(raw uint64, offset int) (float64, *fault.Fault) {
	var v float64
	switch {
	case !Within(raw, q.rawMin, q.rawMax):
		return 0, fault.New(fault.ErrFieldOverflow, offset, "the stored %s is outside the field's range (%s to %s, for %v to %v)",
			Decimal(raw, q.Signed), Decimal(q.rawMin, q.Signed), Decimal(q.rawMax, q.Signed), q.lo, q.hi)
	case q.Scale != 0:
		v = q.scaled(q.float(raw))
	case raw == q.rawMax:
		v = q.Max
	default:
		v = q.spread(float64(raw))
	}
	switch {
	case v < q.lo:
		v = q.lo
	case v > q.hi:
		v = q.hi
	}
	return v, nil
}

// Round is Pack and then Unpack, with no trip through an integer. It declines a value at
// or past an end, and the zero of a range, for which those have rules of their own.
func (q *Quantizer) Round(v float64) (rounded float64, ok bool) {
	steps := q.steps(v)
	if q.Scale != 0 {
		rounded = q.scaled(steps)
	} else if v != 0 {
		rounded = q.spread(steps)
	} else {
		return 0, false
	}
	return rounded, q.lo < v && v < q.hi && q.lo < rounded && rounded < q.hi && steps < q.float(q.rawMax)
}

func (q *Quantizer) spread(steps float64) float64 {
	return q.Min + float64(steps/float64(q.rawMax)*(q.Max-q.Min))
}

func (q *Quantizer) scaled(steps float64) float64 {
	v := float64(steps*q.Scale) + q.Offset
	if q.Single {
		return float64(float32(v))
	}
	return v
}

// steps returns the integer nearest to v, which may not fit.
func (q *Quantizer) steps(v float64) float64 {
	if q.Scale == 0 {
		return round(float64((v - q.Min) / (q.Max - q.Min) * float64(q.rawMax)))
	}
	return round((v - q.Offset) / q.Scale)
}

// round is math.Round from instructions that CPUs have. Adding a full half would
// carry the float just below one up to 1.
func round(x float64) float64 { return math.Trunc(x + math.Copysign(0.49999999999999994, x)) }

// clamp compares before it converts: CPUs differ on a float that does not fit.
func (q *Quantizer) clamp(steps float64) uint64 {
	switch {
	case steps <= q.float(q.rawMin):
		return q.rawMin
	case steps >= q.float(q.rawMax):
		return q.rawMax
	case q.Signed:
		return uint64(int64(steps))
	}
	return uint64(steps)
}

func (q *Quantizer) float(raw uint64) float64 {
	if q.Signed {
		return float64(int64(raw))
	}
	return float64(raw)
}
