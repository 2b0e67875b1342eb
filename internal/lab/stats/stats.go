// Package stats turns samples into medians, intervals and verdicts. It makes
// no assumption about how timings are distributed, and knows no library.
package stats

import (
	"math"
	"slices"

	"golang.org/x/perf/benchmath"
)

const (
	confidence = 0.95

	// MinRounds is the fewest samples that give a median a 95% interval.
	MinRounds = 6

	// Negligible is the share by which two medians must differ to be told
	// apart. Where the linker happens to put a loop moves its time by as much,
	// and by the same amount in every round, which no test of significance sees.
	Negligible = 0.02
)

// An Estimate is a median with its 95% confidence interval.
type Estimate struct {
	Median float64
	Lo, Hi float64 // with fewer than MinRounds samples, the extremes
	sample *benchmath.Sample
}

// Summarize estimates the median of values. No values give the zero Estimate.
func Summarize(values []float64) Estimate {
	if len(values) == 0 {
		return Estimate{}
	}
	sample := benchmath.NewSample(slices.Clone(values), &benchmath.DefaultThresholds)
	s := benchmath.AssumeNothing.Summary(sample, confidence)
	return Estimate{
		Median: s.Center,
		Lo:     max(s.Lo, slices.Min(values)),
		Hi:     min(s.Hi, slices.Max(values)),
		sample: sample,
	}
}

// N returns the number of samples.
func (e Estimate) N() int {
	if e.sample == nil {
		return 0
	}
	return len(e.sample.Values)
}

// Spread returns the wider side of the interval as a share of the median.
func (e Estimate) Spread() float64 {
	if e.Median == 0 {
		return 0
	}
	return max(e.Hi-e.Median, e.Median-e.Lo) / e.Median
}

// P returns the chance of samples as far apart as a's and b's if both came
// from the same code, by the Mann-Whitney U test.
func P(a, b Estimate) float64 {
	if a.N() == 0 || b.N() == 0 {
		return 1
	}
	// Where samples tie, benchmath's answer depends on which comes first.
	return max(benchmath.AssumeNothing.Compare(a.sample, b.sample).P, benchmath.AssumeNothing.Compare(b.sample, a.sample).P)
}

// Compare is for samples from different runs. It returns -1 if a is lower than
// b, +1 if it is higher, and 0 if the difference is negligible or not significant.
func Compare(a, b Estimate) int {
	gap := a.Median - b.Median
	if math.Abs(gap) <= Negligible*min(a.Median, b.Median) || P(a, b) >= 1-confidence {
		return 0
	}
	return int(math.Copysign(1, gap))
}
