package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/taut/taut/internal/lab/report/document"
)

// Scatter draws each series' first point, and the frontier: the points that no
// other is below on one axis without being above on the other. Those and the Named
// ones get a label, and all get a spot. The labels stand in a column, since
// libraries of one format share a size, and names beside the points would pile up.
// The image is nil if there are no points.
func Scatter(h Heading, x, y Axis, series []Series) (svg []byte, spots []document.Spot) {
	p, series, _ := frame(x, y, series)
	if p == nil {
		return nil, nil
	}
	slices.SortStableFunc(series, func(a, b Series) int {
		return cmp.Or(cmp.Compare(a.Points[0].Y, b.Points[0].Y), cmp.Compare(a.Points[0].X, b.Points[0].X))
	})
	var frontier, labelled, rest []Series
	for _, s := range series {
		if len(frontier) == 0 || s.Points[0].X < frontier[len(frontier)-1].Points[0].X {
			frontier, s.Named = append(frontier, s), true
		}
		if s.Named {
			labelled = append(labelled, s)
		} else {
			rest = append(rest, s)
		}
	}

	tellApart(labelled)

	thin(&p.X, 0.27) // the names leave room for few labels
	style := textStyle(10.5, ink)
	const spacing, indent, axisHeight = 14, 20, 40
	var nameWidth vg.Length
	for i := range labelled {
		labelled[i].Name = fit(style, labelled[i].Name, width*0.38)
		nameWidth = max(nameWidth, style.Width(labelled[i].Name))
	}
	height := max(300, spacing*vg.Length(len(labelled)+1)+axisHeight)

	p.Add(plotterFunc(func(c draw.Canvas, p *plot.Plot) {
		toX, toY := p.Transforms(&c)
		at := func(s Series) vg.Point { return vg.Point{X: toX(s.Points[0].X), Y: toY(s.Points[0].Y)} }
		c.StrokeLines(draw.LineStyle{Color: soft, Width: 1, Dashes: dashes[4]}, convert(frontier, at))
		for _, s := range rest {
			c.DrawGlyphNoClip(draw.GlyphStyle{Color: faint, Radius: 2.4, Shape: draw.CircleGlyph{}}, at(s))
		}
		heights := convert(labelled, func(s Series) vg.Length { return at(s).Y })
		spread(heights, spacing, c.Max.Y)
		for i, s := range labelled {
			key := vg.Point{X: c.Max.X + indent - 7, Y: heights[i]}
			c.StrokeLines(draw.LineStyle{Color: s.Colour, Width: 0.25}, []vg.Point{at(s), key})
			c.DrawGlyphNoClip(s.marker(), key)
			c.DrawGlyphNoClip(s.marker(), at(s))
			c.FillText(style, vg.Point{X: c.Max.X + indent, Y: heights[i]}, s.Name)
		}
		spots = spotsOf(convert(series, at), imageHeight(height), convert(series, func(s Series) string {
			return fmt.Sprintf("%s: %s, %s", s.Name, x.Format(s.Points[0].X), y.Format(s.Points[0].Y))
		}))
	}))
	svg = render(h, height, func(c draw.Canvas) { drawPlot(p, draw.Crop(c, 0, -nameWidth-indent, 0, 0)) })
	return svg, spots
}

// tellApart gives the series of one colour each its own marker, and a darker colour once
// those run out.
func tellApart(series []Series) {
	used := map[color.Color]int{}
	for i := range series {
		s := &series[i]
		s.Variant = used[s.Colour]
		if used[s.Colour]++; s.Variant >= len(markers) {
			r, g, b, _ := s.Colour.RGBA()
			s.Colour = color.RGBA{uint8(r >> 9), uint8(g >> 9), uint8(b >> 9), 0xff}
		}
	}
}

var faint = color.RGBA{0xa4, 0xab, 0xb8, 0xff}

// spotsOf gives each point's text a spot. Points too close to tell apart with a
// pointer share one.
func spotsOf(points []vg.Point, height vg.Length, texts []string) (spots []document.Spot) {
	const reach = 8
	var centres []vg.Point
	for i, point := range points {
		near := slices.IndexFunc(centres, func(c vg.Point) bool { return math.Hypot(float64(c.X-point.X), float64(c.Y-point.Y)) < reach })
		if near < 0 {
			near, centres = len(centres), append(centres, point)
			spots = append(spots, document.Spot{Left: float64(100 * point.X / width), Top: float64(100 - 100*point.Y/height)})
		}
		spots[near].Text = append(spots[near].Text, texts[i])
	}
	return spots
}

func convert[T any](series []Series, f func(Series) T) []T {
	out := make([]T, len(series))
	for i, s := range series {
		out[i] = f(s)
	}
	return out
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
