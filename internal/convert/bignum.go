package convert

import (
	"bytes"
	"math/big"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/cbortoken"
	"github.com/taut/taut/internal/token/head"
)

// Changing an integer's base takes time that grows as its length to the power 1.6.
// At these limits that is some seconds.
const (
	maxBignumBytes  = 4 << 20
	maxBignumDigits = 10_100_891 // as many as those bytes can give
)

// readBignum reads the content of a bignum's tag.
func readBignum(r *head.Reader, tag head.Token) (*big.Int, *fault.Fault) {
	if f := r.Bignum(&tag); f != nil {
		return nil, f
	}
	if len(tag.Data) > maxBignumBytes {
		return nil, fault.New(fault.ErrLimit, fault.NoOffset, "the integer is longer than %d bytes", maxBignumBytes)
	}
	v := new(big.Int)
	return v, cbortoken.SetBigInt(v, tag)
}

// parseInteger reads a JSON number that has no fraction or exponent.
func parseInteger(text []byte) (*big.Int, *fault.Fault) {
	digits, isNegative := bytes.CutPrefix(text, []byte("-"))
	if len(digits) > maxBignumDigits {
		return nil, fault.New(fault.ErrLimit, fault.NoOffset, "the integer is longer than %d digits", maxBignumDigits)
	}
	v := parseDigits(digits, map[int]*big.Int{})
	if isNegative {
		v.Neg(v)
	}
	return v, nil
}

// parseDigits joins two halves, since big.Int.SetString takes quadratic time. It
// keeps the powers of ten that it needs, by exponent.
func parseDigits(digits []byte, powers map[int]*big.Int) *big.Int {
	if len(digits) <= 2000 {
		v, _ := new(big.Int).SetString(string(digits), 10)
		return v
	}
	low := len(digits) / 2
	if powers[low] == nil {
		powers[low] = new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(low)), nil)
	}
	v := parseDigits(digits[:len(digits)-low], powers)
	return v.Add(v.Mul(v, powers[low]), parseDigits(digits[len(digits)-low:], powers))
}
