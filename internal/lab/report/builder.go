package report

import (
	"fmt"
	"slices"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/result"
)

// Suites that get more than rankings.
const (
	userSuite      = "type"
	bitfieldsSuite = "bitfields"
	protocolsSuite = "protocols"
	messagesSuite  = "messages"
)

// fewLines is the longest that a suite's rankings may be for the report to show
// them all unfolded.
const fewLines = 100

// A builder makes one run's document.
type builder struct {
	run     *result.Run
	races   []*rank.Race
	suites  []*suite
	average *workload         // of the suite messages; nil if the run has too little of it
	looks   map[string]look   // by library
	charts  map[string][]byte // by file name; nil if none are wanted
}

type suite struct {
	name      string
	workloads []*workload
	facts     []result.Fact // about the whole suite
	lines     int           // that its rankings take
}

func (s *suite) small() bool { return s.lines <= fewLines }

type workload struct {
	suite, name string
	races       []*rank.Race
	facts       []result.Fact
	averages    int // how many real workloads this one stands for, if it is made up
}

func (w *workload) title() string {
	if w.averages > 0 {
		return fmt.Sprintf("an %s (the geometric mean of the %d types that all can take)", w.name, w.averages)
	}
	return w.name
}

func newBuilder(run *result.Run) *builder {
	b := &builder{run: run, races: rank.Races(run), looks: assignLooks(run)}
	for _, race := range inReadingOrder(b.races) {
		s := b.suite(race.Suite)
		w := s.workload(race.Workload)
		w.races = append(w.races, race)
		s.lines += len(race.Entries) + 3 // with a title, a heading and a gap
	}
	for _, fact := range run.Facts {
		if s := b.suite(fact.Suite); fact.Workload == "" {
			s.facts = append(s.facts, fact)
		} else {
			w := s.workload(fact.Workload)
			w.facts = append(w.facts, fact)
		}
	}
	if i := slices.IndexFunc(b.suites, func(s *suite) bool { return s.name == userSuite }); i > 0 {
		b.suites[0], b.suites[i] = b.suites[i], b.suites[0]
	}
	for _, s := range where(b.suites, func(s *suite) bool { return s.name == messagesSuite }) {
		w := &workload{suite: s.name, name: "average message"}
		races, count := rank.Average(w.name, each(s.workloads, (*workload).candidates))
		if w.races, w.averages = inReadingOrder(races), count; count > 1 && len(races) > 0 {
			b.average = w
		}
	}
	return b
}

// inReadingOrder brings together the races that differ only in format and
// traits, with the stronger guarantees and then the fuller races first.
func inReadingOrder(races []*rank.Race) []*rank.Race {
	groups := groupBy(races, byComparison)
	for _, same := range groups {
		sortBy(same, func(r *rank.Race) int { return -len(r.Entries) })
		sortBy(same, func(r *rank.Race) string { return r.Traits })
	}
	return slices.Concat(groups...)
}

// suite finds a suite, or adds it.
func (b *builder) suite(name string) *suite {
	for _, s := range b.suites {
		if s.name == name {
			return s
		}
	}
	b.suites = append(b.suites, &suite{name: name})
	return b.suites[len(b.suites)-1]
}

// workload finds a workload, or adds it.
func (s *suite) workload(name string) *workload {
	for _, w := range s.workloads {
		if w.name == name {
			return w
		}
	}
	s.workloads = append(s.workloads, &workload{suite: s.name, name: name})
	return s.workloads[len(s.workloads)-1]
}

// factsAbout returns the facts of one title that bear on a workload.
func (b *builder) factsAbout(w *workload, table string) []result.Fact {
	return where(slices.Concat(b.suite(w.suite).facts, w.facts), func(f result.Fact) bool { return f.Table == table })
}

func (b *builder) document() *document.Section {
	doc := &document.Section{Title: "Serialization benchmarks"}
	doc.Add(b.header()...)
	doc.Add(b.answer(), b.standings(everyJob))
	for _, s := range b.suites {
		doc.Add(b.suiteSection(s))
	}
	return doc.Add(b.losses(), b.failures(), b.trust())
}
