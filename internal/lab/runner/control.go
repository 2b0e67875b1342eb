package runner

import (
	"context"
	"slices"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// control races one entry against itself, in two new processes, as if they
// were two libraries. Any difference between them is the run's noise.
func (r *Runner) control(ctx context.Context) {
	original := r.pickControl()
	if original == nil || ctx.Err() != nil {
		return
	}
	var twins []*entry
	for _, name := range []string{" (A)", " (B)"} {
		w := r.newTwin(original.worker)
		if w.start(ctx) != nil {
			return
		}
		e := r.newEntry(w, original.index)
		e.row.Suite, e.row.Role = "control", result.Control
		e.row.Library += name
		twins = append(twins, e)
	}
	r.compare(ctx, twins)
}

// pickControl draws one of the entries that were timed, if possible one that
// is quick enough for a full number of rounds.
func (r *Runner) pickControl() *entry {
	var timed, quick []*entry
	for _, e := range slices.Concat(r.steps...) {
		if e.Kind != harness.Timed || !e.row.Timed() {
			continue
		}
		timed = append(timed, e)
		if e.row.Samples[0].N > 1 && e.Goroutines == 0 && e.Role != result.NoWork {
			quick = append(quick, e)
		}
	}
	for _, pool := range [][]*entry{quick, timed} {
		if len(pool) > 0 {
			return pool[r.shuffle.IntN(len(pool))]
		}
	}
	return nil
}
