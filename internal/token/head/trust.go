package head

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
)

// A declared length proves nothing: one byte of input can claim an element of any
// size. So memory that is allocated before its elements have arrived comes out of one
// budget for the whole message, and a container that exceeds it grows as they do.
const (
	trustedBytes       = 1 << 20
	trustedPerByte     = 2  // of the input
	trustedPerByteRead = 32 // of the input that has been read
)

// trust takes bytes out of the budget if they are there. What is as small as a cut
// from a block is always trusted.
func (r *Reader) trust(bytes uint64) bool {
	budget := trustedBytes + trustedPerByte*uint64(len(r.Src)) + trustedPerByteRead*uint64(r.Pos)
	if r.trusted+bytes > budget {
		return bytes <= block.Largest
	}
	r.trusted += bytes
	return true
}

// SliceRoom returns how many elements of this size a slice should have next, when it
// has read some of the n that its head declares. The steps are laid out backward
// from n, so that all but the last add up to a third of it at most.
func (r *Reader) SliceRoom(read, n int, size uintptr) int {
	growth := 4
	if size <= 16 { // so small that copying them costs as much as reading them
		growth = 8
	}
	for (n-1)/growth >= max(read, 1) || read == 0 && n > 1 {
		if read == 0 && r.trust(uint64(n)*uint64(size)) {
			break
		}
		n = (n-1)/growth + 1
	}
	return n
}

// MapRoom returns for how many entries of this size to make the map at start, whose
// head declares n. It counts all n towards MaxMemory.
func (r *Reader) MapRoom(n int, size uintptr, start int) (room int, f *fault.Fault) {
	for room = n; room > block.SmallMap && !r.trust(block.MapSize(room, size)); {
		room /= 2
	}
	if room < n {
		r.Blocks.Spend(block.MapSize(n, size)) // for the tables that it outgrows
	}
	return room, r.Spend(block.MapSize(n, size), start)
}

// Spend counts bytes that are about to be allocated for the value at start, and
// returns a Fault if they pass MaxMemory.
func (r *Reader) Spend(bytes uint64, start int) *fault.Fault {
	r.Blocks.Spend(bytes)
	return r.Blocks.Check(start)
}
