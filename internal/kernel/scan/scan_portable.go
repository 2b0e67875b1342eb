//go:build !amd64 || purego

package scan

// Text returns how many bytes precede the first of class c in b.
func Text(b []byte, c Class) int { return textWords(b, c) }

// Space returns how many bytes of white space begin b.
func Space(b []byte) int { return spaceWords(b) }
