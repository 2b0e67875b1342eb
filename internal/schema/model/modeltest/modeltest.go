// Package modeltest makes random Go types and values from a seed, for property
// tests of the self-describing formats.
package modeltest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"time"
)

// A Maker makes types and values. As [New] returns it, every value survives a
// round trip through every format, up to [reflect.DeepEqual]. The fields widen
// that, for tests that compare two codecs with each other.
type Maker struct {
	*rand.Rand

	Tag     string         // the struct tag's key
	Options []string       // of the tag, each given to some fields: "omitempty"
	Odd     []string       // tags that skip a field, clash or are malformed, for Lossy
	Leaves  []reflect.Type // types that are taken whole, such as those with hooks
	Keys    []reflect.Type // of maps
	Held    []reflect.Type // what an any may hold, besides nil

	// Lossy adds what does not come back the same: fields that are skipped or whose
	// keys clash, embedded pointers, pointers to nil, and text that is not UTF-8.
	Lossy bool

	fields int // how many have been named
}

// New returns a Maker with the scalar types, []byte and any for leaves.
func New(seed uint64) *Maker {
	return &Maker{
		Rand: rand.New(rand.NewPCG(seed, 0x7a07)),
		Tag:  "json",
		Odd:  []string{"-", "-,", "same", "Same", "SAME", "ſame", "it's"},
		Leaves: TypesOf(false, "", "", []byte(nil), float32(0), 0.0, 0, int8(0), int16(0), int32(0), int64(0),
			uint(0), uint8(0), uint16(0), uint32(0), uint64(0), nil),
		Keys: TypesOf("", "", "", 0, int8(0), int64(0), uint16(0), uint64(0)),
		Held: TypesOf("", 0.0, false),
	}
}

// TypesOf returns the type of each value, and any for nil.
func TypesOf(values ...any) []reflect.Type {
	types := make([]reflect.Type, len(values))
	for i, v := range values {
		if types[i] = reflect.TypeOf(v); v == nil {
			types[i] = reflect.TypeFor[any]()
		}
	}
	return types
}

func pick[T any](m *Maker, choices ...T) T { return choices[m.IntN(len(choices))] }

// Type returns a type that nests at most depth deep.
func (m *Maker) Type(depth int) reflect.Type {
	if depth <= 0 {
		return pick(m, m.Leaves...)
	}
	switch m.IntN(12) {
	case 0, 1:
		return reflect.SliceOf(m.Type(depth - 1))
	case 2:
		return reflect.ArrayOf(m.IntN(4), m.Type(depth-1))
	case 3:
		return reflect.MapOf(pick(m, m.Keys...), m.Type(depth-1))
	case 4:
		return reflect.PointerTo(m.Type(depth - 1))
	case 5, 6:
		return m.Struct(depth)
	}
	return m.Type(0)
}

// Struct returns a struct type that nests at most depth deep.
func (m *Maker) Struct(depth int) reflect.Type {
	fields := make([]reflect.StructField, m.IntN(pick(m, 4, 8, 8, 20)))
	for i := range fields {
		m.fields++
		f := &fields[i]
		f.Name = fmt.Sprint(pick(m, "F", "Field", "Ünï", "AFieldWithQuiteALongName"), m.fields)
		if depth > 1 && m.IntN(10) == 0 {
			if f.Anonymous, f.Type = true, m.Struct(depth-1); m.Lossy && m.IntN(2) == 0 {
				f.Type = reflect.PointerTo(f.Type)
			}
		} else {
			f.Type, f.Tag = m.Type(depth-1), m.tag()
		}
	}
	return reflect.StructOf(fields)
}

func (m *Maker) tag() reflect.StructTag {
	text := pick(m, "", "", fmt.Sprint("k", m.fields), fmt.Sprint("a <key> of some length ", m.fields))
	if m.Lossy && m.IntN(4) == 0 {
		text = pick(m, m.Odd...)
	}
	for _, option := range m.Options {
		if m.IntN(4) == 0 {
			text += "," + option
		}
	}
	if text == "" {
		return ""
	}
	return reflect.StructTag(fmt.Sprintf("%s:%q", m.Tag, text))
}

// Value returns a pointer to a new value of the type t. Floats are finite and
// times are in UTC. A type whose pointer has Randomize(*rand.Rand) fills itself.
func (m *Maker) Value(t reflect.Type) any {
	v := reflect.New(t)
	m.fill(v.Elem(), 6)
	return v.Interface()
}

// fill leaves pointers, slices, maps and interfaces nil below depth.
func (m *Maker) fill(v reflect.Value, depth int) {
	switch self := v.Addr().Interface().(type) {
	case interface{ Randomize(*rand.Rand) }:
		self.Randomize(m.Rand)
		return
	case *time.Time:
		*self = time.Unix(m.Int64N(1<<35)-1<<33, pick(m, 0, m.Int64N(1e9))).UTC()
		return
	}
	if m.IntN(7) == 0 && v.Kind() != reflect.Struct {
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(m.IntN(3) > 0)
	case v.CanInt():
		v.SetInt(int64(m.bits(v.Type().Bits())) * pick[int64](m, 1, -1))
	case v.CanUint():
		v.SetUint(m.bits(v.Type().Bits()))
	case v.CanFloat():
		v.SetFloat(m.float(kind))
	case kind == reflect.String:
		v.SetString(m.text())
	case kind == reflect.Array:
		m.fillElements(v, depth)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				m.fill(field, depth)
			}
		}
	case depth > 0:
		m.fillReference(v, depth-1)
	}
}

func (m *Maker) fillElements(v reflect.Value, depth int) {
	for i := range v.Len() {
		m.fill(v.Index(i), depth)
	}
}

func (m *Maker) fillReference(v reflect.Value, depth int) {
	fresh := func(t reflect.Type) reflect.Value {
		part := reflect.New(t).Elem()
		m.fill(part, depth)
		return part
	}
	n := m.IntN(4)
	if depth > 3 && m.IntN(12) == 0 {
		n = m.IntN(70)
	}
	switch t := v.Type(); t.Kind() {
	case reflect.Slice:
		v.Set(reflect.MakeSlice(t, n, n))
		m.fillElements(v, depth)
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range n {
			v.SetMapIndex(fresh(t.Key()), fresh(t.Elem()))
		}
	case reflect.Pointer:
		if target := fresh(t.Elem()); m.Lossy || !isNil(target) {
			v.Set(target.Addr())
		}
	case reflect.Interface:
		if t.NumMethod() == 0 && len(m.Held) > 0 {
			v.Set(fresh(pick(m, m.Held...)))
		}
	}
}

func isNil(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map, reflect.Interface:
		return v.IsNil()
	}
	return false
}

// bits favours the values at which an encoding changes its width.
func (m *Maker) bits(width int) uint64 {
	return pick(m, m.Uint64()>>m.IntN(64), 1<<m.IntN(width+1)-m.Uint64N(2), m.Uint64N(300))
}

func (m *Maker) float(kind reflect.Kind) float64 {
	v := pick(m, math.Float64frombits(m.Uint64()), float64(math.Float32frombits(m.Uint32())),
		float64(m.IntN(2e5)-1e5)/100, float64(m.IntN(300)), math.Pow10(m.IntN(50)-25), m.NormFloat64())
	if kind == reflect.Float32 {
		v = float64(float32(v))
	}
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return 0.5
	}
	return v
}

func (m *Maker) text() string {
	var text strings.Builder
	for range m.IntN(pick(m, 3, 3, 8, 40)) {
		switch n := m.IntN(12); {
		case n == 0 && m.Lossy:
			text.WriteString(pick(m, "\xff", "\xc3", "\xed\xa0\x80", "\xe3\x81", "\xc0\xaf"))
		case n < 3:
			text.WriteString(pick(m, `"`, `\`, "/", "<", ">", "&", "\n", "\t", "\b", "\x00", "\x1f", "\x7f", "\u2028", "\u2029"))
		case n < 5:
			text.WriteString(pick(m, "é", "Жук ", "日本語", "—", "😀", "\ufffd", "\ud7ff"))
		default:
			text.WriteString(pick(m, "a", "Z", " ", "12", "null", "some plain words"))
		}
	}
	return text.String()
}
