package deltas

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A World is the state of a game at one tick.
type World struct {
	Tick     uint32   `bits:"32,step=4"`
	Entities []Entity `bits:"prefix=16"` // in order of ID
}

// An Entity takes 15 bytes on the wire.
type Entity struct {
	ID        uint16  `bits:"16,key"`
	Kind      uint8   `bits:"6"`
	X, Y      float32 `bits:"18,scale=0.015625,signed,step=7"`
	Z         float32 `bits:"14,scale=0.015625,signed,step=4"`
	Heading   uint16  `bits:"9,step=5"`
	VX, VY    int16   `bits:"10,step=4"`
	Health    uint8   `bits:"8"`
	Animation uint8   `bits:"6"`
	Team      uint8   `bits:"4"`
	Visible   bool    `bits:"1"`
}

const (
	// Unit is the precision of a position. It is a power of two, so that every
	// entry must give the same floats back.
	Unit = 1.0 / 64

	// IDs is one more than the highest ID. Those of departed entities are reused.
	IDs = 640

	// EntityBytes and HeadBytes are the parts of a whole World on the wire.
	EntityBytes, HeadBytes = 15, 6

	population = 500
	moving     = population * 7 / 100
	turnover   = 2 // entities that go, and that come, at each tick
	ticks      = 32
)

// history returns a world, and what it becomes at each tick.
func history(seed uint64) []World {
	r := source{rand.New(rand.NewPCG(seed, 0))}
	worlds := []World{{Tick: 1}}
	for range population {
		r.spawn(&worlds[0])
	}
	for i := range ticks {
		w := World{worlds[i].Tick + 1, slices.Clone(worlds[i].Entities)}
		for _, at := range r.Perm(population)[:moving] {
			r.move(&w.Entities[at])
		}
		for range turnover {
			r.spawn(&w)
			at := r.IntN(len(w.Entities))
			w.Entities = slices.Delete(w.Entities, at, at+1)
		}
		worlds = append(worlds, w)
	}
	return worlds
}

type source struct{ *rand.Rand }

// within returns a number from -n to n.
func (r source) within(n int) int { return r.IntN(2*n+1) - n }

func (r source) spawn(w *World) {
	e := Entity{
		Kind: uint8(r.IntN(64)), X: float32(r.within(100_000)) * Unit, Y: float32(r.within(100_000)) * Unit, Z: float32(r.within(4000)) * Unit,
		Heading: uint16(r.IntN(512)), VX: int16(r.within(40)), VY: int16(r.within(40)),
		Health: uint8(r.IntN(256)), Animation: uint8(r.IntN(64)), Team: uint8(r.IntN(16)), Visible: r.IntN(8) > 0,
	}
	for {
		e.ID = uint16(r.IntN(IDs))
		if at, taken := slices.BinarySearchFunc(w.Entities, e, func(a, b Entity) int { return cmp.Compare(a.ID, b.ID) }); !taken {
			w.Entities = slices.Insert(w.Entities, at, e)
			return
		}
	}
}

// move always changes the position. Now and then it changes more.
func (r source) move(e *Entity) {
	if r.IntN(4) == 0 {
		e.VX, e.VY = e.VX+int16(r.within(4)), e.VY+int16(r.within(4))
		e.Heading = uint16(int(e.Heading)+r.within(12)) % 512
	}
	e.X, e.Y = e.X+float32(cmp.Or(e.VX, 1))*Unit, e.Y+float32(e.VY)*Unit
	if r.IntN(3) == 0 {
		e.Z += float32(r.within(6)) * Unit
	}
	if r.IntN(16) == 0 {
		e.Health, e.Animation = uint8(r.IntN(256)), uint8(r.IntN(64))
	}
}
