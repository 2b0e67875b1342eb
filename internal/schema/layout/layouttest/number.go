package layouttest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
)

// A part is a type with its tag. Fill sets a value of it, and writes its bits.
type part struct {
	typ  reflect.Type
	tag  string
	fill func(s *stream, v reflect.Value)
}

type maker struct {
	*rand.Rand
	variable bool
	protocol bool
	world    bool
	boxes    bool
	bytewise bool
	names    int
}

func (m *maker) oneIn(n int) bool { return m.IntN(n) == 0 }

func pick[T any](m *maker, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *maker) integerType() reflect.Type {
	return reflect.TypeOf(pick[any](m, uint8(0), uint16(0), uint32(0), uint64(0), int8(0), int16(0), int32(0), int64(0)))
}

func setInteger(v reflect.Value, raw uint64, width int) {
	if v.CanInt() {
		v.SetInt(int64(raw<<(64-width)) >> (64 - width))
	} else {
		v.SetUint(raw)
	}
}

func integer(t reflect.Type, width int, msb bool) part {
	return part{t, fmt.Sprint(width), func(s *stream, v reflect.Value) {
		raw := s.raw(width)
		setInteger(v, raw, width)
		s.put(raw, width, msb)
	}}
}

func (m *maker) wholeBytes(msb bool) part {
	t := m.integerType()
	return integer(t, pick(m, t.Bits(), 8+8*m.IntN(t.Bits()/8)), msb)
}

func (m *maker) number(msb bool) part {
	if m.bytewise {
		return m.wholeBytes(msb)
	}
	kinds := 10
	if m.variable {
		kinds = 16
	}
	t := m.integerType()
	width := 1 + m.IntN(t.Bits())
	switch m.IntN(kinds) {
	case 0:
		width = pick(m, 1, 1, 3, 8)
		return part{reflect.TypeFor[bool](), fmt.Sprint(width), func(s *stream, v reflect.Value) {
			raw := s.Uint64N(2)
			v.SetBool(raw == 1)
			s.put(raw, width, msb)
		}}
	case 1:
		return m.float(msb)
	case 2:
		return m.wholeBytes(msb)
	case 3:
		return integer(reflect.TypeOf(pick[any](m, int(0), uint(0))), min(width, 32), msb)
	case 10:
		return varint(t, msb)
	case 11:
		return m.constant(t, width, msb)
	case 12:
		return part{reflect.TypeFor[int16](), "9,min=-3,max=200", func(s *stream, v reflect.Value) {
			v.SetInt(s.Int64N(204) - 3)
			s.put(uint64(v.Int()), 9, msb)
		}}
	case 13, 14:
		return m.quantized(msb)
	}
	return integer(t, width, msb)
}

func (m *maker) floatType() reflect.Type { return reflect.TypeOf(pick[any](m, float32(0), float64(0))) }

func (m *maker) float(msb bool) part {
	t := m.floatType()
	width := pick(m, 16, 32, t.Bits())
	return part{t, fmt.Sprint(width), func(s *stream, v reflect.Value) {
		// Each width holds every finite half, so draw one of those.
		sign, exponent, fraction := s.Uint64N(2), s.Uint64N(31), s.Uint64N(1024)
		x := math.Ldexp(float64(min(exponent, 1)*1024+fraction), int(max(exponent, 1))-25) * (1 - 2*float64(sign))
		v.SetFloat(x)
		s.put(map[int]uint64{
			16: sign<<15 | exponent<<10 | fraction,
			32: uint64(math.Float32bits(float32(x))),
			64: math.Float64bits(x),
		}[width], width, msb)
	}}
}

// quantized takes steps that are powers of two, so that no arithmetic rounds.
func (m *maker) quantized(msb bool) part {
	width := 2 + m.IntN(15)
	top := int64(1)<<width - 1
	tag, lo, hi, offset := "scale=0.25,offset=-40", int64(0), top, -40.0
	switch m.IntN(3) {
	case 0:
		tag, lo, hi, offset = "scale=0.25,signed", -top/2-1, top/2, 0
	case 1:
		width, hi, offset, tag = 1, 1, 1, "range=1:1.25"
	}
	return part{m.floatType(), fmt.Sprintf("%d,%s", width, tag), func(s *stream, v reflect.Value) {
		raw := lo + s.Int64N(hi-lo+1)
		v.SetFloat(float64(raw)/4 + offset)
		s.put(uint64(raw), width, msb)
	}}
}

func varint(t reflect.Type, msb bool) part {
	return part{t, "varint", func(s *stream, v reflect.Value) {
		width := 1 + s.IntN(t.Bits())
		raw := s.raw(width)
		setInteger(v, raw, width)
		switch {
		case v.CanInt() && v.Int() < 0:
			raw = 2*uint64(-(v.Int()+1)) + 1
		case v.CanInt():
			raw *= 2
		}
		s.putVarint(raw, msb)
	}}
}

func (m *maker) constant(t reflect.Type, width int, msb bool) part {
	raw, value := m.Uint64()>>(64-width), reflect.New(t).Elem()
	setInteger(value, raw, width)
	return part{t, fmt.Sprintf("%d,const=%v", width, value), func(s *stream, v reflect.Value) {
		if !s.stale {
			v.Set(value)
		}
		s.put(raw, width, msb)
	}}
}
