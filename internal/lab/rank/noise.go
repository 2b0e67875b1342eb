package rank

import (
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// Noise is what a run's control found when it raced an entry against itself.
type Noise struct {
	Gap    float64 // of their ratio from 1
	Spread float64 // of the ratio's interval
	Rounds int
	Tie    bool
}

// Control returns the run's noise, or false if the control was not measured.
func Control(run *result.Run) (Noise, bool) {
	var twins [][]float64
	for _, row := range run.Rows {
		if row.Role == result.Control && row.Timed() {
			twins = append(twins, row.Times())
		}
	}
	if len(twins) < 2 {
		return Noise{}, false
	}
	r := stats.Pair(twins[0], twins[1])
	return Noise{Gap: max(r.Median(), 1/r.Median()) - 1, Spread: r.Spread(), Rounds: r.Rounds, Tie: r.Verdict() == 0}, true
}
