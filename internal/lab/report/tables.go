package report

import (
	"math"
	"slices"
	"strconv"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
)

// shortTable is the most lines of a table that a reader takes in at a glance.
const shortTable = 12

// raceTable has every figure of every entry.
func (b *builder) raceTable(race *rank.Race) *document.Table {
	reference := race.Reference()
	against := "vs best"
	if reference.Role == result.Baseline {
		against = "vs baseline"
	}
	t := &document.Table{
		Title:   jobName(race.Job),
		Columns: []string{"library", "place", "time", "±", against, "an item", "items/s", "MB/s", "allocated", "allocs"},
	}
	for _, e := range race.Entries {
		ratio := document.Number(e.Against(reference), units.Ratio)
		if e.Role == result.Baseline && e == reference {
			ratio.Text = "baseline"
		}
		var perItem, itemRate, byteRate document.Cell
		if e.Items > 1 {
			perItem = itemTimeCell(e)
		}
		if e.Items > 0 {
			itemRate = document.Number(e.ItemRate(), units.Count)
		}
		if e.Bytes > 0 && e.Role != result.NoWork {
			byteRate = document.Number(e.BitRate()/8e6, units.Number)
		}
		t.Add(b.libraryCell(e.Library), placeCell(e), timeCell(e), spreadCell(e),
			ratio, perItem, itemRate, byteRate,
			document.Number(wholeOrZero(e.AllocBytes), units.Bytes), document.Number(wholeOrZero(e.Allocs), units.Count))
	}
	noted := where(race.Entries, func(e *rank.Entry) bool { return e.Note != "" })
	for _, same := range groupBy(noted, func(e *rank.Entry) string { return e.Note }) {
		t.Notes = append(t.Notes, join(", ", libraries(same)...)+": "+same[0].Note)
	}
	if slices.ContainsFunc(race.Entries, unsettled) {
		t.Notes = append(t.Notes, unsettledMark+" unsettled")
	}
	return t.WithoutBlankColumns()
}

// wholeOrZero drops what the runtime allocated on its own during a round,
// which comes to a small fraction of an operation.
func wholeOrZero(mean float64) float64 {
	if mean < 0.5 {
		return 0
	}
	return mean
}

func timeCell(e *rank.Entry) document.Cell { return document.Number(e.Time.Median, units.Time) }

func itemTimeCell(e *rank.Entry) document.Cell {
	return document.Number(e.PerItem(e.Time.Median), units.Time)
}

const unsettledMark = "†"

// unsettled goes by the samples, since the stored flag of version 1 means less.
func unsettled(e *rank.Entry) bool { return !e.Settled() }

func spreadCell(e *rank.Entry) (cell document.Cell) {
	if e.Time.N() > 1 {
		cell = document.Number(math.Round(e.Time.Spread()*100)/100, units.Percent)
	}
	if unsettled(e) {
		cell.Text = unsettledMark + cell.Text
	}
	return cell
}

// marginCell gives e's time as a multiple of the leader's, and says if they tie.
func marginCell(e, leader *rank.Entry) document.Cell {
	cell := document.Number(e.Against(leader), units.Ratio)
	if e.Place == leader.Place {
		cell.Text = "tie, " + cell.Text
	}
	return cell
}

func placeCell(e *rank.Entry) document.Cell {
	cell := document.Cell{Text: standing(e), Numeric: e.Place > 0, Value: float64(e.Place)}
	if e.Place == 1 {
		cell.Tone = string(result.Good)
	} else if e.Impossible && e.Role != result.NoWork {
		cell.Tone = string(result.Bad)
	}
	return cell
}

// standing is an entry's place, or why it has none.
func standing(e *rank.Entry) string {
	switch {
	case e.Role == result.NoWork, e.Role == result.Limit:
		return string(e.Role)
	case e.Impossible:
		return "impossible"
	case e.Tied:
		return "tie " + strconv.Itoa(e.Place)
	}
	return strconv.Itoa(e.Place)
}

// factTables lays out facts, a table for each title. The page lists the cells'
// long forms under each. Of the long tables, only safety reaches the terminal.
func (b *builder) factTables(all []result.Fact) (blocks []document.Block) {
	for _, facts := range groupBy(all, func(f result.Fact) string { return f.Table }) {
		var table document.Block = b.factTable(facts)
		if len(groupBy(facts, factLibrary)) > shortTable && facts[0].Table != result.Safety {
			table = document.OnPage(table)
		}
		details := each(where(facts, func(f result.Fact) bool { return f.Detail != "" }), func(f result.Fact) string {
			return f.Library + ", " + f.Column + ": " + f.Detail
		})
		section := &document.Section{Title: facts[0].Table + ": details", Folded: true}
		blocks = append(blocks, table, document.OnPage(section.Add(document.List(details))))
	}
	return blocks
}

func (b *builder) factTable(facts []result.Fact) *document.Table {
	columns := each(groupBy(facts, func(f result.Fact) string { return f.Column }), func(same []result.Fact) string { return same[0].Column })
	t := &document.Table{Title: join(": ", facts[0].Workload, facts[0].Table), Columns: append([]string{"library"}, columns...)}
	for _, own := range groupBy(facts, factLibrary) {
		line := make([]document.Cell, len(t.Columns))
		line[0] = b.libraryCell(own[0].Library)
		for _, f := range own {
			line[1+slices.Index(columns, f.Column)] = factCell(f)
		}
		t.Add(line...)
	}
	return t
}

func factLibrary(f result.Fact) string { return f.Library }

func factCell(f result.Fact) document.Cell {
	cell := document.Text(f.Text)
	if f.Unit != "" {
		cell = document.Number(f.Value, unitFormat(f.Unit))
		cell.Text = join(" ", cell.Text, f.Text)
	}
	if f.Verdict == result.Good || f.Verdict == result.Bad {
		cell.Tone = string(f.Verdict)
	}
	cell.Tip = f.Detail
	return cell
}

func unitFormat(unit result.Unit) func(float64) string {
	switch unit {
	case result.Bytes:
		return units.Bytes
	case result.Nanoseconds:
		return units.Time
	case result.Percent:
		return func(x float64) string { return units.Percent(x / 100) }
	case result.Count:
		return units.Number
	}
	return func(x float64) string { return units.Number(x) + " " + string(unit) }
}

// faults returns a library's bad outcomes among facts, as "panic on empty input".
func faults(facts []result.Fact, library string) []string {
	bad := where(facts, func(f result.Fact) bool { return f.Library == library && f.Verdict == result.Bad })
	return each(bad, func(f result.Fact) string { return f.Text + " on " + f.Column })
}
