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
	Named   bool // in a scatter, it is labelled even away from the frontier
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

func (s Series) line() draw.LineStyle {
	return draw.LineStyle{Color: s.Colour, Width: 1.5, Dashes: dashes[s.Variant%len(dashes)]}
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
	for _, s := range series {
		p.Add(&plotter.Line{XYs: s.Points, LineStyle: s.line()}, &plotter.Scatter{XYs: s.Points, GlyphStyle: s.marker()})
	}
	const plotHeight, sample = 250, 28
	perColumn := (len(series) + 1) / 2
	legendHeight := lineHeight*vg.Length(perColumn) + 6
	style := textStyle(11, ink)
	return render(h, plotHeight+legendHeight, func(c draw.Canvas) {
		drawPlot(p, draw.Crop(c, 0, 0, legendHeight, 0))
		column := c.Size().X / 2
		for i, s := range series {
			left := c.Min.X + column*vg.Length(i/perColumn)
			y := c.Min.Y + lineHeight*(vg.Length(perColumn-i%perColumn)-0.5)
			c.StrokeLine2(s.line(), left, y, left+sample, y)
			c.DrawGlyph(s.marker(), vg.Point{X: left + sample/2, Y: y})
			c.FillText(style, vg.Point{X: left + sample + 4, Y: y}, fit(style, s.Name, column-sample-8))
		}
	})
}
