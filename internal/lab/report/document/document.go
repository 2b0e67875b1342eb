// Package document holds a report's content apart from its look, and writes it
// for a terminal, as Markdown and as a web page. Every string in a document is
// plain text: each writer escapes what its own medium would act on.
package document

import (
	"fmt"
	"math"
	"strings"
	"unicode"
)

// A Section is a title with what stands under it. The outermost is the document.
type Section struct {
	Title  string
	Folded bool // on the page, closed until the reader opens it
	Blocks []Block
}

// A Block is a Paragraph, List, Cards, Figures, *Table or *Section.
type Block interface{ empty() bool }

type (
	Paragraph string
	List      []string
	Cards     []Card
	Figures   []Figure // shown on the page alone

	// A Card is one question's answer.
	Card struct {
		Question, Answer string
		Reasons          []string
	}

	// A Figure is an SVG image.
	Figure struct {
		Title string
		SVG   []byte
		Spots []Spot
	}

	// A Spot is a place in a figure that shows text when the reader points at it.
	// Left and Top are percentages of the figure's width and height.
	Spot struct {
		Left, Top float64
		Text      List
	}

	// A Table's lines each have a cell for every column.
	Table struct {
		Title   string
		Columns []string
		Lines   [][]Cell
		Notes   []string // under the table
	}

	// A Cell is text, and what the page needs to sort and colour it.
	Cell struct {
		Text    string
		Numeric bool
		Value   float64
		Tone    string // "good" or "bad"
		Colour  string // of a library, as #rrggbb
		Tip     string
	}
)

// OnPage keeps b for the page: it would swamp a terminal or a summary.
func OnPage(b Block) Block { return pageOnly{b} }

type pageOnly struct{ Block }

func (p Paragraph) empty() bool { return p == "" }
func (l List) empty() bool      { return len(l) == 0 }
func (c Cards) empty() bool     { return len(c) == 0 }
func (f Figures) empty() bool   { return len(f) == 0 }
func (t *Table) empty() bool    { return t == nil || len(t.Lines) == 0 }
func (s *Section) empty() bool  { return s == nil || len(s.Blocks) == 0 }

// Add appends the blocks that are not empty, and returns s.
func (s *Section) Add(blocks ...Block) *Section {
	for _, b := range blocks {
		if b != nil && !b.empty() {
			s.Blocks = append(s.Blocks, b)
		}
	}
	return s
}

// brief returns s without what only the page shows.
func (s *Section) brief() *Section {
	out := &Section{Title: s.Title}
	for _, b := range s.Blocks {
		switch b := b.(type) {
		case pageOnly, Figures:
		case *Section:
			out.Add(b.brief())
		default:
			out.Add(b)
		}
	}
	return out
}

// Add appends a line.
func (t *Table) Add(cells ...Cell) { t.Lines = append(t.Lines, cells) }

// WithoutBlankColumns returns t less the columns that have no text on any line.
func (t *Table) WithoutBlankColumns() *Table {
	var keep []int
	for i := range t.Columns {
		if t.any(i, func(c Cell) bool { return c.Text != "" }) {
			keep = append(keep, i)
		}
	}
	out := &Table{Title: t.Title, Columns: pick(t.Columns, keep), Notes: t.Notes}
	for _, line := range t.Lines {
		out.Add(pick(line, keep)...)
	}
	return out
}

// Numeric reports whether a column holds numbers.
func (t *Table) Numeric(column int) bool {
	return t.any(column, func(c Cell) bool { return c.Numeric })
}

func (t *Table) any(column int, match func(Cell) bool) bool {
	for _, line := range t.Lines {
		if match(line[column]) {
			return true
		}
	}
	return false
}

func pick[T any](from []T, indexes []int) []T {
	out := make([]T, len(indexes))
	for i, index := range indexes {
		out[i] = from[index]
	}
	return out
}

// Text returns a cell of text.
func Text(s string) Cell { return Cell{Text: s} }

// Number returns a cell that sorts by value.
func Number(value float64, format func(float64) string) Cell {
	return Cell{Text: format(value), Value: value, Numeric: !math.IsNaN(value) && !math.IsInf(value, 0)}
}

// Printable puts s on one line, and spells out the characters that would steer
// a terminal, reorder text or break XML.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range strings.Join(strings.Fields(s), " ") {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		}
	}
	return b.String()
}

// Shorten cuts s to n characters, of which the last says so.
func Shorten(s string, n int) string {
	if runes := []rune(s); len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return s
}
