//go:build !purego

package scan

import "unicode/utf8"

// Plain returns how many bytes at the start of b stand for themselves in a string:
// ASCII outside c, and well-formed UTF-8 other than U+2028 and U+2029. The class
// must not be Syntax.
func Plain(b []byte, c Class) int {
	if uint(len(b)) < shortest {
		return plainWords(b, c)
	}
	class := &vectorClasses[c&3]
	i := textAVX2(&b[0], min(len(b), pieceSize), class)
	if i == pieceSize {
		return i + Plain(b[i:], c)
	}
	if i == len(b) || b[i] < utf8.RuneSelf {
		return i
	}
	i += unicodeAVX2(&b[i], min(len(b)-i, pieceSize), class, &rules)

	// A sequence is judged at its later bytes, so the last one is still in doubt.
	for back := 1; back < utf8.UTFMax && back <= i && b[i-back] >= utf8.RuneSelf; back++ {
		if utf8.RuneStart(b[i-back]) {
			i -= back
			break
		}
	}
	if i > pieceSize-utf8.UTFMax {
		return i + Plain(b[i:], c)
	}
	return i + plainWords(b[i:], c)
}

// unicodeRules is the constants of Keiser and Lemire's check of UTF-8. A pair of
// bytes breaks a rule if that rule's bit is set in all three tables.
type unicodeRules struct {
	firstHigh, firstLow, secondHigh [32]byte // by nibble, in each half

	nibble, top, space, backslash [32]byte
	third, fourth                 [32]byte // what takes a lead byte of such a sequence to 0x80
	one, e2, a9                   [32]byte // for U+2028 and U+2029: e2 80 a8 and e2 80 a9
}

var rules = func() unicodeRules {
	each := func(b byte) (v [32]byte) {
		for i := range v {
			v[i] = b
		}
		return v
	}
	r := unicodeRules{
		nibble: each(15), top: each(0x80), space: each(' '), backslash: each('\\'),
		third: each(0xe0 - 0x80), fourth: each(0xf0 - 0x80), one: each(1), e2: each(0xe2), a9: each(0xa9),
	}
	const ascii, tail, lead, all = 0x00ff, 0x0f00, 0xf000, 0xffff // sets of nibbles
	for bit, rule := range [8][3]uint16{
		{lead, all, ascii | lead},      // cut short
		{ascii, all, tail},             // a tail with no lead
		{1 << 0xc, 0b11, tail},         // overlong, two bytes
		{1 << 0xe, 1, 0b11 << 8},       // overlong, three bytes
		{1 << 0xe, 1 << 0xd, 3 << 10},  // a surrogate
		{1 << 0xf, 0xffe1, 1 << 8},     // overlong, four bytes; or too large
		{1 << 0xf, 0xfff0, 0b111 << 9}, // too large
		{tail, all, tail},              // right only as a third or fourth byte
	} {
		for n := range 32 {
			r.firstHigh[n] |= byte(rule[0]>>(n%16)&1) << bit
			r.firstLow[n] |= byte(rule[1]>>(n%16)&1) << bit
			r.secondHigh[n] |= byte(rule[2]>>(n%16)&1) << bit
		}
	}
	return r
}()

// unicodeAVX2 returns the first byte at which the text is seen not to be plain,
// or else how far it has looked.
//
//go:noescape
func unicodeAVX2(p *byte, n int, c *vectorClass, r *unicodeRules) int
