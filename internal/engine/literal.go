package engine

import "encoding/binary"

// ShortLiteral is the most bytes that a Literal can match or copy at once.
const ShortLiteral = 24

// A Literal is bytes that are known before any value is, such as an encoded
// key, in shapes that are quick to copy and to compare.
type Literal struct {
	Len    int
	Padded [ShortLiteral]byte // the first bytes, then zeros
	mask   [ShortLiteral / 8]uint64
	Text   string
}

// NewLiteral returns the Literal for text.
func NewLiteral(text []byte) Literal {
	l := Literal{Len: len(text), Text: string(text)}
	for i := range copy(l.Padded[:], text) {
		l.mask[i/8] |= 0xff << (i % 8 * 8)
	}
	return l
}

// Starts reports whether src starts with l, which must be short.
func (l *Literal) Starts(src *[ShortLiteral]byte) bool {
	le := binary.LittleEndian
	return le.Uint64(src[:])&l.mask[0] == le.Uint64(l.Padded[:]) &&
		le.Uint64(src[8:])&l.mask[1] == le.Uint64(l.Padded[8:]) &&
		le.Uint64(src[16:])&l.mask[2] == le.Uint64(l.Padded[16:])
}

// Prefixes reports whether src starts with l, whatever their lengths.
func (l *Literal) Prefixes(src []byte) bool {
	return len(src) >= len(l.Text) && string(src[:len(l.Text)]) == l.Text
}
