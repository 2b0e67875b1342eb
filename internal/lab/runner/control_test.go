package runner

import (
	"flag"
	"math"
	"math/rand/v2"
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

// race times two costs as compare does, and gives the verdict on the second.
func (m *machine) race(costs ...float64) int {
	times := make([][]float64, len(costs))
	for left := time.Duration(slicesPerRow); needsRound(times, 0, left); left-- {
		for _, i := range m.Perm(len(costs)) {
			times[i] = append(times[i], m.time(costs[i]))
		}
	}
	return verdict(times[1], times[0])
}

func verdict(a, b []float64) int { return stats.ComparePaired(stats.Summarize(a), stats.Summarize(b)) }

func TestDriftNeitherMakesNorHidesADifference(t *testing.T) {
	const races = 200
	m := machine{Rand: rand.New(rand.NewPCG(42, 0)), slowness: 1.5}
	ties, caught := 0, 0
	for range races {
		if m.race(100, 100) == 0 {
			ties++
		}
		if m.race(100, 130) > 0 {
			caught++
		}
	}
	if ties < races*18/20 || caught < races*19/20 {
		t.Errorf("in %d races, %d ties of equals and %d slowdowns of 30%% caught", races, ties, caught)
	}
}

func TestRoundsGoOnUntilAllSettleOrTimeIsUp(t *testing.T) {
	series := func(rounds int, swing float64) []float64 {
		times := make([]float64, rounds)
		for i := range times {
			times[i] = 100 + swing*float64(i%2)
		}
		return times
	}
	for _, c := range []struct {
		name          string
		rounds, fixed int
		swing         float64
		left          time.Duration
		want          bool
	}{
		{"too few for an interval, though late", stats.MinRounds - 1, 0, 0, -1, true},
		{"settled by luck", goodRounds - 1, 0, 1, 1, true},
		{"settled", goodRounds, 0, 1, 1, false},
		{"one row unsettled", goodRounds, 0, 50, 1, true},
		{"unsettled and late", stats.MinRounds, 0, 50, 0, false},
		{"short of the fixed number", 40, 41, 0, 0, true},
		{"at the fixed number", 2, 2, 50, 1, false},
	} {
		times := [][]float64{series(c.rounds, 0), series(c.rounds, c.swing)}
		if got := needsRound(times, c.fixed, c.left); got != c.want {
			t.Errorf("%s: another round is %v", c.name, got)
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
		opts.Seed, opts.Time = uint64(trial), 80*time.Millisecond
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
