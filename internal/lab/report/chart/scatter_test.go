package chart

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAScatterLabelsTheFrontierAndGivesEveryPointASpot(t *testing.T) {
	point := func(name string, x, y float64, named bool) Series {
		return Series{Name: name, Colour: ink, Points: []Point{{X: x, Y: y}}, Named: named}
	}
	axis := Axis{Log: true, Format: func(v float64) string { return fmt.Sprint(v) }}
	svg, spots := Scatter(Heading{}, axis, axis, []Series{
		point("quick", 100, 1, false), point("small", 1, 100, false), point("ours", 100, 100, true),
		point("hidden", 100, 10, false), point("beside", 100, 10.1, false),
	})
	for name, want := range map[string]bool{"quick": true, "small": true, "ours": true, "hidden": false, "beside": false} {
		if strings.Contains(string(svg), ">"+name+"<") != want {
			t.Errorf("%s: labelled is %v", name, !want)
		}
	}
	if len(spots) != 4 || !slices.Equal(spots[1].Text, []string{"hidden: 100, 10", "beside: 100, 10.1"}) {
		t.Fatalf("spots: %+v", spots)
	}
	if quick, small := spots[0], spots[2]; quick.Left <= small.Left || quick.Top <= small.Top {
		t.Errorf("quick is at %+v, and small at %+v", quick, small)
	}
}
