package bitpack_test

import (
	"slices"
	"testing"

	"github.com/taut/taut/bitpack"
)

type Player struct {
	ID        uint32   `bits:"32"`
	Name      string   `bits:"prefix=16"`
	Guild     string   `bits:"prefix=16"`
	Level     uint8    `bits:"8"`
	X, Y, Z   float32  `bits:"32"`
	Health    uint16   `bits:"16"`
	Inventory []uint16 `bits:"prefix=8"`
}

var player = Player{7, "Ada Lovelace", "Analytical", 42, 1.5, -2, 3, 900, []uint16{1, 2, 3, 4, 5, 6}}

func benchmarkCodec[T any](b *testing.B, v T) {
	codec := mustFor[T](b)
	wire, err := codec.Append(nil, &v)
	if err != nil {
		b.Fatal(err)
	}
	buf, got := slices.Clone(wire), new(T)
	b.Run("Append", func(b *testing.B) {
		for b.Loop() {
			buf, err = codec.Append(buf[:0], &v)
		}
	})
	b.Run("Decode", func(b *testing.B) {
		for b.Loop() {
			_, err = codec.Decode(wire, got)
		}
	})
	b.Run("Unmarshal", func(b *testing.B) {
		for b.Loop() {
			err = bitpack.Unmarshal(wire, got)
		}
	})
	if err != nil {
		b.Fatal(err)
	}
}

func BenchmarkPacket(b *testing.B)   { benchmarkCodec(b, packet) }
func BenchmarkPlayer(b *testing.B)   { benchmarkCodec(b, player) }
func BenchmarkIPv4(b *testing.B)     { benchmarkCodec(b, *ipv4Packet()) }
func BenchmarkSnapshot(b *testing.B) { benchmarkCodec(b, Snapshot{Entities: make([]Entity, 32)}) }
func BenchmarkDeep(b *testing.B)     { benchmarkCodec(b, boxes(1000)) }
