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
	for rest, want := range map[int]int{3: 8, 100: 104, 1 << 20: Size} {
		var p Pool
		if p.String([]byte("abc"), rest); p.end != want {
			t.Errorf("with %d bytes left the block has %d, want %d", rest, p.end, want)
		}
	}
}
