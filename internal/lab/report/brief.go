package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/taut/taut/internal/lab/rank"
	"github.com/taut/taut/internal/lab/report/document"
)

// briefLines leaves room, in a screen of 100, for what the command itself prints.
const briefLines = 96

// A detail is how finely a brief report divides its results. Each says less than
// the one before.
type detail int

const (
	byWorkload       detail = iota // the winner of each race, too
	byEveryFormat                  // a line for each format and operation
	byMainFormat                   // without compact forms, and formats that taut lacks
	byMessagesFormat               // only the suite messages tells formats apart
	byOperationAlone               // no suite does
	bySuite
)

// jobs divides a suite's contests into the lines of a table.
func (d detail) jobs(s *suite) []job {
	races := s.contests()
	main := where(races, func(r *rank.Race) bool { return !strings.Contains(r.Format, " ") && r.First(isHome) != nil })
	if d >= byMainFormat && len(main) > 0 {
		races = main
	}
	switch {
	case d <= byMainFormat, d == byMessagesFormat && s.name == messagesSuite:
		return jobs(races)
	case d < bySuite || len(races) == 0:
		return operations(races)
	}
	return []job{{races: races}}
}

// brief returns the most detailed report that fits on a screen. For a small run
// that is the whole.
func (b *builder) brief() *document.Section {
	doc := b.document()
	for d := byWorkload; d <= bySuite && bytes.Count(document.Terminal(doc), []byte("\n")) > briefLines; d++ {
		doc = b.briefAt(d)
	}
	return doc
}

func (b *builder) briefAt(d detail) *document.Section {
	// Titles would take three lines each.
	doc := new(document.Section).Add(b.header()...)
	if w := b.featured(); w != nil {
		candidates := w.candidates()
		cards := b.cards(w, candidates)
		for i := range cards {
			if d > byEveryFormat {
				cards[i].Reasons = cards[i].Reasons[:1]
			}
		}
		doc.Add(document.Paragraph("The best choice for "+w.title()+":"), cards)
		if d == byWorkload {
			table := b.candidateTable(w, candidates)
			table.Title, table.Lines = "The first choices for a fast link", table.Lines[:min(len(table.Lines), shortTable)]
			doc.Add(table)
		}
	}
	doc.Add(b.standings(d.jobs).Blocks...)
	for _, s := range b.suites {
		if d == byWorkload && len(s.workloads) > 1 {
			doc.Add(b.winnersTable(s))
		}
	}
	return doc.Add(b.briefLosses()...).Add(slices.Concat(b.briefFailures(), b.soundness()))
}

// cut keeps text within briefLines, which no run of the lab's own suites exceeds.
// A stored run may have any number of suites and notes.
func cut(text []byte) []byte {
	lines := slices.Collect(bytes.Lines(text))
	if len(lines) <= briefLines {
		return text
	}
	return append(slices.Concat(lines[:briefLines-1]...), "…\n"...)
}
