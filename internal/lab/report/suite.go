package report

import (
	"math"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/result"
)

// suiteSection gives an overview, and then each workload. In a large suite only
// the overview reaches the terminal.
func (b *builder) suiteSection(s *suite) *document.Section {
	section := &document.Section{Title: s.name}
	if s.name == userSuite {
		section.Title = "Your type"
	}
	first := &workload{suite: s.name}
	if len(s.workloads) > 0 {
		first = s.workloads[0]
	}

	if s.name == bitfieldsSuite {
		section.Add(b.bitfields(first)...)
	}
	if len(s.workloads) > 1 {
		section.Add(b.libraryTables(s, rank.Anyone)...)
	}
	if !s.small() {
		section.Add(b.winnersTable(s))
	}
	section.Add(b.linkOverview(s)...)
	section.Add(b.factTables(s.facts)...)
	for _, w := range s.workloads {
		featured := w == b.featured() || w == first && s.name == bitfieldsSuite
		if featured {
			section.Add(b.factTables(w.facts)...)
		}
		part := b.workloadSection(w, !featured)
		if s.small() {
			section.Add(part)
		} else {
			part.Folded = true
			section.Add(document.OnPage(part))
		}
	}
	if s.name == bitfieldsSuite {
		section.Add(b.whoWins(first))
	}
	return section
}

// workloadSection holds every table of a workload. Its charts and facts are
// left out if the report has shown them already.
func (b *builder) workloadSection(w *workload, whole bool) *document.Section {
	section := &document.Section{Title: join(": ", w.name, "all results")}
	if whole {
		section.Add(slices.Concat(b.scatter(w), b.timeBars(w, w.typical()), b.timeBySize(w), b.scaling(w)))
	}
	for _, race := range w.races {
		section.Add(b.raceTable(race))
	}
	if w.onLink() {
		section.Add(b.linkTable("Cores to fill a link", entriesOf(w.races)))
	}
	if whole {
		section.Add(b.factTables(w.facts)...)
	}
	return section
}

// serial returns the races that are not about concurrency.
func (w *workload) serial() []*rank.Race {
	return where(w.races, func(r *rank.Race) bool { return r.Goroutines == 0 })
}

// concurrent returns the races that differ only in their number of goroutines,
// fewest first.
func (w *workload) concurrent() [][]*rank.Race {
	races := where(w.races, func(r *rank.Race) bool { return r.Goroutines > 0 })
	sortBy(races, func(r *rank.Race) int { return r.Goroutines })
	return groupBy(races, func(r *rank.Race) rank.Job {
		job := r.Job
		job.Goroutines = 0
		return job
	})
}

// typicalSize is large enough to hide the cost of a call, and fits in a cache.
const typicalSize = 1000

// typical returns the races that stand for the workload: those at the size
// nearest typicalSize, on one goroutine if there are such, else on the most.
func (w *workload) typical() []*rank.Race {
	races := w.serial()
	if len(races) == 0 {
		races = each(w.concurrent(), func(same []*rank.Race) *rank.Race { return same[len(same)-1] })
	}
	if len(races) == 0 {
		return nil
	}
	sizes := each(races, func(r *rank.Race) int { return r.Size })
	sortBy(sizes, func(size int) float64 { return math.Abs(math.Log(float64(max(size, 1)) / typicalSize)) })
	return where(races, func(r *rank.Race) bool { return r.Size == sizes[0] })
}

// winnersTable has a line for each typical race, with the winner and the best
// of any other project. Weaker guarantees and fresh buffers are left to the
// full tables, unless a workload has no other contest.
func (b *builder) winnersTable(s *suite) *document.Table {
	t := &document.Table{Title: "The fastest in each job", Columns: []string{"job", "fastest", "time", "best other library", "its time"}}
	for _, w := range s.workloads {
		contests := where(w.typical(), func(r *rank.Race) bool { return r.Rival() != nil })
		if main := where(contests, func(r *rank.Race) bool { return r.Traits == "" && r.Operation != result.EncodeFresh }); len(main) > 0 {
			contests = main
		}
		for _, race := range contests {
			leader, rival := race.Leader(), race.Rival()
			t.Add(document.Text(jobName(race.Job)), b.libraryCell(leader.Library), timeCell(leader),
				b.libraryCell(rival.Library), marginCell(rival, leader))
		}
	}
	return t
}
