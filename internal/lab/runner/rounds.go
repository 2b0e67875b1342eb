package runner

import (
	"time"

	"github.com/taut/taut/internal/lab/stats"
)

const (
	// slicesPerRow divides a row's budget into measurements. Many short ones
	// keep a round brief, so that its entries meet the machine in one mood.
	slicesPerRow = 25

	// goodRounds is how many rounds are run, if time allows, before the rows
	// may count as settled: a few samples often agree by luck.
	goodRounds = 10
)

// needsRound reports whether a comparison goes on, given its rows' times so far
// and what is left of its budget. All rows go on together, settled or not, so
// that each sample has its fellows from the same moment.
func needsRound(times [][]float64, fixedRounds int, left time.Duration) bool {
	if len(times) == 0 {
		return false
	}
	switch rounds := len(times[0]); {
	case fixedRounds > 0:
		return rounds < fixedRounds
	case rounds < stats.MinRounds:
		return true
	case left <= 0:
		return false
	case rounds < goodRounds:
		return true
	}
	for _, t := range times {
		if !stats.Settled(t) {
			return true
		}
	}
	return false
}
