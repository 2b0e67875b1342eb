//go:build !purego

package kernel

import (
	"math/bits"
	"slices"
)

// A packStep moves fields from 16 bytes of a Go value into one word of the wire.
//
// A shuffle lines their bytes up from the least significant to the most, which
// is all that differs between the bit orders. One PEXT for each lane then
// squeezes out the bits that are not on the wire.
type packStep struct {
	shuffle vector
	// (x ^ bias) - bias undoes the sign extension of every field at once: see signBias.
	// The fields fit their widths if the result has none of the bits of excess. The
	// subtraction borrows from a neighbour only for a field that does not fit.
	bias, excess vector

	mask   [2]uint64 // for PEXT
	factor [2]uint64 // multiplying by it shifts each lane's bits to their position in the word

	from window
	// Where the word goes on the wire. If it has fewer than eight bytes, to.tail
	// receives it shifted right by tailShift.
	to        window
	tailShift uint8

	inOrder bool // from is 16 bytes in a row, the shuffle moves none, and the wire is little-endian
	swap    bool // the wire is big-endian
	merge   bool // the step before began this word
	flush   bool // this step completes it
	last    bool
	_       [2]byte // keeps the vectors of the next step aligned
}

// A piece is the share of one byte of a Go value in a wire word.
type piece struct {
	field  *part
	offset int // of the byte
	mask   byte
	low    int // the position of its lowest bit in the word
}

// planPack returns the steps for one value, those of its last word first. In a slice, a
// last word that is short is still stored eight bytes wide, and so overwrites the start
// of the next value. The first words are stored later, which repairs that.
func planPack(p *Program, align, valueSize int) []packStep {
	var steps []packStep
	for _, w := range slices.Backward(p.words) {
		to := windowAt(0, w.size)
		blank := packStep{
			shuffle: noBytes(), swap: p.msbFirst, tailShift: uint8(8 * to.tail),
			to: window{to.head + uint32(w.offset), to.tail + uint32(w.offset), to.width},
		}
		for pieces := w.pieces(); !blank.merge || len(pieces) > 0; blank.merge = true {
			s := blank
			pieces = s.take(pieces, align, valueSize)
			s.flush = len(pieces) == 0
			steps = append(steps, s)
		}
	}
	steps[len(steps)-1].last = true
	return steps
}

// pieces returns the word's pieces, least significant first.
func (w wireWord) pieces() []piece {
	var pieces []piece
	for i := range w.parts {
		f := &w.parts[i]
		valueMask := bits.RotateLeft64(f.mask, -f.rotation)
		for b := range int(f.size) {
			if mask := byte(valueMask >> (8 * b)); mask != 0 {
				low := (f.rotation + 8*b + bits.TrailingZeros8(mask)) % 64
				pieces = append(pieces, piece{f, int(f.offset) + b, mask, low})
			}
		}
	}
	slices.SortFunc(pieces, func(a, b piece) int { return a.low - b.low })
	return pieces
}

// take gives the step as many of the pieces as it has room for, and returns the rest.
func (s *packStep) take(pieces []piece, align, valueSize int) []piece {
	// The window starts at an aligned offset, so that no field lies across its two
	// lanes.
	var reach extent
	count := 0
	for _, p := range pieces {
		offset := int(p.field.offset)
		wider := reach.union(extent{offset - offset%align, offset + int(p.field.size)})
		if wider.size() > windowSize {
			break
		}
		reach = wider
		count++
	}
	s.from = windowAt(reach.start, valueSize)
	if s.takeInOrder(pieces[:count]) {
		return pieces[count:]
	}
	taken := s.fillLane(0, pieces[:count])
	taken += s.fillLane(1, pieces[taken:count])
	return pieces[taken:]
}

// takeInOrder takes all of the pieces if PEXT can have them where they lie: in
// the order of the wire, with no reserved bits before or between them.
func (s *packStep) takeInOrder(pieces []piece) bool {
	if s.swap || s.from.tail != s.from.head+laneSize || len(pieces) == 0 || !s.merge && pieces[0].low != 0 {
		return false
	}
	for i, p := range pieces[1:] {
		if before := pieces[i]; p.offset <= before.offset || p.low != before.low+bits.OnesCount8(before.mask) {
			return false
		}
	}
	for _, p := range slices.Backward(pieces) {
		at := s.from.index(p.offset, 1)
		s.shuffle[at] = byte(at)
		s.mask[at/laneSize] |= uint64(p.mask) << (8 * (at % laneSize))
		s.factor[at/laneSize] = 1 << p.low
		s.check(p.field)
	}
	s.inOrder = true
	return true
}

// fillLane returns how many of the pieces it placed.
func (s *packStep) fillLane(lane int, pieces []piece) int {
	if len(pieces) == 0 {
		return 0
	}
	used, next := 0, pieces[0].low
	if lane == 0 && !s.merge {
		next = 0 // the assembly does not shift a word's first lane
	}
	s.factor[lane] = 1 << next
	for i, p := range pieces {
		// Reserved bits are taken from bytes that the shuffle leaves zero.
		gap := p.low - next
		at := used + ceilDiv(gap, 8)
		if at >= laneSize {
			return i
		}
		s.mask[lane] |= ones(gap)<<(8*used) | uint64(p.mask)<<(8*at)
		s.shuffle[lane*laneSize+at] = byte(s.from.index(p.offset, 1))
		s.check(p.field)
		used, next = at+1, p.low+bits.OnesCount8(p.mask)
	}
	return len(pieces)
}

func (s *packStep) check(f *part) {
	at, all := s.from.index(int(f.offset), int(f.size)), ones(8*int(f.size))
	s.excess.set(at, all&^f.limit)
	if f.kind == Signed {
		s.bias.set(at, signBias(int(f.width), int(f.size)))
	}
}
