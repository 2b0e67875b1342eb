package rank

import (
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// Noise is what a run's control found when it raced an entry against itself.
type Noise struct {
	Gap    float64 // between the two medians, as a share of the lower
	Spread float64 // the wider of the two intervals
	Rounds int
	Tie    bool
}

// Control returns the run's noise, or false if the control was not measured.
func Control(run *result.Run) (Noise, bool) {
	var twins []stats.Estimate
	for _, row := range run.Rows {
		if row.Role == result.Control && row.Timed() {
			twins = append(twins, stats.Summarize(row.Times()))
		}
	}
	if len(twins) < 2 {
		return Noise{}, false
	}
	a, b := twins[0], twins[1]
	return Noise{
		Gap:    max(a.Median, b.Median)/min(a.Median, b.Median) - 1,
		Spread: max(a.Spread(), b.Spread()),
		Rounds: min(a.N(), b.N()),
		Tie:    stats.ComparePaired(a, b) == 0,
	}, true
}
