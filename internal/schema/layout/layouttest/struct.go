package layouttest

import (
	"fmt"
	"reflect"
)

// A context is what a struct's surroundings allow it.
type context struct {
	depth   int
	msb     bool
	marked  bool // it states its order
	aligned bool // align=8 reaches a byte boundary, so the order may change
	last    bool // it may end with a rest
}

// A group is one or more fields that depend on each other. Fill gets them all.
type group struct {
	fields []reflect.StructField
	fill   func(s *stream, v []reflect.Value)
}

func declare(name string, t reflect.Type, tag string) reflect.StructField {
	f := reflect.StructField{Name: name, Type: t, Tag: reflect.StructTag(fmt.Sprintf("bits:%q", tag))}
	if name == "_" {
		f.PkgPath = "main"
	}
	return f
}

func (m *maker) field(t reflect.Type, tag string) reflect.StructField {
	m.names++
	return declare(fmt.Sprint("F", m.names), t, tag)
}

func (m *maker) single(p part) group {
	return group{[]reflect.StructField{m.field(p.typ, p.tag)}, func(s *stream, v []reflect.Value) { p.fill(s, v[0]) }}
}

func with(tag, key string) string {
	if tag == "" || key == "" {
		return tag + key
	}
	return tag + "," + key
}

func (m *maker) structure(c context) part {
	var groups []group
	if c.marked {
		marker := declare("_", reflect.TypeFor[struct{}](), map[bool]string{false: "lsb", true: "msb"}[c.msb])
		groups = append(groups, group{[]reflect.StructField{marker}, func(*stream, []reflect.Value) {}})
	}
	inner := context{depth: c.depth + 1, msb: c.msb, aligned: c.aligned}
	groups = append(groups, m.single(m.number(c.msb))) // so that it is never empty
	for range m.IntN(10 >> c.depth) {
		groups = append(groups, m.group(inner))
	}
	if m.variable && !m.world && c.last && m.oneIn(2) {
		groups = append(groups, m.single(m.rest(inner)), m.single(integer(reflect.TypeFor[uint16](), 1+m.IntN(16), c.msb)))
	}

	var fields []reflect.StructField
	for _, g := range groups {
		fields = append(fields, g.fields...)
	}
	return part{reflect.StructOf(fields), "", func(s *stream, v reflect.Value) {
		values := make([]reflect.Value, len(fields))
		for i := range values {
			values[i] = v.Field(i)
		}
		for _, g := range groups {
			g.fill(s, values)
			values = values[len(g.fields):]
		}
	}}
}

func (m *maker) group(c context) group {
	switch {
	case m.boxes && m.oneIn(3):
		return m.single(m.box(c))
	case m.world:
		return m.worldGroup(c)
	case m.protocol && m.oneIn(2):
		return m.protocolGroup(c)
	case m.bytewise:
		return m.bytewiseGroup(c)
	}
	kinds := 8
	if m.variable {
		kinds = 16
	}
	switch m.IntN(kinds) {
	case 0:
		width := 1 + m.IntN(16)
		return group{[]reflect.StructField{declare("_", reflect.TypeFor[uint16](), fmt.Sprint(width))},
			func(s *stream, _ []reflect.Value) { s.put(0, width, false) }}
	case 1:
		return m.single(part{reflect.TypeOf(pick[any](m, uint8(0), uint32(0), "")), "-", func(*stream, reflect.Value) {}})
	case 8, 9:
		return m.optional(c)
	case 10, 11:
		return m.measured(c)
	case 12:
		return m.counted(c)
	case 13:
		return m.single(m.aligned(c))
	case 14, 15:
		return m.single(m.delimited(c))
	}
	return m.single(m.value(c))
}

// bytewiseGroup keeps to whole bytes, as most protocols do.
func (m *maker) bytewiseGroup(c context) group {
	if m.oneIn(2) {
		return m.single(pick(m, m.value, m.delimited)(c))
	}
	return pick(m, m.optional, m.measured, m.counted)(c)
}

// value returns a part that takes at least a bit, and needs no length.
func (m *maker) value(c context) part {
	elem := m.number(c.msb)
	if c.depth < 3 && m.oneIn(5) {
		elem = m.structure(c)
	}
	if !m.oneIn(5) {
		return elem
	}
	return part{reflect.ArrayOf(1+m.IntN(5), elem.typ), elem.tag, func(s *stream, v reflect.Value) {
		for i := range v.Len() {
			elem.fill(s, v.Index(i))
		}
	}}
}

func (m *maker) aligned(c context) part {
	p, multiple := m.value(c), pick(m, 2, 8, 24, 32)
	if c.aligned && m.oneIn(2) {
		msb := m.oneIn(2)
		p, multiple = m.wholeBytes(msb), 8
		p.tag = with(p.tag, map[bool]string{false: "le", true: "be"}[msb])
	}
	return alignedTo(multiple, p)
}

func alignedTo(multiple int, p part) part {
	return part{p.typ, with(p.tag, fmt.Sprint("align=", multiple)), func(s *stream, v reflect.Value) {
		s.align(multiple)
		p.fill(s, v)
	}}
}

func (m *maker) optional(c context) group {
	conditions := []struct {
		format string
		holds  func(int64) bool
	}{
		{"%s", func(x int64) bool { return x != 0 }},
		{"!%s", func(x int64) bool { return x == 0 }},
		{"%s&0x2", func(x int64) bool { return x&2 != 0 }},
		{"%s==1", func(x int64) bool { return x == 1 }},
		{"%s!=-1", func(x int64) bool { return x != -1 }},
		{"%s<0", func(x int64) bool { return x < 0 }},
		{"%s<=-1", func(x int64) bool { return x <= -1 }},
		{"%s>-2", func(x int64) bool { return x > -2 }},
		{"%s>=1", func(x int64) bool { return x >= 1 }},
	}
	cond, flag := pick(m, conditions...), integer(reflect.TypeFor[int8](), 2, c.msb)
	if m.bytewise {
		flag = integer(flag.typ, 8, c.msb)
	}
	p := pick(m, m.value, m.delimited, m.aligned)(c)
	t := pick(m, p.typ, reflect.PointerTo(p.typ))
	flagField := m.field(flag.typ, flag.tag)
	field := m.field(t, with(p.tag, "if="+fmt.Sprintf(cond.format, flagField.Name)))
	return group{[]reflect.StructField{flagField, field}, func(s *stream, v []reflect.Value) {
		if flag.fill(s, v[0]); !cond.holds(v[0].Int()) {
			return
		}
		if t != p.typ {
			v[1].Set(reflect.New(p.typ))
		}
		p.fill(s, reflect.Indirect(v[1]))
	}}
}
