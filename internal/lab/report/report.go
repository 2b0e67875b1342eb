// Package report turns a run of the lab into what people read: one screen
// for a terminal, the same in Markdown, and an offline page with every result.
//
// No ranking depends on a library's name. What is said of taut in particular
// starts from home.go.
package report

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/taut/taut/internal/lab/report/chart"
	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/store"
)

// What Draw writes.
const (
	PageFile    = "report.html"
	SummaryFile = "summary.md"
	ChartsDir   = "charts"
)

// Save stores the run in dir, which it makes if need be, and draws its report.
func Save(dir string, run *result.Run) error {
	if err := store.Write(dir, run); err != nil {
		return err
	}
	return Draw(dir, run)
}

// Draw writes the page, the summary and the charts into dir.
func Draw(dir string, run *result.Run) error {
	b := newBuilder(run)
	summary := document.Markdown(b.brief())
	b.charts = map[string][]byte{}
	page, err := document.HTML(b.document())
	if err != nil {
		return err
	}
	if err := writeCharts(filepath.Join(dir, ChartsDir), b.charts); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, SummaryFile), summary, 0o666); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, PageFile), page, 0o666)
}

// Print writes the run's answer for a terminal, in at most one screen.
func Print(w io.Writer, run *result.Run) error {
	_, err := w.Write(cut(document.Terminal(newBuilder(run).brief())))
	return err
}

// PrintAll writes all the tables that suit a terminal.
func PrintAll(w io.Writer, run *result.Run) error {
	_, err := w.Write(document.Terminal(newBuilder(run).document()))
	return err
}

// writeCharts also removes an earlier run's, which would pass for this one's.
func writeCharts(dir string, charts map[string][]byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), ".svg") || charts[file.Name()] != nil {
			continue
		}
		path := filepath.Join(dir, file.Name())
		if old, err := os.ReadFile(path); err == nil && bytes.Contains(old, []byte(chart.Mark)) {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	for name, svg := range charts {
		if err := os.WriteFile(filepath.Join(dir, name), svg, 0o666); err != nil {
			return err
		}
	}
	return nil
}
