//go:build !amd64 || purego

package scan

// Text returns how many bytes precede the first of class c in b.
func Text(b []byte, c Class) int { return textWords(b, c) }

// Head is Text for the class ASCII in one block.
func Head(b *[HeadSize]byte) int { return textWords(b[:], ASCII) }

// Space returns how many bytes of white space begin b.
func Space(b []byte) int { return spaceWords(b) }

// Copy copies s to the len(s) bytes at to, and reports whether it holds nothing
// of the class HTML. It is for short strings, as it does not stop early.
func Copy(to *byte, s string) bool { return copyWords(to, s) }

// Plain returns how many bytes at the start of b stand for themselves in a string:
// ASCII outside c, and well-formed UTF-8 other than U+2028 and U+2029. The class
// must not be Syntax.
func Plain(b []byte, c Class) int { return plainWords(b, c) }
