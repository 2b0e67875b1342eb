package bitpack_test

import (
	"errors"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/schema/layout/layouttest"
)

// FuzzDecode gives any bytes to the protocols and to random layouts.
func FuzzDecode(f *testing.F) {
	var types []reflect.Type
	add := func(t reflect.Type, wire []byte) {
		f.Add(uint8(len(types)), wire)
		types = append(types, t)
	}
	for _, p := range protocols {
		add(reflect.TypeOf(p.value).Elem(), unhex(f, p.wire))
	}
	for _, v := range []any{boxes(3), tree{make([]tree, 2)}, list{}, ping{}, PNGChunk{Type: "IEND"}, player} {
		wire, _ := bitpack.Marshal(v)
		add(reflect.TypeOf(v), wire)
	}
	for seed := range uint64(50) {
		for _, l := range []layouttest.Layout{layouttest.Fixed(seed), layouttest.Variable(seed), layouttest.Protocol(seed), layouttest.World(seed)} {
			add(l.Type, l.Sample(seed).Wire)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, src []byte) {
		checkAnyInput(t, types[int(which)%len(types)], src[:min(len(src), 2048)])
	})
}

// A size may skip bytes that its expression needs, and a float may hold fewer
// steps than its integer.
var mayLoseBits = regexp.MustCompile("size|scale|offset|range")

// FuzzTag gives any tag to a field of each kind. It is refused, or it copes with
// any bytes.
func FuzzTag(f *testing.F) {
	values := []any{u8(0), int64(0), int(0), true, f32(0), 0.0, "", []byte{}, []int16{}, []string{}, [2]u16{}, Question{}, []Question{}, new(u32)}
	for i, tag := range []string{"4,min=1", "varint", "20,if=A&1", "1,align=8", "12,range=-1:1", "16,scale=0.1,offset=3,signed,max=9",
		"term=0", "size=B*2-A", "12,count=A", "rest,prefix=4", "be", "prefix=varint", "count=A,size=B", "const=7,if=B>=-2"} {
		f.Add(uint8(i), tag, []byte{1, 2, 3, 0, 5, 0, 7, 8, 9})
	}
	f.Fuzz(func(t *testing.T, which uint8, tag string, src []byte) {
		if strings.HasSuffix(tag, "sb") || len(tag) > 60 {
			return
		}
		v := tagged("8", u8(0), "8", int8(0), tag, values[int(which)%len(values)], "8", u8(0))
		switch err := bitpack.Unmarshal(nil, v); {
		case errors.Is(err, taut.ErrUnsupportedType):
		case mayLoseBits.MatchString(tag):
			decodeOnEveryPath(t, reflect.TypeOf(v).Elem(), src)
		default:
			checkAnyInput(t, reflect.TypeOf(v).Elem(), src)
		}
	})
}
