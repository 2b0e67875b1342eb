package report

import (
	"fmt"
	"slices"
	"time"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// noisy is the gap in the control that deserves a warning even as a tie.
const noisy = 0.1

// header says where the run was made, and warns of what weakens all of it.
func (b *builder) header() []document.Block {
	run, m := b.run, b.run.Machine
	var date string
	if !run.Started.IsZero() {
		date = run.Started.Format(time.DateOnly)
	}

	warnings := document.List(slices.Clone(run.Notes))
	if run.Interrupted {
		warnings = append(warnings, "The run was interrupted: this is what it had measured.")
	}
	entries := entriesOf(b.races)
	if len(entries) == 0 {
		warnings = append(warnings, "Nothing was timed.")
	}
	if few := where(entries, func(e *rank.Entry) bool { return e.Time.N() < stats.MinRounds }); len(few) > 0 {
		warnings = append(warnings, fmt.Sprintf("With fewer than %d rounds, %s can give no 95%% interval, and a tie there may hide a real difference.",
			stats.MinRounds, units.Plural(len(few), "result")))
	}
	if noise, ok := rank.Control(run); ok && (!noise.Tie || noise.Gap > noisy) {
		warnings = append(warnings, fmt.Sprintf("The machine was noisy: an entry raced against itself differed by %s. Trust no margin of that size.", units.Percent(noise.Gap)))
	}
	return []document.Block{
		document.Paragraph(join(", ", m.CPU, units.Plural(m.Cores, "core"), join("/", m.OS, m.Arch), m.Go, fmt.Sprint("seed ", run.Seed), date)),
		warnings,
	}
}

// failures has a line for each library and kind of failure, with the first
// reason; the page has every row's.
func (b *builder) failures() *document.Section {
	failed := where(b.run.Rows, func(r result.Row) bool { return r.Status != result.OK })
	list := document.List(each(groupFailures(failed), func(rows []result.Row) string {
		return join(": ", describeFailures(rows), document.Shorten(document.Printable(rows[0].Reason), 200))
	}))
	all := &document.Section{Title: "Every reason in full", Folded: true}
	all.Add(document.List(each(failed, func(r result.Row) string { return join(": ", r.Name(), string(r.Status), r.Reason) })))
	return (&document.Section{Title: "Not measured"}).Add(list, document.OnPage(all))
}

// briefFailures gives the libraries that failed, and counts what was only unsupported.
func (b *builder) briefFailures() (list document.List) {
	unsupported := func(r result.Row) bool { return r.Status == result.Unsupported }
	if groups := groupFailures(where(b.run.Rows, func(r result.Row) bool { return !unsupported(r) })); groups != nil {
		list = append(list, "Not measured: "+some(each(groups, func(rows []result.Row) string {
			return fmt.Sprintf("%s (%s)", rows[0].Library, rows[0].Status)
		}), 4)+".")
	}
	if groups := groupFailures(where(b.run.Rows, unsupported)); groups != nil {
		list = append(list, "Cannot take every type: "+some(each(groups, func(rows []result.Row) string { return rows[0].Library }), 3)+".")
	}
	return list
}

// groupFailures returns the rows that failed, by library and status.
func groupFailures(rows []result.Row) [][]result.Row {
	return groupBy(where(rows, func(r result.Row) bool { return r.Status != result.OK }),
		func(r result.Row) [2]string { return [2]string{r.Library, string(r.Status)} })
}

func describeFailures(rows []result.Row) string {
	places := each(groupBy(rows, rowPlace), func(same []result.Row) string { return rowPlace(same[0]) })
	return fmt.Sprintf("%s, %s (%s)", rows[0].Library, rows[0].Status, some(places, 3))
}

func rowPlace(r result.Row) string { return join("/", r.Suite, r.Workload) }

// soundness says how many verdicts are settled, and what the control found.
func (b *builder) soundness() (list document.List) {
	if judged := where(entriesOf(b.races), func(e *rank.Entry) bool { return e.Rival != nil }); len(judged) > 0 {
		settled := len(judged) - len(where(judged, unsettled))
		list = append(list, fmt.Sprintf("Settled: %s of %s (%s).",
			units.Number(float64(settled)), units.Plural(len(judged), "verdict"), units.Percent(float64(settled)/float64(len(judged)))))
	}
	noise, ok := rank.Control(b.run)
	if !ok {
		return append(list, "The control was not measured, so the noise is unknown.")
	}
	verdict := fmt.Sprintf("±%s: a tie, as it should be", units.Percent(noise.Spread))
	if noise.Rounds < stats.MinRounds {
		verdict = "in too few rounds for an interval"
	} else if !noise.Tie {
		verdict = fmt.Sprintf("±%s: a win, which it cannot be", units.Percent(noise.Spread))
	}
	return append(list, fmt.Sprintf("The control, an entry raced against itself, differed by %s, %s.", units.Percent(noise.Gap), verdict))
}

func (b *builder) trust() *document.Section {
	list := append(b.soundness(),
		fmt.Sprintf("A verdict sets an entry against the fastest of another library, round by round. It is settled once it is a win, or the two are surely within %s.",
			units.Percent(stats.Close)),
		fmt.Sprintf("A time is the median of the rounds, and ± is its 95%% interval. A tie is a difference that is under %s or not significant.",
			units.Percent(stats.Margin)))
	list = append(list, PageFile+" has every result.")
	if b.run.Command != "" {
		list = append(list, "Command: "+b.run.Command)
	}

	versions := &document.Table{Columns: []string{"module", "version"}}
	for _, m := range b.run.Modules {
		versions.Add(document.Text(m.Path), document.Text(m.Version))
	}
	return (&document.Section{Title: "How far to trust this"}).Add(list,
		document.OnPage((&document.Section{Title: "Versions", Folded: true}).Add(versions)))
}
