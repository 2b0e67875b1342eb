package bittoken

import (
	"math/bits"
	"strconv"

	"github.com/taut/taut/internal/fault"
)

// maxLength stands for any length beyond it. No input is as long, and it can be
// counted in bits without overflow.
const maxLength = 1 << 59

func lengthText(n int64) string {
	if n >= maxLength {
		return "2^59 or more"
	}
	return strconv.FormatInt(n, 10)
}

// A Sum is the value of a count or size expression. It has 128 bits, so that no
// input can make it wrap. A parameter named expr is the tag, for messages.
type Sum struct{ hi, lo uint64 }

// NewSum starts a Sum with the expression's constant.
func NewSum(constant int64) Sum { return Sum{uint64(constant >> 63), uint64(constant)} }

// Add returns s + v*factor, where v is sign-extended if signed.
func (s Sum) Add(v uint64, signed bool, factor int64) Sum {
	hi, lo := bits.Mul64(v, uint64(factor))
	hi -= v & uint64(factor>>63)
	if signed {
		hi -= uint64(factor) & uint64(int64(v)>>63)
	}
	lo, carry := bits.Add64(s.lo, lo, 0)
	return Sum{s.hi + hi + carry, lo}
}

func (s Sum) negative() bool { return int64(s.hi) < 0 }

func (s Sum) negated() Sum {
	lo, borrow := bits.Sub64(0, s.lo, 0)
	return Sum{-s.hi - borrow, lo}
}

func (s Sum) clamped() int64 {
	if s.hi != 0 {
		return maxLength
	}
	return int64(min(s.lo, maxLength))
}

func (s Sum) String() string {
	if s.negative() {
		return "-" + lengthText(s.negated().clamped())
	}
	return lengthText(s.clamped())
}

// Length returns s as the length of the value that starts at the byte at.
func (s Sum) Length(expr string, at int) (int64, *fault.Fault) {
	if s.negative() {
		return 0, fault.New(fault.ErrMismatch, at, "%s gives the negative length %s", expr, s)
	}
	return s.clamped(), nil
}

// Check refuses to encode a value whose length is not s.
func (s Sum) Check(expr string, length int64) *fault.Fault {
	if s == NewSum(length) {
		return nil
	}
	return fault.New(fault.ErrMismatch, fault.NoOffset, "the length is %d, and %s gives %s", length, expr, s)
}

// Solve returns the v from lo to hi for which s + v*factor is length.
func (s Sum) Solve(expr string, length, factor int64, lo, hi uint64, signed bool) (uint64, *fault.Fault) {
	gap := s.negated().Add(uint64(length), false, 1)
	negative := gap.negative() != (factor < 0) && gap != Sum{}
	if gap.negative() {
		gap = gap.negated()
	}
	var remainder uint64
	if divisor := uint64(max(factor, -factor)); divisor != 1 {
		gap.lo, remainder = bits.Div64(gap.hi%divisor, gap.lo, divisor)
		gap.hi /= divisor
	}
	if remainder != 0 || negative && !signed {
		return 0, fault.New(fault.ErrMismatch, fault.NoOffset, "the length is %d, which %s cannot give", length, expr)
	}
	if negative {
		gap = gap.negated()
	}
	fits := gap.hi == 0
	if signed {
		fits = gap == NewSum(int64(gap.lo))
	}
	if !fits || !Within(gap.lo, lo, hi) {
		return 0, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "the length is %d, so %s needs %s in a field that holds %s to %s",
			length, expr, gap, Decimal(lo, signed), Decimal(hi, signed))
	}
	return gap.lo, nil
}
