package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/palette"
)

// distinct are the first colours given out: dark enough for a thin line on
// white, and far apart in hue or lightness.
var distinct = []uint32{
	0x2b6cd4, 0xe8790c, 0x1d9a55, 0xd0342c, 0x8a4fd0, 0x0fa3b1, 0x8c5a3c,
	0xe060a8, 0x9a9a16, 0x4a5568, 0x123a78, 0xf0b000, 0x7a1648, 0x78b8f0,
}

// Colour returns the colour of the nth library.
func Colour(n int) color.RGBA {
	if n < len(distinct) {
		c := distinct[n]
		return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}
	}
	// Steps of the golden ratio never bring a hue back.
	_, hue := math.Modf(float64(n) * math.Phi)
	c := palette.HSVA{H: hue, S: 0.45 + 0.4*float64(n%2), V: 0.45 + 0.14*float64(n%3), A: 1}
	return color.RGBAModel.Convert(c).(color.RGBA)
}
