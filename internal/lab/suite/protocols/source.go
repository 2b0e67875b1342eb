package protocols

import (
	"encoding/binary"
	"math/rand/v2"
)

// A source draws the fields of packets.
type source struct{ *rand.Rand }

func newSource(seed uint64) source { return source{rand.New(rand.NewPCG(seed, 0))} }

func (s source) uint8() uint8     { return uint8(s.Uint32()) }
func (s source) uint16() uint16   { return uint16(s.Uint32()) }
func (s source) oneIn(n int) bool { return s.IntN(n) == 0 }

func (s source) bytes(n int) []byte {
	b := make([]byte, n)
	for i := range b {
		b[i] = s.uint8()
	}
	return b
}

// payload is short, since copying a long one would hide the work on the headers.
// It is long enough that an Ethernet frame needs no padding.
func (s source) payload() []byte { return s.bytes(46 + s.IntN(80)) }

func (s source) word() string {
	b := make([]byte, 3+s.IntN(8))
	for i := range b {
		b[i] = 'a' + byte(s.IntN(26))
	}
	return string(b)
}

func pick[T any](s source, choices ...T) T { return choices[s.IntN(len(choices))] }

// join returns fixed-size values one after another, big-endian.
func join(values ...any) (wire []byte) {
	for _, v := range values {
		var err error
		if wire, err = binary.Append(wire, binary.BigEndian, v); err != nil {
			panic(err)
		}
	}
	return wire
}

// flags returns the bits in the low end of a byte, the first one highest.
func flags(bits ...bool) (b uint8) {
	for _, set := range bits {
		if b <<= 1; set {
			b |= 1
		}
	}
	return b
}
