package bittoken

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/taut/taut/internal/fault"
)

func TestEveryWidthAtEveryBit(t *testing.T) {
	for _, msb := range []bool{false, true} {
		for lead := range 8 {
			for width := 1; width <= 64; width++ {
				v := rand.New(rand.NewPCG(uint64(lead), uint64(width))).Uint64()
				want := make([]byte, (lead+width+7)/8)
				for i := range width {
					if at := lead + i; msb {
						want[at/8] |= byte(v>>(width-1-i)&1) << (7 - at%8)
					} else {
						want[at/8] |= byte(v>>i&1) << (at % 8)
					}
				}
				w := NewWriter(nil, msb, 1)
				w.Zeros(int64(lead))
				if w.Put(v, width); !bytes.Equal(w.Buffer(), want) {
					t.Fatalf("msb %v: %d bits at bit %d are %x, want %x", msb, width, lead, w.Buffer(), want)
				}
				for _, src := range [][]byte{want, append(want, bytes.Repeat([]byte{0xff}, 9)...)} {
					r := NewReader(src, 0, msb, 1)
					r.Window(int64(lead))
					if got := r.Take(width); got != v&(math.MaxUint64>>(64-width)) {
						t.Fatalf("msb %v: %d bits at bit %d of %x read as %#x", msb, width, lead, src, got)
					}
				}
			}
		}
	}
}

func TestHugeDraftIsNotPooled(t *testing.T) {
	w := NewWriter(nil, false, 1)
	if f := w.PrefixedRegion(Region{}, 32, false, func() *fault.Fault { w.Zeros(8 << 20); return nil }); f != nil {
		t.Fatal(f.Why)
	}
	for range 4 {
		if size := cap(*draftBuffers.Get().(*[]byte)); size > maxPooledDraft {
			t.Errorf("the pool holds a buffer of %d bytes", size)
		}
	}
}
