// Publish puts the figures of a full run into taut's README and manual. In the
// root of a checkout:
//
//	go run ./cmd/taut bench --full
//	go run ./internal/lab/publish results
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab"
	"github.com/taut/taut/internal/lab/report"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/store"
)

// In each page, what stands between these lines is replaced.
const (
	begin = "<!-- Written by internal/lab/publish, from here -->"
	end   = "<!-- to here. -->"
)

const chartsDir = "docs/charts"

// A chart is one of the report's, under the name and the title that it has in the manual.
type chart struct{ from, to, title string }

var pages = []struct {
	path   string
	text   func(*result.Run) []byte
	charts []chart
}{
	{"README.md", report.Headline, []chart{
		{"messages-average-message-speed-against-size.svg", "messages.svg", "Time against size for an average message"},
	}},
	{"docs/results.md", report.Figures, []chart{
		{"codecs-records-speed-against-size.svg", "records.svg", "Time against size for 1,000 records"},
		{"bitfields-packet-decode-by-size.svg", "packets.svg", "Time to decode one packet, by batch size"},
	}},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: publish DIR, where DIR holds the results of taut bench --full")
	}
	if err := publish(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func publish(dir string) error {
	run, err := store.Read(dir)
	if err != nil {
		return err
	}
	if err := checkWhole(run); err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	if err := report.Draw(dir, run); err != nil {
		return err
	}
	run.Command = "taut bench --full" // without the path of any --out

	files := map[string][]byte{} // none is written until all are ready
	for _, page := range pages {
		text := page.text(run)
		for _, c := range page.charts {
			path := chartsDir + "/" + c.to
			if files[path], err = os.ReadFile(filepath.Join(dir, report.ChartsDir, c.from)); err != nil {
				return err
			}
			text = fmt.Appendf(text, "\n![%s](%s)\n", c.title, strings.TrimPrefix(path, filepath.Dir(page.path)+"/"))
		}
		if files[page.path], err = splice(page.path, text); err != nil {
			return err
		}
	}
	for path, content := range files {
		if err := os.WriteFile(path, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// checkWhole refuses a run whose figures would not be what the pages say they are.
func checkWhole(run *result.Run) error {
	args := strings.Fields(run.Command)
	other := func(arg string) bool {
		return strings.HasPrefix(arg, "--") && arg != "--full" && !strings.HasPrefix(arg, "--out")
	}
	if !slices.Contains(args, "--full") || slices.ContainsFunc(args, other) {
		return fmt.Errorf("the run is of %q: want taut bench --full, with no other flag than --out", run.Command)
	}
	if run.Interrupted {
		return errors.New("the run was interrupted")
	}
	for _, suite := range lab.Suites {
		if !slices.ContainsFunc(run.Rows, func(r result.Row) bool { return r.Suite == suite }) {
			return fmt.Errorf("the run lacks the suite %s", suite)
		}
	}
	if i := slices.IndexFunc(run.Rows, func(r result.Row) bool { return r.Status == result.Unavailable }); i >= 0 {
		return fmt.Errorf("the run lacks %s: %s", run.Rows[i].Library, run.Rows[i].Reason)
	}
	return nil
}

// splice returns a page with text between its marks.
func splice(path string, text []byte) ([]byte, error) {
	page, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	before, rest, _ := bytes.Cut(page, []byte(begin))
	_, after, ok := bytes.Cut(rest, []byte(end))
	if !ok {
		return nil, fmt.Errorf("%s must have the line %s and later the line %s", path, begin, end)
	}
	return fmt.Appendf(nil, "%s%s\n\n%s\n%s%s", before, begin, text, end, after), nil
}
