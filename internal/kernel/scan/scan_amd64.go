//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

// shortest is the least input that goes to the vector routines.
var shortest = func() uint {
	if hasAVX2 {
		return 16
	}
	return ^uint(0)
}()

// pieceSize is the most that one call of the assembly scans, since it cannot be
// preempted. A longer run goes on by recursion, as the scheduler can stop a
// goroutine where a function checks its stack.
const pieceSize = 1 << 20

// A vectorClass holds a byte x if x is a backslash, if x is byLowNibble[x&15],
// or if x^bias is less than limit, both taken as signed.
type vectorClass struct {
	byLowNibble [16]byte
	bias, limit byte
}

var vectorClasses = [4]vectorClass{
	Syntax: {byLowNibble: [16]byte{2: '"'}, bias: 0x80, limit: 0x80 + ' '},
	ASCII:  {byLowNibble: [16]byte{2: '"'}, limit: ' '},
	HTML:   {byLowNibble: [16]byte{2: '"', 6: '&', 12: '<', 14: '>'}, limit: ' '},
}

// Text returns how many bytes precede the first of class c in b.
func Text(b []byte, c Class) int {
	if uint(len(b)) < shortest {
		return textWords(b, c)
	}
	n := textAVX2(&b[0], min(len(b), pieceSize), &vectorClasses[c&3])
	if n == pieceSize {
		n += Text(b[n:], c)
	}
	return n
}

// Space returns how many bytes of white space begin b.
func Space(b []byte) int {
	if uint(len(b))/2 < shortest {
		return spaceWords(b)
	}
	n := spaceAVX2(&b[0], min(len(b), pieceSize))
	if n == pieceSize {
		n += Space(b[n:])
	}
	return n
}

// Copy copies s to the len(s) bytes at to, and reports whether it holds nothing
// of the class HTML. It is for short strings, as it does not stop early.
//
//go:noescape
func Copy(to *byte, s string) bool

// Head is Text for the class ASCII in one block. Strings vary in length, and this has
// no branch to mispredict.
//
//go:noescape
func Head(b *[HeadSize]byte) int

// textAVX2 needs n >= 16.
//
//go:noescape
func textAVX2(p *byte, n int, c *vectorClass) int

// spaceAVX2 needs n >= 32.
//
//go:noescape
func spaceAVX2(p *byte, n int) int
