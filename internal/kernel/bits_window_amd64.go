//go:build !purego

package kernel

import (
	"math"
	"math/bits"
)

const (
	windowSize = 16 // bytes that one shuffle can choose from
	laneSize   = 8
	zeroByte   = 0x80 // as an index for PSHUFB

	// unbounded is the size of a buffer that may be read past the value's end.
	unbounded = math.MaxInt32
)

// A vector is the constant operand of one instruction.
type vector [windowSize]byte

// set merges x into v, little-endian, from byte i on.
func (v *vector) set(i int, x uint64) {
	for ; x != 0; i, x = i+1, x>>8 {
		v[i] |= byte(x)
	}
}

// signBias returns the bits of a signed field from its sign up to, but without,
// the highest of its size bytes. Adding it carries a set sign into that highest
// bit and no further, so one wide addition serves all fields.
func signBias(width, size int) uint64 { return 1<<(8*size-1) - 1<<(width-1) }

// noBytes returns the shuffle whose result is all zeros.
func noBytes() (v vector) {
	for i := range v {
		v[i] = zeroByte
	}
	return v
}

// A window says which bytes of a buffer go with a 16-byte register: width bytes at head
// for its first lane, and as many at tail for its second. The two may overlap, so any
// length is covered without passing the buffer's end.
type window struct {
	head, tail uint32 // offsets
	width      uint32 // 1, 2, 4 or 8; or 16 for one store of both lanes
}

// windowAt returns the window that covers the windowSize bytes from offset on,
// or as many as a buffer of this size has.
func windowAt(offset, size int) window {
	width := min(1<<(bits.Len(uint(size))-1), laneSize)
	head := min(offset, size-width)
	return window{uint32(head), uint32(min(head+width, size-width)), uint32(width)}
}

func (w window) isFirst(width uint32) bool { return w.head == 0 && w.width == width }

// index returns where in the register the size bytes at offset are.
func (w window) index(offset, size int) int {
	if offset+size <= int(w.head+w.width) {
		return offset - int(w.head)
	}
	return laneSize + offset - int(w.tail)
}

// An extent is a range of bytes. The zero value is empty.
type extent struct{ start, end int }

func (e extent) size() int { return e.end - e.start }

func (e extent) union(o extent) extent {
	if e.size() == 0 {
		return o
	}
	return extent{min(e.start, o.start), max(e.end, o.end)}
}
