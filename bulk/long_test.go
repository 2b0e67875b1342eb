package bulk

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/taut/taut/internal/testenv"
)

func TestSlicesOfSeveralPieces(t *testing.T) {
	const count = 9<<18 + 3
	numbers := make([]uint32, count)
	for i := range numbers {
		numbers[i] = uint32(i) * 2654435761
	}
	for _, order := range []binary.ByteOrder{binary.BigEndian, binary.LittleEndian} {
		want, _ := binary.Append([]byte("head"), order, numbers)
		for _, room := range []int{4, len(want)} {
			if got := Append(append(make([]byte, 0, room), "head"...), numbers, order); !bytes.Equal(got, want) {
				t.Errorf("%v: Append with room for %d bytes writes others", order, room)
			}
		}
		// The input may overlap the target, from either side.
		for _, from := range []int{0, 8, 13} {
			memory := make([]uint32, count+4)
			wire := bytesOf(memory)[from:]
			copy(wire, want[4:])
			target := memory[2 : 2+count]
			if _, err := Decode(target, wire, order); err != nil || !bytes.Equal(bytesOf(target), bytesOf(numbers)) {
				t.Errorf("%v: Decode from byte %d reads others: %v", order, from, err)
			}
		}
	}
}

// Collection is the time of one garbage collection while Decode runs.
func Benchmark256MiB(b *testing.B) {
	numbers, wire := make([]uint32, 64<<20), bytes.Repeat([]byte{1}, 256<<20)
	for _, order := range orders[:2] {
		decode := func() { _, _ = Decode(numbers, wire, order) }
		b.Run("Collection/"+order.String(), func(b *testing.B) { testenv.TimeCollections(b, decode) })
		b.Run("Decode/"+order.String(), func(b *testing.B) {
			b.SetBytes(int64(len(wire)))
			for b.Loop() {
				decode()
			}
		})
	}
}
