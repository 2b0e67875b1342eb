package stats

import (
	"cmp"
	"math"
	"slices"
)

// strict is the level of a test within a run. Neighbouring rounds are not quite
// independent, and at 5% the control is called a win about twice as often as that.
const strict = 0.01

// ComparePaired is Compare for samples that were taken in the same rounds. It
// looks at each round's ratio, so a machine that drifts between rounds hides
// no difference.
func ComparePaired(a, b Estimate) int {
	if a.N() != b.N() || a.N() < MinRounds || slices.Min(a.rounds) <= 0 || slices.Min(b.rounds) <= 0 {
		return Compare(a, b)
	}
	ratios := make([]float64, a.N())
	for i := range ratios {
		ratios[i] = math.Log(a.rounds[i]) - math.Log(b.rounds[i])
	}
	sign := cmp.Compare(a.Median, b.Median)
	switch {
	case Summarize(ratios).Median*float64(sign) <= math.Log1p(Negligible):
		return 0
	case slices.Min(ratios) > 0, slices.Max(ratios) < 0: // all that six or seven rounds can show
		return sign
	case signedRank(ratios) < strict, P(a, b) < strict/2: // the second forgives one wild round
		return sign
	}
	return 0
}

// signedRank returns the two-sided p-value of Wilcoxon's test that differences
// are centred on zero.
func signedRank(differences []float64) float64 {
	differences = slices.DeleteFunc(slices.Clone(differences), func(d float64) bool { return d == 0 })
	slices.SortStableFunc(differences, func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
	n, positive := len(differences), 0
	for i, d := range differences {
		if d > 0 {
			positive += i + 1
		}
	}
	total := n * (n + 1) / 2
	w := min(positive, total-positive)

	if n > 50 { // the normal approximation is good by now
		deviation := math.Sqrt(float64(total) * float64(2*n+1) / 12)
		return math.Erfc((float64(total)/2 - float64(w)) / deviation / math.Sqrt2)
	}
	// ways[s] counts the choices of signs whose positive ranks add up to s.
	ways := make([]float64, w+1)
	ways[0] = 1
	for rank := 1; rank <= n; rank++ {
		for s := w; s >= rank; s-- {
			ways[s] += ways[s-rank]
		}
	}
	tail := 0.0
	for _, count := range ways {
		tail += count
	}
	return min(1, math.Ldexp(tail, 1-n))
}
