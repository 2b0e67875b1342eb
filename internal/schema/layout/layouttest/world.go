package layouttest

import (
	"fmt"
	"reflect"
	"strings"
)

func (m *maker) worldGroup(c context) group {
	switch kind := m.IntN(8); {
	case kind == 0:
		return m.single(m.maybe(c))
	case kind == 1:
		p := text(c.msb)
		return m.single(part{p.typ, "prefix=8", func(s *stream, v reflect.Value) {
			s.putPrefixed(s.apart(func(s *stream) { p.fill(s, v) }), 8, c.msb)
		}})
	case kind == 2:
		return m.single(part{reflect.TypeFor[string](), "-", func(*stream, reflect.Value) {}})
	case kind <= 4 && c.depth < 3:
		return m.entities(c)
	}
	p := m.value(c)
	if p.typ.Kind() <= reflect.Uint64 && p.typ.Kind() != reflect.Bool && !strings.Contains(p.tag, "const") || strings.Contains(p.tag, "scale") {
		p.tag = with(p.tag, fmt.Sprint("step=", 1+m.IntN(8)))
	}
	return m.single(p)
}

// entities is a count and a slice whose elements may have keys.
func (m *maker) entities(c context) group {
	body, count := m.structure(c), m.field(uint8Type, "5")
	elem := reflect.StructOf([]reflect.StructField{m.field(uint8Type, pick(m, "4", "4,key", "4,key")), m.field(body.typ, "")})
	return group{[]reflect.StructField{count, m.field(reflect.SliceOf(elem), "count="+count.Name)}, func(s *stream, v []reflect.Value) {
		keys := s.Perm(8)[:s.IntN(8)]
		if s.put(uint64(len(keys)), 5, c.msb); !s.stale {
			v[0].SetUint(uint64(len(keys)))
		}
		s.fillSlice(v[1], len(keys), part{elem, "", func(s *stream, v reflect.Value) {
			v.Field(0).SetUint(uint64(keys[0]))
			s.put(uint64(keys[0]), 4, c.msb)
			keys = keys[1:]
			body.fill(s, v.Field(1))
		}})
	}}
}
