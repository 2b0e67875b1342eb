package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/store"
)

func TestTheAnswerDependsOnTheLink(t *testing.T) {
	borrowing := codec("records", "quick borrow", "a", 1, 1, 10)
	borrowing[1].Traits = []string{result.Aliases}
	run := &result.Run{
		Rows: slices.Concat(
			codec("records", "quick", "a", 1000, 2000, 1000),
			codec("records", "middling", "b", 5000, 5000, 500),
			codec("records", "tiny", "c", 90_000, 90_000, 100),
			borrowing,
		),
		Facts: []result.Fact{{Suite: "codecs", Table: result.Safety, Library: "quick", Column: "a huge length", Text: "out of memory", Verdict: result.Bad}},
	}
	wantText(t, printed(t, run),
		"Fast local link (10 Gbit/s): quick quick takes 3.79 µs",
		"800 ns to send 1 kB",
		"Take care with quick: out of memory on a huge length.",
		"100 Mbit/s link: middling middling takes 50",
		"Storage: tiny tiny takes 100 B",
		"middling b 4.99 µs 4.99 µs 500 B 10.4 µs 50 µs",
		"The control was not measured",
	)
}

func TestAFullRunStaysReadable(t *testing.T) {
	run := fullRun()
	text := printed(t, run)
	wantText(t, text,
		"by hand 1.99 µs 1.99 µs 3.98 µs 0.0239%", // the game server
		"lines written mirror 8 lines",
		"When only speed counts, choose by hand.",
		"When input may be damaged or out of range, choose taut slice",
		"honest 5,024 9.81 M 0.199 1.99 19.9", // cores to fill a link
		"faster than copy does: packets/throughput,size=64/roundtrip/boaster",
		"a tie, as it should be",
		"taut any (in 18 jobs, typically 10×)",
	)
	lines := strings.Split(text, "\n")
	if len(lines) > 500 {
		t.Errorf("%d rows print as %d lines", len(run.Rows), len(lines))
	}
	for _, line := range lines {
		if len([]rune(line)) > 132 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestEveryChartHasAFileAndSaysWhichWayIsBetter(t *testing.T) {
	run := &result.Run{}
	addBitfields(run)
	addCodecs(run, "records")
	dir := saved(t, run)
	for _, name := range []string{
		"bitfields-game-decode-by-size", "bitfields-game-encode-by-size", "bitfields-game-throughput-by-size",
		"bitfields-game-allocations", "bitfields-game-scaling-roundtrip", "codecs-records-speed-against-size", "codecs-records-decode",
	} {
		wantText(t, svgText(t, read(t, dir, ChartsDir, name+".svg")), "er is better", "taut ")
	}

	// The next run's report removes these charts, and no file of the user's.
	mine := filepath.Join(dir, ChartsDir, "mine.svg")
	if err := errors.Join(os.WriteFile(mine, []byte("<svg/>"), 0o666), Save(dir, &result.Run{})); err != nil {
		t.Fatal(err)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, ChartsDir, "*")); !slices.Equal(left, []string{mine}) {
		t.Errorf("left %q", left)
	}
	wantText(t, read(t, dir, SummaryFile), "Nothing was timed.")
}

// svgText returns an image's text, and fails unless it is XML of shapes alone.
func svgText(t *testing.T, svg string) (text string) {
	t.Helper()
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		switch token, err := decoder.Token(); token := token.(type) {
		case xml.CharData:
			text += string(token)
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "g", "path", "text"}, token.Name.Local) {
				t.Errorf("a chart holds <%s>", token.Name.Local)
			}
		case nil:
			if !errors.Is(err, io.EOF) {
				t.Error(err)
			}
			return text
		}
	}
}

// Give taut's name to a peer and the peer's to taut: nothing may move but the
// names, outside the sections that are about taut.
func TestNamesEarnNoFavour(t *testing.T) {
	run := &result.Run{}
	addBitfields(run)
	for i, ns := range []float64{100, 100, 150} { // with a dead heat
		workload := []string{"small", "records", "large"}[i]
		run.Rows = slices.Concat(run.Rows, codec(workload, "peer", "a", 100, 100, 10), codec(workload, "taut", "a", ns, ns, 10))
	}
	swap := strings.NewReplacer("taut", "peer", "peer", "taut")
	stored, _ := json.Marshal(run)
	var swapped result.Run
	if err := json.Unmarshal([]byte(swap.Replace(string(stored))), &swapped); err != nil {
		t.Fatal(err)
	}

	neutral := func(run *result.Run) string {
		doc := newBuilder(run).document()
		doc.Blocks = slices.DeleteFunc(doc.Blocks, func(b document.Block) bool {
			section, ok := b.(*document.Section)
			return ok && (section.Title == "Where taut loses" || section.Title == "Mean and worst")
		})
		page, err := document.HTML(doc)
		if err != nil {
			t.Fatal(err)
		}
		return string(page) + string(document.Markdown(doc))
	}
	if got, want := neutral(&swapped), swap.Replace(neutral(run)); got != want || !strings.Contains(got, "tie: taut, peer") {
		t.Errorf("with the names swapped:\n%s\nwant:\n%s", got, want)
	}
}

func TestTheSummarySaysWhereTautLoses(t *testing.T) {
	run := &result.Run{Rows: slices.Concat(
		codec("records", "taut cbor", "cbor", 100, 300, 200), codec("records", "peer", "cbor", 200, 100, 100),
		codec("small", "taut cbor", "cbor", 100, 100, 10), codec("small", "peer", "cbor", 100, 100, 10),
		[]result.Row{{Suite: "codecs", Workload: "odd", Operation: "decode", Library: "taut cbor", Family: "taut", Status: result.Panicked, Reason: "oops"}},
	)}
	allocating(run.Rows[0], 64, 1)
	wantText(t, read(t, saved(t, run), SummaryFile),
		"lost 1, tied 2 and won 1",
		"| codecs/records, decode, cbor | peer |",
		"records (2× the size of peer)",
		"records encode cbor (64 B against 0 B for peer)",
		"It was not timed: taut cbor, panic (codecs/odd).",
	)
	wantText(t, printed(t, run), "taut cbor, panic (codecs/odd): oops")
}

func TestANoisyOrShortRunSaysSo(t *testing.T) {
	run := &result.Run{Interrupted: true, Rows: []result.Row{
		timed(result.Row{Library: "a", Role: result.Control}, 100), timed(result.Row{Library: "b", Role: result.Control}, 120),
		{Suite: "s", Library: "c", Samples: []result.Sample{{N: 1, Ns: 5}}},
		{Suite: "s", Library: "d", Samples: []result.Sample{{N: 1, Ns: 5}}},
	}}
	wantText(t, printed(t, run), "The machine was noisy", "was interrupted", "fewer than 6 rounds", "d tie 1 5 ns † 1× 0 B 0 † unsettled", "Settled: 0 of 2 verdicts")
}

func TestAShortControlClaimsNoInterval(t *testing.T) {
	run := fullRun()
	for i := range run.Rows {
		if row := &run.Rows[i]; row.Role == result.Control {
			row.Samples = row.Samples[:1]
		}
	}
	wantText(t, printed(t, run), "too few rounds for an interval")
}

const hostile = "<img src=x id=injected>|[a](b)`*\x1b[2J\u202e\n# ../\x00\xff</svg>"

// hostileRun has markup in every string that a user or a peer supplies.
func hostileRun() *result.Run {
	rows := slices.Concat(codec(hostile, hostile, hostile, 100, 100, 10), codec(hostile, "taut", hostile, 200, 200, 20))
	for i := range rows {
		rows[i].Suite, rows[i].Note, rows[i].Traits = hostile, hostile, []string{hostile}
	}
	return &result.Run{
		Command: hostile, Notes: []string{hostile, "1. numbered"}, Machine: result.Machine{CPU: hostile},
		Modules: []result.Module{{Path: hostile, Version: hostile}},
		Rows:    append(rows, result.Row{Suite: hostile, Library: hostile, Status: hostile, Reason: hostile}),
		Facts: []result.Fact{{
			Suite: hostile, Table: hostile, Library: hostile, Column: hostile,
			Text: hostile, Unit: hostile, Verdict: hostile, Detail: `"` + hostile,
		}},
	}
}

func TestHostileTextStaysText(t *testing.T) {
	dir := saved(t, hostileRun())
	terminal, summary, page := printed(t, hostileRun()), read(t, dir, SummaryFile), read(t, dir, PageFile)
	for name, text := range map[string]string{"terminal": terminal, "summary": summary, "page": page} {
		if i := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && !unicode.IsSpace(r) }); i >= 0 {
			t.Errorf("the %s holds %q", name, text[i:i+3])
		}
	}
	wantText(t, terminal, "<img src=x id=injected>|[a](b)`*\\x1b[2J\\u202e # ../\\x00")
	wantText(t, summary, "\\<img src=x id=injected\\>\\|\\[a\\](b)\\`\\*", `- 1\. numbered`)
	if strings.Count(summary, "<") != strings.Count(summary, `\<`) || strings.Contains(page, "<img src=x") {
		t.Error("markup got through")
	}

	charts, _ := filepath.Glob(filepath.Join(dir, ChartsDir, "*.svg"))
	if len(charts) != 3 {
		t.Errorf("charts: %q", charts)
	}
	for _, chart := range charts {
		wantText(t, svgText(t, read(t, chart)), "<img src=")
	}
}

// FuzzStoredResults feeds both readers, and draws whatever they accept.
func FuzzStoredResults(f *testing.F) {
	version1, err := os.ReadFile("../store/testdata/v1/results.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(version1)
	f.Add(bytes.ReplaceAll(version1, []byte("codecs"), []byte(bitfieldsSuite)))
	f.Add(bytes.ReplaceAll(version1, []byte("records"), []byte("throughput")))
	f.Add([]byte(`{"version":1,"rows":[{"suite":"bitfields","operation":"encode","format":"f","size":-1,"goroutines":-1,"bytes":1,"samples":[{"ns":0}]},` +
		`{"suite":"bitfields","operation":"encode","format":"f","bytes":1,"samples":[{"ns":0}]},{"suite":"bitfields","operation":"decode","format":"f","samples":[{"ns":1e-300}]}]}`))
	f.Add([]byte("cpu: x\nBenchmarkS/workload=w/size=1/op=o/lib=a_b 1 5 ns/op 0 B/op\n--- FAIL: BenchmarkY\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		_, _ = store.ParseBenchmarks("fuzz", text)
		run, err := store.Parse("fuzz", text)
		if err != nil {
			return
		}
		if _, err := store.ParseBenchmarks("raw", store.Raw(run)); err != nil && slices.ContainsFunc(run.Rows, func(r result.Row) bool { return r.Timed() }) {
			t.Errorf("its raw.txt does not read back: %v", err)
		}
		checkDrawable(t, run)
	})
}

func checkDrawable(t *testing.T, run *result.Run) {
	t.Helper()
	b := newBuilder(run)
	b.charts = map[string][]byte{}
	doc := b.document()
	if _, err := document.HTML(doc); err != nil {
		t.Error(err)
	}
	if bytes.ContainsRune(slices.Concat(document.Terminal(doc), document.Markdown(doc), document.Terminal(b.brief()), Headline(run), Figures(run)), '\x1b') {
		t.Error("an escape character got through")
	}
	for name, svg := range b.charts {
		svgText(t, string(svg))
		if bytes.Contains(svg, []byte(",NaN")) || bytes.Contains(svg, []byte(`="NaN"`)) {
			t.Errorf("%s has a point that is nowhere", name)
		}
	}
}
