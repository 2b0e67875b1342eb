package runner

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
)

// An entry is one library's case, and the row that it fills.
type entry struct {
	harness.Listing
	worker *worker
	index  int // among the worker's cases
	row    result.Row
}

func (r *Runner) newEntry(w *worker, index int) *entry {
	c := w.cases[index]
	return &entry{Listing: c, worker: w, index: index, row: result.Row{
		Suite:      r.suiteName(c.Suite),
		Workload:   c.Workload,
		Size:       c.Size,
		Goroutines: c.Goroutines,
		Operation:  cmp.Or(c.Operation, c.Column, c.Table),
		Library:    c.Entry(w.Library),
		Family:     w.Library,
		Format:     c.Format,
		Traits:     c.Traits,
		Role:       c.Role,
	}}
}

func (r *Runner) suiteName(suite string) string { return cmp.Or(r.opts.Aliases[suite], suite) }

func (r *Runner) wanted(row *result.Row) bool {
	return r.opts.Only == nil || r.opts.Only.MatchString(row.Name())
}

// schedule groups the wanted cases into steps, in the order of their suites.
func (r *Runner) schedule() {
	type job struct {
		workload, operation string
		size, goroutines    int
		timed               bool
	}
	for _, suite := range r.opts.Suites {
		steps := map[job]int{}
		workloads := map[string]bool{}
		var offers []*entry
		for _, e := range r.entries(suite) {
			if e.Kind == harness.Offered {
				offers = append(offers, e)
				continue
			}
			if !r.wanted(&e.row) {
				continue
			}
			workloads[e.Workload] = true
			key := job{e.Workload, e.row.Operation, e.Size, e.Goroutines, e.Kind == harness.Timed}
			if _, ok := steps[key]; !ok {
				steps[key] = len(r.steps)
				r.steps = append(r.steps, nil)
			}
			r.steps[steps[key]] = append(r.steps[steps[key]], e)
		}
		r.offers = append(r.offers, slices.DeleteFunc(offers, func(e *entry) bool { return !workloads[e.Workload] })...)
	}
	for _, step := range r.steps {
		slices.SortStableFunc(step, func(a, b *entry) int { return cmp.Compare(a.worker.Library, b.worker.Library) })
		if step[0].Kind == harness.Timed {
			r.separate(step)
		}
	}
}

// separate gives each entry of a comparison a process to itself. In a shared one the
// others' live data would make its collections more frequent and dearer, which
// would count against a library for having many entries.
func (r *Runner) separate(entries []*entry) {
	taken := map[*worker]int{}
	for _, e := range entries {
		w, n := e.worker, taken[e.worker]
		taken[w]++
		if n > len(w.twins) {
			w.twins = append(w.twins, r.newTwin(w))
		}
		if n > 0 {
			e.worker = w.twins[n-1]
		}
	}
}

// entries returns a suite's cases. Those of the worker with the most come
// first, since its list is the nearest to the suite's own order.
func (r *Runner) entries(suite string) []*entry {
	lists := make([][]*entry, len(r.workers))
	for i, w := range r.workers {
		for index, c := range w.cases {
			if c.Suite == suite {
				lists[i] = append(lists[i], r.newEntry(w, index))
			}
		}
	}
	slices.SortStableFunc(lists, func(a, b []*entry) int { return len(b) - len(a) })
	return slices.Concat(lists...)
}
