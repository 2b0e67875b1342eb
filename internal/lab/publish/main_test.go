package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/taut/taut/internal/lab"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/testenv"
)

func TestEachPageHasItsMarks(t *testing.T) {
	for _, page := range pages {
		path := filepath.Join(testenv.Root(), page.path)
		old, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		got, err := splice(path, []byte("new figures\n"))
		before, after, _ := strings.Cut(string(got), "\n\nnew figures\n\n")
		if err != nil || !strings.HasPrefix(string(old), before) || !strings.HasSuffix(string(old), after) || !strings.HasPrefix(after, end) {
			t.Errorf("%s: %v\n%s", page.path, err, got)
		}
	}
}

func TestOnlyAWholeRunIsPublished(t *testing.T) {
	for want, spoil := range map[string]func(*result.Run){
		"":                       func(*result.Run) {},
		"want taut bench --full": func(r *result.Run) { r.Command = "taut bench" },
		"no other flag":          func(r *result.Run) { r.Command += " --only taut" },
		"interrupted":            func(r *result.Run) { r.Interrupted = true },
		"lacks the suite":        func(r *result.Run) { r.Rows = r.Rows[1:] },
		"lacks peer":             func(r *result.Run) { r.Rows[0].Status = result.Unavailable },
	} {
		run := &result.Run{Command: "taut bench --full --out=elsewhere"}
		for _, suite := range lab.Suites {
			run.Rows = append(run.Rows, result.Row{Suite: suite, Library: "peer"})
		}
		spoil(run)
		if err := checkWhole(run); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
