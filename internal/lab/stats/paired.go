package stats

import (
	"cmp"
	"math"
	"slices"
)

// overwhelming is the level at which the unpaired test overrules the paired
// one, which over a few rounds loses all its power to a single reversal.
const overwhelming = 0.01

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
	typical := Summarize(ratios).Median
	sign := cmp.Compare(a.Median, b.Median)
	if typical*float64(sign) <= math.Log1p(Negligible) || signedRank(ratios) >= 1-confidence && P(a, b) >= overwhelming {
		return 0
	}
	return sign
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
