package report

import (
	"fmt"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

type loss struct {
	race *rank.Race
	ours *rank.Entry
}

func (l loss) margin() float64 { return l.ours.Against(l.race.Leader()) }

// tally returns the races that taut lost, the widest margin first, and says how
// it fared in all.
func (b *builder) tally() (lost []loss, summary string) {
	var won, tied, behind int
	for _, race := range b.races {
		ours, theirs := race.First(isHome), race.First(isPeer)
		switch {
		case ours == nil || theirs == nil:
		case ours.Place > 1:
			lost = append(lost, loss{race, ours})
		case theirs.Place == 1:
			tied++
			if ours.Against(theirs) > 1+noisy {
				behind++
			}
		default:
			won++
		}
	}
	sortBy(lost, func(l loss) float64 { return -l.margin() })

	races := won + tied + len(lost)
	if races == 0 {
		return nil, "This run timed no job on both " + home + " and another library."
	}
	summary = fmt.Sprintf("In %s against other libraries, the fastest entry of %s lost %d, tied %d and won %d.",
		units.Plural(races, "race"), home, len(lost), tied, won)
	if behind > 0 {
		summary += fmt.Sprintf(" In %d of the ties it was more than %s behind: a quieter run may call those losses.", behind, units.Percent(noisy))
	}
	return lost, summary
}

func (b *builder) losses() *document.Section {
	lost, summary := b.tally()
	worst := min(len(lost), shortTable)
	section := (&document.Section{Title: "Where " + home + " loses"}).Add(document.Paragraph(summary), b.lossTable(lost[:worst]))
	if rest := lost[worst:]; len(rest) > 0 {
		more := &document.Section{Title: "The other lost races", Folded: true}
		section.Add(
			document.Paragraph(fmt.Sprintf("Those are the widest margins. %s lists the other %d.", PageFile, len(rest))),
			document.OnPage(more.Add(b.lossTable(rest))),
		)
	}
	return section.Add(b.otherLosses(10))
}

func (b *builder) briefLosses() []document.Block {
	const widest = 5
	lost, summary := b.tally()
	if len(lost) == 0 {
		return []document.Block{document.Paragraph(summary), b.otherLosses(1)}
	}
	t := b.lossTable(lost[:min(len(lost), widest)])
	t.Title = summary + " The widest losses:"
	return []document.Block{t, b.otherLosses(1)}
}

func (b *builder) lossTable(lost []loss) *document.Table {
	t := &document.Table{Columns: []string{"job", "fastest", "time", "best of " + home, "its time"}}
	for _, l := range lost {
		leader := l.race.Leader()
		t.Add(document.Text(l.race.Suite+"/"+jobName(l.race.Job)), b.libraryCell(leader.Library), timeCell(leader),
			b.libraryCell(l.ours.Library), marginCell(l.ours, leader))
	}
	return t
}

// otherLosses lists the defeats that taut's fastest time does not show, with so many
// examples of each kind.
func (b *builder) otherLosses(examples int) (list document.List) {
	rows := where(b.run.Rows, func(r result.Row) bool { return r.Project() == home })
	for _, kind := range []struct {
		what  string
		cases []string
	}{
		{"Slower than the baseline", b.behindBaseline()},
		{"Its smallest encoding is larger than another's", b.largerEncodings()},
		{"It allocates more memory than another", b.moreGarbage()},
		{"It was not timed", each(groupFailures(rows), describeFailures)},
		{"It has a bad outcome", b.badOutcomes(rows)},
	} {
		if len(kind.cases) > 0 {
			list = append(list, kind.what+": "+some(kind.cases, examples)+".")
		}
	}
	return list
}

// behindBaseline covers every entry, since not every program can use the fastest.
func (b *builder) behindBaseline() []string {
	type lag struct {
		library string
		ratio   float64
	}
	var lags []lag
	for _, race := range b.races {
		baseline := race.Reference()
		for _, e := range where(race.Entries, isHome) {
			if baseline.Role == result.Baseline && e.Place > baseline.Place {
				lags = append(lags, lag{e.Library, e.Against(baseline)})
			}
		}
	}
	return each(groupBy(lags, func(l lag) string { return l.library }), func(own []lag) string {
		typical := stats.Summarize(each(own, func(l lag) float64 { return l.ratio })).Median
		return fmt.Sprintf("%s (in %s, typically %s)", own[0].library, units.Plural(len(own), "job"), units.Ratio(typical))
	})
}

func (b *builder) largerEncodings() (cases []string) {
	for _, w := range b.choices() {
		bySize := w.candidates()
		sortBy(bySize, func(c rank.Candidate) float64 { return c.Size })
		ours := where(bySize, func(c rank.Candidate) bool { return isHome(c.Encode) })
		if len(ours) > 0 && ours[0].Size > bySize[0].Size*(1+stats.Negligible) {
			cases = append(cases, fmt.Sprintf("%s (%s the size of %s)", w.name, units.Ratio(ours[0].Size/bySize[0].Size), candidateName(bySize[0])))
		}
	}
	return cases
}

func (b *builder) moreGarbage() (cases []string) {
	const word = 8 // less is the runtime's own allocation, spread over the operations
	for _, race := range b.races {
		byGarbage := where(race.Entries, func(e *rank.Entry) bool { return e.Place > 0 })
		sortBy(byGarbage, func(e *rank.Entry) float64 { return e.AllocBytes })
		ours := where(byGarbage, isHome)
		if len(ours) > 0 && ours[0].AllocBytes >= byGarbage[0].AllocBytes*(1+stats.Negligible)+word {
			cases = append(cases, fmt.Sprintf("%s (%s against %s for %s)", join(" ", race.Workload, race.Operation, race.Format),
				units.Bytes(ours[0].AllocBytes), units.Bytes(wholeOrZero(byGarbage[0].AllocBytes)), byGarbage[0].Library))
		}
	}
	return cases
}

// badOutcomes lists the bad facts about the libraries of rows.
func (b *builder) badOutcomes(rows []result.Row) []string {
	bad := where(b.run.Facts, func(f result.Fact) bool {
		return f.Verdict == result.Bad && slices.ContainsFunc(rows, func(r result.Row) bool { return r.Library == f.Library })
	})
	return each(bad, func(f result.Fact) string {
		return fmt.Sprintf("%s (%s: %s)", f.Library, join(", ", f.Workload, f.Table, f.Column), factCell(f).Text)
	})
}
