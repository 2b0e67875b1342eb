package diagram

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/schema/layout"
)

const (
	rowBits = 32
	ruler   = " 0                   1                   2                   3\n" +
		" 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0 1\n"
)

// A box is a field in the picture.
type box struct {
	name, value string
	width       int64 // in bits, or layout.Variable
}

// A piece is the part of a box that lies in one row.
type piece struct {
	name, value string
	bits        int
	elastic     bool // stands for more bits than it shows, or for any number
}

func picture(boxes []box) string {
	var b strings.Builder
	b.WriteString(ruler)
	above := 0
	for _, row := range cutIntoRows(boxes) {
		bits, hasValues := 0, false
		for _, p := range row {
			bits, hasValues = bits+p.bits, hasValues || p.value != ""
		}
		b.WriteString(border(max(above, bits)))
		b.WriteString(line(row, func(p piece, room int) string { return fitName(p.name, room) }))
		if hasValues {
			b.WriteString(line(row, func(p piece, room int) string { return fitValue(p.value, room) }))
		}
		above = bits
	}
	return b.String() + border(above)
}

func cutIntoRows(boxes []box) (rows [][]piece) {
	used := 0
	for _, b := range boxes {
		for _, p := range b.cut(rowBits - used) {
			if used == 0 {
				rows = append(rows, nil)
			}
			rows[len(rows)-1] = append(rows[len(rows)-1], p)
			used = (used + p.bits) % rowBits
		}
	}
	return rows
}

// cut parts b for a row with so many bits free. The widest piece has the label.
func (b box) cut(free int) (pieces []piece) {
	switch rest := b.width - int64(free); {
	case b.width == 0:
		return nil
	case b.width == layout.Variable:
		pieces = []piece{{bits: free, elastic: true}}
	case rest <= 0:
		pieces = []piece{{bits: int(b.width)}}
	default:
		if pieces = []piece{{bits: free}}; rest >= rowBits {
			pieces = append(pieces, piece{bits: rowBits, elastic: rest >= 2*rowBits})
		}
		if last := int(rest % rowBits); last > 0 {
			pieces = append(pieces, piece{bits: last})
		}
	}
	widest := 0
	for i := range pieces {
		if b.name != "" {
			pieces[i].name = "..."
		}
		if pieces[i].bits > pieces[widest].bits {
			widest = i
		}
	}
	pieces[widest].name, pieces[widest].value = b.name, b.value
	return pieces
}

func border(bits int) string { return strings.Repeat("+-", bits) + "+\n" }

// line centres a text in each piece of a row. An elastic piece has a colon on each side.
func line(row []piece, text func(p piece, room int) string) string {
	var b strings.Builder
	edge := map[bool]string{false: "|", true: ":"}
	afterElastic := false
	for _, p := range row {
		room := 2*p.bits - 1
		label := text(p, room)
		spare := room - utf8.RuneCountInString(label)
		b.WriteString(edge[p.elastic || afterElastic] + strings.Repeat(" ", spare/2) + label + strings.Repeat(" ", spare-spare/2))
		afterElastic = p.elastic
	}
	return b.String() + edge[afterElastic] + "\n"
}

// fitName drops the outer steps of a path, then the end of the name.
func fitName(name string, room int) string {
	for utf8.RuneCountInString(name) > room {
		_, inner, _ := strings.Cut(name, ".")
		if inner == "" {
			return string([]rune(name)[:room])
		}
		name = inner
	}
	return name
}

// fitValue never cuts a value short, since that would be another value.
func fitValue(value string, room int) string {
	if utf8.RuneCountInString(value) <= room {
		return value
	}
	return cmp.Or(map[string]string{"false": "0", "true": "1"}[value], "*")
}
