package report

import (
	"fmt"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/chart"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
)

// A game server sends and receives a packet for each player on each tick.
const (
	players = 1000
	tickNs  = 1e9 / 60
)

// bitfields shows the suite's first layout at length.
func (b *builder) bitfields(w *workload) []document.Block {
	roundTrips := where(w.serial(), func(r *rank.Race) bool { return r.Operation == result.RoundTrip })
	caption := func(r *rank.Race) string { return variantName(r.Job) }
	blocks := []document.Block{slices.Concat(
		b.timeBySize(w),
		b.lines(w, "throughput by size", "Round trips, median; higher is better", sizeAxis, rateAxis, roundTrips,
			func(e *rank.Entry) chart.Point { return chart.Point{X: float64(e.Size), Y: e.ItemRate()} }),
		b.scaling(w),
		b.bars(w, "allocations", allocations, w.typical(), caption),
		b.bars(w, "time", timeTaken, w.typical(), caption),
	)}
	if !b.suite(w.suite).small() { // which shows every race anyway
		for _, race := range w.typical() {
			blocks = append(blocks, b.raceTable(race))
		}
	}
	for _, races := range groupBy(w.serial(), byOperation) {
		blocks = append(blocks, b.sweepTable(races, "time for one packet, by batch size",
			func(r *rank.Race) string { return units.Count(float64(r.Size)) }, itemTimeCell))
	}
	for _, races := range w.concurrent() {
		blocks = append(blocks, b.sweepTable(races, "packets a second, by goroutines",
			func(r *rank.Race) string { return units.Count(float64(r.Goroutines)) },
			func(e *rank.Entry) document.Cell { return document.Number(e.ItemRate(), units.Count) }))
	}
	return append(blocks, b.gameServer(w))
}

// sweepTable has a column for each race and a line for each library.
func (b *builder) sweepTable(races []*rank.Race, title string, column func(*rank.Race) string, cell func(*rank.Entry) document.Cell) *document.Table {
	if len(races) < 2 {
		return nil
	}
	t := &document.Table{
		Title:   fmt.Sprintf("%s, %s: %s", races[0].Workload, races[0].Operation, title),
		Columns: append([]string{"library"}, each(races, column)...),
	}
	for _, own := range groupBy(entriesOf(races), byLibrary) {
		line := make([]document.Cell, len(t.Columns))
		line[0] = b.libraryCell(own[0].Library)
		for i, race := range races {
			if e := entryOf(race, own[0].Library); e != nil {
				line[1+i] = cell(e)
			}
		}
		t.Add(line...)
	}
	return t
}

// entryOf returns a library's entry in a race, or nil if it does not compete.
func entryOf(race *rank.Race, library string) *rank.Entry {
	return race.First(func(e *rank.Entry) bool { return e.Library == library })
}

// bothWays returns the entries that encode and decode the typical batch,
// fastest first, and how many of them tie.
func bothWays(w *workload) ([]rank.Candidate, int) {
	return rank.ForLink(rank.Candidates(w.typical()), rank.NoLink)
}

func (b *builder) gameServer(w *workload) *document.Table {
	t := &document.Table{
		Title:   fmt.Sprintf("A game server with %s players: one tick", units.Number(players)),
		Columns: []string{"library", "encode", "decode", "total", "share of a 60 Hz tick"},
	}
	candidates, _ := bothWays(w)
	for _, c := range candidates {
		if c.Encode.Size == players {
			total := c.Encode.Time.Median + c.Decode.Time.Median
			t.Add(b.libraryCell(candidateName(c)), timeCell(c.Encode), timeCell(c.Decode),
				document.Number(total, units.Time), document.Number(total/tickNs, units.Percent))
		}
	}
	return t
}
