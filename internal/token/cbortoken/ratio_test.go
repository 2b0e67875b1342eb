package cbortoken

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestRatioAgreesWithMathBig(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	integer := func() *big.Int {
		v := big.NewInt(rng.Int64() >> rng.IntN(63))
		for range rng.IntN(3) {
			base := big.NewInt([]int64{2, 2, 3, 5, 10}[rng.IntN(5)])
			v.Mul(v, base.Exp(base, big.NewInt(rng.Int64N(1200)>>rng.IntN(6)), nil))
		}
		return v
	}
	for i := range 5000 {
		r := ratio{integer(), integer()}
		if i%2 == 0 {
			r.num.Neg(r.num)
		}
		if i%3 == 0 || r.den.Sign() == 0 {
			r.den = power([]int64{2, 5, 10}[rng.IntN(3)], rng.IntN(1200)>>rng.IntN(8))
		}
		want := new(big.Rat).SetFrac(r.num, r.den)
		wide, _ := want.Float64()
		narrow, _ := want.Float32()
		if r.float(64) != wide || r.float(32) != float64(narrow) {
			t.Fatalf("%v: got %v and %v, want %v and %v", want, r.float(64), r.float(32), wide, narrow)
		}
		text := r.num.String() + "/" + r.den.String()
		if places, ends := want.FloatPrec(); ends {
			text = want.FloatString(places)
		}
		if got := r.text(); got != text {
			t.Fatalf("got %s, want %s", got, text)
		}
		if got := parseDecimal(r.num.String()); got.Cmp(r.num) != 0 {
			t.Fatalf("got %v, want %v", got, r.num)
		}
	}
}
