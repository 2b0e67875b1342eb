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

// The sign test's tables give these ranks for the 95% interval of a median.
func TestIntervalsAgreeWithTheTables(t *testing.T) {
	for n, rank := range map[int]int{1: 1, 6: 1, 8: 1, 9: 2, 12: 3, 20: 6, 30: 10, 50: 18, 100: 40, 2000: 956} {
		if got := outliers(n) + 1; got != rank {
			t.Errorf("the interval of %d samples starts at number %d, want %d", n, got, rank)
		}
	}
}

func TestOnlyWhatCouldChangeAVerdictIsUnsettled(t *testing.T) {
	drifting := []float64{100, 190, 120, 200, 105, 160}
	for name, c := range map[string]struct {
		ratios  []float64
		verdict int
		settled bool
	}{
		"equal":               {[]float64{1.01, 0.99, 1.04, 0.97, 1, 1.02}, 0, true},
		"a steady 3%":         {[]float64{1.03, 1.03, 1.03, 1.03, 1.03, 1.03}, 0, true},
		"a steady 6%":         {[]float64{1.06, 1.06, 1.06, 1.06, 1.06, 1.06}, +1, true},
		"noisy and far ahead": {[]float64{0.2, 0.5, 0.3, 0.7, 0.25, 0.4}, -1, true},
		"noisy and close":     {[]float64{0.8, 1.3, 1.1, 1.2, 0.9, 1.25}, 0, false},
		"stopped early":       {[]float64{2, 2, 2, 2}, +1, false},
		"one round":           {[]float64{2}, 0, false},
		"no round":            {nil, 0, false},
	} {
		for i := range c.ratios {
			c.ratios[i] *= drifting[i]
		}
		if r := Pair(c.ratios, drifting); r.Verdict() != c.verdict || r.Settled() != c.settled {
			t.Errorf("%s: verdict %d, settled %v", name, r.Verdict(), r.Settled())
		}
	}
}

func TestOrderChangesNoVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func(least int) []float64 { // from few values, so that many tie
		values := make([]float64, 1+random.IntN(12))
		for i := range values {
			values[i] = float64(least + random.IntN(3))
		}
		return values
	}
	for range 1000 {
		a, b := draw(random.IntN(3)), draw(1)
		x, y := Summarize(a), Summarize(b)
		if P(x, y) != P(y, x) || Compare(x, y) != -Compare(y, x) {
			t.Fatalf("%v and %v: p is %v one way and %v the other", a, b, P(x, y), P(y, x))
		}
		if one, other := Pair(a, b), Pair(b, a); one.Verdict() != -other.Verdict() || one.Settled() != other.Settled() {
			t.Fatalf("%v and %v: %+v one way and %+v the other", a, b, one, other)
		}
	}
}

func TestVerdictsOnADriftingMachine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// verdicts counts how 1,000 races come out when a takes slowdown times as long as b.
	verdicts := func(compare func(a, b []float64) int, slowdown, drift float64) map[int]int {
		counts := map[int]int{}
		for range 1000 {
			var a, b []float64
			for range 8 {
				speed := 100 * (1 + drift*random.Float64())
				a = append(a, slowdown*speed*(1+0.04*random.NormFloat64()))
				b = append(b, speed*(1+0.04*random.NormFloat64()))
			}
			counts[compare(a, b)]++
		}
		return counts
	}
	paired := func(a, b []float64) int { return Pair(a, b).Verdict() }
	unpaired := func(a, b []float64) int { return Compare(Summarize(a), Summarize(b)) }
	for _, c := range []struct {
		name            string
		compare         func(a, b []float64) int
		slowdown, drift float64
		want            int
	}{
		{"paired, the same code", paired, 1, 1, 0},
		{"paired, the same code on a steady machine", paired, 1, 0, 0},
		{"paired, 30% slower", paired, 1.3, 1, +1},
		{"paired, faster", paired, 0.7, 1, -1},
		{"unpaired, the same code", unpaired, 1, 1, 0},
		{"unpaired, 30% slower on a steady machine", unpaired, 1.3, 0, +1},
	} {
		if got := verdicts(c.compare, c.slowdown, c.drift); got[c.want] < 940 {
			t.Errorf("%s: %v, want nearly all %d", c.name, got, c.want)
		}
	}
}

func TestASteadyOnePercentIsATie(t *testing.T) {
	a := Summarize([]float64{100, 100.1, 100.2, 100.3, 100.4, 100.5, 100.6})
	b := Summarize([]float64{101, 101.1, 101.2, 101.3, 101.4, 101.5, 101.6})
	if P(a, b) > 0.01 || Compare(a, b) != 0 {
		t.Errorf("p %v, verdict %d; want significant, and yet a tie", P(a, b), Compare(a, b))
	}
}
