package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Scatter draws each series' first point, joined by a thin line to its name.
// The names stand in a column, in the order of the points' heights: libraries
// of one format share a size, so names beside the points would pile up. It
// returns nil if there are no points.
func Scatter(h Heading, x, y Axis, series []Series) []byte {
	p, series, _ := frame(x, y, series)
	if p == nil {
		return nil
	}
	slices.SortStableFunc(series, func(a, b Series) int { return cmp.Compare(a.Points[0].Y, b.Points[0].Y) })
	thin(&p.X, 0.27) // the names leave room for few labels
	style := textStyle(10.5, ink)
	const spacing, indent, axisHeight = 13, 20, 40
	var nameWidth vg.Length
	for i := range series {
		series[i].Name = fit(style, series[i].Name, width*0.36)
		nameWidth = max(nameWidth, style.Width(series[i].Name))
	}
	p.Add(plotterFunc(func(c draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&c)
		points := make([]vg.Point, len(series))
		heights := make([]vg.Length, len(series))
		for i, s := range series {
			points[i] = vg.Point{X: toX(s.Points[0].X), Y: toY(s.Points[0].Y)}
			heights[i] = points[i].Y
		}
		spread(heights, spacing, c.Max.Y)
		for i, s := range series {
			key := vg.Point{X: c.Max.X + indent - 7, Y: heights[i]}
			c.StrokeLines(draw.LineStyle{Color: s.Colour, Width: 0.35}, []vg.Point{points[i], key})
			c.DrawGlyphNoClip(s.marker(), key)
			c.FillText(style, vg.Point{X: c.Max.X + indent, Y: heights[i]}, s.Name)
		}
		for i, s := range series {
			c.DrawGlyphNoClip(s.marker(), points[i])
		}
	}))
	height := max(280, spacing*vg.Length(len(series)+1)+axisHeight)
	return render(h, height, func(c draw.Canvas) { drawPlot(p, draw.Crop(c, 0, -nameWidth-indent, 0, 0)) })
}

// spread moves rising heights until they are a step apart and none is above top.
func spread(heights []vg.Length, step, top vg.Length) {
	for i := 1; i < len(heights); i++ {
		heights[i] = max(heights[i], heights[i-1]+step)
	}
	for i := len(heights) - 1; i >= 0; i-- {
		heights[i] = min(heights[i], top)
		top = heights[i] - step
	}
}
