package bittoken

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestEveryHalfComesBackAndMidpointsRoundToEven(t *testing.T) {
	pack := func(v float64) uint64 {
		raw, f := PackFloat(v, 16)
		if f != nil {
			t.Fatalf("%v: %s", v, f.Why)
		}
		return raw
	}
	for raw := range uint64(1 << 16) {
		v := UnpackFloat(raw, 16)
		if got := pack(v); got != raw && (!math.IsNaN(v) || got != raw|0x200) {
			t.Fatalf("%#x is %v, which packs as %#x", raw, v, got)
		}
		if raw&0x7fff >= 0x7bff {
			continue
		}
		next := UnpackFloat(raw+1, 16)
		mid := (v + next) / 2
		if pack(mid) != raw+raw&1 || pack(math.Nextafter(mid, v)) != raw || pack(math.Nextafter(mid, next)) != raw+1 {
			t.Fatalf("values around %v round wrongly", mid)
		}
	}
	for raw, want := range map[uint64]float64{0x0001: 0x1p-24, 0x0400: 0x1p-14, 0x3c00: 1, 0xc000: -2, 0x7bff: 65504, 0x7c00: math.Inf(1)} {
		if got := UnpackFloat(raw, 16); got != want {
			t.Errorf("%#x is %v, want %v", raw, got, want)
		}
	}
}

func TestSumAgreesWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		constant, factor, signed := random.Int64N(200)-100, random.Int64N(1<<31)>>random.IntN(32)+1, random.IntN(2) == 0
		if random.IntN(2) == 0 {
			factor = -factor
		}
		v := uint64(int64(random.Uint64()) >> random.IntN(64))
		want := new(big.Int).SetUint64(v)
		if signed {
			want.SetInt64(int64(v))
		}
		want.Mul(want, big.NewInt(factor)).Add(want, big.NewInt(constant))

		length, f := Signed(constant).Add(v, signed, factor).Length("", 0)
		switch {
		case want.Sign() < 0:
			if f == nil {
				t.Fatalf("%v was accepted as the length %d", want, length)
			}
		case want.Cmp(big.NewInt(MaxLength)) >= 0:
			if length != MaxLength {
				t.Fatalf("%v became %d", want, length)
			}
		default:
			lo, hi := Limits(64, signed)
			solved, f := Signed(constant).Solve("", length, factor, lo, hi, signed)
			if length != want.Int64() || f != nil || solved != v {
				t.Fatalf("%d*%d%+d: length %d, solved as %d, %v", v, factor, constant, length, solved, f)
			}
		}
	}
}

func TestEveryStoredIntegerSurvivesQuantizing(t *testing.T) {
	inf := math.Inf(1)
	for _, spec := range []Quantization{
		{Width: 12, Scale: 0.01, Offset: -40, Min: -inf, Max: inf},
		{Width: 12, Scale: -0.1, Signed: true, Single: true, Min: -inf, Max: inf},
		{Width: 12, Scale: 0.1, Min: 0.3, Max: 100.7},
		{Width: 12, Min: -math.Pi, Max: math.Pi},
		{Width: 12, Min: 0.25, Max: 360, Single: true},
	} {
		q := NewQuantizer(spec)
		for raw := q.rawMin; raw != q.rawMax+1; raw++ {
			v, _ := q.Unpack(raw, 0)
			if spec.Single {
				v = float64(float32(v))
			}
			if got, f := q.Pack(v); f != nil || got != raw {
				t.Fatalf("%+v: %d is %v, which packs as %d, %v", spec, int64(raw), v, int64(got), f)
			}
		}
	}
}

func TestRoundIsMathRound(t *testing.T) {
	for exponent := range 56 {
		for _, offset := range []float64{-1.5, -1, -0.5, 0, 0.5, 1, 1.5} {
			at := math.Ldexp(1, exponent) + offset
			for _, x := range []float64{at, -at, math.Nextafter(at, 0), math.Nextafter(at, 2*at), -math.Nextafter(at, 0)} {
				if round(x) != math.Round(x) {
					t.Errorf("round(%v) = %v", x, round(x))
				}
			}
		}
	}
}

// A fused multiply-add would give 2.7755575615628914e-17 here.
func TestQuantizingDoesNotFuse(t *testing.T) {
	q := NewQuantizer(Quantization{Width: 8, Scale: 0.1, Offset: -0.3, Min: math.Inf(-1), Max: math.Inf(1)})
	if v, _ := q.Unpack(3, 0); v != 0x1p-54 {
		t.Errorf("3*0.1 - 0.3 = %v, want %v", v, 0x1p-54)
	}
}
