package layouttest

import (
	"fmt"
	"reflect"
)

func (s *stream) length() int {
	if s.IntN(20) == 0 {
		return 126 + s.IntN(4) // where a varint grows
	}
	return s.IntN(5)
}

func (s *stream) fillSlice(v reflect.Value, n int, elem part) {
	if n > 0 {
		v.Set(reflect.MakeSlice(v.Type(), n, n))
	}
	for i := range n {
		elem.fill(s, v.Index(i))
	}
}

// text is a string with no zero byte, and no length yet.
func text(msb bool) part {
	return part{reflect.TypeFor[string](), "", func(s *stream, v reflect.Value) {
		b := make([]byte, s.length())
		for i := range b {
			b[i] = byte(1 + s.IntN(255))
		}
		v.SetString(string(b))
		s.putBytes(b, msb)
	}}
}

// sequence is a slice of whole bytes, with no length yet.
func (m *maker) sequence(msb bool) part {
	elem := pick(m, m.wholeBytes(msb), integer(reflect.TypeFor[uint8](), 8, msb), varint(m.integerType(), msb))
	return part{reflect.SliceOf(elem.typ), elem.tag, func(s *stream, v reflect.Value) { s.fillSlice(v, s.length(), elem) }}
}

func (m *maker) rest(c context) part {
	p := pick(m, text(c.msb), m.sequence(c.msb))
	p.tag = with(p.tag, "rest")
	return p
}

// region is a struct to put under a size or prefix. It may change the order only
// if it starts on a byte boundary.
func (m *maker) region(c context, onBoundary bool) part {
	if c.depth >= 3 {
		return text(c.msb)
	}
	c.last, c.aligned = true, onBoundary
	if onBoundary {
		c.marked, c.msb = true, m.oneIn(2)
	}
	return m.structure(c)
}

// lengthFormat returns the tag of a length, and what writes one.
func (m *maker) lengthFormat(widths []int, msb bool) (string, func(s *stream, n int)) {
	if m.oneIn(3) {
		return "varint", func(s *stream, n int) { s.putVarint(uint64(n), msb) }
	}
	width := pick(m, widths...)
	return fmt.Sprint(width), func(s *stream, n int) { s.put(uint64(n), width, msb) }
}

// delimited returns a part that carries its own length.
func (m *maker) delimited(c context) part {
	format, putLength := m.lengthFormat([]int{24, 32, 32}, c.msb)
	prefixed := func(p part) part {
		return part{p.typ, "prefix=" + format, func(s *stream, v reflect.Value) {
			b := s.apart(func(s *stream) { p.fill(s, v) })
			putLength(s, len(b))
			s.putBytes(b, c.msb)
		}}
	}
	switch p := text(c.msb); m.IntN(6) {
	case 0:
		return part{p.typ, "term=0", func(s *stream, v reflect.Value) {
			p.fill(s, v)
			s.put(0, 8, c.msb)
		}}
	case 1:
		return part{p.typ, "size=129", func(s *stream, v reflect.Value) {
			p.fill(s, v)
			s.putBytes(make([]byte, 129-v.Len()), c.msb)
		}}
	case 2:
		return prefixed(p)
	case 3:
		if c.aligned && m.oneIn(2) {
			return alignedTo(8, prefixed(m.region(c, true)))
		}
		return prefixed(m.region(c, false))
	}
	elem := m.value(c)
	return part{reflect.SliceOf(elem.typ), with(elem.tag, "prefix="+format), func(s *stream, v reflect.Value) {
		n := s.IntN(4)
		putLength(s, n)
		s.fillSlice(v, n, elem)
	}}
}

// lengthField returns a field, an expression over it, and what fills the field
// so that the expression gives n.
func (m *maker) lengthField(msb bool) (reflect.StructField, string, func(s *stream, v reflect.Value, n int)) {
	format, putLength := m.lengthFormat([]int{21, 32, 32}, msb)
	field, bias, nested := m.field(reflect.TypeFor[uint32](), format), m.IntN(3), m.oneIn(4)
	name := field.Name
	if nested {
		field = m.field(reflect.StructOf([]reflect.StructField{field}), "")
		name = field.Name + "." + name
	}
	return field, fmt.Sprintf("%s-%d", name, bias), func(s *stream, v reflect.Value, n int) {
		if putLength(s, n+bias); nested {
			v = v.Field(0)
		}
		if v.SetUint(uint64(n + bias)); s.stale {
			v.SetUint(7)
		}
	}
}

// measured is a length, some other field, and a value of that many bytes.
func (m *maker) measured(c context) group {
	length, expr, fillLength := m.lengthField(c.msb)
	between, p := m.number(c.msb), text(c.msb)
	switch m.IntN(3) {
	case 0:
		p = m.sequence(c.msb)
	case 1:
		p = m.region(c, false)
	}
	fields := []reflect.StructField{length, m.field(between.typ, between.tag), m.field(p.typ, with(p.tag, "size="+expr))}
	return group{fields, func(s *stream, v []reflect.Value) {
		b := s.apart(func(s *stream) { p.fill(s, v[2]) })
		fillLength(s, v[0], len(b))
		between.fill(s, v[1])
		s.putBytes(b, c.msb)
	}}
}

// counted is a length, and a slice of that many elements.
func (m *maker) counted(c context) group {
	length, expr, fillLength := m.lengthField(c.msb)
	elem := m.value(c)
	fields := []reflect.StructField{length, m.field(reflect.SliceOf(elem.typ), with(elem.tag, "count="+expr))}
	return group{fields, func(s *stream, v []reflect.Value) {
		n := s.IntN(4)
		fillLength(s, v[0], n)
		s.fillSlice(v[1], n, elem)
	}}
}
