package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/lab/result"
)

func exact(suite, workload, format, library string, ns float64) result.Row {
	family, _, _ := strings.Cut(library, " ")
	return result.Row{
		Suite: suite, Workload: workload, Operation: result.Decode, Format: format, Library: library, Family: family,
		Samples: slices.Repeat([]result.Sample{{N: 100, Ns: ns}}, 6),
	}
}

func TestAnySuiteIsSummedUpAgainstTheFastestRival(t *testing.T) {
	row := func(workload, library string, ns float64) result.Row { return exact("new", workload, "", library, ns) }
	run := &result.Run{Rows: []result.Row{
		row("udp", "taut tags", 20), row("udp", "taut generated", 5), row("udp", "quick", 10), row("udp", "slow", 90),
		row("dns", "taut tags", 10), row("dns", "taut generated", 10), row("dns", "slow", 80),
		row("alone", "taut tags", 1000),
	}}
	wantText(t, printed(t, run),
		"decode taut 2.00 quick 2.00 / 0.50 udp 4.00 / 2.00 udp",
		"taut generated 4.00 / 2.00 taut tags 2.00 / 0.50 quick (1 of 2) 0.50 / 0.50 slow 0.08 / 0.06",
	)
}

func TestMessagesAreAlsoSetAgainstTheUsualChoice(t *testing.T) {
	run := new(result.Run)
	for workload, times := range map[string][5]float64{"vote": {10, 5, 20, 40, 1}, "trip": {10, 5, 90, 80, 100}} {
		for i, library := range []string{"taut json", "taut json generated", "goccy/go-json", "bytedance/sonic standard", "newcomer"} {
			run.Rows = append(run.Rows, exact(messagesSuite, workload, "json", library, times[i]))
		}
	}
	wantText(t, printed(t, run),
		"0.89 / 0.10 vote 1.79 / 0.20 vote",
		"JSON Unmarshal goccy/go-json, bytedance/sonic 4.00 / 2.00 vote 8.00 / 4.00 vote",
	)
	wantText(t, string(Headline(run)), "| JSON Unmarshal | 2 | newcomer, bytedance/sonic | 0.89 / 0.10 / 8.00 | 1.79 / 0.20 / 16 |")
	wantText(t, string(Figures(run)), "| messages: json decode | reflected | 1 of 2 | vote 0.10 |")
}

func TestTheSmallestFormatIsNamed(t *testing.T) {
	run := &result.Run{Rows: slices.Concat(
		codec("a", "x", "wide", 1, 1, 20), codec("a", "y", "narrow", 1, 1, 10),
		codec("b", "x", "wide", 1, 1, 800), codec("b", "y", "narrow", 1, 1, 100),
	)}
	wantText(t, printed(t, run), "Smallest in codecs: narrow. Then wide 4×.")
}

func TestAnyRunFitsOneScreen(t *testing.T) {
	run := fullRun()
	for suites := range 120 {
		if suites%40 == 0 || suites == 119 {
			var out strings.Builder
			if err := Print(&out, run); err != nil {
				t.Fatal(err)
			}
			if lines := strings.Count(out.String(), "\n"); lines > briefLines {
				t.Errorf("with %d more suites, %d lines", suites, lines)
			}
			if suites <= 40 {
				wantText(t, out.String(), "Storage:", "bitfields", "Smallest in codecs: msgpack", "The widest losses", "Settled:")
			}
		}
		name := fmt.Sprint("suite", suites)
		run.Rows = append(run.Rows, exact(name, "w", "", "taut", 10), exact(name, "w", "", "peer", 20))
	}
}
