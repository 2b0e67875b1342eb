package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
)

// Headline returns, as Markdown, the figures that open taut's README.
func Headline(run *result.Run) []byte {
	b := newBuilder(run)
	var lines []job
	for _, format := range []struct{ id, name string }{{"msgpack", "MessagePack"}, {"json", "JSON"}, {"cbor", "CBOR"}} {
		lines = append(lines,
			job{format.name + " Marshal", b.racesFor(messagesSuite, format.id, result.EncodeFresh)},
			job{format.name + " Unmarshal", b.racesFor(messagesSuite, format.id, result.Decode)})
	}
	for _, operation := range []string{result.Encode, result.Decode} {
		lines = append(lines, job{"Network packets, " + operation, b.racesFor(protocolsSuite, "", operation)})
	}
	return document.Markdown(new(document.Section).Add(rangeTable(lines), b.bestCases()))
}

// Figures returns, as Markdown, all that taut's manual says of a run.
func Figures(run *result.Run) []byte {
	b := newBuilder(run)
	about := &document.Section{Title: "The run"}
	about.Add(document.Paragraph(fmt.Sprintf("%s took %s minutes on:", run.Command, units.Number(run.Seconds/60))))
	doc := new(document.Section).Add(about.Add(b.header()...).Add(b.soundness()))

	losses := &document.Table{Columns: []string{"job", "code", "lost", "speed on each"}}
	for _, s := range b.suites {
		section := (&document.Section{Title: "The suite " + s.name}).Add(rangeTable(everyJob(s)))
		if s.name == messagesSuite {
			section.Add(b.yardstickTable())
		}
		// Formats give taut one entry each. Elsewhere it has several ways to do a job.
		if s.name != protocolsSuite && !slices.ContainsFunc(s.contests(), func(r *rank.Race) bool { return r.Format != "" }) {
			section.Add(b.libraryTables(s, isHome)...)
		}
		doc.Add(section.Add(document.Paragraph(s.smallest())))
		for _, j := range byMainFormat.jobs(s) {
			addLosses(losses, s.name+": "+j.name, "reflected", rank.Stand(j.races, isReflected, isPeer))
			addLosses(losses, s.name+": "+j.name, "generated", rank.Stand(j.races, isGenerated, isPeer))
		}
	}
	_, tally := b.tally()
	doc.Add((&document.Section{Title: "Where " + home + " loses"}).Add(document.Paragraph(tally), losses, b.otherLosses(3)))
	return document.Markdown(doc)
}

// rangeTable gives taut's mean, worst and best speed at each job.
func rangeTable(lines []job) *document.Table {
	t := &document.Table{Columns: []string{"Work", "Races", "Against the fastest of", "Mean / worst / best", "After taut gen"}}
	speeds := func(s rank.Standing) document.Cell {
		cell := standingCell(s)
		if s != nil {
			cell.Text += " / " + units.Speed(s[len(s)-1].Speed)
		}
		return cell
	}
	for _, j := range lines {
		if duels := rank.Stand(j.races, isHome, isPeer); duels != nil {
			peers := groupBy(duels, func(d rank.Duel) string { return d.Theirs.Project() })
			sortBy(peers, func(same []rank.Duel) int { return -len(same) })
			t.Add(document.Text(j.name), document.Number(float64(len(duels)), units.Number),
				document.Text(some(each(peers, func(same []rank.Duel) string { return same[0].Theirs.Project() }), 3)),
				speeds(rank.Stand(j.races, isReflected, isPeer)), speeds(rank.Stand(j.races, isGenerated, isPeer)))
		}
	}
	return t.WithoutBlankColumns()
}

// bestCases has the work that suits taut most: many values of one shape.
func (b *builder) bestCases() *document.Table {
	t := &document.Table{Columns: []string{"Best cases, with no generated code", "Against", "Encode", "Decode"}}
	for _, c := range []struct{ work, suite, workload, format string }{
		{"1,000 packets of 64 bits, by slice", bitfieldsSuite, "packet", ""},
		{"1,000 records in MessagePack", "codecs", "records", "msgpack"},
		{"1,000 records in JSON", "codecs", "records", "json"},
		{"1,000 records in CBOR", "codecs", "records", "cbor"},
	} {
		var duels []rank.Duel
		for _, operation := range []string{result.Encode, result.Decode} {
			duels = append(duels, rank.Stand(where(b.racesFor(c.suite, c.format, operation), func(r *rank.Race) bool {
				return r.Workload == c.workload && r.Goroutines == 0 && (r.Size == 0 || r.Size == typicalSize)
			}), isReflected, isPeer)...)
		}
		if len(duels) == 2 {
			peers := slices.Compact(each(duels, func(d rank.Duel) string { return d.Theirs.Library }))
			t.Add(document.Text(c.work), document.Text(strings.Join(peers, "; ")),
				document.Number(duels[0].Speed, units.Speed), document.Number(duels[1].Speed, units.Speed))
		}
	}
	return t
}

func addLosses(t *document.Table, job, code string, s rank.Standing) {
	if lost := where(s, rank.Duel.Lost); len(lost) > 0 {
		t.Add(document.Text(job), document.Text(code), document.Text(fmt.Sprintf("%d of %d", len(lost), len(s))),
			document.Text(some(each(lost, func(d rank.Duel) string { return placeName(d.Race.Job) + " " + units.Speed(d.Speed) }), 4)))
	}
}
