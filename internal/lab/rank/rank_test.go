package rank

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/taut/taut/internal/lab/result"
)

// steady gives row rounds that differ by a hair.
func steady(ns float64, row result.Row) result.Row {
	for round := range 7 {
		row.Samples = append(row.Samples, result.Sample{N: 1, Ns: ns * (1 + float64(round-3)/1e4)})
	}
	return row
}

func TestPlaces(t *testing.T) {
	type row = result.Row
	for _, c := range []struct {
		name string
		rows []row
		want string
	}{
		{
			"a tie shares a place and uses up the next",
			[]row{steady(200, row{Library: "c"}), steady(101, row{Library: "b"}), steady(100, row{Library: "a"})},
			"a1 b1 c3",
		},
		{
			"small steps do not chain into one tie",
			[]row{steady(100, row{Library: "a"}), steady(104, row{Library: "b"}), steady(108, row{Library: "c"})},
			"a1 b1 c3",
		},
		{
			"equal times keep the run's order, not the alphabet's",
			[]row{steady(100, row{Library: "z"}), steady(100, row{Library: "a"})},
			"z1 a1",
		},
		{
			"wrong results, casts and copies do not compete",
			[]row{
				steady(1, row{Library: "wrong", Status: result.Wrong}), steady(2, row{Library: "cast", Role: result.NoWork}),
				steady(3, row{Library: "copy", Role: result.Limit}), steady(4, row{Library: "a"}),
			},
			"a1 cast0 copy0",
		},
		{
			"traits and formats race apart",
			[]row{
				steady(1, row{Library: "a", Traits: []string{"x", "y"}}), steady(2, row{Library: "b"}),
				steady(3, row{Library: "c", Traits: []string{"y", "x"}}), steady(4, row{Library: "d", Format: "cbor"}),
			},
			"a1 c2 | b1 | d1",
		},
		{
			"outrunning a copy is impossible, but matching it or using more cores is not",
			[]row{
				steady(100, row{Library: "copy", Bytes: 1000, Role: result.Limit}), steady(97, row{Library: "a", Bytes: 1000}),
				steady(60, row{Library: "cheat", Bytes: 1000}),
				steady(60, row{Library: "b", Bytes: 1000, Goroutines: 8}), steady(30, row{Library: "cheat", Bytes: 1000, Goroutines: 8}),
			},
			"a1 cheat0 copy0 | b1 cheat0",
		},
	} {
		var races []string
		for _, race := range Races(&result.Run{Machine: result.Machine{Cores: 2}, Rows: c.rows}) {
			var places []string
			for _, e := range race.Entries {
				places = append(places, fmt.Sprint(e.Library, e.Place))
			}
			races = append(races, strings.Join(places, " "))
		}
		if got := strings.Join(races, " | "); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestCoresToFillCountsTheCoresInUse(t *testing.T) {
	// 125 bytes a microsecond is 1 Gbit/s, here from 1,000 goroutines on 4 cores.
	run := &result.Run{Machine: result.Machine{Cores: 4}, Rows: []result.Row{steady(1000, result.Row{Bytes: 125, Goroutines: 1000})}}
	if got := Races(run)[0].Leader().CoresToFill(10e9); math.Abs(got-40) > 1e-6 {
		t.Errorf("got %v cores, want 40", got)
	}
}

func TestACandidateStandsWithItsFasterEncoder(t *testing.T) {
	entry := func(library, op string, ns float64) result.Row {
		return steady(ns, result.Row{Library: library, Operation: op, Items: 10, Bytes: 500})
	}
	candidates := Candidates(Races(&result.Run{Rows: []result.Row{
		entry("both", result.EncodeFresh, 900), entry("fresh", result.EncodeFresh, 300),
		entry("both", result.Encode, 100), entry("half", result.Encode, 1),
		entry("both", result.Decode, 200), entry("fresh", result.Decode, 400),
		entry("writer", result.Encode, 800), entry("writer", result.EncodeFresh, 500), entry("writer", result.Decode, 600),
	}}))
	var got string
	for _, c := range candidates {
		got += fmt.Sprintf("%s %v B %.0f ns; ", c.Encode.Library, c.Size, c.Cost(8e9).Median)
	}
	if want := "both 50 B 80 ns; fresh 50 B 120 ns; writer 50 B 160 ns; "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExtraRoundsOnASlowerMachineCostNoPlace(t *testing.T) {
	rows := []result.Row{steady(130, result.Row{Library: "c"}), steady(110, result.Row{Library: "b"}), steady(100, result.Row{Library: "a"})}
	for range 3 {
		rows[1], rows[2] = steady(220, rows[1]), steady(200, rows[2])
	}
	var got string
	for _, e := range Races(&result.Run{Rows: rows})[0].Entries {
		got += fmt.Sprintf("%s%d %.0f ns, %.2f of %s; ", e.Library, e.Place, e.Time.Median, e.Against(e.Rival), e.Rival.Library)
	}
	if want := "a1 100 ns, 0.91 of b; b2 110 ns, 1.10 of a; c3 130 ns, 1.30 of a; "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
