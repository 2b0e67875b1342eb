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
	Time               stats.Estimate // over the rounds that its whole race ran
	Rival              *Entry         // the fastest of any other project; nil if there is none
	AllocBytes, Allocs float64        // medians
	Place              int            // from 1; 0 if the entry does not compete
	Tied               bool           // shares its place
	Impossible         bool           // claims to move bytes faster than a copy does
	times              []float64
	cores              int // that it could keep busy
}

// Races ranks the run's timed rows, apart from the control's. Races come in
// the order of their first rows.
func Races(run *result.Run) []*Race {
	var rows []*result.Row
	for i := range run.Rows {
		if run.Rows[i].Role != result.Control {
			rows = append(rows, &run.Rows[i])
		}
	}
	return racesOf(rows, run.Machine.Cores)
}

// Unsettled returns the entries of rows whose verdict more rounds could change.
func Unsettled(rows []*result.Row, cores int) (open []*Entry) {
	for _, race := range racesOf(rows, cores) {
		for _, e := range race.Entries {
			if !e.Settled() {
				open = append(open, e)
			}
		}
	}
	return open
}

func racesOf(rows []*result.Row, cores int) []*Race {
	var races []*Race
	byJob := map[Job]*Race{}
	for _, row := range rows {
		if !row.Timed() {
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
		race.Entries = append(race.Entries, newEntry(row, cores))
	}
	var entries []*Entry
	for _, race := range races {
		race.summarize()
		entries = append(entries, race.Entries...)
	}
	flagImpossible(entries)
	for _, race := range races {
		race.place()
	}
	return races
}

func byRounds(a, b *Entry) int { return len(a.times) - len(b.times) }

// summarize gives each entry its time, and sorts them. Close entries may have
// run for longer than the rest, while the machine was faster or slower. So times
// come from the rounds that all shared, and the order from ratios.
func (r *Race) summarize() {
	shared := len(slices.MinFunc(r.Entries, byRounds).times)
	for _, e := range r.Entries {
		e.Time = stats.Summarize(e.times[:shared])
	}
	slices.SortStableFunc(r.Entries, func(a, b *Entry) int { return cmp.Compare(a.Time.Median, b.Time.Median) })
	yardstick := slices.MaxFunc(r.Entries, byRounds)
	ratios := map[*Entry]float64{}
	for _, e := range r.Entries {
		ratios[e] = e.Against(yardstick)
	}
	slices.SortStableFunc(r.Entries, func(a, b *Entry) int { return cmp.Compare(ratios[a], ratios[b]) })
}

func newEntry(row *result.Row, cores int) *Entry {
	var bytes, allocs []float64
	for _, s := range row.Samples {
		bytes, allocs = append(bytes, s.AllocBytes), append(allocs, s.Allocs)
	}
	return &Entry{
		Row:        row,
		times:      row.Times(),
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
	for _, e := range r.Entries {
		if e.Impossible || e.Role == result.Limit || e.Role == result.NoWork {
			rest = append(rest, e)
		} else {
			competing = append(competing, e)
		}
	}
	var head *Entry
	for i, e := range competing {
		if head != nil && e.Ratio(head).Verdict() <= 0 {
			e.Place, e.Tied, head.Tied = head.Place, true, true
		} else {
			e.Place, head = i+1, e
		}
	}
	r.Entries = append(competing, rest...)
	for _, e := range competing {
		e.Rival = r.First(func(other *Entry) bool {
			return other.Project() != e.Project() || other != e && e.Role == result.Control
		})
	}
}

// First returns the fastest competing entry of a side, or nil.
func (r *Race) First(side Side) *Entry {
	for _, e := range r.Entries {
		if e.Place > 0 && side(e) {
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

// Leader returns the competing entry that is fastest, or nil.
func (r *Race) Leader() *Entry { return r.First(Anyone) }

// Rival returns the fastest entry of any project but the leader's, or nil.
func (r *Race) Rival() *Entry {
	if leader := r.Leader(); leader != nil {
		return leader.Rival
	}
	return nil
}

// Reference returns the entry that the others are multiples of: the baseline,
// or else the first.
func (r *Race) Reference() *Entry {
	return cmp.Or(r.First(func(e *Entry) bool { return e.Role == result.Baseline }), r.Entries[0])
}

// Ratio compares e's time with other's, round by round.
func (e *Entry) Ratio(other *Entry) stats.Ratio { return stats.Pair(e.times, other.times) }

// Against returns e's time as a multiple of other's.
func (e *Entry) Against(other *Entry) float64 { return e.Ratio(other).Median() }

// Settled reports whether the entry is known to beat its rival, to lose or to
// tie. One with no rival has no verdict to wait for.
func (e *Entry) Settled() bool { return e.Rival == nil || e.Ratio(e.Rival).Settled() }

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
