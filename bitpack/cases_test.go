package bitpack_test

import (
	"encoding/hex"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

type Packet struct {
	IsAlive  bool   `bits:"1"`
	WeaponID uint8  `bits:"4"`
	TeamID   uint8  `bits:"2"`
	Health   uint16 `bits:"9"`
	PosX     int16  `bits:"12"`
	PosY     int16  `bits:"12"`
	Rotation uint8  `bits:"8"`
	Score    uint32 `bits:"16"`
}

var packet = Packet{true, 5, 2, 300, -100, 200, 90, 1234}

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	b, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// fresh returns a pointer to a zero value of the type that v points to.
func fresh(v any) any { return reflect.New(reflect.TypeOf(v).Elem()).Interface() }

// wantError checks the sentinel, path and offset of err.
func wantError(t testing.TB, err, sentinel error, path string, offset int64) {
	t.Helper()
	var e *taut.Error
	if !errors.As(err, &e) || !errors.Is(err, sentinel) || e.Path != path || e.Offset != offset {
		t.Errorf("got %v (%#v)\nwant %q at path %q, offset %d", err, e, sentinel, path, offset)
	}
}

func wantBytes(t testing.TB, v any, wire string) {
	t.Helper()
	if got, err := bitpack.Marshal(v); err != nil || string(got) != string(unhex(t, wire)) {
		t.Errorf("Marshal(%+v) = %x, %v; want %s", v, got, err, wire)
	}
}

// wantBothWays checks that v, a pointer, and wire convert to each other, and
// that each truncation of wire is an error or a shorter valid message.
func wantBothWays(t testing.TB, v any, wire string) {
	t.Helper()
	wantBytes(t, v, wire)
	src, got := unhex(t, wire), fresh(v)
	if err := bitpack.With(taut.Strict()).Unmarshal(src, got); err != nil || !reflect.DeepEqual(got, v) {
		t.Errorf("Unmarshal(%s) = %+v, %v; want %+v", wire, got, err, v)
	}
	for n := range len(src) {
		short := fresh(v)
		if err := bitpack.Unmarshal(src[:n:n], short); err == nil {
			wantBytes(t, short, hex.EncodeToString(src[:n]))
		} else if !errors.Is(err, taut.ErrInsufficientData) {
			t.Errorf("the first %d bytes of %s: %v, want ErrInsufficientData", n, wire, err)
		}
	}
}

func TestLayoutsThatPeersGotWrong(t *testing.T) {
	type bigEndianPacket struct {
		_ struct{} `bits:"msb"`
		Packet
	}
	type straddling struct {
		A uint32 `bits:"20"`
		B uint16 `bits:"12"`
	}
	type reserved struct {
		_ struct{} `bits:"msb"`
		A bool     `bits:"1"`
		_ uint8    `bits:"5"`
		B int16    `bits:"10"`
	}
	type signed17 struct {
		_ struct{} `bits:"msb"`
		A int32    `bits:"17"`
	}
	type halves struct {
		A [42]float32 `bits:"16"`
	}
	type frame struct {
		Body struct {
			Opcode uint8  `bits:"8"`
			Text   string `bits:"prefix=16"`
		} `bits:"prefix=16"`
	}
	var hi frame
	hi.Body.Opcode, hi.Body.Text = 1, "hi"

	wantBothWays(t, &packet, "4b969c8f0c5ad204")
	wantBothWays(t, &bigEndianPacket{Packet: packet}, "ad2cf9c0c85a04d2")
	wantBothWays(t, &straddling{0xABC, 0xDEF}, "bc0af0de")
	wantBothWays(t, &reserved{A: true, B: -2}, "83fe")
	wantBothWays(t, &signed17{A: -1}, "ffff80")
	wantBothWays(t, &halves{}, strings.Repeat("00", 84))
	wantBothWays(t, &hi, "05000102006869")
}

func TestLengthThatCountsItself(t *testing.T) {
	type message struct {
		Len  uint16 `bits:"16"`
		Data []byte `bits:"size=Len-2"`
	}
	v := message{Len: 99, Data: []byte{1, 2, 3}}
	wantBytes(t, &v, "0500 010203")
	if v.Len != 99 {
		t.Errorf("encoding changed its argument's Len to %d", v.Len)
	}
	wantError(t, bitpack.Unmarshal(unhex(t, "0700 0102"), &v), taut.ErrInsufficientData, "Data", 2)
	wantError(t, bitpack.Unmarshal(unhex(t, "0100 0102"), &v), taut.ErrMismatch, "Data", 2)
}

func hexOf(b []byte) string { return hex.EncodeToString(b) }
