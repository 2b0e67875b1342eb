package lab

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/testenv"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// offlineOptions returns options for a run with an empty cache and no network,
// on a source tree that has only the named packages of taut, with what they import.
func offlineOptions(t *testing.T, packages ...string) Options {
	list := exec.Command(testenv.Tool(t, "go"), append([]string{"list", "-deps", "-f", "{{if and .Module .Module.Main}}{{.Dir}}{{end}}"}, packages...)...)
	list.Dir = testenv.Root()
	dirs, err := list.Output()
	must(t, err)

	source := filepath.Join(t.TempDir(), "the source")
	for dir := range strings.Lines(string(dirs) + testenv.Root()) {
		dir, err := filepath.Rel(testenv.Root(), strings.TrimSpace(dir))
		must(t, err)
		copyFiles(t, dir, source)
	}
	t.Setenv("GOPROXY", "off")
	t.Setenv("TAUT_CACHE", filepath.Join(t.TempDir(), "the cache"))
	return Options{source: source, Seed: 42, Progress: func(string, int, int, string) {}}
}

// copyFiles copies a directory of taut without those inside it.
func copyFiles(t *testing.T, dir, source string) {
	entries, err := os.ReadDir(filepath.Join(testenv.Root(), dir))
	must(t, err)
	must(t, os.MkdirAll(filepath.Join(source, dir), 0o700))
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			data, err := os.ReadFile(filepath.Join(testenv.Root(), dir, entry.Name()))
			must(t, err)
			must(t, os.WriteFile(filepath.Join(source, dir, entry.Name()), data, 0o600))
		}
	}
}

func extract(t *testing.T, name, dir string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	must(t, os.CopyFS(dir, files))
}

func measure(t *testing.T, opts Options) *result.Run {
	session, err := Open(t.Context(), opts)
	if err != nil {
		t.Error(err)
		return new(result.Run)
	}
	defer session.Close()
	return session.Run(t.Context())
}

func TestLibrariesThatFailBecomeRowsAndRunsShareTheCache(t *testing.T) {
	opts := offlineOptions(t, "./internal/lab/harness")
	extract(t, "small_lab.txtar", opts.source)
	opts.Suites = []string{"codegen"}
	var runs [2]*result.Run
	var group sync.WaitGroup
	for i := range runs {
		group.Go(func() { runs[i] = measure(t, opts) })
	}
	group.Wait()

	run := runs[0]
	want := []struct {
		name   string
		status result.Status
		reason string
	}{
		{"codegen///absent", result.Unavailable, "could not be downloaded"},
		{"codegen///broken", result.Unavailable, "did not build"},
		{"codegen/mapped//the/namer", result.Unsupported, "no maps, please"},
	}
	if len(run.Rows) != len(want) {
		t.Fatalf("rows: %+v", run.Rows)
	}
	for i, w := range want {
		if row := run.Rows[i]; row.Name() != w.name || row.Status != w.status || !strings.Contains(row.Reason, w.reason) {
			t.Errorf("got %s, %s, %q; want %v", row.Name(), row.Status, row.Reason, w)
		}
	}
	if len(run.Notes) != 1 || !strings.Contains(run.Notes[0], "absent, broken") {
		t.Errorf("notes: %q", run.Notes)
	}
	if len(run.Facts) != 4 || run.Facts[0].Text != "Plain for workload.Plain" || run.Facts[1].Value <= 0 || run.Facts[2].Value != 2 {
		t.Errorf("want the probe's fact, then the generator's time, 2 lines and a size: %+v", run.Facts)
	}
	if !slices.Equal(run.Facts, runs[1].Facts) {
		t.Errorf("the generator ran twice, for its time differs:\n%+v\n%+v", run.Facts, runs[1].Facts)
	}
	if left, _ := filepath.Glob(filepath.Join(os.Getenv("TAUT_CACHE"), "lab-run-*")); left != nil {
		t.Errorf("the runs left %q", left)
	}
}
