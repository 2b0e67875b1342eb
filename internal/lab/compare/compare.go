// Package compare finds what changed between two sets of benchmark results.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/stats"
	"github.com/taut/taut/internal/lab/store"
)

// fewestSamples is the least on each side with which a change can be significant.
const fewestSamples = 4

// A metric is a cost: lower is better.
type metric struct {
	unit, title string
	format      func(float64) string
	floor       float64 // the smallest difference that can be real
}

var metrics = []metric{
	{store.Time, "Time", units.Time, 0},
	{store.AllocBytes, "Bytes allocated", units.Bytes, 1},
	{store.Allocs, "Allocations", units.Count, 1},
	{store.WireBytes, "Encoded bytes", units.Bytes, 1},
}

type change struct {
	name, unit    string
	before, after stats.Estimate
}

// growth is the share by which the cost rose; infinite if it was zero.
func (c change) growth() float64 { return c.after.Median/c.before.Median - 1 }

// A Diff is how one set of results differs from an earlier one.
type Diff struct {
	warnings       []string
	common         int
	changes        []change // significant ones, worst first
	broken         []string // timed before, and failing now
	removed, added []string
	undersampled   []string
}

// Results compares the results whose names match accepts.
func Results(before, after *store.Benchmarks, match func(name string) bool) (*Diff, error) {
	d := &Diff{warnings: warnings(before.Config, after.Config)}
	for _, name := range before.Names {
		switch reason, failed := after.Failed[name]; {
		case !match(name):
		case failed:
			d.broken = append(d.broken, name+": "+reason)
		case after.Values[name] == nil:
			d.removed = append(d.removed, name)
		default:
			d.add(name, before.Values[name], after.Values[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after.Values)) {
		if match(name) && before.Values[name] == nil {
			d.added = append(d.added, name)
		}
	}
	if d.common+len(d.broken) == 0 {
		return nil, errors.New("the two have no result in common")
	}
	slices.SortStableFunc(d.changes, func(a, b change) int { return cmp.Compare(b.growth(), a.growth()) })
	return d, nil
}

func (d *Diff) add(name string, before, after store.Values) {
	d.common++
	if min(len(before[store.Time]), len(after[store.Time])) < fewestSamples {
		d.undersampled = append(d.undersampled, name)
	}
	for _, m := range metrics {
		c := change{name, m.unit, stats.Summarize(before[m.unit]), stats.Summarize(after[m.unit])}
		if math.Abs(c.after.Median-c.before.Median) >= m.floor && stats.Compare(c.before, c.after) != 0 {
			d.changes = append(d.changes, c)
		}
	}
}

func warnings(before, after map[string]string) (list []string) {
	for _, c := range []struct{ key, what string }{
		{"cpu", "The machines differ in CPU"},
		{"cores", "The machines differ in cores"},
		{"goos", "The machines differ in operating system"},
		{"goarch", "The machines differ in architecture"},
		{"go", "The Go versions differ"},
		{"seed", "The data differs, with its seed"},
	} {
		if before[c.key] != after[c.key] {
			list = append(list, fmt.Sprintf("Warning: %s: %s, then %s.", c.what, cmp.Or(before[c.key], "unknown"), cmp.Or(after[c.key], "unknown")))
		}
	}
	return list
}

// Check returns an error if a cost grew significantly and by more than limit,
// a share, or if a result broke. So that a pass means something, too few
// samples are an error as well.
func (d *Diff) Check(limit float64) error {
	worse := map[string]bool{}
	for _, c := range d.changes {
		// The slack keeps a growth of exactly the limit from failing by rounding.
		if c.growth() > limit+1e-9 {
			worse[c.name] = true
		}
	}
	switch {
	case len(d.broken) > 0:
		return fmt.Errorf("%s broke", units.Plural(len(d.broken), "result"))
	case len(worse) > 0:
		return fmt.Errorf("%s got worse by more than %s", units.Plural(len(worse), "result"), units.Percent(limit))
	case len(d.undersampled) > 0:
		return fmt.Errorf("cannot judge %s with fewer than %d samples", units.Plural(len(d.undersampled), "result"), fewestSamples)
	}
	return nil
}
