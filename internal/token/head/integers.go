package head

import (
	"encoding/binary"
	"math/bits"

	"github.com/taut/taut/internal/inline"
)

// integers is Syntax.Ints in a form that needs no branch. It takes more
// instructions, and repays them in an array, where sizes are hard to predict.
//
// An integer's class is the length in bits of its argument, complemented if it is
// negative. A class of 8 bits or fewer has a head for each integer, and any other
// has one head.
type integers struct {
	scale, add [256]uint64 // v*scale + add is what follows the lead
	first      [256]uint16 // of the class's heads
	spread     [256]uint8  // the bits of v that choose among them

	leads, sizes [1024]uint8
}

func (s *Syntax) putUintEvenly(room *Room, v uint64) int {
	return s.integers.put(room, v, uint8(bits.Len64(v|1)))
}

func (s *Syntax) putIntEvenly(room *Room, v int64) int {
	return inline.One(func() int {
		sign := uint64(v >> 63)
		arg := (uint64(v) ^ sign) + sign&s.negativeAdd
		return s.integers.put(room, uint64(v), uint8(bits.Len64(arg|1))^uint8(sign))
	})
}

func (t *integers) put(room *Room, v uint64, class uint8) int {
	i := (t.first[class] + uint16(uint8(v)&t.spread[class])) % uint16(len(t.leads))
	room[0] = t.leads[i]
	binary.BigEndian.PutUint64(room[1:], v*t.scale[class]+t.add[class])
	return int(t.sizes[i])
}

func (t *integers) compile(s *Syntax) {
	const negatives, wide = 256, 512 // where their heads start
	for n := 1; n <= 64; n++ {
		for sign, class := range [...]uint8{uint8(n), ^uint8(n)} {
			h := &s.Ints[sign]
			t.scale[class] = h.scale[n]
			if sign == 1 && s.Signs != TwosComplement {
				// The argument is negativeAdd - 1 - v.
				t.scale[class], t.add[class] = -h.scale[n], (s.negativeAdd-1)*h.scale[n]
			}
			if n <= 8 {
				t.first[class], t.spread[class] = uint16(sign*negatives), 0xff
			} else {
				t.first[class] = wide + uint16(class)
				t.set(int(t.first[class]), h.wide[n])
			}
		}
	}
	for arg := range 256 {
		t.set(arg, s.Ints[0].small[arg])
		t.set(negatives+int(uint8(int(s.negativeAdd)-1-arg)), s.Ints[1].small[arg])
	}
}

func (t *integers) set(i int, packed uint32) { t.leads[i], t.sizes[i] = byte(packed), byte(packed>>24) }
