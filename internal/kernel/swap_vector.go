//go:build (amd64 || arm64) && !purego

package kernel

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

const swapVectorSize = 16

// Every arm64 CPU has NEON.
var canShuffle = runtime.GOARCH == "arm64" || cpu.X86.HasAVX2

// swapShuffles is indexed by a quarter of the number's size.
var swapShuffles = [...][swapVectorSize]byte{
	{1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14},
	{3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12},
	{7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8},
}

// swapVectors swaps the whole vectors of src, and returns their size in bytes.
func swapVectors(dst, src []byte, size int) int {
	n := len(src) &^ (swapVectorSize - 1)
	if n == 0 || !canShuffle {
		return 0
	}
	shuffleVectors(&dst[0], &src[0], n, &swapShuffles[size/4])
	return n
}

// shuffleVectors sets byte i of each vector of dst to byte order[i] of the same
// vector of src. n is in bytes, and a multiple of swapVectorSize.
//
//go:noescape
func shuffleVectors(dst, src *byte, n int, order *[swapVectorSize]byte)
