package main

import (
	"os"
	"testing"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/store"
)

// This is the test of the peers' adapters: the lab checks each entry's results.
func TestEverySuiteRunsWithEveryPeer(t *testing.T) {
	if os.Getenv("TAUT_TEST_SUITES") == "" {
		t.Skip("this builds every peer: set TAUT_TEST_SUITES to run it")
	}
	t.Chdir(t.TempDir())
	if status, output := runLine(t, "", "bench --time 1ms --rounds 1"); status != 0 {
		t.Fatal(output)
	}
	run, err := store.Read("results")
	if err != nil {
		t.Fatal(err)
	}
	timed := map[string]bool{}
	for _, row := range run.Rows {
		timed[row.Library] = timed[row.Library] || row.Status == result.OK
		if row.Status == result.Unavailable || row.Family == "taut" && row.Status != result.OK {
			t.Errorf("%s: %s: %s", row.Name(), row.Status, row.Reason)
		}
	}
	for library, ok := range timed {
		if !ok {
			t.Errorf("%s passed no check", library)
		}
	}
	if len(timed) < 50 {
		t.Errorf("only %d entries ran", len(timed))
	}
}
