package runner

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

func rowOf(t *testing.T, r *Runner, library string) *result.Row {
	t.Helper()
	i := slices.IndexFunc(r.Rows, func(row result.Row) bool { return row.Library == library })
	if i < 0 {
		t.Fatalf("no row for %s in %+v", library, r.Rows)
	}
	return &r.Rows[i]
}

func TestPlantedEntriesAreLabelledAndSpareTheirWorkersOthers(t *testing.T) {
	t.Parallel()
	want := []struct {
		entry  string
		status result.Status
		reason string
	}{
		{"honest", result.OK, ""},
		{"wrong", result.Wrong, "the sum is off"},
		{"idle", result.Wrong, "the sum is off"},
		{"panic", result.Panicked, "planted"},
		{"stray", result.Panicked, "planted elsewhere"},
		{"exit", result.Crashed, "exit status 3: giving up"},
		{"hang", result.Hung, "no answer"},
		{"hog", result.OutOfMemory, "cap on memory"},
	}
	var entries []string
	for _, w := range want {
		entries = append(entries, w.entry)
	}
	r := start(t, options(t, "/add/|///"), program("lib", entries...), program("other", "honest"), program("dead", "stillborn"))
	r.Run(t.Context(), unwatched)

	for _, w := range want {
		row := rowOf(t, r, "lib "+w.entry)
		if row.Status != w.status || !strings.Contains(row.Reason, w.reason) || row.Timed() != (w.status == result.OK) {
			t.Errorf("%s: %q, %q, %d samples; want %q, %q", w.entry, row.Status, row.Reason, len(row.Samples), w.status, w.reason)
		}
	}
	if a, b := len(rowOf(t, r, "lib honest").Samples), len(rowOf(t, r, "other honest").Samples); a != b || a < stats.MinRounds {
		t.Errorf("the honest entries have %d and %d samples", a, b)
	}
	if row := rowOf(t, r, "dead"); row.Status != result.Panicked || row.Reason != "no such CPU" {
		t.Errorf("the worker that never started: %+v", row)
	}
	controls := slices.DeleteFunc(r.Rows, func(row result.Row) bool { return row.Role != result.Control })
	if len(controls) != 2 || !controls[0].Timed() || !controls[1].Timed() || controls[0].Family != controls[1].Family {
		t.Errorf("control: %+v", controls)
	}
}

func TestEntriesOfOneLibraryShareNoHeap(t *testing.T) {
	t.Parallel()
	r := start(t, options(t, "/add/"), program("lib", "honest", "slowed", "littering"))
	r.Run(t.Context(), unwatched)
	processes := map[int]bool{}
	for _, e := range r.steps[0] {
		processes[e.worker.process.cmd.Process.Pid] = e.row.Timed()
	}
	if len(processes) != 3 || slices.Contains(slices.Collect(maps.Values(processes)), false) {
		t.Errorf("timed in the processes %v", processes)
	}
}

func TestIsolatedProbesReportHowTheyEnded(t *testing.T) {
	t.Parallel()
	r := start(t, options(t, "/isolated/"), program("lib", "panic", "hang", "hog", "exit", "honest"))
	r.Run(t.Context(), unwatched)
	var got []string
	for _, f := range r.Facts {
		got = append(got, strings.Join([]string{f.Table, f.Column, f.Library, f.Text, string(f.Verdict)}, "|"))
	}
	want := []string{
		"Safety|isolated|lib panic|panic|bad",
		"Safety|isolated|lib hang|hang|bad",
		"Safety|isolated|lib hog|out of memory|bad",
		"Safety|isolated|lib exit|crash|bad",
		"Safety|isolated|lib honest|returned|",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestOffersReachOtherLibrariesWhateverIsSelected(t *testing.T) {
	r := start(t, options(t, "/read/a "), program("a", "honest"), program("b", "slowed"))
	r.Run(t.Context(), unwatched)
	if len(r.Facts) != 2 || r.Facts[1].Column != "b" || r.Facts[1].Text != "slowed" {
		t.Errorf("a read %+v", r.Facts)
	}
}

func TestInterruptKeepsWhatIsComplete(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, err := Start(ctx, []Program{program("lib", "honest")}, options(t, ""))
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	r.Run(ctx, func(done int, _ *result.Row) {
		if done > 0 {
			cancel()
		}
	})
	cancel()
	if len(r.Rows) != 1 || !r.Rows[0].Timed() || len(r.Facts) != 0 {
		t.Errorf("rows %+v, facts %+v", r.Rows, r.Facts)
	}
}

func TestFixedRoundsAllocationsAndProfiles(t *testing.T) {
	t.Parallel()
	opts := options(t, "/add/")
	opts.Rounds, opts.ProfileDir, opts.CPUProfile, opts.MemProfile = 3, t.TempDir(), true, true
	r := start(t, opts, program("a/b", "littering"))
	r.Run(t.Context(), unwatched)

	row := rowOf(t, r, "a/b littering")
	if len(row.Samples) != 3 {
		t.Fatalf("%d samples", len(row.Samples))
	}
	if s := row.Samples[2]; int(s.Allocs) != 1 || s.AllocBytes < 4096 || s.AllocBytes >= 2*4096 {
		t.Errorf("%v allocations of %v bytes; want one of 4096", s.Allocs, s.AllocBytes)
	}
	for _, kind := range []string{"cpu", "mem"} {
		if info, err := os.Stat(opts.ProfileDir + "/planted_sum_add_a_b_littering." + kind + ".pprof"); err != nil || info.Size() == 0 {
			t.Errorf("no %s profile: %v", kind, err)
		}
	}
}
