package chart

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is a pair of measurements.
type Point = plotter.XY

// A Series is one entry's points.
type Series struct {
	Name    string
	Colour  color.Color
	Variant int // picks the dashes and marker that tell apart entries of one colour
	Points  []Point
}

var (
	dashes  = [][]vg.Length{nil, {6, 3}, {1.5, 2.5}, {8, 2, 2, 2}, {3, 3}}
	markers = []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{},
		draw.CrossGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{},
	}
)

func (s Series) marker() draw.GlyphStyle {
	return draw.GlyphStyle{Color: s.Colour, Radius: 3.2, Shape: markers[s.Variant%len(markers)]}
}

// frame returns a plot that spans the series, and the series less the points
// that its axes cannot show. The plot is nil if none is left.
func frame(x, y Axis, all []Series) (p *plot.Plot, kept []Series, xs []float64) {
	var ys []float64
	for _, s := range all {
		s.Points = slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return !x.drawable(p.X) || !y.drawable(p.Y) })
		slices.SortFunc(s.Points, func(a, b Point) int { return cmp.Compare(a.X, b.X) })
		for _, point := range s.Points {
			xs, ys = append(xs, point.X), append(ys, point.Y)
		}
		if len(s.Points) > 0 {
			kept = append(kept, s)
		}
	}
	if len(kept) == 0 {
		return nil, nil, nil
	}
	p = newPlot()
	x.span(&p.X, xs)
	y.span(&p.Y, ys)
	p.Add(newGrid())
	slices.Sort(xs)
	return p, kept, slices.Compact(xs)
}

// Lines draws each series as a line, over a legend. It returns nil unless there
// are points at two places along x.
func Lines(h Heading, x, y Axis, series []Series) []byte {
	p, series, xs := frame(x, y, series)
	if len(xs) < 2 {
		return nil
	}
	if len(xs) <= 8 {
		x.mark(&p.X, xs)
	}
	legends := [2]plot.Legend{plot.NewLegend(), plot.NewLegend()}
	perColumn := (len(series) + 1) / 2
	for i, s := range series {
		line := &plotter.Line{XYs: s.Points, LineStyle: draw.LineStyle{Color: s.Colour, Width: 1.5, Dashes: dashes[s.Variant%len(dashes)]}}
		points := &plotter.Scatter{XYs: s.Points, GlyphStyle: s.marker()}
		p.Add(line, points)
		legend := &legends[i/perColumn]
		legend.TextStyle = textStyle(11, ink)
		legend.Top, legend.Left, legend.ThumbnailWidth, legend.Padding = true, true, 28, 3
		legend.Add(fit(legend.TextStyle, s.Name, width/2-margin-36), line, points)
	}
	const plotHeight = 250
	legendHeight := lineHeight*vg.Length(perColumn) + 10
	return render(h, plotHeight+legendHeight, func(c draw.Canvas) {
		p.Draw(draw.Crop(c, 0, 0, legendHeight, 0))
		for i := range legends {
			legends[i].Draw(draw.Crop(c, vg.Length(i)*(width/2-margin), 0, 0, -plotHeight-10))
		}
	})
}
