package runner

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// A machine is a model of a bad one. Its speed wanders over a factor of two,
// each slice has its own jitter, and one in twenty is interrupted.
type machine struct {
	*rand.Rand
	slowness float64
}

func (m *machine) time(cost float64) float64 {
	m.slowness = min(max(m.slowness*math.Exp(0.06*m.NormFloat64()), 1), 2)
	t := cost * m.slowness * math.Exp(0.03*m.NormFloat64())
	if m.IntN(20) == 0 {
		t *= 1 + m.Float64()
	}
	return t
}

// race times libraries of these costs as compare does. Each process has its own
// luck, which holds in every round, and a turn takes twice its slice.
func (m *machine) race(costs ...float64) []*entry {
	opts := Options{Time: slicesPerRow}
	var all []*entry
	lucky := map[*entry]float64{}
	for i, cost := range costs {
		all = append(all, &entry{row: result.Row{Library: strconv.Itoa(i)}})
		lucky[all[i]] = cost * math.Exp(0.015*m.NormFloat64())
	}
	var spent time.Duration
	for running := all; len(running) > 0; running = opts.nextRound(all, running, spent) {
		for _, i := range m.Perm(len(running)) {
			row := &running[i].row
			row.Samples = append(row.Samples, result.Sample{Ns: m.time(lucky[running[i]])})
			spent += 2
		}
	}
	return all
}

func verdict(a, b []float64) int { return stats.Pair(a, b).Verdict() }

func newMachine() *machine { return &machine{Rand: rand.New(rand.NewPCG(42, 0)), slowness: 1.5} }

func (m *machine) duel(a, b float64) stats.Ratio {
	entries := m.race(a, b)
	return stats.Pair(entries[0].row.Times(), entries[1].row.Times())
}

func TestDriftNeitherMakesNorHidesADifference(t *testing.T) {
	const races = 200
	m, ties, caught := newMachine(), 0, 0
	for range races {
		if m.duel(100, 100).Verdict() == 0 {
			ties++
		}
		if m.duel(130, 100).Verdict() > 0 {
			caught++
		}
	}
	if ties < races*18/20 || caught < races*19/20 {
		t.Errorf("in %d races, %d ties of equals and %d slowdowns of 30%% caught", races, ties, caught)
	}
}

func TestCloseVerdictsSettleAndASecondRunReversesNone(t *testing.T) {
	const races = 200
	m, settled := newMachine(), 0
	for i := range races {
		cost := 100 + 20*float64(i)/races
		first, second := m.duel(cost, 100), m.duel(cost, 100)
		if !first.Settled() {
			continue
		}
		if settled++; first.Verdict()*second.Verdict() < 0 {
			t.Errorf("%.1f against 100 gave %.2f, and then %.2f", cost, first.Median(), second.Median())
		}
	}
	if settled < races*9/10 {
		t.Errorf("%d of %d verdicts settled", settled, races)
	}
}

func TestOnlyOpenVerdictsGoIntoOvertime(t *testing.T) {
	newEntry := func(library string, rounds int, ns, swing float64) *entry {
		e := &entry{row: result.Row{Library: library}}
		for i := range rounds {
			e.row.Samples = append(e.row.Samples, result.Sample{Ns: ns + swing*float64(i%2)})
		}
		return e
	}
	const budget = 3 * time.Second
	for _, c := range []struct {
		name          string
		rounds, fixed int
		swing         float64
		spent         time.Duration
		want          int
	}{
		{"too few for an interval, though late", stats.MinRounds - 1, 0, 0, time.Hour, 3},
		{"settled, with time left", 10, 0, 1, budget - 1, 3},
		{"settled", 10, 0, 1, budget, 0},
		{"the first two are unsettled", 10, 0, 50, budget, 2},
		{"out of overtime", 10, 0, 50, budget + 2*overtime*time.Second, 0},
		{"short of the fixed number", 40, 41, 0, time.Hour, 3},
		{"at the fixed number", 2, 2, 50, 0, 0},
	} {
		all := []*entry{newEntry("a", c.rounds, 100, 0), newEntry("b", c.rounds, 99, c.swing), newEntry("slow", c.rounds, 300, 200)}
		opts := Options{Time: time.Second, Rounds: c.fixed}
		if got := opts.nextRound(all, all, c.spent); !slices.Equal(got, all[:c.want]) {
			t.Errorf("%s: %d go on, want the first %d", c.name, len(got), c.want)
		}
	}
}

var trials = flag.Int("trials", 0, "how many times TestControlOnThisMachine races")

// TestControlOnThisMachine depends on the clock, so it runs only on request.
func TestControlOnThisMachine(t *testing.T) {
	if *trials == 0 {
		t.Skip("give -trials 20")
	}
	ties, caught := 0, 0
	for trial := range *trials {
		opts := options(t, "/add/")
		opts.Seed, opts.Time = uint64(trial), 50*time.Millisecond
		r := start(t, opts, program("a", "honest"), program("b", "slowed"))
		r.Run(t.Context(), unwatched)
		r.Close()
		if len(r.Rows) != 4 || r.Rows[2].Role != result.Control {
			t.Fatalf("rows: %+v", r.Rows)
		}
		if verdict(r.Rows[1].Times(), r.Rows[0].Times()) > 0 {
			caught++
		}
		if verdict(r.Rows[2].Times(), r.Rows[3].Times()) == 0 {
			ties++
		}
	}
	t.Logf("of %d trials, the control tied in %d, and the entry slowed by 30%% was called slower in %d", *trials, ties, caught)
	if min(ties, caught)*20 < *trials*18 {
		t.Fail()
	}
}
