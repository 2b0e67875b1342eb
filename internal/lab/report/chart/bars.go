package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Bar is a value with its interval.
type Bar struct {
	Name          string
	Colour        color.Color
	Value, Lo, Hi float64
}

// A Group is bars under a common caption, which may be empty.
type Group struct {
	Caption string
	Bars    []Bar
}

// longestBar is how many times the median bar the axis may reach. One very
// slow entry would otherwise flatten all the others.
const longestBar = 6

// Bars draws horizontal bars, each with its name, its interval and its value.
// A bar too long for the axis is drawn broken. It returns nil if there are none.
func Bars(h Heading, axis Axis, groups []Group) []byte {
	type line struct {
		Bar
		caption bool
	}
	style := textStyle(11, ink)
	var lines []line
	var ends []float64
	var nameWidth vg.Length
	for _, g := range groups {
		if g.Caption != "" {
			lines = append(lines, line{Bar{Name: g.Caption}, true})
		}
		for _, b := range g.Bars {
			if axis.drawable(b.Value) && axis.drawable(b.Hi) {
				b.Name = fit(style, b.Name, width*0.42)
				nameWidth = max(nameWidth, style.Width(b.Name)+6)
				lines, ends = append(lines, line{Bar: b}), append(ends, max(b.Value, b.Hi))
			}
		}
	}
	if len(ends) == 0 {
		return nil
	}
	slices.Sort(ends)
	if median := ends[len(ends)/2]; median > 0 {
		ends = slices.DeleteFunc(ends, func(v float64) bool { return v > longestBar*median })
	}

	p := newPlot()
	axis.span(&p.X, ends)
	p.HideY()
	p.Y.Min, p.Y.Max = 0, float64(len(lines))
	p.Add(newGrid(), plotterFunc(func(c draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&c)
		for i, l := range lines {
			middle := y(float64(len(lines)-i) - 0.5)
			if l.caption {
				drawCaption(c, l.Name, middle)
				continue
			}
			name := style
			name.XAlign = text.XRight
			c.FillText(name, vg.Point{X: c.Min.X - 5, Y: middle}, l.Name)
			end := drawBar(c, l.Bar, func(v float64) vg.Length { return x(min(v, p.X.Max)) }, middle, l.Value > p.X.Max)
			c.FillText(style, vg.Point{X: end + 4, Y: middle}, axis.Format(l.Value))
		}
	}))
	const valueWidth, axisHeight = 48, 38
	return render(h, lineHeight*vg.Length(len(lines))+axisHeight, func(c draw.Canvas) {
		drawPlot(p, draw.Crop(c, nameWidth, -valueWidth, 0, 0))
	})
}

func drawCaption(c draw.Canvas, caption string, y vg.Length) {
	style := textStyle(10, soft)
	caption = fit(style, caption, width-2*margin)
	c.FillText(style, vg.Point{X: margin, Y: y - 1}, caption)
	c.StrokeLine2(draw.LineStyle{Color: rule, Width: 1}, margin+style.Width(caption)+4, y-1, width-margin, y-1)
}

// drawBar returns where the bar and its interval end.
func drawBar(c draw.Canvas, b Bar, x func(float64) vg.Length, y vg.Length, broken bool) vg.Length {
	const half = lineHeight * 0.36
	end := x(b.Value)
	c.SetColor(b.Colour)
	c.Fill(vg.Rectangle{Min: vg.Point{X: x(0), Y: y - half}, Max: vg.Point{X: end, Y: y + half}}.Path())
	if broken {
		c.StrokeLine2(draw.LineStyle{Color: color.White, Width: 4}, end-16, y-half-1, end-10, y+half+1)
	} else if b.Hi > b.Lo {
		lo, hi := x(b.Lo), x(b.Hi)
		c.StrokeLines(draw.LineStyle{Color: ink, Width: 0.8}, []vg.Point{
			{X: lo, Y: y - 3}, {X: lo, Y: y + 3}, {X: lo, Y: y}, {X: hi, Y: y}, {X: hi, Y: y - 3}, {X: hi, Y: y + 3},
		})
		end = max(end, hi)
	}
	return end
}
