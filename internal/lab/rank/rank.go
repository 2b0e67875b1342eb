// Package rank sorts a run's rows into races and places them. It never looks
// at a library's name: equal medians keep the order of the run.
package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// A Job is what the entries of one race have in common.
type Job struct {
	Suite, Workload   string
	Size, Goroutines  int
	Operation, Format string
	Traits            string
}

// A Race is the timed rows of one job.
type Race struct {
	Job
	Entries []*Entry // those that compete, fastest first, and then the rest
}

// An Entry is a row with its statistics.
type Entry struct {
	*result.Row
	Time               stats.Estimate
	AllocBytes, Allocs float64 // medians
	Place              int     // from 1; 0 if the entry does not compete
	Tied               bool    // shares its place
	Impossible         bool    // claims to move bytes faster than a copy does
	cores              int     // that it could keep busy
}

// Races ranks the run's timed rows, apart from the control's. Races come in
// the order of their first rows.
func Races(run *result.Run) []*Race {
	var races []*Race
	var entries []*Entry
	byJob := map[Job]*Race{}
	for i := range run.Rows {
		row := &run.Rows[i]
		if !row.Timed() || row.Role == result.Control {
			continue
		}
		traits := strings.Join(slices.Sorted(slices.Values(row.Traits)), ", ")
		job := Job{row.Suite, row.Workload, row.Size, row.Goroutines, row.Operation, row.Format, traits}
		race := byJob[job]
		if race == nil {
			race = &Race{Job: job}
			byJob[job] = race
			races = append(races, race)
		}
		entry := newEntry(row, run.Machine.Cores)
		race.Entries = append(race.Entries, entry)
		entries = append(entries, entry)
	}
	flagImpossible(entries)
	for _, race := range races {
		race.place()
	}
	return races
}

func newEntry(row *result.Row, cores int) *Entry {
	var bytes, allocs []float64
	for _, s := range row.Samples {
		bytes, allocs = append(bytes, s.AllocBytes), append(allocs, s.Allocs)
	}
	return &Entry{
		Row:        row,
		Time:       stats.Summarize(row.Times()),
		AllocBytes: stats.Summarize(bytes).Median,
		Allocs:     stats.Summarize(allocs).Median,
		cores:      max(1, min(row.Goroutines, cores)),
	}
}

// copyMargin keeps an entry that is itself a copy from being flagged for the
// luck of its buffers' alignment.
const copyMargin = 1.1

// flagImpossible marks the entries that, even at the slow end of their
// interval, outrun their suite's fastest copy at the fast end of its own.
func flagImpossible(entries []*Entry) {
	limits := map[string]float64{}
	for _, e := range entries {
		if e.Role == result.Limit {
			limits[e.Suite] = max(limits[e.Suite], e.coreRate(e.Time.Lo))
		}
	}
	for _, e := range entries {
		limit := limits[e.Suite]
		e.Impossible = limit > 0 && e.coreRate(e.Time.Hi) > copyMargin*limit
	}
}

// place gives an entry the place of the fastest one that it ties with. Each is
// compared with the head of its group, so that a chain of small steps does not
// make one large tie.
func (r *Race) place() {
	var competing, rest []*Entry
	slices.SortStableFunc(r.Entries, func(a, b *Entry) int { return cmp.Compare(a.Time.Median, b.Time.Median) })
	for _, e := range r.Entries {
		if e.Impossible || e.Role == result.Limit || e.Role == result.NoWork {
			rest = append(rest, e)
		} else {
			competing = append(competing, e)
		}
	}
	var head *Entry
	for i, e := range competing {
		if head != nil && stats.ComparePaired(head.Time, e.Time) == 0 {
			e.Place, e.Tied, head.Tied = head.Place, true, true
		} else {
			e.Place, head = i+1, e
		}
	}
	r.Entries = append(competing, rest...)
}

// First returns the fastest competing entry that match accepts, or nil.
func (r *Race) First(match func(*Entry) bool) *Entry {
	for _, e := range r.Entries {
		if e.Place > 0 && match(e) {
			return e
		}
	}
	return nil
}

// Winners returns the entries in first place.
func (r *Race) Winners() []*Entry {
	n := 0
	for n < len(r.Entries) && r.Entries[n].Place == 1 {
		n++
	}
	return r.Entries[:n]
}

// Leader returns the competing entry with the lowest median, or nil.
func (r *Race) Leader() *Entry { return r.First(func(*Entry) bool { return true }) }

// Rival returns the fastest entry of any project but the leader's, or nil.
func (r *Race) Rival() *Entry {
	leader := r.Leader()
	return r.First(func(e *Entry) bool { return e.Project() != leader.Project() })
}

// Reference returns the entry that the others are multiples of: the baseline,
// or else the first.
func (r *Race) Reference() *Entry {
	return cmp.Or(r.First(func(e *Entry) bool { return e.Role == result.Baseline }), r.Entries[0])
}

// Against returns e's time as a multiple of other's.
func (e *Entry) Against(other *Entry) float64 { return e.Time.Median / other.Time.Median }

// PerItem divides a cost of one operation among its items.
func (e *Entry) PerItem(cost float64) float64 { return cost / float64(max(e.Items, 1)) }

// ItemRate returns items a second.
func (e *Entry) ItemRate() float64 { return 1e9 / e.PerItem(e.Time.Median) }

// BitRate returns wire bits a second.
func (e *Entry) BitRate() float64 { return float64(e.Bytes) * 8e9 / e.Time.Median }

// CoresToFill returns how many cores keep up with a link of the given bits a
// second, if the entry scales perfectly.
func (e *Entry) CoresToFill(link float64) float64 { return link / e.coreRate(e.Time.Median) }

// coreRate returns the bits a second on each core, were an operation to take ns.
func (e *Entry) coreRate(ns float64) float64 { return float64(e.Bytes) * 8e9 / ns / float64(e.cores) }
