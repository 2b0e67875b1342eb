package bitpackwire

import (
	"math"

	"github.com/taut/taut/internal/token/bittoken"
)

// An Expr is the value of a count or size tag. It cannot wrap around.
type Expr struct {
	tag string
	sum bittoken.Wide
}

// Sum starts an Expr with its constant. The tag is for messages.
func Sum(tag string, constant int64) Expr { return Expr{tag, bittoken.Signed(constant)} }

// Add returns e + v*factor.
func (e Expr) Add(v uint64, factor int64) Expr { return Expr{e.tag, e.sum.Add(v, false, factor)} }

// AddSigned returns e + v*factor.
func (e Expr) AddSigned(v, factor int64) Expr { return Expr{e.tag, e.sum.Add(uint64(v), true, factor)} }

// Check refuses to encode a value whose length is not e.
func (e Expr) Check(length int64) *Fault { return (*Fault)(e.sum.Check(e.tag, length)) }

// Solve sets *v, from lo to hi, so that rest + *v*factor is length.
func Solve[T integer](v *T, factor int64, rest Expr, length, lo int64, hi uint64) *Fault {
	x, f := rest.sum.Solve(rest.tag, length, factor, uint64(lo), hi, isSigned[T]())
	if *v = T(x); f == nil && uint64(*v) != x { // an int or uint of 32 bits
		least, most := narrow(uint64(lo), hi, isSigned[T]())
		_, f = rest.sum.Solve(rest.tag, length, factor, least, most, isSigned[T]())
	}
	return (*Fault)(f)
}

// narrow limits a range to what an int or uint holds on the target platform.
func narrow(lo, hi uint64, signed bool) (uint64, uint64) {
	if signed {
		return uint64(max(int64(lo), math.MinInt)), uint64(min(int64(hi), math.MaxInt))
	}
	return lo, min(hi, math.MaxUint)
}

// A Length is a number of bytes or elements that the input declares, or the
// failure to learn it. What takes a Length passes that failure on.
type Length struct {
	Fault *Fault

	n  int64
	at int // where the value starts
}

// Length returns e as the length of the next value.
func (r *Reader) Length(e Expr) Length {
	at := r.bits.Offset()
	n, f := e.sum.Length(e.tag, at)
	return Length{(*Fault)(f), n, at}
}

// Prefix reads a length of width bits, or a varint if width is -1.
func (r *Reader) Prefix(width int, order Order) Length {
	at := r.bits.Offset()
	if n, ok := r.wholeBytes(width, order); ok {
		return Length{nil, int64(n), at}
	}
	n, f := r.bits.Prefix(width, bool(order))
	return Length{(*Fault)(f), n, at}
}

// Rest returns the whole bytes that are left.
func (r *Reader) Rest() Length { return Length{nil, r.bits.Left() >> 3, r.bits.Offset()} }

// Count checks a number of elements, of minBits or more each, against the input.
func (r *Reader) Count(count Length, minBits int64) (int, *Fault) {
	if count.Fault != nil {
		return 0, count.Fault
	}
	n, f := r.bits.Count(count.n, minBits, count.at)
	return n, (*Fault)(f)
}
