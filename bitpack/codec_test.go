package bitpack_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/testenv"
)

func mustFor[T any](t testing.TB, opts ...taut.Option) *bitpack.Codec[T] {
	t.Helper()
	codec, err := bitpack.For[T](opts...)
	if err != nil {
		t.Fatal(err)
	}
	return codec
}

// checkSlices checks that a slice of v is its encoding repeated, and that a
// short input leaves the values of a fixed layout alone.
func checkSlices[T any](t *testing.T, v T, fixed bool, opts ...taut.Option) {
	t.Helper()
	codec := mustFor[T](t, opts...)
	one, _ := bitpack.Marshal(&v)
	for _, n := range []int{0, 1, 2, 37} {
		vs, got := slices.Repeat([]T{v}, n), make([]T, n)
		wire, err := codec.AppendSlice([]byte{9}, vs)
		if err != nil || !bytes.Equal(wire[1:], bytes.Repeat(one, n)) {
			t.Fatalf("AppendSlice of %d = %x, %v", n, wire, err)
		}
		if n > 0 {
			_, err := codec.DecodeSlice(wire[1:len(wire)-1], got)
			if err == nil || fixed && !reflect.DeepEqual(got, make([]T, n)) {
				t.Errorf("a short input gave %+v, %v", got, err)
			}
		}
		if used, err := codec.DecodeSlice(append(wire[1:], 0xff), got); err != nil || used != n*len(one) || !reflect.DeepEqual(got, vs) {
			t.Errorf("DecodeSlice of %d = %d, %v: %+v", n, used, err, got)
		}
	}
}

func TestSlicesAreValuesPaddedToAByte(t *testing.T) {
	type odd struct {
		A, B int8 `bits:"5"`
	}
	checkSlices(t, packet, true)
	checkSlices(t, odd{-3, 4}, true)
	checkSlices(t, odd{-3, 4}, true, taut.Strict())
	checkSlices(t, Entity{1, 2, 3, 1, -1}, true)
	checkSlices(t, [300]uint16{299: 7}, true)
	checkSlices(t, Question{"a", 1, 2}, false)
}

func TestSliceErrorsNameTheElement(t *testing.T) {
	codec, vs := mustFor[Packet](t), make([]Packet, 100)
	vs[37].WeaponID = 20
	out, err := codec.AppendSlice([]byte{1}, vs)
	if wantError(t, err, taut.ErrFieldOverflow, "[37].WeaponID", -1); len(out) != 1 {
		t.Errorf("dst has %d bytes", len(out))
	}
	_, err = codec.DecodeSlice(make([]byte, 8*37+7), vs)
	wantError(t, err, taut.ErrInsufficientData, "[37].Score", 8*37+6)
	_, err = mustFor[RTP](t).AppendSlice(nil, make([]RTP, 2))
	wantError(t, err, taut.ErrUnsupportedType, "", -1)
}

func TestArgumentsThatAreNoValue(t *testing.T) {
	codec := mustFor[Packet](t)
	wire := make([]byte, 8)
	for _, v := range []any{nil, (*Packet)(nil), new(*Packet), &[]Packet{}, new(map[int]int)} {
		_, err := bitpack.Marshal(v)
		wantError(t, err, taut.ErrUnsupportedType, "", -1)
		wantError(t, bitpack.Unmarshal(wire, v), taut.ErrUnsupportedType, "", -1)
	}
	wantError(t, bitpack.Unmarshal(wire, packet), taut.ErrUnsupportedType, "", -1)
	_, err := codec.Append(nil, nil)
	wantError(t, err, taut.ErrUnsupportedType, "", -1)
	_, err = codec.Decode(wire, nil)
	wantError(t, err, taut.ErrUnsupportedType, "", -1)
}

func TestDecodingLeavesFieldsOffTheWireAlone(t *testing.T) {
	type inner struct{ Promoted uint8 }
	type message struct {
		A      uint8 `bits:"4"`
		hidden uint8
		B      uint8  `bits:"4"`
		Note   *uint8 `bits:"-"`
		inner
	}
	note := new(uint8)
	v := message{hidden: 7, Note: note}
	if err := bitpack.Unmarshal([]byte{0x21, 3}, &v); err != nil || v != (message{1, 7, 2, note, inner{3}}) {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestDecodedValuesShareTheInputOnlyUnderBorrow(t *testing.T) {
	type message struct {
		Text string `bits:"prefix=8"`
		Data []byte `bits:"prefix=8"`
		More string `bits:"prefix=8"`
	}
	for borrow, config := range map[bool]bitpack.Config{false: bitpack.With(), true: bitpack.With(taut.Borrow())} {
		src := []byte{1, 'a', 1, 'b', 1, 'c', 0}
		var v message
		if err := config.Unmarshal(src, &v); err != nil {
			t.Fatal(err)
		}
		clear(src)
		if (v.Text+v.More != "ac") != borrow || (v.Data[0] != 'b') != borrow || borrow && cap(v.Data) != 1 {
			t.Errorf("Borrow %v: %q, capacity %d", borrow, v, cap(v.Data))
		}
	}
}

func TestExplainListsFieldsInWireOrder(t *testing.T) {
	v := tagged("3", int8(0), "_5", u8(0), "4,prefix=8", []u8{}, "varint", int(0), "prefix=8", []byte{}, "8,scale=0.5", 0.0, "16", u16(0))
	got, err := bitpack.Explain(unhex(t, "0f 0221 8101 0161 03 ff"), v)
	wantError(t, err, taut.ErrInsufficientData, "F", 8)
	want := []bitpack.Field{
		{"A", 0, 3, 7, int8(-1)}, {"_", 3, 5, 1, nil},
		{"B", 8, 8, 2, uint64(2)}, {"B[0]", 16, 4, 1, u8(1)}, {"B[1]", 20, 4, 2, u8(2)},
		{"C", 24, 16, 129, -65}, {"D", 40, 16, 0, []byte("a")}, {"E", 56, 8, 3, 1.5},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func checkNoAllocation[T any](t *testing.T, v *T, opts ...taut.Option) {
	t.Helper()
	codec, config := mustFor[T](t, opts...), bitpack.With(opts...)
	wire, _ := codec.Append(nil, v)
	buf, got, one := make([]byte, 0, 1024), new(T), []T{*v}
	for name, call := range map[string]func() error{
		"Codec.Append":  func() error { _, err := codec.Append(buf, v); return err },
		"Codec.Decode":  func() error { _, err := codec.Decode(wire, got); return err },
		"AppendSlice":   func() error { _, err := codec.AppendSlice(buf, one); return err },
		"DecodeSlice":   func() error { _, err := codec.DecodeSlice(wire, one); return err },
		"Append":        func() error { _, err := bitpack.Append(buf, v); return err },
		"Unmarshal":     func() error { return config.Unmarshal(wire, got) },
		"Writer.Encode": func() error { return bitpack.NewWriter(buf, bitpack.LSBFirst).Encode(v) },
	} {
		var err error
		if n := testing.AllocsPerRun(20, func() { err = call() }); n != 0 || err != nil {
			t.Errorf("%s of %T: %v allocations, %v", name, v, n, err)
		}
	}
}

func TestNoAllocationIntoReusedValuesAndBuffers(t *testing.T) {
	testenv.CountsAllocations(t)
	ip := ipv4Packet()
	ip.Total, ip.TCP.DataOffset = 0, 0
	checkNoAllocation(t, &packet)
	checkNoAllocation(t, ip)
	checkNoAllocation(t, &Snapshot{Entities: make([]Entity, 3)})
	checkNoAllocation(t, &[2]ExpGolomb{})
	checkNoAllocation(t, &player, taut.Borrow())

	wire, got := make([]byte, 8), new(Packet)
	if n := testing.AllocsPerRun(20, func() { _ = bitpack.NewReader(wire, bitpack.LSBFirst).Decode(got) }); n != 0 {
		t.Errorf("Reader.Decode: %v allocations", n)
	}
}
