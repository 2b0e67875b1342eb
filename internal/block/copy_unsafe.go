package block

import (
	"unsafe"

	"github.com/taut/taut/internal/inline"
)

// MostCopied is the most bytes for which Copy is faster than the built-in copy.
const MostCopied = 128

// Copy copies n bytes with no function call. Its moves overlap, so that one branch
// serves a whole range of lengths.
func Copy(to, from unsafe.Pointer, n int) {
	inline.Do(func() {
		switch {
		case n > 16:
			move[[16]byte](to, from, 0)
			for i := 16; i < n-16; i += 16 {
				move[[16]byte](to, from, i)
			}
			move[[16]byte](to, from, n-16)
		case n >= 4:
			step := (n - 1) & 8 >> 1 // 4 if n > 8, and else 0, which repeats the outer moves
			move[[4]byte](to, from, 0)
			move[[4]byte](to, from, step)
			move[[4]byte](to, from, n-4-step)
			move[[4]byte](to, from, n-4)
		case n > 0:
			move[byte](to, from, 0)
			move[byte](to, from, n>>1)
			move[byte](to, from, n-1)
		}
	})
}

func move[T any](to, from unsafe.Pointer, offset int) {
	*(*T)(unsafe.Add(to, offset)) = *(*T)(unsafe.Add(from, offset))
}
