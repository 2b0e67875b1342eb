package bitpackwire

import (
	"math"

	"github.com/taut/taut/internal/token/bittoken"
)

// Arithmetic works out the expressions that might not fit an int64. It is true once
// one has not, or has failed.
type Arithmetic bool

// Signed returns x as an int64.
func (a *Arithmetic) Signed(x uint64) int64 {
	if x > math.MaxInt64 {
		*a = true
	}
	return int64(x)
}

// Apply returns x op y, where op is spelled as in Go.
func (a *Arithmetic) Apply(x int64, op string, y int64) int64 {
	result, err := bittoken.Apply(bittoken.Operator(op), bittoken.Signed(x), bittoken.Signed(y))
	if err != nil || !result.Fits(true) {
		*a = true
	}
	return int64(result.Low())
}

// Padding returns the bits from position up to a multiple.
func Padding(position, multiple int64) int64 { return bittoken.Padding(position, multiple) }
