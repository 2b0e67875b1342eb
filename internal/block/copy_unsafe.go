package block

import (
	"unsafe"

	"github.com/taut/taut/internal/inline"
)

// MostCopied is the length beyond which the built-in copy repays its call.
const MostCopied = 128

// Copy copies n bytes with no call. Moves that overlap make each range of lengths
// one path.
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
			step := (n - 1) & 8 >> 1 // the middle moves matter from 9 on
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
