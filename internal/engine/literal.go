package engine

import (
	"encoding/binary"
	"math"

	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
)

// ShortLiteral is the most bytes that a Literal can match or copy at once.
const ShortLiteral = 24

// A Literal is bytes that are known before any value is, such as an encoded
// key, in shapes that are quick to copy and to compare.
type Literal struct {
	Len          int
	Needs        int                // bytes of input for IsAt, and one more after the literal
	Padded       [ShortLiteral]byte // the first bytes, then zeros
	mask         uint64             // of the first word
	middle, last [8]byte            // words that overlap the first, in a literal longer than it
	Text         string
}

// NewLiteral returns the Literal for text.
func NewLiteral(text []byte) Literal {
	l := Literal{Len: len(text), Needs: max(len(text)+1, 8), Text: string(text)}
	if l.Len > ShortLiteral {
		l.Needs = math.MaxInt
	}
	copy(l.Padded[:], text)
	if l.mask = 1<<(8*min(l.Len, 8)) - 1; l.Len > 8 {
		l.middle, l.last = [8]byte(text[l.Len/2-4:]), [8]byte(text[l.Len-8:])
	}
	return l
}

// IsAt reports whether l is at src, where there must be l.Needs bytes.
func (l *Literal) IsAt(src memory.Pointer) bool {
	return binary.LittleEndian.Uint64(memory.As[[8]byte](src)[:])&l.mask == binary.LittleEndian.Uint64(l.Padded[:]) &&
		(l.Len <= 8 || *memory.As[[8]byte](src.Add(l.Len - 8)) == l.last && *memory.As[[8]byte](src.Add(l.Len>>1 - 4)) == l.middle)
}

// IsAtEnd is IsAt for a pos that has fewer than l.Needs bytes after it. It misses l if src
// is shorter than eight bytes, or has nothing after l.
func (l *Literal) IsAtEnd(src []byte, pos int) bool {
	return inline.One(func() bool {
		rest := len(src) - pos
		return rest > l.Len && rest < 8 && len(src) >= 8 && l.Needs == 8 &&
			binary.LittleEndian.Uint64(src[len(src)-8:])>>(-8*rest&63)&l.mask == binary.LittleEndian.Uint64(l.Padded[:])
	})
}

// Prefixes reports whether src starts with l, whatever their lengths.
func (l *Literal) Prefixes(src []byte) bool {
	return len(src) >= len(l.Text) && string(src[:len(l.Text)]) == l.Text
}
