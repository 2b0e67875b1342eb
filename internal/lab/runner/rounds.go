package runner

import (
	"runtime"
	"slices"
	"time"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

const (
	// slicesPerRow divides a row's budget into measurements. Many short ones
	// keep a round brief, so that its entries meet the machine in one mood.
	slicesPerRow = 25

	// overtime is how many more budgets a row may use while its verdict is open.
	overtime = 4
)

// nextRound returns those of the running entries that take part in another
// round. All go on until their common budget is spent. After that, only those
// whose verdict is open do, with their rivals. One that has left never comes
// back, so a sample's index is its round.
func (o *Options) nextRound(all, running []*entry, spent time.Duration) []*entry {
	if len(running) == 0 {
		return nil
	}
	rounds, late := len(running[0].row.Samples), spent-o.Time*time.Duration(len(all))
	switch {
	case o.Rounds > 0 && rounds >= o.Rounds:
		return nil
	case o.Rounds > 0, rounds < stats.MinRounds, late < 0:
		return running
	}
	needed := map[*result.Row]bool{}
	for _, e := range unsettled(all) {
		if len(e.Samples) == rounds && len(e.Rival.Samples) == rounds {
			needed[e.Row], needed[e.Rival.Row] = true, true
		}
	}
	if late >= overtime*o.Time*time.Duration(len(needed)) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(running), func(e *entry) bool { return !needed[&e.row] })
}

func unsettled(entries []*entry) []*rank.Entry {
	rows := make([]*result.Row, len(entries))
	for i, e := range entries {
		rows[i] = &e.row
	}
	return rank.Unsettled(rows, runtime.NumCPU())
}
