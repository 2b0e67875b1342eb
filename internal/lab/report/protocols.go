package report

import (
	"math"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
)

// speedTable sums up a suite in which each workload has other rivals.
func (b *builder) speedTable(s *suite) *document.Table {
	type speed struct {
		*rank.Entry
		ratio float64
	}
	t := &document.Table{
		Title:   "Speed: the time of the fastest other library, divided by " + home + "'s",
		Columns: []string{"library", "operation", "workloads", "geometric mean", "worst", "worst on"},
	}
	var speeds []speed
	for _, race := range slices.Concat(each(s.workloads, (*workload).typical)...) {
		if rival := race.First(func(e *rank.Entry) bool { return !isHome(e) }); rival != nil {
			for _, e := range where(race.Entries, isHome) {
				speeds = append(speeds, speed{e, rival.Against(e)})
			}
		}
	}
	name := func(s speed) string { return join(" ", s.Library, s.Operation) }
	sortBy(speeds, name)
	for _, own := range groupBy(speeds, name) {
		sortBy(own, func(s speed) float64 { return s.ratio })
		var logs float64
		for _, s := range own {
			logs += math.Log(s.ratio)
		}
		worst, n := own[0], float64(len(own))
		t.Add(b.libraryCell(worst.Library), document.Text(worst.Operation), document.Number(n, units.Number),
			document.Number(math.Exp(logs/n), units.Ratio), document.Number(worst.ratio, units.Ratio), document.Text(worst.Workload))
	}
	return t
}
