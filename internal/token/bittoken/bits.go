package bittoken

import (
	"encoding/binary"
	"math/bits"
)

// Load returns the n bits, 1 to 64, at the bit position pos of src.
func Load(src []byte, pos int64, n int, msb bool) uint64 {
	rest, skip := src[pos>>3:], uint(pos&7)
	var word, ninth uint64
	switch {
	case len(rest) > 8:
		word, ninth = binary.LittleEndian.Uint64(rest), uint64(rest[8])
	case len(src) >= 8:
		word = binary.LittleEndian.Uint64(src[len(src)-8:]) >> (-8 * len(rest) & 63)
	default:
		for i, b := range rest {
			word |= uint64(b) << (8 * i & 63)
		}
	}
	if msb {
		return (bits.ReverseBytes64(word)<<skip | ninth>>(8-skip)) >> ((64 - n) & 63)
	}
	return (word>>skip | ninth<<56<<(8-skip)) & (^uint64(0) >> ((64 - n) & 63))
}

// Store writes the low n bits of v, 1 to 64, over zeros at the bit position pos
// of dst. It touches only the bytes that hold them.
func Store(dst []byte, pos int64, v uint64, n int, msb bool) {
	skip := uint(pos & 7)
	b := dst[pos>>3 : (pos+int64(n)+7)>>3]
	if msb {
		v <<= (64 - n) & 63
		b[0] |= byte(v>>56) >> skip
		v = bits.ReverseBytes64(v << (8 - skip))
	} else {
		v &= ^uint64(0) >> ((64 - n) & 63)
		b[0] |= byte(v) << skip
		v >>= 8 - skip
	}
	for i := 1; i < len(b); i++ {
		b[i] |= byte(v)
		v >>= 8
	}
}

// Shifted returns the n bytes at the bit position pos of src, appended to dst.
func Shifted(dst, src []byte, pos, n int64, msb bool) []byte {
	if pos&7 == 0 {
		return append(dst, src[pos>>3:][:n]...)
	}
	for i := range n {
		dst = append(dst, byte(Load(src, pos+8*i, 8, msb)))
	}
	return dst
}

// StoreBytes writes b over zeros at the bit position pos of dst.
func StoreBytes(dst []byte, pos int64, b []byte, msb bool) {
	if pos&7 == 0 {
		copy(dst[pos>>3:], b)
		return
	}
	for i, c := range b {
		Store(dst, pos+8*int64(i), uint64(c), 8, msb)
	}
}

// AreZeros reports whether the n bits at the bit position pos of src are.
func AreZeros(src []byte, pos, n int64, msb bool) bool {
	for end := pos + n; pos < end; pos += 64 {
		if Load(src, pos, int(min(end-pos, 64)), msb) != 0 {
			return false
		}
	}
	return true
}

// Fits reports whether n things of width bits each are no more than left bits, and
// an int can count them.
func Fits(n, width, left int64) bool {
	high, total := bits.Mul64(uint64(n), uint64(width))
	return high == 0 && total <= uint64(left) && int64(int(n)) == n
}
