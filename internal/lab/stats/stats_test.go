package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSummarize(t *testing.T) {
	for name, c := range map[string]struct {
		values         []float64
		median, lo, hi float64
	}{
		"nothing":                       {nil, 0, 0, 0},
		"too few give their extremes":   {[]float64{3, 1, 2}, 2, 1, 3},
		"enough leave the outliers out": {[]float64{1000, 2, 3, 4, 5, 6, 7, 8, 9, 0.001}, 5.5, 2, 9},
	} {
		e := Summarize(c.values)
		if math.Abs(e.Median-c.median) > 1e-9 || e.Lo != c.lo || e.Hi != c.hi {
			t.Errorf("%s: %v in [%v, %v], want %v in [%v, %v]", name, e.Median, e.Lo, e.Hi, c.median, c.lo, c.hi)
		}
	}
}

func TestSettledNeedsEnoughRoundsThatAgree(t *testing.T) {
	if Settled([]float64{100, 100, 100}) || Settled([]float64{100, 130, 90, 100, 150, 80}) || !Settled([]float64{100, 101, 99, 100, 102, 98}) {
		t.Error("only the last of the three is settled")
	}
}

// The tables of critical values put the 5% level at a rank sum of 0 for 6
// pairs, 8 for 10, 52 for 20 and 648 for 60.
func TestSignedRankAgreesWithTheTables(t *testing.T) {
	withRankSum := func(n, sum int) []float64 {
		differences := make([]float64, n)
		for rank := n; rank > 0; rank-- {
			differences[rank-1] = -float64(rank)
			if rank <= sum {
				differences[rank-1], sum = float64(rank), sum-rank
			}
		}
		return differences
	}
	for n, critical := range map[int]int{6: 0, 10: 8, 20: 52, 60: 648} {
		at, past := signedRank(withRankSum(n, critical)), signedRank(withRankSum(n, critical+2))
		if at > 0.05 || past <= 0.05 {
			t.Errorf("%d pairs: p is %v at the critical sum and %v past it", n, at, past)
		}
	}
}

func TestVerdictsOnADriftingMachine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// verdicts counts how 1,000 races come out when a takes slowdown times as long as b.
	verdicts := func(compare func(a, b Estimate) int, slowdown, drift float64) map[int]int {
		counts := map[int]int{}
		for range 1000 {
			var a, b []float64
			for range 8 {
				speed := 100 * (1 + drift*random.Float64())
				a = append(a, slowdown*speed*(1+0.04*random.NormFloat64()))
				b = append(b, speed*(1+0.04*random.NormFloat64()))
			}
			counts[compare(Summarize(a), Summarize(b))]++
		}
		return counts
	}
	for _, c := range []struct {
		name            string
		compare         func(a, b Estimate) int
		slowdown, drift float64
		want            int
	}{
		{"paired, the same code", ComparePaired, 1, 1, 0},
		{"paired, the same code on a steady machine", ComparePaired, 1, 0, 0},
		{"paired, 30% slower", ComparePaired, 1.3, 1, +1},
		{"paired, faster", ComparePaired, 0.7, 1, -1},
		{"unpaired, the same code", Compare, 1, 1, 0},
		{"unpaired, 30% slower on a steady machine", Compare, 1.3, 0, +1},
	} {
		if got := verdicts(c.compare, c.slowdown, c.drift); got[c.want] < 940 {
			t.Errorf("%s: %v, want nearly all %d", c.name, got, c.want)
		}
	}
}

func TestASteadyOnePercentIsATie(t *testing.T) {
	a := Summarize([]float64{100, 100.1, 100.2, 100.3, 100.4, 100.5, 100.6})
	b := Summarize([]float64{101, 101.1, 101.2, 101.3, 101.4, 101.5, 101.6})
	if P(a, b) > 0.01 || Compare(a, b) != 0 || ComparePaired(a, b) != 0 {
		t.Errorf("p %v, verdicts %d and %d; want significant, and yet ties", P(a, b), Compare(a, b), ComparePaired(a, b))
	}
}
