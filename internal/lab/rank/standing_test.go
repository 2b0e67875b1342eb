package rank

import (
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/store"
)

func near(a, b float64) bool { return math.Abs(a/b-1) < 1e-6 }

// decoders returns the races of rows that each give a workload, a library and a time.
func decoders(times map[string]map[string]float64) []*Race {
	var run result.Run
	for workload, libraries := range times {
		for library, ns := range libraries {
			run.Rows = append(run.Rows, steady(ns, result.Row{Workload: workload, Library: library}))
		}
	}
	return Races(&run)
}

func TestAStandingGoesByTheFastestOfEachSide(t *testing.T) {
	races := decoders(map[string]map[string]float64{
		"won":   {"a": 10, "b": 80, "c": 99},
		"lost":  {"a": 20, "b": 99, "c": 10},
		"tied":  {"a": 102, "b": 100},
		"alone": {"a": 1000},
	})
	s := Stand(races, Project("a"), Project("a").Others())
	if len(s) != 3 || s[0].Theirs.Library != "c" || !near(s[0].Speed, 0.5) || !near(s[2].Speed, 8) || !near(s.Mean(), math.Cbrt(4/1.02)) {
		t.Fatalf("got %+v", s)
	}
	if !s[0].Lost() || s[1].Lost() || s[2].Lost() {
		t.Error("only the first is a loss")
	}
}

func TestAProjectCannotLeadOnAFewRaces(t *testing.T) {
	races := decoders(map[string]map[string]float64{
		"1": {"a": 10, "b": 20, "picky": 1},
		"2": {"a": 10, "b": 20},
		"3": {"a": 11, "b": 10},
	})
	if got, want := Projects(races), []string{"a", "b", "picky"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnAverageIsOverWorkloadsThatAllTake(t *testing.T) {
	workload := func(ns float64, size int64, libraries ...string) []Candidate {
		var run result.Run
		for _, library := range libraries {
			for _, operation := range []string{result.Encode, result.Decode} {
				run.Rows = append(run.Rows, steady(ns, result.Row{Operation: operation, Library: library, Bytes: size}))
			}
		}
		return Candidates(Races(&run))
	}
	races, count := Average("mean", [][]Candidate{workload(10, 4, "a", "b", "picky"), workload(1000, 100, "a", "b"), workload(1e6, 1e6, "a")})
	got := Candidates(races)
	if count != 2 || len(got) != 2 {
		t.Fatalf("%d libraries over %d workloads, want 2 over 2", len(got), count)
	}
	for _, c := range got {
		if c.Size != 20 || !near(c.Decode.Time.Median, 100) {
			t.Errorf("%s: %v B in %v ns, want 20 in 100", c.Decode.Library, c.Size, c.Decode.Time.Median)
		}
	}
}

var runs = flag.String("runs", "", "two folders of results for TestTwoRunsAgree, with a comma between")

// TestTwoRunsAgree depends on the clock, so it runs only on request.
func TestTwoRunsAgree(t *testing.T) {
	first, second, ok := strings.Cut(*runs, ",")
	if !ok {
		t.Skip("give -runs FIRST,SECOND")
	}
	read := func(dir string) (entries []*Entry) {
		run, err := store.Read(dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, race := range Races(run) {
			entries = append(entries, race.Entries...)
		}
		return entries
	}
	later := map[string]*Entry{}
	for _, e := range read(second) {
		later[e.Name()] = e
	}
	var verdicts, settled, repeated, reversed int
	for _, e := range read(first) {
		if e.Rival == nil {
			continue
		}
		if verdicts++; !e.Settled() {
			continue
		}
		settled++
		again, rival := later[e.Name()], later[e.Rival.Name()]
		if again == nil || rival == nil {
			continue
		}
		if repeated++; e.Ratio(e.Rival).Verdict()*again.Ratio(rival).Verdict() < 0 {
			reversed++
			t.Errorf("%s against %s: %.2f, and then %.2f", e.Name(), rival.Library, e.Against(e.Rival), again.Against(rival))
		}
	}
	t.Logf("%d of %d verdicts are settled; the second run has %d of those, and reverses %d", settled, verdicts, repeated, reversed)
	if repeated == 0 || settled*10 < verdicts*9 {
		t.Fail()
	}
}
