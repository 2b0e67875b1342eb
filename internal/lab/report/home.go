package report

import (
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/result"
)

// home is the project that ships the lab, and so owes the reader its defeats.
const home = "taut"

func isHome(e *rank.Entry) bool      { return e.Place > 0 && e.Project() == home }
func isPeer(e *rank.Entry) bool      { return e.Project() != home }
func isGenerated(e *rank.Entry) bool { return isHome(e) && strings.Contains(e.Library, "generated") }
func isReflected(e *rank.Entry) bool { return isHome(e) && !isGenerated(e) }

const speedLegend = "A speed is the other's time divided by " + home + "'s: above 1, " + home + " is faster. " +
	"A pair is the geometric mean over the workloads / the worst of them."

var homeColumns = []string{home, "worst on", "generated", "worst on"}

// homeCells fill homeColumns: taut's standing without and with generated code.
func homeCells(races []*rank.Race, peers rank.Side) []document.Cell {
	reflected, generated := rank.Stand(races, isReflected, peers), rank.Stand(races, isGenerated, peers)
	return []document.Cell{standingCell(reflected), worstCell(reflected), standingCell(generated), worstCell(generated)}
}

// standings sums up every suite, with a line for each of the jobs that split gives.
func (b *builder) standings(split func(*suite) []job) *document.Section {
	t := &document.Table{
		Title:   "Who is fastest, and " + home + " against the fastest other library on each workload",
		Columns: append([]string{"job", "fastest", "by", "over"}, homeColumns...),
	}
	for _, s := range b.suites {
		for _, j := range split(s) {
			name := j.name
			if len(b.suites) > 1 || name == "" {
				name = join(": ", s.name, name)
			}
			t.Add(slices.Concat([]document.Cell{document.Text(name)}, fastestCells(j), homeCells(j.races, isPeer))...)
		}
	}
	section := &document.Section{Title: "Mean and worst"}
	if len(t.Lines) > 0 {
		section.Add(document.Paragraph(speedLegend), t.WithoutBlankColumns(), b.yardstickTable())
	}
	return section.Add(document.List(where(each(b.suites, (*suite).smallest), func(s string) bool { return s != "" })))
}

func everyJob(s *suite) []job { return jobs(s.contests()) }

// A yardstick is a job of the suite messages, with the libraries that a program
// which needs speed would most likely use for it today. The fastest library may
// change from run to run, but these figures can be followed over time.
type yardstick struct {
	work, format, operation string
	peers                   []string
}

var (
	msgp      = []string{"tinylib/msgp"}
	quickJSON = []string{"goccy/go-json", "bytedance/sonic"}

	yardsticks = []yardstick{
		{"MessagePack Append", "msgpack", result.Encode, msgp},
		{"MessagePack Marshal", "msgpack", result.EncodeFresh, msgp},
		{"MessagePack Unmarshal", "msgpack", result.Decode, msgp},
		{"MessagePack, keys in another order", "msgpack", result.DecodeForeign, msgp},
		{"MessagePack under Strict", "msgpack", result.DecodeStrict, msgp},
		{"JSON Marshal", "json", result.EncodeFresh, quickJSON},
		{"JSON Unmarshal", "json", result.Decode, quickJSON},
		{"JSON, another order, indented", "json", result.DecodeForeign, quickJSON},
		{"JSON, a NewDecoder for each", "json", result.DecodeStream, quickJSON},
		{"CBOR Marshal", "cbor", result.EncodeFresh, []string{"fxamacker/cbor"}},
		{"CBOR Unmarshal", "cbor", result.Decode, []string{"fxamacker/cbor", "ugorji"}},
	}
)

// racesFor returns a suite's contests in one format and operation.
func (b *builder) racesFor(suiteName, format, operation string) (races []*rank.Race) {
	for _, s := range where(b.suites, func(s *suite) bool { return s.name == suiteName }) {
		races = where(s.contests(), func(r *rank.Race) bool { return r.Format == format && r.Operation == operation })
	}
	return races
}

func (b *builder) yardstickTable() *document.Table {
	t := &document.Table{
		Title:   messagesSuite + ": " + home + " against the usual choice, or the faster of two",
		Columns: append([]string{"work", "against"}, homeColumns...),
	}
	for _, y := range yardsticks {
		races := b.racesFor(messagesSuite, y.format, y.operation)
		// A run with --only may lack one of the two.
		ran := where(y.peers, func(name string) bool { return rank.Stand(races, isHome, rank.Project(name)) != nil })
		if len(ran) > 0 {
			cells := homeCells(races, func(e *rank.Entry) bool { return slices.Contains(ran, e.Project()) })
			t.Add(append([]document.Cell{document.Text(y.work), document.Text(join(", ", ran...))}, cells...)...)
		}
	}
	return t.WithoutBlankColumns()
}
