//go:build !purego

package b64

import "golang.org/x/sys/cpu"

// A block is 8 groups, and a group is 3 bytes or 4 characters. One call of the assembly
// takes at most a piece, since it cannot be preempted.
const (
	blockGroups = 8
	pieceGroups = 1 << 18
)

// encodeVectors encodes whole groups from the start of src, and returns how many bytes.
func encodeVectors(dst, src []byte) int {
	groups := min(len(src)/3, len(dst)/4, pieceGroups)
	if groups < blockGroups || !cpu.X86.HasAVX2 {
		return 0
	}
	encodeAVX2(&dst[0], &src[0], groups)
	if groups == pieceGroups { // by recursion, at which the scheduler can stop a goroutine
		return 3*groups + encodeVectors(dst[4*groups:], src[3*groups:])
	}
	return 3 * groups
}

// decodeVectors decodes whole groups from the start of src, and returns how many
// characters. It leaves the last group, which may be padded, and any block that has a
// character outside the alphabet.
func decodeVectors(dst, src []byte) int {
	groups := min(len(src)/4-1, len(dst)/3, pieceGroups)
	if groups < blockGroups || !cpu.X86.HasAVX2 {
		return 0
	}
	if groups = decodeAVX2(&dst[0], &src[0], groups); groups == pieceGroups {
		return 4*groups + decodeVectors(dst[3*groups:], src[4*groups:])
	}
	return 4 * groups
}

//go:noescape
func encodeAVX2(dst, src *byte, groups int)

//go:noescape
func decodeAVX2(dst, src *byte, groups int) (done int)
