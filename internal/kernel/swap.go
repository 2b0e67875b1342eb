package kernel

import (
	"encoding/binary"
	"math/bits"
)

// Swap copies src to dst, reversing the bytes of each number. The size of a
// number is 2, 4 or 8 bytes, and divides len(src). dst may be src itself, but
// must not overlap it otherwise.
//
//go:noinline
func Swap(dst, src []byte, size int) {
	for len(src) > PieceSize {
		Swap(dst, src[:PieceSize], size)
		dst, src = dst[PieceSize:], src[PieceSize:]
	}
	dst = dst[:len(src):len(dst)]
	done := swapVectors(dst, src, size)
	swapWords(dst[done:], src[done:], size)
}

// swapWords is the portable twin of swapVectors, and finishes what that leaves.
func swapWords(dst, src []byte, size int) {
	const evenBytes = 0x00ff00ff00ff00ff
	le, be := binary.LittleEndian, binary.BigEndian
	dst = dst[:len(src)]

	i := 0
	switch size {
	case 2:
		for ; i < len(src)-7; i += 8 {
			w := le.Uint64(src[i : i+8])
			le.PutUint64(dst[i:i+8], w&evenBytes<<8|w>>8&evenBytes)
		}
		for ; i < len(src)-1; i += 2 {
			dst[i], dst[i+1] = src[i+1], src[i]
		}
	case 4:
		for ; i < len(src)-7; i += 8 {
			le.PutUint64(dst[i:i+8], bits.RotateLeft64(be.Uint64(src[i:i+8]), 32))
		}
		if i < len(src) {
			le.PutUint32(dst[i:], be.Uint32(src[i:]))
		}
	case 8:
		for ; i < len(src)-7; i += 8 {
			le.PutUint64(dst[i:i+8], be.Uint64(src[i:i+8]))
		}
	}
}
