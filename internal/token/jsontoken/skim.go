package jsontoken

import (
	"math"
	"math/bits"

	"github.com/taut/taut/internal/kernel/scan"
)

// This file passes over the inside of a container with a scan.Skimmer, and checks
// what that leaves over. It is only a short cut: it explains nothing, and where it
// has any doubt the Scanner decides.

// skim moves from the value with this index to the comma before g, or else to the
// container's closing bracket. In doubt it stays and reports false. It is not tried
// again then, since each try might pass the same bytes.
func (s *seeker) skim(closer byte, g *goal, index uint64) bool {
	var k scan.Skimmer
	if k.Start(closer == '}', s.room); !g.byName {
		k.Skip = g.index - index - 1
	}
	b := s.src
	for base, checked := s.pos, 0; base < len(b); base += scan.BlockSize {
		base = k.Next(b, base)
		stop := k.End
		for rest := k.Commas; rest != 0; rest &= rest - 1 {
			if k.Skip > 0 {
				k.Skip--
			} else if !g.byName || precedesKey(b, base+bits.TrailingZeros64(rest), g.name) {
				stop = rest & -rest
				break
			}
		}
		passed := stop | (stop - 1)
		if k.Bad&passed != 0 || k.Escapes != 0 && !validEscapes(b, base, k.Escapes&passed) {
			break
		}
		if checked = checkScalars(b, base, k.Unusual&passed, checked); checked < 0 {
			break
		}
		if stop != 0 {
			s.pos = base + bits.TrailingZeros64(stop)
			return true
		}
	}
	s.slow = true
	return false
}

// precedesKey reports whether the key after this comma may spell name. If the key is
// well-formed, the answer is exact.
func precedesKey(b []byte, comma int, name string) bool {
	first := afterSpace(b, comma+1) + 1
	return first < len(b) && keyIs(b, first, plainEnd(b, first), name)
}

// validEscapes checks the escapes that start at these bytes of the block at b[base].
func validEscapes(b []byte, base int, starts uint64) bool {
	for ; starts != 0; starts &= starts - 1 {
		if _, _, status := escapeAt(b, base+bits.TrailingZeros64(starts)); status != Complete {
			return false
		}
	}
	return true
}

// checkScalars checks the scalars that have these unusual bytes in the block at
// b[base]. It takes and returns the end of the last one checked, or returns -1.
func checkScalars(b []byte, base int, unusual uint64, checked int) int {
	for ; unusual != 0 && checked >= 0; unusual &= math.MaxUint64 << uint(checked-base) {
		if at := base + bits.TrailingZeros64(unusual); at >= checked {
			checked = scalarEnd(b, at)
		}
	}
	return checked
}

// scalarEnd checks the literal or number in a container whose first unusual byte is
// b[i]. It returns where that ends, or -1.
func scalarEnd(b []byte, i int) int {
	if i >= len(b) {
		return -1
	}
	for isDigit(b[i-1]) || b[i-1] == '-' || b[i-1] == '.' {
		i--
	}
	var status Status
	if c := b[i]; c == 't' || c == 'f' || c == 'n' {
		i, status = literalEnd(b, i)
	} else {
		i, status = numberEnd(b, i)
	}
	if status != Complete || i == len(b) || b[i] != ',' && b[i] != '}' && b[i] != ']' && !scan.IsSpace(b[i]) {
		return -1
	}
	return i
}
