package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

// An Axis is a quantity and how to print it.
type Axis struct {
	Label  string
	Format func(float64) string
	Log    bool
}

// drawable reports whether v has a place on the axis.
func (a Axis) drawable(v float64) bool { return v < 1e30 && (v > 1e-30 || v == 0 && !a.Log) }

// span makes to cover values, with round numbers for ticks. A linear axis
// starts at zero.
func (a Axis) span(to *plot.Axis, values []float64) {
	lo, hi := slices.Min(values), slices.Max(values)
	var ticks []float64
	if a.Log {
		room := max(1.15, math.Pow(hi/lo, 0.05))
		to.Scale, to.Min, to.Max = plot.LogScale{}, lo/room, hi*room
		ticks = logTicks(to.Min, to.Max)
	} else {
		if hi == 0 {
			hi = 1
		}
		to.Min, to.Max = 0, hi*1.04
		ticks = linearTicks(0, to.Max)
	}
	to.Label.Text = a.Label
	if a.Log {
		to.Label.Text += " (log scale)"
	}
	a.mark(to, ticks)
}

func (a Axis) mark(to *plot.Axis, values []float64) {
	var ticks plot.ConstantTicks
	for _, v := range values {
		ticks = append(ticks, plot.Tick{Value: v, Label: a.Format(v)})
	}
	to.Tick.Marker = ticks
}

// thin drops ticks until the rest are at least a share of the axis apart.
func thin(axis *plot.Axis, share float64) {
	var kept plot.ConstantTicks
	for _, tick := range axis.Tick.Marker.Ticks(axis.Min, axis.Max) {
		if len(kept) == 0 || axis.Norm(tick.Value)-axis.Norm(kept[len(kept)-1].Value) >= share {
			kept = append(kept, tick)
		}
	}
	axis.Tick.Marker = kept
}

// linearTicks returns up to five multiples of a round step.
func linearTicks(lo, hi float64) []float64 {
	decade := math.Pow(10, math.Floor(math.Log10((hi-lo)/4)))
	step := decade
	for _, m := range []float64{2, 5, 10} {
		if (hi-lo)/step >= 5 {
			step = m * decade
		}
	}
	var ticks []float64
	for i := math.Ceil(lo / step); i*step <= hi; i++ {
		ticks = append(ticks, i*step)
	}
	return ticks
}

func logTicks(lo, hi float64) []float64 {
	decades := math.Log10(hi / lo)
	multiples := []float64{1}
	switch {
	case decades < 0.8:
		return linearTicks(lo, hi)
	case decades < 2:
		multiples = []float64{1, 2, 5}
	case decades < 3:
		multiples = []float64{1, 3}
	}
	var ticks []float64
	for e := math.Floor(math.Log10(lo)); e <= math.Log10(hi); e += math.Ceil(decades / 7) {
		for _, m := range multiples {
			if v := m * math.Pow(10, e); lo <= v && v <= hi {
				ticks = append(ticks, v)
			}
		}
	}
	return ticks
}

func newGrid() *plotter.Grid {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = rule, rule
	grid.Vertical.Width, grid.Horizontal.Width = 0.6, 0.6
	return grid
}
