package layouttest

import (
	"fmt"
	"hash/crc32"
	"math/bits"
	"reflect"
)

var (
	uint8Type  = reflect.TypeFor[uint8]()
	uint16Type = reflect.TypeFor[uint16]()
	uint32Type = reflect.TypeFor[uint32]()
)

func (m *maker) protocolGroup(c context) group {
	if m.oneIn(2) {
		return pick(m, m.union, m.union, m.union, m.padded, m.outer, m.equals, m.chosenOrder, m.byExpression, m.byParam)(c)
	}
	return m.single(pick(m, m.until, m.terminated, m.cString, m.otherVarint, m.otherPrefix, m.shifted, m.maybe, m.short, m.summed, m.options, m.options)(c))
}

// union is a selector and its arms: two pointers, one with no body, and a default.
func (m *maker) union(c context) group {
	inner := context{depth: c.depth + 1, msb: c.msb}
	arms := []part{m.value(inner), pick(m, m.value, m.delimited)(inner), m.wholeBytes(c.msb)}
	typ := reflect.StructOf([]reflect.StructField{
		m.field(reflect.PointerTo(arms[0].typ), with("case=1", arms[0].tag)),
		m.field(reflect.PointerTo(arms[1].typ), with("case=2|300..302", arms[1].tag)),
		declare("_", reflect.TypeFor[struct{}](), "case=3"),
		m.field(arms[2].typ, with("default", arms[2].tag)),
	})
	selector, prefixed := m.field(uint16Type, "16"), m.oneIn(2)
	tag := "switch=" + selector.Name + map[bool]string{true: ",prefix=32"}[prefixed]
	return group{[]reflect.StructField{selector, m.field(typ, tag)}, func(s *stream, v []reflect.Value) {
		x := []uint64{1, 2, 301, 3, 0, 9}[s.IntN(6)]
		v[0].SetUint(x)
		s.put(x, 16, c.msb)
		body := func(s *stream) {
			switch i := min(int(x), 2) - 1; x {
			case 1, 2, 301:
				v[1].Field(i).Set(reflect.New(arms[i].typ))
				arms[i].fill(s, v[1].Field(i).Elem())
			case 0, 9:
				arms[2].fill(s, v[1].Field(3))
			}
		}
		if prefixed {
			s.putPrefixed(s.apart(body), 32, c.msb)
		} else {
			body(s)
		}
		if s.stale && x == 1 {
			v[0].SetUint(0)
		}
	}}
}

func (s *stream) putPrefixed(b []byte, width int, msb bool) {
	s.put(uint64(len(b)), width, msb)
	s.putBytes(b, msb)
}

func (s *stream) someBytes(n int) []byte {
	var b []byte
	for range n {
		b = append(b, byte(1+s.IntN(255)))
	}
	return b
}

// padded is a count of words, and bytes that the encoder pads to fill them.
func (m *maker) padded(c context) group {
	words := m.field(uint8Type, "8")
	fields := []reflect.StructField{words, m.field(reflect.TypeFor[[]byte](), "size="+words.Name+"*4,pad=32")}
	return group{fields, func(s *stream, v []reflect.Value) {
		given := s.someBytes(s.IntN(10))
		b := append(given, make([]byte, -len(given)&3)...)
		s.put(uint64(len(b)/4), 8, c.msb)
		s.putBytes(b, c.msb)
		if v[1].SetBytes(given); !s.stale {
			v[0].SetUint(uint64(len(b) / 4))
			v[1].SetBytes(b)
		}
	}}
}

// outer is a length, and elements that each take their own from it.
func (m *maker) outer(c context) group {
	length := m.field(uint8Type, "8")
	elem := reflect.StructOf([]reflect.StructField{
		m.field(uint8Type, "8"), m.field(reflect.TypeFor[[]byte](), "size=^"+length.Name),
	})
	return group{[]reflect.StructField{length, m.field(reflect.SliceOf(elem), "prefix=8")}, func(s *stream, v []reflect.Value) {
		size, n := s.IntN(4), s.IntN(3)
		v[0].SetUint(uint64(size))
		s.put(uint64(size), 8, c.msb)
		s.put(uint64(n), 8, c.msb)
		s.fillSlice(v[1], n, part{elem, "", func(s *stream, v reflect.Value) {
			integer(uint8Type, 8, c.msb).fill(s, v.Field(0))
			v.Field(1).SetBytes(s.someBytes(size))
			s.putBytes(v.Field(1).Bytes(), c.msb)
		}})
	}}
}

func (m *maker) equals(c context) group {
	a := m.field(uint8Type, "8")
	return group{[]reflect.StructField{a, m.field(uint16Type, fmt.Sprintf("16,equals=(%s<<1|1)%%7+%[1]s/3", a.Name))}, func(s *stream, v []reflect.Value) {
		integer(uint8Type, 8, c.msb).fill(s, v[0])
		x := (v[0].Uint()<<1|1)%7 + v[0].Uint()/3
		if s.put(x, 16, c.msb); !s.stale {
			v[1].SetUint(x)
		}
	}}
}

func (m *maker) byExpression(c context) group {
	a, b, p := m.field(uint8Type, "8"), m.field(reflect.TypeFor[int8](), "8"), m.wholeBytes(c.msb)
	condition := fmt.Sprintf("if=%s>>4&3==1||!%s&1&&%[1]s+%[2]s<100", a.Name, b.Name)
	return group{[]reflect.StructField{a, b, m.field(p.typ, with(p.tag, condition))}, func(s *stream, v []reflect.Value) {
		integer(a.Type, 8, c.msb).fill(s, v[0])
		integer(b.Type, 8, c.msb).fill(s, v[1])
		if x, y := int64(v[0].Uint()), v[1].Int(); x>>4&3 == 1 || y&1 == 0 && x+y < 100 {
			p.fill(s, v[2])
		}
	}}
}

// byParam has a param that stays zero, as it is in a new target.
func (m *maker) byParam(c context) group {
	version, p := m.field(uint8Type, "param"), m.wholeBytes(c.msb)
	fields := []reflect.StructField{version, m.field(p.typ, with(p.tag, "if="+version.Name+"<2")), m.field(uint8Type, "8,if="+version.Name)}
	return group{fields, func(s *stream, v []reflect.Value) { p.fill(s, v[1]) }}
}

func (m *maker) chosenOrder(c context) group {
	if !c.aligned {
		return m.equals(c)
	}
	flag := m.field(reflect.TypeFor[bool](), "8,align=8")
	typ := reflect.StructOf([]reflect.StructField{m.field(uint8Type, "3"), m.field(uint16Type, "13")})
	return group{[]reflect.StructField{flag, m.field(typ, "msb="+flag.Name)}, func(s *stream, v []reflect.Value) {
		s.align(8)
		x := s.Uint64N(2)
		s.put(x, 8, c.msb)
		v[0].SetBool(x == 1)
		integer(uint8Type, 3, x == 1).fill(s, v[1].Field(0))
		integer(uint16Type, 13, x == 1).fill(s, v[1].Field(1))
	}}
}

// options is a list of type, length and value. A low type may stand alone.
func (m *maker) options(c context) part {
	widths := pick(m, [2]int{8, 8}, [2]int{4, 4}, [2]int{16, 16}, [2]int{7, 9}, [2]int{8, 24})
	kind, length := m.field(uint16Type, fmt.Sprint(widths[0])), m.field(uint32Type, fmt.Sprint(widths[1]))
	mayStandAlone, bias := m.oneIn(2), m.IntN(3)
	condition := map[bool]string{true: "if=" + kind.Name + ">1"}[mayStandAlone]
	lengthIsAlwaysThere := !mayStandAlone || widths[0]%8 != 0
	if !lengthIsAlwaysThere {
		length = declare(length.Name, length.Type, with(fmt.Sprint(widths[1]), condition))
	}
	fields := []reflect.StructField{kind, length, m.field(reflect.TypeFor[[]byte](), with(fmt.Sprintf("size=%s-%d", length.Name, bias), condition))}
	if widths[0]%8 == 0 && m.oneIn(3) {
		fields, bias = []reflect.StructField{kind, m.field(fields[2].Type, with(fmt.Sprint("prefix=", widths[1]), condition))}, 0
	}
	elem := part{reflect.StructOf(fields), "", func(s *stream, v reflect.Value) {
		x, data := s.Uint64N(5), s.someBytes(s.IntN(5))
		v.Field(0).SetUint(x)
		if s.put(x, widths[0], c.msb); mayStandAlone && x <= 1 {
			if lengthIsAlwaysThere {
				integer(uint32Type, widths[1], c.msb).fill(s, v.Field(1))
			}
			return
		}
		s.put(uint64(len(data)+bias), widths[1], c.msb)
		s.putBytes(data, c.msb)
		if v.Field(len(fields) - 1).SetBytes(data); len(fields) == 3 && !s.stale {
			v.Field(1).SetUint(uint64(len(data) + bias))
		}
	}}
	list, tag := reflect.SliceOf(elem.typ), "rest"
	holder := []reflect.StructField{m.field(list, tag)}
	if m.oneIn(2) {
		size := m.field(uint8Type, "8")
		holder, tag = []reflect.StructField{size, m.field(list, "size="+size.Name)}, "size"
	}
	return part{reflect.StructOf(holder), "prefix=8", func(s *stream, v reflect.Value) {
		b := s.apart(func(s *stream) { s.fillSlice(v.Field(len(holder)-1), s.IntN(5), elem) })
		if tag == "size" {
			v.Field(0).SetUint(uint64(len(b)))
			b = append([]byte{byte(len(b))}, b...)
		}
		s.putPrefixed(b, 8, c.msb)
	}}
}

func (m *maker) until(c context) part {
	last, p := m.field(reflect.TypeFor[bool](), "8"), m.number(c.msb)
	elem := reflect.StructOf([]reflect.StructField{last, m.field(p.typ, p.tag)})
	return part{reflect.SliceOf(elem), "until=" + last.Name, func(s *stream, v reflect.Value) {
		left := 1 + s.IntN(3)
		s.fillSlice(v, left, part{elem, "", func(s *stream, v reflect.Value) {
			left--
			v.Field(0).SetBool(left == 0)
			s.put(uint64(1-min(left, 1)), 8, c.msb)
			p.fill(s, v.Field(1))
		}})
	}}
}

func (m *maker) terminated(c context) part {
	return part{reflect.TypeFor[[]uint16](), "term=0", func(s *stream, v reflect.Value) {
		s.fillSlice(v, s.IntN(4), part{uint16Type, "", func(s *stream, v reflect.Value) {
			v.SetUint(1 + s.Uint64N(65535))
			s.put(v.Uint(), 16, c.msb)
		}})
		s.put(0, 16, c.msb)
	}}
}

func (m *maker) cString(c context) part {
	return part{reflect.TypeFor[string](), "size=6,term=0", func(s *stream, v reflect.Value) {
		b := s.someBytes(s.IntN(7))
		v.SetString(string(b))
		s.putBytes(append(b, make([]byte, 6-len(b))...), c.msb)
	}}
}

// putForm writes x as the named varint.
func (s *stream) putForm(form string, x uint64, msb bool) {
	switch form {
	case "quic":
		class := 0
		for x>>(8<<class-2) != 0 {
			class++
		}
		x |= uint64(class) << (8<<class - 2)
		for i := 1<<class - 1; i >= 0; i-- {
			s.put(x>>(8*i), 8, msb)
		}
	case "vlq":
		for i := max(bits.Len64(x)-1, 0) / 7; i >= 0; i-- {
			s.put(x>>(7*i)&127|uint64(min(i, 1))<<7, 8, msb)
		}
	default:
		digits := bits.Len64(x + 1)
		for i := 2*digits - 2; i >= 0; i-- {
			s.put((x+1)>>i&1, 1, msb)
		}
	}
}

func (m *maker) form() string {
	if m.bytewise {
		return pick(m, "quic", "vlq")
	}
	return pick(m, "quic", "vlq", "ue")
}

func (m *maker) otherVarint(c context) part {
	if form := m.form(); form != "ue" || m.oneIn(2) {
		return part{uint32Type, "varint=" + form, func(s *stream, v reflect.Value) {
			v.SetUint(s.raw(1 + s.IntN(32)))
			s.putForm(form, v.Uint(), c.msb)
		}}
	}
	return part{reflect.TypeFor[int16](), "varint=se", func(s *stream, v reflect.Value) {
		setInteger(v, s.raw(16), 16)
		s.putForm("ue", uint64(max(2*v.Int()-1, -2*v.Int())), c.msb)
	}}
}

func (m *maker) otherPrefix(c context) part {
	form, p := m.form(), pick(m, text(c.msb), m.region(c, false))
	return part{p.typ, "prefix=" + form, func(s *stream, v reflect.Value) {
		b := s.apart(func(s *stream) { p.fill(s, v) })
		s.putForm(form, uint64(len(b)), c.msb)
		s.putBytes(b, c.msb)
	}}
}

// shifted is an integer with an offset, which a stale value overshoots.
func (m *maker) shifted(c context) part {
	return part{reflect.TypeFor[int32](), "8,offset=-1000,clamp", func(s *stream, v reflect.Value) {
		raw := s.raw(8)
		s.put(raw, 8, c.msb)
		if v.SetInt(int64(raw) - 1000); s.stale && raw == 255 {
			v.SetInt(5000)
		}
	}}
}

// maybe is a pointer behind a bit.
func (m *maker) maybe(c context) part {
	if m.bytewise {
		return m.shifted(c)
	}
	p := m.value(c)
	return part{reflect.PointerTo(p.typ), with(p.tag, "optional"), func(s *stream, v reflect.Value) {
		present := s.Uint64N(2)
		if s.put(present, 1, c.msb); present == 1 {
			v.Set(reflect.New(p.typ))
			p.fill(s, v.Elem())
		}
	}}
}

// short is always written whole, so only damaged input shortens it.
func (m *maker) short(c context) part {
	number, name := m.wholeBytes(c.msb), text(c.msb)
	typ := reflect.StructOf([]reflect.StructField{m.field(number.typ, number.tag), m.field(name.typ, "term=0")})
	return part{typ, "prefix=16,short", func(s *stream, v reflect.Value) {
		s.putPrefixed(s.apart(func(s *stream) {
			number.fill(s, v.Field(0))
			name.fill(s, v.Field(1))
			s.put(0, 8, c.msb)
		}), 16, c.msb)
	}}
}

// summed is a struct in whole bytes that ends with a checksum of the rest.
func (m *maker) summed(c context) part {
	if !c.aligned {
		return m.cString(c)
	}
	name, width, sum := "crc32", 32, func(b []byte) uint64 { return uint64(crc32.ChecksumIEEE(b)) }
	if m.oneIn(2) {
		name, width, sum = "crc16-modbus", 16, modbus
	}
	number := m.wholeBytes(c.msb)
	typ := reflect.StructOf([]reflect.StructField{
		m.field(number.typ, number.tag), m.field(reflect.TypeFor[[]byte](), "prefix=8"), m.field(uint32Type, fmt.Sprintf("%d,sum=%s", width, name)),
	})
	return alignedTo(8, part{typ, "", func(s *stream, v reflect.Value) {
		covered := s.apart(func(s *stream) {
			number.fill(s, v.Field(0))
			v.Field(1).SetBytes(s.someBytes(s.IntN(5)))
			s.putPrefixed(v.Field(1).Bytes(), 8, c.msb)
		})
		s.putBytes(covered, c.msb)
		if s.put(sum(covered), width, c.msb); !s.stale {
			v.Field(2).SetUint(sum(covered))
		}
	}})
}

func modbus(b []byte) uint64 {
	crc := uint64(0xffff)
	for i := range 8 * len(b) {
		crc = crc>>1 ^ (crc^uint64(b[i/8]>>(i%8)))&1*0xa001
	}
	return crc
}

// box is a struct or a slice that varies inside, under a constant size.
func (m *maker) box(c context) part {
	const size = 6
	elem := reflect.StructOf([]reflect.StructField{m.field(reflect.TypeFor[[]byte](), "prefix=8"), m.field(uint8Type, "8")})
	fill := func(s *stream, v reflect.Value, n int) {
		v.Field(0).SetBytes(s.someBytes(n))
		s.putPrefixed(v.Field(0).Bytes(), 8, c.msb)
		integer(uint8Type, 8, c.msb).fill(s, v.Field(1))
	}
	if m.oneIn(2) {
		return part{elem, fmt.Sprint("size=", size), func(s *stream, v reflect.Value) {
			n := s.IntN(size - 1)
			fill(s, v, n)
			s.putBytes(make([]byte, size-2-n), c.msb)
		}}
	}
	return part{reflect.SliceOf(elem), fmt.Sprint("size=", size), func(s *stream, v reflect.Value) {
		n := s.IntN(size - 3)
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(s, v.Index(0), n)
		fill(s, v.Index(1), size-4-n)
	}}
}
