// Package scan finds the end of a run of ordinary bytes in JSON text, 32 bytes
// at a time with AVX2 and a word at a time elsewhere.
package scan

import (
	"encoding/binary"
	"math/bits"
)

// A Class is the set of bytes that end a run of text. Each class holds the
// control characters, the double quote and the backslash.
type Class uint8

// The classes, each of which includes the one before it.
const (
	Syntax Class = iota // only those
	ASCII               // and every byte above 0x7f
	HTML                // and <, > and &
)

// HeadSize is the number of bytes that Head looks at.
const HeadSize = 32

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// The Stops functions take eight bytes in little-endian order. They return zero
// if none is in the class, and otherwise set the top bit of the first that is.
// Borrows may set the top bits of later bytes too.

// SyntaxStops finds the class Syntax.
func SyntaxStops(w uint64) uint64 { return marks(w) &^ w & highs }

// ASCIIStops finds the class ASCII.
func ASCIIStops(w uint64) uint64 { return (marks(w) | w) & highs }

// htmlStops finds the class HTML. One bit tells " from &, and < from >.
func htmlStops(w uint64) uint64 {
	return (w | (w - ' '*ones) | (w ^ '\\'*ones - ones) |
		((w | 4*ones) ^ '&'*ones - ones) | ((w | 2*ones) ^ '>'*ones - ones)) & highs
}

// marks relies on a flip of bit 1, which moves the quote next to the controls.
func marks(w uint64) uint64 { return (w ^ 2*ones - 0x21*ones) | (w ^ '\\'*ones - ones) }

// First returns the index of the byte that a Stops function found.
func First(stops uint64) int { return bits.TrailingZeros64(stops) >> 3 }

// Has reports whether b is in the class.
func (c Class) Has(b byte) bool { return classes[b]>>(c&7)&1 != 0 }

// classes has a bit for each class that a byte is in.
var classes = func() (table [256]uint8) {
	for b := range table {
		switch {
		case b < ' ' || b == '"' || b == '\\':
			table[b] = 1<<Syntax | 1<<ASCII | 1<<HTML
		case b > 0x7f:
			table[b] = 1<<ASCII | 1<<HTML
		case b == '<' || b == '>' || b == '&':
			table[b] = 1 << HTML
		}
	}
	return table
}()

func textWords(b []byte, c Class) int {
	i := 0
	for ; len(b)-i >= 8; i += 8 {
		var stops uint64
		switch w := binary.LittleEndian.Uint64(b[i:]); c {
		case Syntax:
			stops = SyntaxStops(w)
		case ASCII:
			stops = ASCIIStops(w)
		default:
			stops = htmlStops(w)
		}
		if stops != 0 {
			return i + First(stops)
		}
	}
	for i < len(b) && !c.Has(b[i]) {
		i++
	}
	return i
}

// IsSpace reports whether b is white space in JSON.
func IsSpace(b byte) bool { return b == ' ' || b == '\n' || b == '\t' || b == '\r' }

// spaceWords skips repeats of one byte a word at a time, as indentation is that.
func spaceWords(b []byte) int {
	i := 0
	for i < len(b) && IsSpace(b[i]) {
		if len(b)-i < 8 {
			i++
			continue
		}
		i += First(binary.LittleEndian.Uint64(b[i:]) ^ uint64(b[i])*ones)
	}
	return i
}
