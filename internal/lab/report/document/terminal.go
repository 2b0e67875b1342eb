package document

import (
	"bytes"
	"fmt"
	"strings"

	"golang.org/x/text/width"
)

const (
	proseWidth = 100
	tableWidth = 132
	gap        = "  "
)

// Terminal returns the document as plain text, without what only the page shows.
func Terminal(doc *Section) []byte {
	var t terminal
	t.section(doc.brief(), 0)
	return append(bytes.Trim(t.Bytes(), "\n"), '\n')
}

type terminal struct{ bytes.Buffer }

func (t *terminal) section(s *Section, depth int) {
	if title := Printable(s.Title); title != "" {
		rule := []string{"=", "=", "-"}[min(depth, 2)]
		fmt.Fprintf(t, "%s\n%s\n\n", title, strings.Repeat(rule, min(columns(title), proseWidth)))
	}
	for _, b := range s.Blocks {
		switch b := b.(type) {
		case *Section:
			t.section(b, depth+1)
			continue
		case Paragraph:
			t.wrap("", string(b))
		case List:
			for _, item := range b {
				t.wrap("- ", item)
			}
		case Cards:
			for _, card := range b {
				t.wrap("", card.Question+": "+card.Answer)
				for _, reason := range card.Reasons {
					t.wrap("    ", reason)
				}
			}
		case *Table:
			t.table(b)
			for _, note := range b.Notes {
				t.wrap(gap, note)
			}
		}
		t.WriteByte('\n')
	}
}

// wrap breaks text between words, and indents later lines as far as the first.
func (t *terminal) wrap(prefix, text string) {
	line, started := prefix, false
	for word := range strings.FieldsSeq(Printable(text)) {
		if started && columns(line)+1+columns(word) > proseWidth {
			fmt.Fprintln(t, line)
			line = strings.Repeat(" ", len(prefix))
		} else if started {
			line += " "
		}
		line, started = line+word, true
	}
	fmt.Fprintln(t, line)
}

// table prints a wide table in parts, each of which repeats the first column.
func (t *terminal) table(table *Table) {
	if table.Title != "" {
		t.wrap("", table.Title)
	}
	grid := make([][]string, len(table.Columns))
	for i := range grid {
		grid[i] = paddedColumn(table, i)
	}
	for next := 1; ; t.WriteByte('\n') {
		part, used := []int{0}, columns(grid[0][0])
		for ; next < len(grid); next++ {
			used += len(gap) + columns(grid[next][0])
			if used > tableWidth && len(part) > 1 {
				break
			}
			part = append(part, next)
		}
		for line := range grid[0] {
			var text string
			for _, column := range part {
				text += gap + grid[column][line]
			}
			fmt.Fprintln(t, strings.TrimRight(text, " "))
		}
		if next == len(grid) {
			return
		}
	}
}

// paddedColumn returns a column's heading and cells, all of one width.
func paddedColumn(table *Table, column int) []string {
	texts := []string{Printable(table.Columns[column])}
	for _, line := range table.Lines {
		texts = append(texts, Printable(line[column].Text))
	}
	widest := 0
	for _, text := range texts {
		widest = max(widest, columns(text))
	}
	numeric := table.Numeric(column)
	for i, text := range texts {
		if padding := strings.Repeat(" ", widest-columns(text)); numeric {
			texts[i] = padding + text
		} else {
			texts[i] = text + padding
		}
	}
	return texts
}

// columns returns how wide a terminal draws s.
func columns(s string) int {
	n := 0
	for _, r := range s {
		n++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		}
	}
	return n
}
