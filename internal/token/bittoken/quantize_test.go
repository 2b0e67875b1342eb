package bittoken

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRoundAgreesWithPackAndUnpack(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	taken := 0
	for range 3000 {
		spec := Quantization{Width: 2 + rng.IntN(63), Single: rng.IntN(2) == 0, Max: rng.ExpFloat64() * 100}
		spec.Min = []float64{-spec.Max, 0, -rng.ExpFloat64()}[rng.IntN(3)]
		if rng.IntN(2) == 0 {
			spec.Signed, spec.Offset = rng.IntN(2) == 0, float64(rng.IntN(3))*rng.NormFloat64()
			spec.Scale = math.Ldexp(rng.NormFloat64(), 7-spec.Width)
		}
		q := NewQuantizer(spec)
		for i := 0; i < 50 && q.Usable(); i++ {
			v := []float64{0, q.lo, math.Nextafter(q.lo, q.hi), math.Nextafter(q.hi, q.lo), math.NaN(), rng.NormFloat64() * spec.Max}[min(i, 5)]
			got, ok := q.Round(v)
			if !ok {
				continue
			}
			taken++
			raw, f := q.Pack(v)
			if want, g := q.Unpack(raw, 0); f != nil || g != nil || got != want {
				t.Fatalf("%+v: %v rounds to %v, want %v (%v, %v)", spec, v, got, want, f, g)
			}
		}
	}
	if taken < 10000 {
		t.Errorf("Round took only %d values", taken)
	}
}
