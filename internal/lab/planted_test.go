package lab

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/testenv"
)

func rowOf(t *testing.T, run *result.Run, name string) *result.Row {
	t.Helper()
	i := slices.IndexFunc(run.Rows, func(row result.Row) bool { return row.Name() == name })
	if i < 0 {
		t.Fatalf("no row %s in %+v", name, run.Rows)
	}
	return &run.Rows[i]
}

// The runs share a cache, and the real suite with encoding/json as its one library.
func TestUsersTypeAndPeers(t *testing.T) {
	opts := offlineOptions(t, "./internal/lab/peers/stdjson", "./internal/lab/workload")
	copyFiles(t, "internal/lab/peers", opts.source)
	opts.Suites, opts.Only = []string{TypeSuite}, regexp.MustCompile("/decode/")
	opts.Time, opts.patience = time.Millisecond, 5*time.Second
	opts.Dir, opts.Type = t.TempDir(), "./internal/shop.Order"
	extract(t, "planted.txtar", opts.Dir)

	t.Run("planted adapters are labelled", func(t *testing.T) {
		want := map[string]result.Status{
			"honest":    result.OK,
			"aliasing":  result.OK,
			"wrong":     result.Wrong,
			"idle":      result.Wrong,
			"panicking": result.Panicked,
			"hanging":   result.Hung,
			"hungry":    result.OutOfMemory,
		}
		opts := opts
		opts.Samples = filepath.Join(opts.Dir, "samples.jsonl")
		for peer := range want {
			opts.Peers = append(opts.Peers, peer)
		}
		want["encoding/json"] = result.OK
		run := measure(t, opts)
		for library, status := range want {
			row := rowOf(t, run, "type/Order/decode/"+library)
			if row.Status != status || row.Timed() != (status == result.OK) || row.Has(result.Aliases) != (library == "aliasing") {
				t.Errorf("%s: %q (%s), traits %q; want %q", library, row.Status, row.Reason, row.Traits, status)
			}
		}
	})

	t.Run("a bad sample stops the run", func(t *testing.T) {
		opts := opts
		opts.Samples = filepath.Join(opts.Dir, "bad.jsonl")
		_, err := Open(t.Context(), opts)
		if err == nil || !strings.Contains(err.Error(), ":2") || !strings.Contains(err.Error(), "Customer") {
			t.Errorf("got %v; want the line and the field", err)
		}
	})

	t.Run("the manual's example", func(t *testing.T) {
		opts := opts
		opts.Dir, opts.Type, opts.Peers = testenv.Root(), "./examples/ownbench/shop.Order", []string{"examples/ownbench/handmade"}
		run := measure(t, opts)
		if row := rowOf(t, run, "type/Order/decode/handmade"); !row.Timed() {
			t.Errorf("%+v", row)
		}
		if len(run.Notes) != 1 || !strings.Contains(run.Notes[0], "generated from seed 42") {
			t.Errorf("notes: %q", run.Notes)
		}
	})
}
