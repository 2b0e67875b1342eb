package packets

import "math/rand/v2"

// A source makes messages from a seed.
type source struct{ *rand.Rand }

func newSource(seed uint64) source { return source{rand.New(rand.NewPCG(seed, 0))} }

func (s source) byte() Byte   { return Byte{uint8(s.Uint32())} }
func (s source) short() Short { return Short{uint16(s.Uint32())} }
func (s source) word() Word   { return Word{s.Uint32()} }
func (s source) long() Long   { return Long{s.Uint64()} }
func (s source) text() Text   { return Text{V: s.letters(8, 24)} }
func (s source) row() Row     { return Row{s.byte().V, s.short().V, s.Uint32(), s.Uint64()} }

// table takes 1,000 writes or reads, after its length.
func (s source) table() Table { return Table{Rows: several(250, s.row)} }

func (s source) move() Move {
	return Move{Op: opMove, ID: s.Uint32(), X: s.Float32(), Y: s.Float32(), Facing: int16(s.IntN(360) - 180)}
}

func (s source) player() Player {
	return Player{
		Op: opPlayer, ID: s.Uint32(), Name: s.letters(4, 14), Guild: s.letters(6, 20),
		Level: s.byte().V, Health: s.short().V, Mana: s.short().V, Experience: s.Uint64(),
		X: s.Float32(), Y: s.Float32(), Online: s.IntN(2) == 0,
	}
}

func (s source) zone() Zone { return Zone{Op: opZone, ID: s.Uint32(), Players: several(20, s.player)} }

func (s source) chunk(payload int) Chunk {
	return Chunk{Op: opChunk, Data: several(payload, func() byte { return s.byte().V })}
}

// chunks returns fewer of a larger payload, so that every size stays in cache.
func (s source) chunks(payload int) []Chunk {
	return several(min(max(16<<10/payload, 2), rotation), func() Chunk { return s.chunk(payload) })
}

func (s source) letters(shortest, longest int) string {
	return string(several(shortest+s.IntN(longest-shortest+1), func() byte { return 'a' + byte(s.IntN(26)) }))
}

func several[T any](n int, next func() T) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = next()
	}
	return values
}
