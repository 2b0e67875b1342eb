package report

import (
	"fmt"
	"image/color"
	"regexp"
	"strings"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/chart"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
)

// A look is how an entry appears in every table and chart.
type look struct {
	colour  color.RGBA // its project's
	variant int        // its number among that project's entries
}

func assignLooks(run *result.Run) map[string]look {
	looks := map[string]look{}
	timed := where(run.Rows, func(r result.Row) bool { return r.Timed() && r.Role != result.Control })
	for n, project := range groupBy(timed, func(r result.Row) string { return r.Project() }) {
		for variant, entry := range groupBy(project, func(r result.Row) string { return r.Library }) {
			looks[entry[0].Library] = look{chart.Colour(n), variant}
		}
	}
	return looks
}

// libraryCell returns a library's name with its colour.
func (b *builder) libraryCell(library string) document.Cell {
	cell := document.Text(library)
	if l, ok := b.looks[library]; ok {
		cell.Colour = fmt.Sprintf("#%02x%02x%02x", l.colour.R, l.colour.G, l.colour.B)
	}
	return cell
}

func (b *builder) series(library string, points ...chart.Point) chart.Series {
	l := b.looks[library]
	return chart.Series{Name: library, Colour: l.colour, Variant: l.variant, Points: points}
}

var notInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// figure draws a chart of a workload and keeps it as a file. It returns no
// figure if none are wanted or there was nothing to draw.
func (b *builder) figure(w *workload, title, subtitle string, draw func(chart.Heading) []byte) document.Figures {
	if b.charts == nil {
		return nil
	}
	title = w.name + ": " + title
	svg := draw(chart.Heading{Title: title, Subtitle: subtitle})
	if svg == nil {
		return nil
	}
	stem := strings.Trim(fmt.Sprintf("%.100s", notInFileName.ReplaceAllString(strings.ToLower(w.suite+" "+title), "-")), "-")
	name := stem + ".svg"
	for n := 2; b.charts[name] != nil; n++ {
		name = fmt.Sprintf("%s-%d.svg", stem, n)
	}
	b.charts[name] = svg
	return document.Figures{{Title: title + ". " + subtitle, SVG: svg}}
}

// A measure is what a bar shows of an entry.
type measure struct {
	chart.Axis
	subtitle string
	of       func(*rank.Entry) (value, lo, hi float64)
}

var (
	timeTaken = measure{
		chart.Axis{Label: "time for one operation", Format: units.Time},
		"Median and 95% interval; lower is better",
		func(e *rank.Entry) (_, _, _ float64) { return e.Time.Median, e.Time.Lo, e.Time.Hi },
	}
	allocations = measure{
		chart.Axis{Label: "allocations for one operation", Format: units.Count},
		"Median; lower is better",
		func(e *rank.Entry) (_, _, _ float64) { return wholeOrZero(e.Allocs), 0, 0 },
	}
)

// bars draws races in one chart, under the captions that tell them apart.
func (b *builder) bars(w *workload, title string, m measure, races []*rank.Race, caption func(*rank.Race) string) document.Figures {
	return b.figure(w, title, m.subtitle, func(h chart.Heading) []byte {
		return chart.Bars(h, m.Axis, each(groupBy(races, caption), func(same []*rank.Race) chart.Group {
			return chart.Group{Caption: caption(same[0]), Bars: each(entriesOf(same), func(e *rank.Entry) chart.Bar {
				bar := chart.Bar{Name: e.Library, Colour: b.looks[e.Library].colour}
				if e.Place == 0 {
					bar.Name += " (" + standing(e) + ")"
				}
				bar.Value, bar.Lo, bar.Hi = m.of(e)
				return bar
			})}
		}))
	})
}

// lines draws a line for each library that competes in races, or sets their limit.
func (b *builder) lines(w *workload, title, subtitle string, x, y chart.Axis, races []*rank.Race, point func(*rank.Entry) chart.Point) document.Figures {
	return b.figure(w, title, subtitle, func(h chart.Heading) []byte {
		entries := where(entriesOf(races), func(e *rank.Entry) bool { return e.Place > 0 || e.Role == result.Limit })
		return chart.Lines(h, x, y, each(groupBy(entries, byLibrary), func(own []*rank.Entry) chart.Series {
			return b.series(own[0].Library, each(own, point)...)
		}))
	})
}

// timeBars draws a chart for each operation of races.
func (b *builder) timeBars(w *workload, races []*rank.Race) (figures document.Figures) {
	for _, same := range groupBy(races, byComparison) {
		figures = append(figures, b.bars(w, variantName(byComparison(same[0])), timeTaken, same, func(r *rank.Race) string {
			if len(r.Entries) == 1 && r.Format != "" && len(same) > 1 {
				return join(", ", "alone in their format", r.Traits)
			}
			return join(", ", r.Format, r.Traits)
		})...)
	}
	return figures
}

// timeBySize draws, for each operation, the time of an item against the size.
func (b *builder) timeBySize(w *workload) (figures document.Figures) {
	for _, races := range groupBy(w.serial(), byOperation) {
		if w.onLink() || w.suite == bitfieldsSuite && races[0].Operation == result.RoundTrip {
			continue // throughput is drawn instead
		}
		figures = append(figures, b.lines(w, races[0].Operation+" by size", "Median; lower is better",
			sizeAxis, chart.Axis{Label: "time for one item", Format: units.Time, Log: true}, races,
			func(e *rank.Entry) chart.Point { return chart.Point{X: float64(e.Size), Y: e.PerItem(e.Time.Median)} })...)
	}
	return figures
}

// scaling draws, for each operation, throughput against goroutines.
func (b *builder) scaling(w *workload) (figures document.Figures) {
	for _, races := range w.concurrent() {
		subtitle := fmt.Sprintf("Median, on %s; higher is better", units.Plural(b.run.Machine.Cores, "core"))
		figures = append(figures, b.lines(w, "scaling, "+races[0].Operation, subtitle,
			chart.Axis{Label: "goroutines", Format: units.Count, Log: true}, rateAxis, races,
			func(e *rank.Entry) chart.Point { return chart.Point{X: float64(e.Goroutines), Y: e.ItemRate()} })...)
	}
	return figures
}

var (
	sizeAxis = chart.Axis{Label: "size", Format: units.Count, Log: true}
	rateAxis = chart.Axis{Label: "items a second", Format: units.Count, Log: true}
)
