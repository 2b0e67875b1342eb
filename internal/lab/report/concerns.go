package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/result"
)

// A concern is one thing that a user may care about most.
type concern struct {
	name    string
	winners []string
	why     string
	when    string // completes "Choose ... when"; empty if the concern gives no advice
}

// whoWins closes the bitfields suite with the winners of each concern, and the
// fastest of each concern's winners as the one to choose.
func (b *builder) whoWins(w *workload) *document.Section {
	t := &document.Table{Columns: []string{"concern", "winner", "result"}}
	var advice document.List
	candidates, tied := bothWays(w)
	concerns := append(speedConcerns(w), b.safetyConcern(w), garbageConcern(candidates), scalingConcern(w), b.linesConcern(w))
	if len(candidates) > 1 {
		advice = append(advice, fmt.Sprintf("When only speed counts, choose %s.", either(candidates[:tied])))
	}
	for _, c := range concerns {
		if len(c.winners) == 0 {
			continue
		}
		winner := b.libraryCell(winnerNames(c.winners))
		winner.Tip = some(c.winners, len(c.winners))
		t.Add(document.Text(c.name), winner, document.Text(c.why))

		among, tied := rank.ForLink(where(candidates, func(k rank.Candidate) bool { return slices.Contains(c.winners, candidateName(k)) }), rank.NoLink)
		if c.when != "" && tied > 0 && len(candidates) > 1 {
			line := fmt.Sprintf("When %s, choose %s", c.when, either(among[:tied]))
			if len(among) > tied {
				line += fmt.Sprintf(", the fastest of the %d that win on %s", len(among), c.name)
			}
			advice = append(advice, line+".")
		}
	}
	return (&document.Section{Title: "Who wins, and when to choose which"}).Add(t, advice)
}

func either(candidates []rank.Candidate) string {
	return join(" or ", each(candidates, candidateName)...)
}

func speedConcerns(w *workload) (concerns []concern) {
	for _, race := range w.typical() {
		if leader := race.Leader(); leader != nil {
			concerns = append(concerns, concern{
				name:    join(", ", "speed", race.Operation, race.Traits),
				winners: libraries(race.Winners()),
				why:     units.Time(leader.PerItem(leader.Time.Median)) + " a packet",
			})
		}
	}
	return concerns
}

func (b *builder) safetyConcern(w *workload) concern {
	facts := b.factsAbout(w, result.Safety)
	winners, bad := lowest(groupBy(facts, factLibrary),
		func(own []result.Fact) string { return own[0].Library },
		func(own []result.Fact) float64 { return float64(len(faults(own, own[0].Library))) })
	return concern{"safety", winners, units.Plural(int(bad), "bad outcome") + " in the safety table", "input may be damaged or out of range"}
}

func garbageConcern(candidates []rank.Candidate) concern {
	winners, bytes := lowest(candidates, candidateName, func(c rank.Candidate) float64 {
		// To a tenth of a byte: the runtime allocates a little on its own.
		return math.Round(10*(c.Encode.PerItem(c.Encode.AllocBytes)+c.Decode.PerItem(c.Decode.AllocBytes))) / 10
	})
	return concern{"garbage", winners, units.Bytes(bytes) + " allocated to encode and decode a packet", "the collector must stay idle"}
}

// scalingConcern is won by the most work done on the most goroutines. The best
// speed-up would reward an entry for being slow on one.
func scalingConcern(w *workload) concern {
	sweeps := w.concurrent()
	if len(sweeps) == 0 {
		return concern{}
	}
	fewest, most := sweeps[0][0], sweeps[0][len(sweeps[0])-1]
	leader := most.Leader()
	if leader == nil {
		return concern{}
	}
	why := fmt.Sprintf("%s packets a second on %s", units.Count(leader.ItemRate()), units.Plural(most.Goroutines, "goroutine"))
	if alone := entryOf(fewest, leader.Library); alone != nil && fewest != most {
		why += fmt.Sprintf(", %s its rate on %d", units.Ratio(leader.ItemRate()/alone.ItemRate()), fewest.Goroutines)
	}
	return concern{"scaling", libraries(most.Winners()), why, "every core is busy"}
}

func (b *builder) linesConcern(w *workload) concern {
	facts := where(b.factsAbout(w, result.LinesWritten), func(f result.Fact) bool { return f.Unit != "" })
	winners, lines := lowest(facts, factLibrary, func(f result.Fact) float64 { return f.Value })
	return concern{"lines written", winners, units.Plural(int(lines), "line"), "layouts change often"}
}
