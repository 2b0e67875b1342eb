package kernel

// Assembly cannot be preempted, nor can the runtime's copy, and a garbage
// collection waits for both. So long slices are done in pieces, each through a
// Go function that is not inlined: the scheduler can stop a goroutine where such
// a function checks its stack.

// PieceSize is the bytes in one piece. They take a millisecond or less, and are still
// enough for a copy to use the stores that bypass the cache.
const PieceSize = 4 << 20

// Copy is the built-in copy in pieces, for slices of one length. They may overlap
// if dst starts first, or else if backward is set.
func Copy(dst, src []byte, backward bool) {
	for len(src) > PieceSize {
		if rest := len(src) - PieceSize; backward {
			copyPiece(dst[rest:], src[rest:])
			src = src[:rest]
		} else {
			copyPiece(dst, src[:PieceSize])
			dst, src = dst[PieceSize:], src[PieceSize:]
		}
	}
	copy(dst, src)
}

//go:noinline
func copyPiece(dst, src []byte) { copy(dst, src) }
