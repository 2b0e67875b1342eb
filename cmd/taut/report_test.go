package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReportDrawsStoredResultsAgain(t *testing.T) {
	dir := t.TempDir()
	wantOutput(t, 1, "holds no results.json", "report", dir)

	if err := os.CopyFS(dir, os.DirFS(storedResults)); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, 0, "Fast local link (10 Gbit/s): alpha cbor", "report", dir)
	for _, name := range []string{"report.html", "summary.md", "charts/codecs-records-decode.svg"} {
		if _, err := os.Stat(filepath.Join(dir, name)); err != nil {
			t.Error(err)
		}
	}
}
