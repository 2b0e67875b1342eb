package kernel

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// The portable code for a slice takes a block of values at a time, and makes one pass
// over the block for each field. The field's masks and shifts then stay in registers,
// and the branch on its size is taken once for the block.

const (
	columnLength = 128 // values in a block
	columnUnroll = 4   // a block's length is a multiple of this
)

// A column holds the same wireWord of each value in a block.
type column [columnLength]uint64

// unpackColumns unpacks all but the last few of n values, and returns how many.
func (p *Program) unpackColumns(vs unsafe.Pointer, src []byte, n int) int {
	n -= n % columnUnroll
	if n == 0 {
		return 0
	}
	var even, odd column
	for done := 0; done < n; done += columnLength {
		count := min(columnLength, n-done)
		block := unsafe.Add(vs, done*p.stride)
		words, previous := even[:count], odd[:count]
		for i := range p.words {
			w := &p.words[i]
			p.loadColumn(w, words, src[done*p.size+w.offset:])
			for j := range w.parts {
				if f := &w.parts[j]; f.ends {
					f.unpackColumn(unsafe.Add(block, f.offset), p.stride, words, previous)
				}
			}
			words, previous = previous, words
		}
	}
	return n
}

func (p *Program) loadColumn(w *wireWord, words []uint64, src []byte) {
	size := p.size
	whole := min(len(words), (len(src)-8+size)/size) // how many values can be read by an eight-byte load
	start := unsafe.Pointer(unsafe.SliceData(src))
	for i := range words[:max(whole, 0)] {
		x := binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(start, i*size))[:])
		if p.msbFirst {
			x = bits.ReverseBytes64(x)
		}
		words[i] = x
	}
	for i := max(whole, 0); i < len(words); i++ {
		words[i] = w.load(src[i*size:], p.msbFirst)
	}
}

// unpackColumn may overwrite previous: only a word's first part looks at it.
func (f *part) unpackColumn(at unsafe.Pointer, stride int, words, previous []uint64) {
	low, width := f.rotation, int(f.width)
	if wideBool := f.kind == Bool && width > 1; wideBool || f.previous != 0 {
		for i, word := range words {
			previous[i] = min(f.join(word, previous[i]), f.limit)
		}
		words, low = previous, 0
	}
	if f.kind == Signed {
		extract[int64](f.size, at, stride, words, low, width)
	} else {
		extract[uint64](f.size, at, stride, words, low, width)
	}
}

type unsigned interface {
	uint8 | uint16 | uint32 | uint64
}

// extract stores some bits of each word, extended as W is by a right shift.
func extract[W int64 | uint64](size uint8, at unsafe.Pointer, stride int, words []uint64, low, width int) {
	up, down := uint64(1)<<(64-low-width), uint(64-width)
	switch size {
	case 1:
		extractAs[uint8, W](at, stride, words, up, down)
	case 2:
		extractAs[uint16, W](at, stride, words, up, down)
	case 4:
		extractAs[uint32, W](at, stride, words, up, down)
	default:
		extractAs[uint64, W](at, stride, words, up, down)
	}
}

// extractAs shifts left by multiplying, as x86 has one register for shift counts.
//
//go:noinline
func extractAs[T unsigned, W int64 | uint64](at unsafe.Pointer, stride int, words []uint64, up uint64, down uint) {
	down &= 63
	for i, offset := 0, 0; i < len(words); i, offset = i+columnUnroll, offset+columnUnroll*stride {
		w, v := group(words, i), unsafe.Add(at, offset)
		*(*T)(v) = T(W(w[0]*up) >> down)
		*(*T)(unsafe.Add(v, stride)) = T(W(w[1]*up) >> down)
		*(*T)(unsafe.Add(v, 2*stride)) = T(W(w[2]*up) >> down)
		*(*T)(unsafe.Add(v, 3*stride)) = T(W(w[3]*up) >> down)
	}
}

// group returns the words that one turn of an unrolled loop works on.
func group(words []uint64, i int) *[columnUnroll]uint64 {
	return (*[columnUnroll]uint64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(words)), 8*i))
}

// packColumns packs all but the last few of n values, and returns how many.
func (p *Program) packColumns(dst []byte, vs unsafe.Pointer, n int) (done int, fits bool) {
	n -= n % columnUnroll
	if n == 0 {
		return 0, true
	}
	var scratch column
	for ; done < n; done += columnLength {
		words := scratch[:min(columnLength, n-done)]
		block := unsafe.Add(vs, done*p.stride)
		for i := range p.words {
			w := &p.words[i]
			var signs uint64
			for j := range w.parts {
				f := &w.parts[j]
				if f.packColumn(words, unsafe.Add(block, f.offset), p.stride) > f.limit {
					return done, false
				}
				signs |= bits.RotateLeft64(f.sign, f.rotation) & f.mask
			}
			p.storeColumn(w, dst[done*p.size+w.offset:], words, signs)
			clear(words)
		}
	}
	return n, true
}

// storeColumn also undoes the addition of the sign bits, for all fields at once.
func (p *Program) storeColumn(w *wireWord, dst []byte, words []uint64, signs uint64) {
	size, msbFirst := p.size, p.msbFirst
	if w.size < 8 {
		for i, x := range words {
			w.store(dst[i*size:], x^signs, msbFirst)
		}
		return
	}
	start := unsafe.Pointer(unsafe.SliceData(dst))
	for i, x := range words {
		if x ^= signs; msbFirst {
			x = bits.ReverseBytes64(x)
		}
		binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Add(start, i*size))[:], x)
	}
}

// packColumn merges the field, with its sign bit added, into each word. It
// returns the union of those sums, which passes limit if any of them does.
func (f *part) packColumn(words []uint64, at unsafe.Pointer, stride int) uint64 {
	switch f.size {
	case 1:
		return deposit[uint8](f, words, at, stride)
	case 2:
		return deposit[uint16](f, words, at, stride)
	case 4:
		return deposit[uint32](f, words, at, stride)
	default:
		return deposit[uint64](f, words, at, stride)
	}
}

//go:noinline
func deposit[T unsigned](f *part, words []uint64, at unsafe.Pointer, stride int) uint64 {
	var union T
	sign, rotation := T(f.sign), f.rotation
	if f.previous != 0 || !f.ends {
		mask := f.mask
		for i := range words {
			x := *(*T)(unsafe.Add(at, i*stride)) + sign
			union |= x
			words[i] |= bits.RotateLeft64(uint64(x), rotation) & mask
		}
		return uint64(union)
	}
	// A field within one word needs no mask: it has stray bits only if it overflows.
	up := uint64(1) << rotation
	for i, offset := 0, 0; i < len(words); i, offset = i+columnUnroll, offset+columnUnroll*stride {
		w, v := group(words, i), unsafe.Add(at, offset)
		a, b := *(*T)(v)+sign, *(*T)(unsafe.Add(v, stride))+sign
		c, d := *(*T)(unsafe.Add(v, 2*stride))+sign, *(*T)(unsafe.Add(v, 3*stride))+sign
		union |= a | b | c | d
		w[0] |= uint64(a) * up
		w[1] |= uint64(b) * up
		w[2] |= uint64(c) * up
		w[3] |= uint64(d) * up
	}
	return uint64(union)
}
