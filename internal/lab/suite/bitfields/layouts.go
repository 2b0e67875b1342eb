package bitfields

import (
	"math"
	"math/rand/v2"
	"sync"
)

// Packet is a player's state in 64 bits, least significant first.
type Packet struct {
	IsAlive  bool   `bits:"1"`
	WeaponID uint8  `bits:"4"`
	TeamID   uint8  `bits:"2"`
	Health   uint16 `bits:"9"`
	PosX     int16  `bits:"12"`
	PosY     int16  `bits:"12"`
	Rotation uint8  `bits:"8"`
	Score    uint32 `bits:"16"`
}

// Header is the fixed header of RTP: 12 bytes, most significant bit first.
type Header struct {
	_           struct{} `bits:"msb"`
	Version     uint8    `bits:"2"`
	Padding     bool     `bits:"1"`
	Extension   bool     `bits:"1"`
	Sources     uint8    `bits:"4"`
	Marker      bool     `bits:"1"`
	PayloadType uint8    `bits:"7"`
	Sequence    uint16   `bits:"16"`
	Timestamp   uint32   `bits:"32"`
	Source      uint32   `bits:"32"`
}

// Reading is a sensor's report, declared with no care for memory: 40 bytes in
// Go and 53 bits on the wire, which leave three bits of padding.
type Reading struct {
	Sensor      int64  `bits:"11"`
	Temperature int64  `bits:"13"`
	Humidity    uint32 `bits:"7"`
	LowBattery  bool   `bits:"1"`
	Pressure    uint64 `bits:"17"`
	Trend       int8   `bits:"4"`
}

// A Layout is one of the suite's types, and the source of its values.
type Layout[T comparable] struct {
	name   string
	random func(*rand.Rand) T
	// overflowing is a value with one field too large for its width. The main
	// layout has one, and only that layout is measured at length.
	overflowing *T

	pools sync.Map // poolKey to *batch[T]
}

// The layouts. Add an entry for Packets first: reports feature the first workload.
var (
	Packets  = &Layout[Packet]{name: "packet", random: randomPacket, overflowing: &Packet{WeaponID: 20}}
	Headers  = &Layout[Header]{name: "header", random: randomHeader}
	Readings = &Layout[Reading]{name: "reading", random: randomReading}
)

func randomPacket(r *rand.Rand) Packet {
	health := r.Float64()
	return Packet{
		IsAlive:  r.IntN(10) != 0,
		WeaponID: uint8(r.IntN(16)),
		TeamID:   uint8(r.IntN(4)),
		Health:   uint16(health * health * 512),
		PosX:     int16(clampedNormal(r, 500, 2048)),
		PosY:     int16(clampedNormal(r, 500, 2048)),
		Rotation: uint8(r.IntN(256)),
		Score:    uint32(r.IntN(1 << 16)),
	}
}

func randomHeader(r *rand.Rand) Header {
	return Header{
		Version:     2,
		Padding:     r.IntN(20) == 0,
		Extension:   r.IntN(2) == 0,
		Sources:     uint8(r.IntN(16)),
		Marker:      r.IntN(8) == 0,
		PayloadType: uint8(r.IntN(128)),
		Sequence:    uint16(r.Uint32()),
		Timestamp:   r.Uint32(),
		Source:      r.Uint32(),
	}
}

func randomReading(r *rand.Rand) Reading {
	return Reading{
		Sensor:      r.Int64N(1024),
		Temperature: clampedNormal(r, 1500, 4096),
		Humidity:    r.Uint32N(101),
		LowBattery:  r.IntN(10) == 0,
		Pressure:    90_000 + r.Uint64N(20_000),
		Trend:       int8(clampedNormal(r, 3, 8)),
	}
}

// clampedNormal returns a number from -limit to limit-1.
func clampedNormal(r *rand.Rand, sigma, limit float64) int64 {
	return int64(min(max(math.Round(r.NormFloat64()*sigma), -limit), limit-1))
}
