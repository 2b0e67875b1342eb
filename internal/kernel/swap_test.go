package kernel

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

var swapTwins = map[string]func(dst, src []byte, size int){"best": Swap, "portable": swapWords}

func TestSwapReversesEachNumberAndTouchesNothingElse(t *testing.T) {
	noise := make([]byte, 512)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)

	for name, swap := range swapTwins {
		for _, size := range []int{2, 4, 8} {
			for n := 0; n <= 400; n += size {
				for _, start := range []int{0, 1, 7, 16, 33} {
					want := slices.Clone(noise)
					for number := range slices.Chunk(want[start:start+n], size) {
						slices.Reverse(number)
					}

					apart, inPlace := slices.Clone(noise), slices.Clone(noise)
					clear(apart[start : start+n])
					swap(apart[start:], noise[start:start+n], size)
					swap(inPlace[start:], inPlace[start:start+n], size)
					if !bytes.Equal(apart, want) || !bytes.Equal(inPlace, want) {
						t.Fatalf("%s, size %d, %d bytes at %d:\napart    %x\nin place %x\nwant     %x",
							name, size, n, start, apart, inPlace, want)
					}
				}
			}
		}
	}
}

func TestSwapOfMoreThanTheCacheHolds(t *testing.T) {
	src := make([]byte, 3<<20+200)
	_, _ = rand.NewChaCha8([32]byte{}).Read(src)
	want := make([]byte, len(src))
	swapWords(want, src, 4)
	for _, start := range []int{0, 4, 16, 32} {
		got := make([]byte, start+len(src)+1)[start:]
		if Swap(got, src, 4); !bytes.Equal(got, append(want, 0)) {
			t.Errorf("differs at the offset %d", start)
		}
	}
}

func BenchmarkSwap(b *testing.B) {
	dst, src := make([]byte, 32<<10), make([]byte, 32<<10)
	for name, swap := range swapTwins {
		for _, size := range []int{2, 4, 8} {
			b.Run(name+"/"+strconv.Itoa(8*size), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				for b.Loop() {
					swap(dst, src, size)
				}
			})
		}
	}
}
