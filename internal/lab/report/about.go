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

func (b *builder) trust() *document.Section {
	var list document.List
	switch noise, ok := rank.Control(b.run); {
	case !ok:
		list = append(list, "The control was not measured, so the noise is unknown.")
	case noise.Rounds < stats.MinRounds:
		list = append(list, fmt.Sprintf("The control raced one entry against itself. The medians differ by %s, in too few rounds for an interval.",
			units.Percent(noise.Gap)))
	default:
		verdict := "a tie, as it should be"
		if !noise.Tie {
			verdict = "a win, which it cannot be"
		}
		list = append(list, fmt.Sprintf("The control raced one entry against itself. The medians differ by %s, with intervals up to ±%s: %s.",
			units.Percent(noise.Gap), units.Percent(noise.Spread), verdict))
	}
	entries := entriesOf(b.races)
	if unsettled := where(entries, func(e *rank.Entry) bool { return e.Unsettled }); len(unsettled) > 0 {
		list = append(list, fmt.Sprintf("Unsettled: %s of %s. Time ran out before their intervals were tight.",
			units.Number(float64(len(unsettled))), units.Plural(len(entries), "result")))
	}
	list = append(list, fmt.Sprintf("A time is the median of the rounds, and ± is its 95%% interval. A tie is a difference that is under %s or not significant.",
		units.Percent(stats.Negligible)))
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
