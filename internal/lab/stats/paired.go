package stats

import (
	"math"
	"slices"
)

const (
	// Margin is the share by which one entry must lead another to win. Two
	// processes of one program can differ by nearly as much in every round, with
	// the luck of their memory's layout.
	Margin = 0.05

	// Close is how far from 1 the interval of a settled tie may reach. It is
	// wider than Margin, or a true ratio of exactly Margin would never settle.
	Close = 0.10
)

// A Ratio is one entry's time divided by another's, round by round. A machine
// that drifts slows both alike, so ratios settle where times never do.
type Ratio struct {
	Rounds int

	// The median and its 95% interval, as logarithms, so that swapping the
	// entries changes only signs.
	median, lo, hi float64
}

// Pair returns the ratio of a to b over the rounds that both took part in. Both
// start at the first round.
func Pair(a, b []float64) Ratio {
	logs := make([]float64, min(len(a), len(b)))
	if len(logs) == 0 {
		return Ratio{}
	}
	const instant = 1e-9 // stands for a time of zero, which has no logarithm
	for i := range logs {
		logs[i] = math.Log(max(a[i], instant)) - math.Log(max(b[i], instant))
	}
	slices.Sort(logs)
	n, out := len(logs), outliers(len(logs))
	return Ratio{Rounds: n, median: (logs[(n-1)/2] + logs[n/2]) / 2, lo: logs[out], hi: logs[n-1-out]}
}

// outliers returns how many of n sorted samples lie beyond each end of their
// median's interval. Each falls below the true median as a coin falls heads, so
// this is the largest k for which k heads or fewer are still unlikely.
func outliers(n int) (k int) {
	logChance := -float64(n) * math.Ln2
	for tail := math.Exp(logChance); ; k++ {
		logChance += math.Log(float64(n-k) / float64(k+1))
		if tail += math.Exp(logChance); tail > (1-confidence)/2 {
			return k
		}
	}
}

// Median returns the typical ratio.
func (r Ratio) Median() float64 { return math.Exp(r.median) }

// Spread returns the wider side of the interval as a share of the median.
func (r Ratio) Spread() float64 { return math.Expm1(max(r.hi-r.median, r.median-r.lo)) }

// Verdict returns -1 if the first entry is faster, +1 if it is slower, and 0 for
// a tie: a lead that is within Margin, or whose interval includes 1.
func (r Ratio) Verdict() int {
	const fewest = 4 // with fewer rounds, equals often win them all
	if r.Rounds < fewest || math.Abs(r.median) <= math.Log1p(Margin) || r.lo <= 0 && r.hi >= 0 {
		return 0
	}
	return int(math.Copysign(1, r.median))
}

// Settled reports whether the rounds show a win, or show that the two are Close.
func (r Ratio) Settled() bool {
	return r.Rounds >= MinRounds && (r.Verdict() != 0 || max(r.hi, -r.lo) <= math.Log1p(Close))
}

// GeometricMean returns the mean that suits ratios: twice as fast cancels twice
// as slow.
func GeometricMean(values []float64) float64 {
	var logs float64
	for _, v := range values {
		logs += math.Log(v)
	}
	return math.Exp(logs / float64(len(values)))
}
