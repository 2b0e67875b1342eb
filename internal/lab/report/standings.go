package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/stats"
)

// A job is one kind of work, such as decoding JSON, over all the workloads and
// sizes of a suite.
type job struct {
	name  string
	races []*rank.Race
}

// contests returns the races that have more than one project. Where weaker
// guarantees split a race, only the part with the strongest counts.
func (s *suite) contests() []*rank.Race {
	races := slices.Concat(each(s.workloads, func(w *workload) []*rank.Race { return w.races })...)
	races = where(races, func(r *rank.Race) bool { return r.Rival() != nil })
	return each(groupBy(races, byJobApartFromTraits), func(same []*rank.Race) *rank.Race { return same[0] })
}

// jobs groups races by format and operation.
func jobs(races []*rank.Race) (all []job) {
	for _, same := range groupBy(races, byFormat) {
		for _, j := range operations(same) {
			all = append(all, job{join(" ", same[0].Format, j.name), j.races})
		}
	}
	return all
}

// operations groups races by operation alone.
func operations(races []*rank.Race) []job {
	return each(groupBy(races, byOperation), func(same []*rank.Race) job { return job{same[0].Operation, same} })
}

// fastestCells name the project that is fastest at a job, and its lead over the next.
func fastestCells(j job) []document.Cell {
	projects := rank.Projects(j.races)
	for _, next := range projects[1:] {
		if standing := rank.Stand(j.races, rank.Project(projects[0]), rank.Project(next)); standing != nil {
			winner, lead := projects[0], standing.Mean()
			if lead < 1 { // the two did not run all the same races
				winner, next, lead = next, winner, 1/lead
			}
			cell := document.Number(lead, units.Speed)
			if lead <= 1+stats.Margin {
				cell.Text = "tie"
			}
			return []document.Cell{document.Text(winner), cell, document.Text(next)}
		}
	}
	return make([]document.Cell, 3)
}

// standingCell gives a mean and a worst case, or nothing if there was no duel.
func standingCell(s rank.Standing) document.Cell {
	if s == nil {
		return document.Cell{}
	}
	cell := document.Number(s.Mean(), units.Speed)
	cell.Text += " / " + units.Speed(s[0].Speed)
	cell.Tip = fmt.Sprintf("%s; the worst is %s, against %s", units.Plural(len(s), "race"), placeName(s[0].Race.Job), s[0].Theirs.Library)
	return cell
}

// worstCell names the workload of a standing's worst case.
func worstCell(s rank.Standing) document.Cell {
	if s == nil {
		return document.Cell{}
	}
	return document.Text(document.Shorten(s[0].Race.Workload, 15))
}

// libraryTables give the mean and the worst case of each of a side's entries, in
// a table for each format.
func (b *builder) libraryTables(s *suite, side rank.Side) (tables []document.Block) {
	for _, races := range groupBy(s.contests(), byFormat) {
		columns := operations(races)
		t := &document.Table{
			Title:   join(", ", races[0].Format, "each entry against the fastest other library: mean / worst"),
			Columns: append([]string{"library"}, each(columns, func(j job) string { return j.name })...),
		}
		entries := groupBy(where(entriesOf(races), func(e *rank.Entry) bool { return e.Place > 0 && side(e) }), byLibrary)
		standing := func(races []*rank.Race, own *rank.Entry) rank.Standing {
			return rank.Stand(races, func(e *rank.Entry) bool { return e.Library == own.Library }, rank.Project(own.Project()).Others())
		}
		means := map[*rank.Entry]float64{}
		for _, own := range entries {
			means[own[0]] = standing(races, own[0]).Mean()
		}
		sortBy(entries, func(own []*rank.Entry) float64 { return -means[own[0]] })
		for _, own := range entries {
			t.Add(append([]document.Cell{b.libraryCell(own[0].Library)}, each(columns, func(j job) document.Cell {
				duels := standing(j.races, own[0])
				cell := standingCell(duels)
				if duels != nil && len(duels) < len(j.races) {
					cell.Text = fmt.Sprintf("(%d of %d) %s", len(duels), len(j.races), cell.Text)
				}
				return cell
			})...)...)
		}
		tables = append(tables, t)
	}
	return tables
}

// smallest says which format takes the fewest bytes over a suite's workloads, and
// how many more the others take. Where a suite has no formats, it compares entries.
func (s *suite) smallest() string {
	kind := func(c rank.Candidate) string { return cmp.Or(c.Encode.Format, candidateName(c)) }
	sizes := map[string]map[*workload]float64{}
	var kinds []string
	most := 0
	for _, w := range s.workloads {
		for _, own := range groupBy(rank.Candidates(w.typical()), kind) {
			name := kind(own[0])
			if sizes[name] == nil {
				kinds, sizes[name] = append(kinds, name), map[*workload]float64{}
			}
			sizes[name][w] = slices.Min(each(own, func(c rank.Candidate) float64 { return c.Size }))
			most = max(most, len(sizes[name]))
		}
	}
	// A kind that few workloads come in says little about the suite.
	kinds = where(kinds, func(name string) bool { return 2*len(sizes[name]) > most })
	ratio := func(a, b string) float64 {
		shared := where(s.workloads, func(w *workload) bool { return sizes[a][w] > 0 && sizes[b][w] > 0 })
		return stats.GeometricMean(each(shared, func(w *workload) float64 { return sizes[a][w] / sizes[b][w] }))
	}
	if len(kinds) < 2 {
		return ""
	}
	least := slices.MinFunc(kinds, func(a, b string) int { return cmp.Compare(ratio(a, b), 1) })
	rest := where(kinds, func(name string) bool { return name != least && !math.IsNaN(ratio(name, least)) })
	sortBy(rest, func(name string) float64 { return ratio(name, least) })
	if len(rest) == 0 || ratio(rest[len(rest)-1], least) <= 1+stats.Negligible {
		return ""
	}
	return fmt.Sprintf("Smallest in %s: %s. Then %s.", s.name, least,
		some(each(rest, func(name string) string { return name + " " + units.Ratio(ratio(name, least)) }), 7))
}
