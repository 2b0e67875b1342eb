package bittoken

import (
	"cmp"
	"math/bits"
	"strconv"

	"github.com/taut/taut/internal/fault"
)

// MaxLength stands for any length beyond it. No input is as long, and it can be
// counted in bits without overflow.
const MaxLength = 1 << 59

func lengthText(n int64) string {
	if n >= MaxLength {
		return "2^59 or more"
	}
	return strconv.FormatInt(n, 10)
}

// A Wide is the value of an expression. It has 128 bits, so that it holds any
// signed or unsigned field. A parameter named expr is the tag, for messages.
type Wide struct{ hi, lo uint64 }

// Signed returns v as a Wide.
func Signed(v int64) Wide { return Wide{uint64(v >> 63), uint64(v)} }

// Widen returns v, which is sign-extended if signed, as a Wide.
func Widen(v uint64, signed bool) Wide {
	if signed {
		return Signed(int64(v))
	}
	return Wide{0, v}
}

// Low returns the low 64 bits of s.
func (s Wide) Low() uint64 { return s.lo }

// Fits reports whether s is a value of an int64, or of a uint64.
func (s Wide) Fits(signed bool) bool { return s == Widen(s.lo, signed) }

// Compare returns -1, 0 or 1 as s is less than t, equal to it, or greater.
func (s Wide) Compare(t Wide) int {
	return cmp.Or(cmp.Compare(int64(s.hi), int64(t.hi)), cmp.Compare(s.lo, t.lo))
}

// Add returns s + v*factor, where v is sign-extended if signed.
func (s Wide) Add(v uint64, signed bool, factor int64) Wide {
	hi, lo := bits.Mul64(v, uint64(factor))
	hi -= v & uint64(factor>>63)
	if signed {
		hi -= uint64(factor) & uint64(int64(v)>>63)
	}
	lo, carry := bits.Add64(s.lo, lo, 0)
	return Wide{s.hi + hi + carry, lo}
}

func (s Wide) negative() bool { return int64(s.hi) < 0 }

func (s Wide) negated() Wide {
	lo, borrow := bits.Sub64(0, s.lo, 0)
	return Wide{-s.hi - borrow, lo}
}

func (s Wide) clamped() int64 {
	if s.hi != 0 {
		return MaxLength
	}
	return int64(min(s.lo, MaxLength))
}

func (s Wide) String() string {
	if s.Fits(false) || s.Fits(true) {
		return Decimal(s.lo, s.negative())
	}
	if s.negative() {
		return "-" + lengthText(s.negated().clamped())
	}
	return lengthText(s.clamped())
}

// Length returns s as the length of the value that starts at the byte at.
func (s Wide) Length(expr string, at int) (int64, *fault.Fault) {
	if s.negative() {
		return 0, fault.New(fault.ErrMismatch, at, "%s gives the negative length %s", expr, s)
	}
	return s.clamped(), nil
}

// Check refuses to encode a value whose length is not s.
func (s Wide) Check(expr string, length int64) *fault.Fault {
	if s == Signed(length) {
		return nil
	}
	return fault.New(fault.ErrMismatch, fault.NoOffset, "the length is %d, and %s gives %s", length, expr, s)
}

// Solve returns the v from lo to hi for which s + v*factor is length.
func (s Wide) Solve(expr string, length, factor int64, lo, hi uint64, signed bool) (uint64, *fault.Fault) {
	gap := s.negated().Add(uint64(length), false, 1)
	negative := gap.negative() != (factor < 0) && gap != Wide{}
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
		fits = gap == Signed(int64(gap.lo))
	}
	if !fits || !Within(gap.lo, lo, hi) {
		return 0, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "the length is %d, so %s needs %s in a field that holds %s to %s",
			length, expr, gap, Decimal(lo, signed), Decimal(hi, signed))
	}
	return gap.lo, nil
}
