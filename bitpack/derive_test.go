package bitpack_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

type (
	Deeper  struct{ Shallow }
	Shallow struct{ Len u8 }
	Near    struct{ Len u8 }
)

func TestLengthsAreDerivedWhereverTheyAreKept(t *testing.T) {
	long := bytes.Repeat([]u8{7}, 200)
	for name, c := range map[string]struct {
		value any
		wire  string
	}{
		"in a fixed struct of derived size": {
			tagged("8", u8(0), "size=A", nested("min=1", u8(0)), "count=B.A", []u8{7, 8}), "01020708"},
		"in a varying struct of derived size": {
			tagged("8", u8(0), "size=A", nested("varint,min=1", u16(0)), "count=B.A", long), "02c801" + hexOf(long)},
		"in a struct whose size they count": {
			tagged("8", u8(0), "size=A", nested("8", u8(0), "term=0", "a"), "size=B.A-A", "bc"), "030561006263"},
		"two structs down": {
			tagged("", nested("", nested("8", u8(0), "size=A", "ab")), "if=A.A.A>0,count=A.A.A", []u8{7, 8}), "0261620708"},
		"a count beside a constant size": {
			tagged("8", u8(0), "varint,count=A,size=3", []u16{1, 300}), "0201ac02"},
		"a size beside a constant count": {
			tagged("8", u8(0), "count=2,size=A", []u16{1, 2}), "0401000200"},
		"promoted from the least depth": {&struct {
			Deeper
			Near
			Text string `bits:"size=Len"`
		}{Text: "a"}, "000161"},
	} {
		t.Run(name, func(t *testing.T) {
			wantBytes(t, c.value, c.wire)
			back := fresh(c.value)
			if err := bitpack.With(taut.Strict()).Unmarshal(unhex(t, c.wire), back); err != nil {
				t.Fatal(err)
			}
			wantBytes(t, back, c.wire)
		})
	}
}

func TestLengthsThatCannotBeDerivedAreNotWritten(t *testing.T) {
	_, err := bitpack.Marshal(tagged("", nested("", nested("8", u8(1), "size=A", "ab")), "count=A.A.A", []u8{7}))
	wantError(t, err, taut.ErrMismatch, "B", -1)

	_, err = bitpack.Marshal(tagged("8", u8(0), "size=A", nested("varint", u16(0)), "size=B.A-A", make([]u8, 200)))
	wantError(t, err, taut.ErrMismatch, "B", -1)

	header := nested("8", u8(0), "8", u8(0), "size=A-B", "x")
	_, err = bitpack.Marshal(tagged("", header, "size=A.A", "y", "size=A.B", "z"))
	wantError(t, err, taut.ErrUnsupportedType, "C", -1)
}

func TestStructThatHoldsItselfUnderAConstantSizeMeetsTheDepthLimit(t *testing.T) {
	type ring struct {
		Inner []ring `bits:"size=1"`
	}
	cycle := make([]ring, 1)
	cycle[0].Inner = cycle
	_, encoding := bitpack.Marshal(&cycle[0])
	decoding := bitpack.Unmarshal([]byte{0}, new(ring))
	if !errors.Is(encoding, taut.ErrLimit) || !errors.Is(decoding, taut.ErrLimit) {
		t.Errorf("got %v and %v", encoding, decoding)
	}
}

func TestBoundsOfANarrowFloatReadBack(t *testing.T) {
	for wire, v := range map[string]any{"662e": tagged("16,min=0.1", f32(0.1)), "cdcccc3d": tagged("32,max=0.1", 0.1)} {
		wantBytes(t, v, wire)
		back := fresh(v)
		if err := bitpack.Unmarshal(unhex(t, wire), back); err != nil {
			t.Fatal(err)
		}
		wantBytes(t, back, wire)
	}
}

func TestBorrowNeverWritesToAnEarlierInput(t *testing.T) {
	var v struct {
		Shifted u8   `bits:"8"`
		_       u8   `bits:"4,if=Shifted"`
		Data    []u8 `bits:"prefix=8"`
	}
	first := unhex(t, "0002aabb")
	for _, src := range [][]byte{first, unhex(t, "0120f0ff0f"), first, unhex(t, "0000")} {
		if err := bitpack.With(taut.Borrow()).Unmarshal(src, &v); err != nil {
			t.Fatal(err)
		}
	}
	if hexOf(first) != "0002aabb" || cap(v.Data) != 0 {
		t.Errorf("the first input is %x, and the empty slice has room for %d", first, cap(v.Data))
	}
}

func TestHugeConstantCountAllocatesLittle(t *testing.T) {
	v := tagged("count=2000000000", []u8{})
	var err error
	if n := allocated(func() { _, err = bitpack.Marshal(v) }); n > 1<<20 {
		t.Errorf("%d bytes allocated", n)
	}
	wantError(t, err, taut.ErrMismatch, "A", -1)
}
