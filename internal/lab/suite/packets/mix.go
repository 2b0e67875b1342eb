package packets

import (
	"fmt"
	"slices"
)

// mixed holds any one message of the game, as its opcode says.
type mixed struct {
	op     uint8
	move   Move
	player Player
	zone   Zone
	chunk  Chunk
}

func (m *mixed) active() any {
	return map[uint8]any{0: &Byte{}, opMove: &m.move, opPlayer: &m.player, opZone: &m.zone, opChunk: &m.chunk}[m.op]
}

// A recipe says how many of each message a mix holds.
type recipe struct{ moves, players, zones, chunks, largestChunk int }

var (
	realistic = recipe{moves: 70, players: 22, zones: 2, chunks: 6, largestChunk: 1 << 10}
	stress    = recipe{moves: 25, players: 25, zones: 25, chunks: 25, largestChunk: 8 << 10}
)

func (r recipe) mix(s source) []mixed {
	all := slices.Concat(
		several(r.moves, func() mixed { return mixed{op: opMove, move: s.move()} }),
		several(r.players, func() mixed { return mixed{op: opPlayer, player: s.player()} }),
		several(r.zones, func() mixed { return mixed{op: opZone, zone: s.zone()} }),
		several(r.chunks, func() mixed { return mixed{op: opChunk, chunk: s.chunk(1 + s.IntN(r.largestChunk))} }),
	)
	s.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// mixedCodec dispatches on the opcode, as a server would.
func mixedCodec(c *Codecs) Codec[mixed] {
	return Codec[mixed]{
		Append: func(dst []byte, m *mixed) ([]byte, error) {
			switch m.op {
			case opMove:
				return c.Move.Append(dst, &m.move)
			case opPlayer:
				return c.Player.Append(dst, &m.player)
			case opZone:
				return c.Zone.Append(dst, &m.zone)
			}
			return c.Chunk.Append(dst, &m.chunk)
		},
		Decode: func(src []byte, m *mixed) error {
			switch m.op = src[0]; m.op {
			case opMove:
				return c.Move.Decode(src, &m.move)
			case opPlayer:
				return c.Player.Decode(src, &m.player)
			case opZone:
				return c.Zone.Decode(src, &m.zone)
			case opChunk:
				return c.Chunk.Decode(src, &m.chunk)
			}
			return fmt.Errorf("unknown opcode %d", m.op)
		},
	}
}
