package cbortoken

import (
	"math"
	"math/big"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// AppendBigInt appends v, as a plain integer if 64 bits and a sign hold it.
func AppendBigInt(b []byte, v *big.Int) []byte {
	if v.IsInt64() {
		return Syntax.AppendInt(b, v.Int64())
	}
	sign := uint64(0)
	if v.Sign() < 0 {
		v, sign = new(big.Int).Not(v), 1
	}
	if v.IsUint64() {
		return Syntax.Ints[sign].Append(b, v.Uint64())
	}
	size := (v.BitLen() + 7) / 8
	b = slices.Grow(Syntax.Bytes.Append(Syntax.Tags.Append(b, head.TagBignum+sign), uint64(size)), size)
	v.FillBytes(b[len(b) : len(b)+size])
	return b[:len(b)+size]
}

// SetBigInt sets v to a whole number that Reader.Number gave. Nil leaves it alone.
func SetBigInt(v *big.Int, t head.Token) *fault.Fault {
	switch t.Kind {
	case head.Nil, head.Undefined:
	case head.Uint, head.Negative:
		v.SetUint64(t.Arg)
	case head.Tag:
		v.SetBytes(t.Data)
	default:
		f := t.Float()
		if f != math.Trunc(f) || math.IsInf(f, 0) {
			return fault.New(fault.ErrMismatch, t.Start, "found %v, want a whole number", f)
		}
		_, exponent := math.Frexp(f)
		shift := max(exponent-53, 0)
		v.Lsh(v.SetInt64(int64(math.Ldexp(f, -shift))), uint(shift))
	}
	if t.Kind == head.Negative || t.Kind == head.Tag && t.Arg == head.TagNegativeBignum {
		v.Not(v)
	}
	return nil
}
