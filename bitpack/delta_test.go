package bitpack_test

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/testenv"
)

type unit struct {
	ID      uint8   `bits:"8,key"`
	X       float32 `bits:"12,scale=0.25,signed,step=4"`
	Heading uint8   `bits:"6,step=3"`
	Name    string  `bits:"prefix=4"`
	Shield  *uint8  `bits:"7,optional"`
	Cached  int     `bits:"-"`
}

type arena struct {
	Tick  uint16 `bits:"16,step=2"`
	Units []unit `bits:"prefix=8"`
	Tiles []byte `bits:"prefix=16"`
}

func newArena() *arena {
	return &arena{Tick: 7, Units: []unit{{ID: 1, X: 1.5, Name: "a"}, {ID: 2, Heading: 63, Shield: new(uint8(9))}, {ID: 3}}, Tiles: make([]byte, 1000)}
}

// The bits are worked out by hand from docs/deltas.md, and are frozen.
func TestDeltasKeepTheirBits(t *testing.T) {
	const changed = "1 1 "
	for name, c := range map[string]struct {
		change func(*arena)
		bits   string
	}{
		"nothing":        {func(*arena) {}, "1 0"},
		"noise":          {func(a *arena) { a.Units[0].X += 0.1 }, "1 0"},
		"a step":         {func(a *arena) { a.Tick++ }, changed + "1 1 01  0 0"},
		"a leap":         {func(a *arena) { a.Tick = 0x1234 }, changed + "1 0 0001001000110100  0 0"},
		"a step back":    {func(a *arena) { a.Units[0].X -= 0.5 }, changed + "0 1  1 00 0 1 1 1110 0 0 0  011 11  0"},
		"a wrapped step": {func(a *arena) { a.Units[1].Heading = 1 }, changed + "0 1  010 00 0 0 1 1 010 0 0  010 11  0"},
		"a string":       {func(a *arena) { a.Units[2].Name = "b" }, changed + "0 1  011 00 0 0 0 1 010 01100010 0  1 11  0"},
		"a new pointer":  {func(a *arena) { a.Units[2].Shield = new(uint8(5)) }, changed + "0 1  011 00 0 0 0 0 1 0000101  1 11  0"},
		"a pointer":      {func(a *arena) { *a.Units[1].Shield = 5 }, changed + "0 1  010 00 0 0 0 0 1 1 0000101  010 11  0"},
		"a lost pointer": {func(a *arena) { a.Units[1].Shield = nil }, changed + "0 1  010 00 0 0 0 0 1 0  010 11  0"},
		"one goes":       {func(a *arena) { a.Units = a.Units[1:] }, changed + "0 1  1 01 010  011 11  0"},
		"one comes": {
			func(a *arena) { a.Units = append(a.Units, unit{ID: 9}) },
			changed + "0 1  00100 10 00001001 000000000000 000000 1 0  1 11  0",
		},
		"one moves": {
			func(a *arena) { a.Units = append(a.Units[1:], a.Units[0]) },
			changed + "0 1  1 01 010  011 01 00111  010 11  0",
		},
		"by position": {
			func(a *arena) { a.Tiles[5] = 3; a.Tiles = append(a.Tiles, 4) },
			changed + "0 0 1  010  00111 00000011  1  00000100",
		},
	} {
		codec, v, got := mustFor[arena](t), newArena(), newArena()
		c.change(v)
		delta, err := codec.AppendDelta(nil, newArena(), v)
		if want := fromBits(c.bits); err != nil || !bytes.Equal(delta, want) {
			t.Errorf("%s: got %08b, %v; want %08b", name, delta, err, want)
		}
		if _, err := codec.DecodeDelta(fromBits(c.bits), got, got); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		wire, _ := codec.Append(nil, v)
		wantBytes(t, got, hexOf(wire))
	}
}

func fromBits(text string) []byte {
	var b []byte
	for i, digit := range strings.ReplaceAll(text, " ", "") {
		if i%8 == 0 {
			b = append(b, 0)
		}
		b[i/8] |= byte(digit-'0') << (7 - i%8)
	}
	return b
}

func wantDelta[T any](t *testing.T, base, v *T, bits string) {
	t.Helper()
	codec, got := mustFor[T](t), new(T)
	delta, err := codec.AppendDelta(nil, base, v)
	if err != nil || !bytes.Equal(delta, fromBits(bits)) {
		t.Errorf("got %08b, %v; want %s", delta, err, bits)
	}
	wire, _ := codec.Append(nil, v)
	if n, err := codec.DecodeDelta(append(delta, 1), base, got); err != nil || n != len(delta) {
		t.Errorf("DecodeDelta took %d of %d bytes: %v", n, len(delta), err)
	}
	wantBytes(t, got, hexOf(wire))
}

func TestWholeDeltasKeepTheirBits(t *testing.T) {
	type pair struct{ A, B uint8 }
	type open struct {
		Body []byte `bits:"rest"`
	}
	wantDelta(t, nil, &pair{1, 2}, "00000000 00000001 00000010")
	wantDelta(t, nil, &open{[]byte{7}}, "00000000 00000001 00000111")
	wantDelta(t, &[4]uint8{}, &[4]uint8{1, 1, 1, 1}, "00000000"+strings.Repeat("00000001", 4))
}

func TestArmsAndHooksKeepTheirBits(t *testing.T) {
	type body struct {
		Move *uint8 `bits:"case=1"`
		Say  uint8  `bits:"default"`
	}
	type action struct {
		_     struct{} `bits:"msb"`
		Time  uint64   `bits:"64"`
		Kind  uint8    `bits:"2"`
		Body  body     `bits:"switch=Kind"`
		Score ExpGolomb
	}
	base := &action{Body: body{Move: new(uint8(3))}, Score: 4}
	wantDelta(t, base, &action{Kind: 1, Body: base.Body, Score: 4}, "1 0")
	wantDelta(t, base, &action{Kind: 2, Body: body{Say: 5}, Score: 4}, "1 1  0  1 10  1 1 0 1 00000101  0")
	wantDelta(t, base, &action{Body: base.Body}, "1 1  0 0 0  1 010 10000000")
}

func TestDeltasThatCannotBeMadeOrRead(t *testing.T) {
	codec, twice, tooFar := mustFor[arena](t), newArena(), newArena()
	twice.Units[2].ID, tooFar.Units[1].X = 1, 1e6
	for _, pair := range [][2]*arena{{nil, twice}, {newArena(), twice}, {twice, newArena()}} {
		out, err := codec.AppendDelta([]byte{9}, pair[0], pair[1])
		if wantError(t, err, taut.ErrMismatch, "Units[2].ID", -1); len(out) != 1 {
			t.Errorf("dst became %x", out)
		}
	}
	_, err := codec.AppendDelta(nil, tooFar, tooFar)
	wantError(t, err, taut.ErrFieldOverflow, "Units[1].X", -1)
	_, err = codec.AppendDelta(nil, nil, nil)
	wantError(t, err, taut.ErrUnsupportedType, "", -1)

	whole, _ := codec.Append([]byte{0}, twice)
	for name, c := range map[string]struct {
		src  []byte
		base *arena
		want error
	}{
		"empty":            {nil, newArena(), taut.ErrInsufficientData},
		"no such start":    {[]byte{1}, newArena(), taut.ErrSyntax},
		"no base":          {[]byte{0x80}, nil, taut.ErrMismatch},
		"padding":          {[]byte{0x81}, newArena(), taut.ErrMismatch},
		"a whole, twice":   {whole, nil, taut.ErrMismatch},
		"an element twice": {fromBits("11 0 1  010 01 011  010 11  0"), newArena(), taut.ErrMismatch},
		"a key twice":      {fromBits("11 0 1  1 00 1 00000010 0000  011 11  0"), newArena(), taut.ErrMismatch},
		"a shorter base":   {fromBits("11 0 1  00101 11  0"), newArena(), taut.ErrMismatch},
	} {
		if _, err := codec.DecodeDelta(c.src, c.base, new(arena)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestADeltaAllocatesForTheBytesThatArrive(t *testing.T) {
	type rows struct {
		Rows [][512]uint64 `bits:"1,prefix=32"`
	}
	codec := mustFor[rows](t)
	hostile := fromBits("11 1" + strings.Repeat("0", 30) + "1" + strings.Repeat("0", 30) + "1")
	if n := allocated(func() {
		if _, err := codec.DecodeDelta(hostile, &rows{}, &rows{}); !errors.Is(err, taut.ErrInsufficientData) {
			t.Error(err)
		}
	}); n > 32<<10 {
		t.Errorf("%d bytes were allocated", n)
	}
	valid, _ := codec.AppendDelta(nil, &rows{make([][512]uint64, 99)}, &rows{make([][512]uint64, 100)})
	if _, err := mustFor[rows](t, taut.MaxMemory(1<<16)).DecodeDelta(valid, &rows{make([][512]uint64, 99)}, &rows{}); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("under MaxMemory: %v", err)
	}
}

func TestADeltaNeverWritesToItsBaseOrToBorrowedInput(t *testing.T) {
	codec, base, next := mustFor[arena](t, taut.Borrow()), newArena(), newArena()
	next.Units, next.Tiles[0] = next.Units[1:], 1
	*next.Units[0].Shield = 1
	delta, _ := codec.AppendDelta(nil, base, next)

	v := &arena{Units: slices.Clone(base.Units[1:]), Tiles: base.Tiles[500:]}
	if _, err := codec.DecodeDelta(delta, base, v); err != nil || !reflect.DeepEqual(v, next) || !reflect.DeepEqual(base, newArena()) {
		t.Errorf("got %+v, %v, and the base is %+v", v.Units, err, base.Units)
	}

	type blob struct {
		Data []byte `bits:"prefix=8"`
	}
	var held blob
	blobs, input := mustFor[blob](t, taut.Borrow()), []byte{4, 1, 2, 3, 4}
	_, _ = blobs.Decode(input, &held)
	delta, _ = blobs.AppendDelta(nil, &held, &blob{[]byte{1, 2, 3, 9}})
	if _, err := blobs.DecodeDelta(delta, &held, &held); err != nil || held.Data[3] != 9 || input[4] != 4 {
		t.Errorf("got %v, %v, and the earlier input is %v", held, err, input)
	}
}

func TestABaseThatHoldsItselfMeetsTheDepthLimit(t *testing.T) {
	type link struct {
		Next *link `bits:"optional"`
	}
	ring := &link{}
	ring.Next = ring
	for _, v := range []*link{ring, {}} {
		if _, err := mustFor[link](t).DecodeDelta([]byte{0x80}, ring, v); !errors.Is(err, taut.ErrLimit) {
			t.Error(err)
		}
	}
}

func TestDeltasAllocateNothingOnceWarm(t *testing.T) {
	testenv.CountsAllocations(t)
	codec, base, v, got, inPlace := mustFor[arena](t), newArena(), newArena(), newArena(), newArena()
	v.Units[0].X, v.Tiles[70] = 9, 1
	slices.Reverse(v.Units)
	var there, back []byte
	if n := testing.AllocsPerRun(20, func() {
		there, _ = codec.AppendDelta(there[:0], base, v)
		back, _ = codec.AppendDelta(back[:0], v, base)
		_, _ = codec.DecodeDelta(there, base, got)
		_, _ = codec.DecodeDelta(there, inPlace, inPlace)
		_, _ = codec.DecodeDelta(back, inPlace, inPlace)
	}); n != 0 || !reflect.DeepEqual(got, v) || !reflect.DeepEqual(inPlace, base) {
		t.Errorf("%v allocations, and the units are %+v and %+v", n, got.Units, inPlace.Units)
	}
}
