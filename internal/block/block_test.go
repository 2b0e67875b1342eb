package block

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPiecesNeverOverlapAndNumbersStartAtZero(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var p Pool
	var got, want []string
	for i := range 5000 {
		text, rest := bytes.Repeat([]byte{byte(1 + i%255)}, Short+Largest), rng.IntN(2*Size)
		n := rng.IntN([]int{Short + 1, len(text)}[rng.IntN(10)/9])
		switch rng.IntN(3) {
		case 0:
			numbers := Scalars[uint16](&p, n, rest)
			if cap(numbers) != n || slices.ContainsFunc(numbers, func(v uint16) bool { return v != 0 }) {
				t.Fatalf("got %v with capacity %d", numbers, cap(numbers))
			}
			for i := range numbers {
				numbers[i] = 0xffff
			}
			continue
		case 1:
			got = append(got, Borrow(append(p.Bytes(n, rest)[:0], text[:n]...)))
		default:
			if p.TakesShort(n) {
				got = append(got, p.ShortString((*[Short]byte)(text), n))
			} else {
				got = append(got, p.String(text[:n], rest))
			}
		}
		want = append(want, string(text[:n]))
	}
	if !slices.Equal(got, want) {
		t.Error("a later piece changed an earlier one")
	}
}

func TestBlockIsNoLargerThanTheRestOfTheInputNeeds(t *testing.T) {
	for rest, want := range map[int]int{3: 8, 100: 104, 1 << 20: firstSize} {
		var p Pool
		if p.String([]byte("abc"), rest); p.end != want {
			t.Errorf("with %d bytes left the block has %d, want %d", rest, p.end, want)
		}
	}
}

func TestLaterBlocksAreFullSize(t *testing.T) {
	var p Pool
	p.Bytes(Largest, 1<<20)
	if p.Bytes(Largest, 1<<20); p.end != Size {
		t.Errorf("the second block has %d bytes, want %d", p.end, Size)
	}
}

func TestOneByteOpensNoBlock(t *testing.T) {
	var p Pool
	text := []byte("Y")
	got := p.String(text, 100)
	if text[0] = 'N'; got != "Y" || p.block != nil {
		t.Errorf("got %q, and a block of %d bytes", got, p.end)
	}
}
