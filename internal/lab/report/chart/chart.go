// Package chart draws the lab's three kinds of chart as SVG, with gonum/plot.
// Charts are narrow and grow downwards, so that a phone shows them at nearly
// their own size however many entries they have.
package chart

import (
	"bytes"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/taut/taut/internal/lab/report/document"
)

const (
	width      vg.Length = 420
	margin     vg.Length = 10
	headHeight vg.Length = 46
	lineHeight vg.Length = 15
)

// Mark is in every chart, and tells it from another program's SVG file.
const Mark = `class="taut-chart"`

var (
	ink  = color.RGBA{0x1c, 0x23, 0x30, 0xff}
	soft = color.RGBA{0x56, 0x60, 0x74, 0xff}
	rule = color.RGBA{0xe3, 0xe6, 0xec, 0xff}
)

// A Heading says what a chart shows, and which way is better.
type Heading struct{ Title, Subtitle string }

func textStyle(size vg.Length, c color.Color) text.Style {
	return text.Style{
		Color:   c,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		YAlign:  text.YCenter,
		Handler: text.Plain{Fonts: font.DefaultCache},
	}
}

// fit makes s printable and no wider than room. It cuts the middle, since the
// entries of one library differ at the end.
func fit(style text.Style, s string, room vg.Length) string {
	s = document.Printable(s)
	runes := []rune(s)
	for keep := min(len(runes)/2, 60); keep > 0 && style.Width(s) > room; keep-- {
		s = string(runes[:keep]) + "…" + string(runes[len(runes)-keep:])
	}
	return s
}

func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Padding = 0
		axis.Color, axis.Tick.Color = soft, soft
		axis.Tick.Length = 4
		axis.Tick.Label.Font, axis.Tick.Label.Color = textStyle(11, soft).Font, soft
	}
	return p
}

// drawPlot places the axes' labels itself. On a log scale gonum leaves room for
// them around the middle value, which is near the end.
func drawPlot(p *plot.Plot, c draw.Canvas) {
	x, y := p.X.Label.Text, p.Y.Label.Text
	p.X.Label.Text, p.Y.Label.Text = "", ""
	area := draw.Crop(c, 0, 0, lineHeight+2, 0)
	if y != "" {
		area = draw.Crop(area, lineHeight+2, 0, 0, 0)
	}
	p.Draw(area)

	data := p.DataCanvas(area)
	style := textStyle(11, soft)
	style.XAlign = text.XCenter
	c.FillText(style, vg.Point{X: data.Center().X, Y: c.Min.Y + lineHeight/2}, x)
	style.Rotation = math.Pi / 2
	c.FillText(style, vg.Point{X: c.Min.X + lineHeight/2, Y: data.Center().Y}, y)
}

func imageHeight(body vg.Length) vg.Length { return body + headHeight + margin }

// render draws the heading, and has body fill the given height below it.
func render(h Heading, height vg.Length, body func(draw.Canvas)) []byte {
	svg := vgsvg.New(width, imageHeight(height))
	c := draw.New(svg)
	c.SetColor(color.White)
	c.Fill(c.Path())
	for i, line := range []struct {
		text  string
		style text.Style
	}{{h.Title, textStyle(14, ink)}, {h.Subtitle, textStyle(11, soft)}} {
		c.FillText(line.style, vg.Point{X: margin, Y: c.Max.Y - 16 - 17*vg.Length(i)}, fit(line.style, line.text, width-2*margin))
	}
	body(draw.Crop(c, margin, -margin, margin, -headHeight))

	var out bytes.Buffer
	_, _ = svg.WriteTo(&out) // a Buffer does not fail
	// gonum names the font on every label, with no fallback. Name it once, with
	// the fonts of the same widths that other systems have.
	image := bytes.ReplaceAll(out.Bytes(), []byte(`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`), []byte(`style="`))
	return bytes.Replace(image, []byte("<svg "), []byte(`<svg `+Mark+` font-family="Liberation Sans,Arial,Helvetica,sans-serif" `), 1)
}

// plotterFunc lets a function draw in a plot's data area.
type plotterFunc func(draw.Canvas, *plot.Plot)

func (f plotterFunc) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }
