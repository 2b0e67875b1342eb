package report

import (
	"strings"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/chart"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
)

// onLink reports whether the workload is about filling a network link.
func (w *workload) onLink() bool {
	return strings.HasPrefix(w.name, "throughput") || strings.HasPrefix(w.name, "tcp")
}

// linkOverview gives the link table of each race's leader, and names the
// results that no machine could have reached.
func (b *builder) linkOverview(s *suite) []document.Block {
	var leaders []*rank.Entry
	var impossible []string
	var figures document.Figures
	for _, w := range s.workloads {
		figures = append(figures, b.throughputBySize(w)...)
		for _, race := range w.races {
			if w.onLink() && !s.small() && race.Leader() != nil {
				leaders = append(leaders, race.Leader())
			}
			for _, e := range race.Entries {
				if e.Impossible && e.Role != result.NoWork {
					impossible = append(impossible, e.Name())
				}
			}
		}
	}
	blocks := []document.Block{figures, b.linkTable("Cores to fill a link, for the lowest median of each job", leaders)}
	if len(impossible) > 0 {
		blocks = append(blocks, document.Paragraph("Impossible, and so not ranked, for moving bytes faster than copy does: "+some(impossible, 10)+"."))
	}
	return blocks
}

func (b *builder) throughputBySize(w *workload) (figures document.Figures) {
	if !w.onLink() {
		return nil
	}
	for _, races := range groupBy(w.serial(), byOperation) {
		figures = append(figures, b.lines(w, races[0].Operation+" by packet size", "Median; higher is better",
			chart.Axis{Label: "packet size", Format: units.Bytes, Log: true},
			chart.Axis{Label: "Mbit/s", Format: units.Number, Log: true}, races,
			func(e *rank.Entry) chart.Point { return chart.Point{X: float64(e.Size), Y: e.BitRate() / 1e6} })...)
	}
	return figures
}

func (b *builder) linkTable(title string, entries []*rank.Entry) *document.Table {
	t := &document.Table{Title: title, Columns: []string{"job", "library", "Mbit/s", "packets/s", "1 Gbit/s", "10 Gbit/s", "100 Gbit/s"}}
	for _, e := range entries {
		if e.Bytes <= 0 || e.Place == 0 {
			continue
		}
		job := rank.Job{Workload: e.Workload, Size: e.Size, Goroutines: e.Goroutines, Operation: e.Operation}
		line := []document.Cell{
			document.Text(jobName(job)), b.libraryCell(e.Library),
			document.Number(e.BitRate()/1e6, units.Number), document.Number(e.ItemRate(), units.Count),
		}
		for _, link := range []float64{1e9, 10e9, 100e9} {
			line = append(line, document.Number(e.CoresToFill(link), units.Number))
		}
		t.Add(line...)
	}
	return t
}
