//go:build !purego

package scan

import "golang.org/x/sys/cpu"

//go:generate go run -C ../asmgen . -out ../scan/skim_amd64.s skim

// SkimIsFast reports whether a Skimmer runs on vectors.
var SkimIsFast = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPCLMULQDQ && cpu.X86.HasPOPCNT

// skimVectors is the constants of skimAVX2, each in every byte of a vector.
//
//nolint:unused // the assembly reads them
type skimVectors struct {
	quote, backslash, open, close, comma, colon, dot, minus, zero, ones [32]byte

	curly              [32]byte // the bit that makes a square bracket a curly one
	toText             [32]byte // adding it sets the top bit of all but control characters
	toDigits, noDigits [32]byte // as signed bytes, adding the one moves only digits above the other
	spaces             [32]byte // each white space character, at the index of its low nibble
}

//nolint:unused // the assembly reads them
var skimConstants = func() skimVectors {
	each := func(b byte) (v [32]byte) {
		for i := range v {
			v[i] = b
		}
		return v
	}
	c := skimVectors{
		quote: each('"'), backslash: each('\\'), open: each('{'), close: each('}'), comma: each(','), colon: each(':'),
		dot: each('.'), minus: each('-'), zero: each('0'), ones: each(0xff),
		curly: each('{' - '['), toText: each(0x80 - ' '), toDigits: each(127 - '9'), noDigits: each(127 - 10),
	}
	for _, space := range []byte(" \t\n\r") {
		c.spaces[space&15], c.spaces[16+space&15] = space, space
	}
	return c
}()

// skim takes the blocks of b, whose first window is b[0:], until one has something
// to report. It returns the offset of the last window that it took.
func skim(s *Skimmer, b []byte) int {
	if !SkimIsFast {
		return skimWords(s, b)
	}
	return skimAVX2(s, &b[1], (len(b)-2)/BlockSize)
}

// skimAVX2 reads from p[-1] to p[n*BlockSize].
//
//go:noescape
func skimAVX2(s *Skimmer, p *byte, n int) int
