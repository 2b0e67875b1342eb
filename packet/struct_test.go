package packet_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/packet"
)

// Neither of these ends on a byte boundary.
type (
	lowFirst struct {
		A uint8  `bits:"3"`
		B uint16 `bits:"9"`
	}
	highFirst struct {
		_ struct{} `bits:"msb"`
		A uint8    `bits:"8"`
		B uint16   `bits:"9"`
	}
)

func TestStructsStandBetweenOtherFields(t *testing.T) {
	low, high := lowFirst{5, 0x1ff}, highFirst{A: 7, B: 0x101}
	var w writer
	w.Start(0xaa)
	w.Encode(low)
	w.Encode(&high)
	w.WriteUint8(0xbb)
	wire, err := w.Finish()
	if err != nil || !bytes.Equal(wire, unhex("aa"+"fd0f"+"078080"+"bb")) {
		t.Fatalf("got %x, %v", wire, err)
	}

	var gotLow lowFirst
	var gotHigh highFirst
	read := func(wire []byte) (last uint8, err error) {
		r := packet.NewReader(wire)
		r.Skip(1)
		r.Decode(&gotLow)
		r.Decode(&gotHigh)
		return r.ReadUint8(), r.Finish()
	}
	for size, offset := range []int{0, 1, 1, 3, 4, 4, 6} {
		_, err := read(wire[:size])
		wantError(t, err, taut.ErrInsufficientData, offset)
	}
	if last, err := read(wire); gotLow != low || gotHigh != high || last != 0xbb || err != nil {
		t.Errorf("got %v, %v, %#x, %v", gotLow, gotHigh, last, err)
	}
}

func TestAStructInAPacketDoesNotAllocate(t *testing.T) {
	testenv.CountsAllocations(t)
	buf, v := make([]byte, 0, 8), new(highFirst)
	allocs := testing.AllocsPerRun(10, func() {
		w := packet.NewWriter(buf)
		w.Encode(v)
		wire, _ := w.Finish()
		r := packet.NewReader(wire)
		if r.Decode(v); r.Finish() != nil {
			t.Error(r.Finish())
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestAStructsErrorKeepsItsPath(t *testing.T) {
	var w writer
	w.Encode(&lowFirst{A: 8})
	_, err := w.Finish()
	if e, ok := errors.AsType[*taut.Error](err); !ok || e.Path != "A" || !errors.Is(err, taut.ErrFieldOverflow) {
		t.Errorf("got %v", err)
	}

	r := packet.NewReader(make([]byte, 9))
	r.Skip(1)
	r.Decode(lowFirst{})
	wantError(t, r.Err(), taut.ErrUnsupportedType, -1)
}
