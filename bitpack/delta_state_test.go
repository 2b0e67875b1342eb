package bitpack_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

// wantInPlace sends the change from base to v, and decodes it over base.
func wantInPlace[T any](t *testing.T, base, v *T, mostBytes int) {
	t.Helper()
	codec := mustFor[T](t)
	delta, err := codec.AppendDelta(nil, base, v)
	if err == nil {
		_, err = codec.DecodeDelta(delta, base, base)
	}
	if err != nil || len(delta) > mostBytes || !reflect.DeepEqual(base, v) {
		t.Errorf("%x gives %+v, %v; want %+v", delta, base, err, v)
	}
}

// A sized number has a width that its user sets.
type sized struct {
	Width int
	Value uint64
}

func (s sized) MarshalBits(w *bitpack.Writer) error { w.WriteBits(s.Value, s.Width); return nil }

func (s *sized) UnmarshalBits(r *bitpack.Reader) error { s.Value = r.ReadBits(s.Width); return nil }

func TestADeltaTakesParamsAndAHooksStateFromItsTarget(t *testing.T) {
	type entry struct {
		Version uint8 `bits:"param"`
		Level   uint8 `bits:"8,if=Version>1"`
	}
	type holder struct {
		Time uint64 `bits:"64"`
		One  *entry `bits:"optional"`
		Some []struct {
			ID uint8 `bits:"8"`
			E  entry
		} `bits:"prefix=8"`
		Count sized
		End   uint8 `bits:"8,const=7"`
	}
	build := func(level uint8, count uint64) *holder {
		h := &holder{One: &entry{2, level}, Count: sized{5, count}, End: 7}
		reflect.ValueOf(&h.Some).Elem().Grow(1)
		h.Some = h.Some[:1]
		h.Some[0].E = entry{2, level}
		return h
	}
	wantInPlace(t, build(1, 1), build(1, 1), 1)
	wantInPlace(t, build(1, 1), build(5, 1), 5)
	wantInPlace(t, build(1, 1), build(1, 30), 3)
}

func TestAnEmbeddedKeyIdentifiesItsElement(t *testing.T) {
	type Header struct {
		ID uint16 `bits:"16,key"`
	}
	type item struct {
		Header
		Owner Header
	}
	type list struct {
		Items []item `bits:"prefix=16"`
	}
	var all list
	for i := range uint16(100) {
		all.Items = append(all.Items, item{Header: Header{i}})
	}
	wantInPlace(t, &all, &list{append([]item(nil), all.Items[1:]...)}, 3)
}

func TestElementsThatShareMemoryAreToldApart(t *testing.T) {
	type bag struct {
		Things []uint8 `bits:"prefix=8"`
	}
	type bags struct {
		Bags []bag `bits:"prefix=8"`
	}
	held := &bags{[]bag{{[]uint8{1}}, {[]uint8{2}}}}
	held.Bags = append(held.Bags[:0], held.Bags[1:]...)
	wantInPlace(t, held, &bags{[]bag{{[]uint8{2}}, {[]uint8{9}}}}, 9)
}

func TestATreeFromOneArenaCostsNoMoreThanItsNodes(t *testing.T) {
	type node struct {
		Value uint8  `bits:"8"`
		Kids  []node `bits:"prefix=8"`
	}
	arena := make([]node, 511)
	for i := range 255 {
		arena[i].Kids = arena[2*i+1 : 2*i+3]
	}
	codec := mustFor[node](t)
	want, _ := codec.Append(nil, &arena[0])
	for _, v := range []*node{{}, &arena[0]} {
		if n := allocated(func() {
			if _, err := codec.DecodeDelta([]byte{0x80}, &arena[0], v); err != nil {
				t.Error(err)
			}
		}); n > 1<<20 {
			t.Errorf("%d bytes were allocated", n)
		}
		wantBytes(t, v, hexOf(want))
	}
}

func TestPaddingCannotTurnASmallDeltaIntoAHugeMessage(t *testing.T) {
	type name struct {
		Text string `bits:"size=4096,term=0"`
	}
	type names struct {
		Names []name `bits:"prefix=32"`
	}
	const many = 1 << 14
	hostile := fromBits("11 1" + strings.Repeat("0", 15) + "1" + strings.Repeat("0", 15) + "1" + strings.Repeat("1", many))
	codec := mustFor[names](t)
	if n := allocated(func() {
		if _, err := codec.DecodeDelta(hostile, &names{}, &names{}); !errors.Is(err, taut.ErrLimit) {
			t.Error(err)
		}
	}); n > 8<<20 {
		t.Errorf("%d bytes were allocated", n)
	}
	wantInPlace(t, &names{}, &names{make([]name, 100)}, 100*4096+5)
}
