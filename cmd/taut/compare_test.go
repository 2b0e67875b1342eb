package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const storedResults = "../../internal/lab/store/testdata/v1"

// wantOutput runs a command line and checks its status and a phrase of what it prints.
func wantOutput(t *testing.T, status int, phrase string, args ...string) {
	t.Helper()
	var out strings.Builder
	got := run(t.Context(), args, nil, &out, &out)
	if got != status || !strings.Contains(strings.Join(strings.Fields(out.String()), " "), phrase) {
		t.Errorf("status %d, want %d and %q in:\n%s", got, status, phrase, out.String())
	}
}

func TestCompare(t *testing.T) {
	rounds := func(library string, n int, ns float64, allocs int) (text string) {
		for i := range n {
			text += fmt.Sprintf("BenchmarkS/workload=w/op=decode/lib=%s 1 %v ns/op %d B/op %d allocs/op\n", library, ns+float64(i)/100, 16*allocs, allocs)
		}
		return text
	}
	file := func(text string) string {
		path := filepath.Join(t.TempDir(), "raw.txt")
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	old := file(rounds("a", 6, 100, 0) + rounds("b", 6, 100, 0))
	const gate = "--fail-over=5%"
	for _, c := range []struct {
		name, new, flags string
		status           int
		phrase           string
	}{
		{"the same", rounds("a", 6, 100, 0), gate, 0, "1 result compared; 0 changed"},
		{"slower, with no limit", rounds("a", 6, 130, 0), "", 0, "s/w/decode/a 100 ns 130 ns +30.0% 0.002"},
		{"slower than the limit", rounds("a", 6, 130, 0), gate, 1, "1 result got worse by more than 5%"},
		{"slower within the limit", rounds("a", 6, 104, 0), gate, 0, "+4.0%"},
		{"faster", rounds("a", 6, 50, 0), gate, 0, "-50.0%"},
		{"noisy", rounds("a", 2, 80, 0) + rounds("a", 4, 120, 0), gate, 0, "0 changed"},
		{"begins to allocate", rounds("a", 6, 100, 1), gate, 1, "Allocations result old new change p s/w/decode/a 0 1 from zero"},
		{"broke", "--- FAIL: BenchmarkS/workload=w/op=decode/lib=a panic: oops", gate, 1, "s/w/decode/a: panic: oops"},
		{"left out by --only", rounds("a", 6, 100, 0) + rounds("b", 6, 200, 0), gate + " --only=/a$", 0, "1 result compared"},
		{"too few samples to pass", rounds("a", 1, 900, 0), gate, 1, "fewer than 4 samples"},
		{"another machine", "cpu: Z80\n" + rounds("a", 6, 100, 0), "", 0, "The machines differ in CPU: unknown, then Z80"},
		{"some come and go", rounds("a", 6, 100, 0) + rounds("c", 6, 1, 0), "", 0, "old results (1): s/w/decode/b Only in the new results (1): s/w/decode/c"},
		{"nothing in common", rounds("c", 6, 100, 0), "", 1, "no result in common"},
		{"a limit with no sign", "", "--fail-over=0.05", 2, "want a percentage"},
		{"a limit that is no number", "", "--fail-over=NaN%", 2, "want a percentage"},
		{"an empty limit", "", "--fail-over=", 2, "want a percentage"},
		{"a bad pattern", "", "--only=(", 2, "--only"},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantOutput(t, c.status, c.phrase, append([]string{"compare", old, file(c.new)}, strings.Fields(c.flags)...)...)
		})
	}
	wantOutput(t, 0, "8 results compared; 0 changed", "compare", gate, storedResults, storedResults)
}
