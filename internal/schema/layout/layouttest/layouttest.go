// Package layouttest makes random tagged structs, and values of them with their
// encodings. It writes those a bit at a time, and shares no code with what it is
// there to test.
package layouttest

import (
	"math/rand/v2"
	"reflect"
)

// A Layout is an unnamed struct type with bits tags.
type Layout struct {
	Type reflect.Type
	root part
}

// Fixed returns a layout of numbers, reserved bits, arrays and nested structs.
func Fixed(seed uint64) Layout { return newLayout(seed, maker{}) }

// Variable returns a layout that may use any tag of the first release.
func Variable(seed uint64) Layout { return newLayout(seed, maker{variable: true}) }

// Protocol returns a layout that may use any tag: unions, checksums and the like too.
func Protocol(seed uint64) Layout { return newLayout(seed, maker{variable: true, protocol: true}) }

// World returns a layout with no expression, as games have: numbers with steps,
// strings, optional pointers, and slices with and without keys.
func World(seed uint64) Layout { return newLayout(seed, maker{variable: true, world: true}) }

// Boxed returns a layout of a fixed width, in which constant sizes hold parts that vary.
func Boxed(seed uint64) Layout { return newLayout(seed, maker{boxes: true}) }

// Any returns a layout of one of the kinds above.
func Any(seed uint64) Layout {
	return []func(uint64) Layout{Fixed, Variable, Protocol, Boxed, Variable, Protocol, World, Protocol}[seed%8](seed)
}

func newLayout(seed uint64, m maker) Layout {
	m.Rand, m.bytewise = rand.New(rand.NewPCG(seed, 1)), m.variable && !m.world && seed%3 == 2
	root := m.structure(context{msb: m.oneIn(2), marked: true, aligned: true, last: true})
	return Layout{root.typ, root}
}

// A Sample is one message of a Layout.
type Sample struct {
	Wire  []byte
	Value any // a pointer to what Wire decodes to
	Stale any // the same with wrong lengths and constants, which encodes to Wire too
}

// Sample returns a random message.
func (l Layout) Sample(seed uint64) Sample {
	fill := func(stale bool) (any, []byte) {
		v, s := reflect.New(l.Type), &stream{Rand: rand.New(rand.NewPCG(seed, 2)), stale: stale}
		l.root.fill(s, v.Elem())
		return v.Interface(), s.bytes
	}
	var sample Sample
	sample.Value, sample.Wire = fill(false)
	sample.Stale, _ = fill(true)
	return sample
}

// A stream is a message in the making, with its source of values.
type stream struct {
	*rand.Rand
	stale bool
	bytes []byte
	bits  int
}

func (s *stream) put(v uint64, width int, msb bool) {
	for i := range width {
		from, to := i, s.bits%8
		if msb {
			from, to = width-1-i, 7-to
		}
		if s.bits%8 == 0 {
			s.bytes = append(s.bytes, 0)
		}
		s.bytes[s.bits/8] |= byte(v>>from&1) << to
		s.bits++
	}
}

func (s *stream) putBytes(b []byte, msb bool) {
	for _, c := range b {
		s.put(uint64(c), 8, msb)
	}
}

func (s *stream) putVarint(v uint64, msb bool) {
	for ; v > 127; v /= 128 {
		s.put(128+v%128, 8, msb)
	}
	s.put(v, 8, msb)
}

func (s *stream) align(multiple int) {
	for s.bits%multiple != 0 {
		s.put(0, 1, false)
	}
}

// apart returns the bytes that fill writes to a stream of its own.
func (s *stream) apart(fill func(*stream)) []byte {
	inner := &stream{Rand: s.Rand, stale: s.stale}
	fill(inner)
	return inner.bytes
}

// raw returns width random bits, often all ones or just one.
func (s *stream) raw(width int) uint64 {
	switch s.IntN(6) {
	case 0:
		return 1<<width - 1
	case 1:
		return 1 << (width - 1)
	}
	return s.Uint64() >> (64 - width)
}
