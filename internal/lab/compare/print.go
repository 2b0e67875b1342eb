package compare

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/taut/taut/internal/lab/report/document"
	"github.com/taut/taut/internal/lab/report/units"
	"github.com/taut/taut/internal/lab/stats"
)

// Print writes the significant changes for a terminal.
func (d *Diff) Print(w io.Writer) error {
	doc := new(document.Section).Add(document.List(d.warnings))
	changed := map[string]bool{}
	for _, m := range metrics {
		t := &document.Table{Title: m.title, Columns: []string{"result", "old", "new", "change", "p"}}
		for _, c := range d.changes {
			if c.unit == m.unit {
				changed[c.name] = true
				t.Add(document.Text(c.name), document.Number(c.before.Median, m.format), document.Number(c.after.Median, m.format),
					document.Number(c.growth(), signedPercent), document.Text(fmt.Sprintf("%.3f", stats.P(c.before, c.after))))
			}
		}
		doc.Add(t)
	}
	if len(d.broken) > 0 {
		doc.Add(document.Paragraph("Timed before, and broken now:"), document.List(d.broken))
	}
	doc.Add(
		mention("Only in the old results", d.removed),
		mention("Only in the new results", d.added),
		mention(fmt.Sprintf("Fewer than %d samples, too few to judge", fewestSamples), d.undersampled),
		document.Paragraph(fmt.Sprintf("%s compared; %d changed significantly.", units.Plural(d.common, "result"), len(changed))),
	)
	_, err := w.Write(document.Terminal(doc))
	return err
}

func signedPercent(share float64) string {
	if math.IsInf(share, 1) {
		return "from zero"
	}
	return fmt.Sprintf("%+.1f%%", share*100)
}

// mention counts names, and gives the first few.
func mention(what string, names []string) document.Paragraph {
	const few = 5
	if len(names) == 0 {
		return ""
	}
	text := fmt.Sprintf("%s (%d): %s", what, len(names), strings.Join(names[:min(len(names), few)], "; "))
	if len(names) > few {
		text += "; …"
	}
	return document.Paragraph(text)
}
