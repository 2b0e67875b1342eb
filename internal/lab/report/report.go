// Package report stores a run of the lab and shows it: on a terminal, as
// Markdown and as one offline page with charts.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/stats"
)

// PageFile is the page that Save writes.
const PageFile = "report.html"

// Save stores the run in dir, which it makes if need be.
func Save(dir string, run *result.Run) error {
	run.Version = result.Version
	data, err := json.Marshal(run)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "results.json"), data, 0o666)
}

// Print writes the run's tables for a terminal.
func Print(w io.Writer, run *result.Run) error {
	for _, row := range run.Rows {
		if _, err := fmt.Fprintf(w, "%q %.4g ns %s %q\n", row.Name(), stats.Summarize(row.Times()).Median, row.Status, row.Reason); err != nil {
			return err
		}
	}
	return nil
}
