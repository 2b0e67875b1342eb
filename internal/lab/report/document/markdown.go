package document

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

// Markdown returns the document as GitHub reads it, without what only the page
// shows. Its headings start at the second level, to sit inside a README.
func Markdown(doc *Section) []byte {
	var m markdown
	m.section(doc.brief(), 2)
	return append(bytes.TrimRight(m.Bytes(), "\n"), '\n')
}

type markdown struct{ bytes.Buffer }

func (m *markdown) section(s *Section, level int) {
	if s.Title != "" {
		fmt.Fprintf(m, "%s %s\n\n", strings.Repeat("#", min(level, 6)), inline(s.Title))
		level++
	}
	for _, b := range s.Blocks {
		switch b := b.(type) {
		case *Section:
			m.section(b, level)
			continue
		case Paragraph:
			fmt.Fprintln(m, lineStart(string(b)))
		case List:
			for _, item := range b {
				fmt.Fprintln(m, "-", lineStart(item))
			}
		case Cards:
			for _, card := range b {
				fmt.Fprintf(m, "- %s: **%s**. %s\n", lineStart(card.Question), inline(card.Answer), inline(strings.Join(card.Reasons, " ")))
			}
		case *Table:
			m.table(b)
		}
		m.WriteByte('\n')
	}
}

func (m *markdown) table(t *Table) {
	if t.Title != "" {
		fmt.Fprintf(m, "**%s**\n\n", inline(t.Title))
	}
	rule := "|"
	for i, column := range t.Columns {
		fmt.Fprintf(m, "| %s ", inline(column))
		if t.Numeric(i) {
			rule += " ---: |"
		} else {
			rule += " --- |"
		}
	}
	fmt.Fprintf(m, "|\n%s\n", rule)
	for _, line := range t.Lines {
		for _, cell := range line {
			fmt.Fprintf(m, "| %s ", inline(cell.Text))
		}
		m.WriteString("|\n")
	}
	for _, note := range t.Notes {
		fmt.Fprintf(m, "\n%s\n", lineStart(note))
	}
}

var (
	markup     = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#$@]")
	bareLink   = regexp.MustCompile(`(?i)(www)(\.)|()(://)`)
	listMarker = regexp.MustCompile(`^(\d*)([-+=]|[.)](?: |$))`)
)

// inline escapes whatever would start markup, a link or HTML.
func inline(s string) string {
	s = markup.ReplaceAllString(Printable(s), `\$0`)
	return bareLink.ReplaceAllString(s, `$1$3\$2$4`)
}

// lineStart also escapes what is markup only at the start of a line.
func lineStart(s string) string { return listMarker.ReplaceAllString(inline(s), `$1\$2`) }
