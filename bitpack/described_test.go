package bitpack_test

import (
	"bytes"
	"reflect"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

func TestAnUnknownTypeIsOneRecord(t *testing.T) {
	type open struct {
		Known uint8  `bits:"case=1"`
		Other []byte `bits:"default,rest"`
	}
	type closed struct {
		Known uint8 `bits:"case=1"`
	}
	record := nested("8", u8(9), "switch=A,prefix=8", open{Other: []byte{1, 1, 7}})
	list := reflect.Append(reflect.Zero(reflect.SliceOf(reflect.TypeOf(record))), reflect.ValueOf(record))
	wantBothWays(t, tagged("rest", list.Interface()), "0903010107")
	err := bitpack.Unmarshal(unhex(t, "0903010107"), tagged("8", u8(0), "switch=A,prefix=8", closed{}))
	wantError(t, err, taut.ErrMismatch, "B", 2)
}

func TestTerminatorsPaddingAndSumsOfRealFormats(t *testing.T) {
	wantBothWays(t, tagged("term=0", []uint16{'h', 'i'}), "680069000000")
	wantBytes(t, tagged("msb", "4", u8(0), "_12", u16(0), "size=A*4,pad=32", []byte{3, 3, 7}), "100003030700")
	wantBothWays(t, tagged("8", u8(0xaa), "", Reply{1, 0x83, 2, 0xf1c0}), "aa018302c0f1")

	got := tagged("size=6,term=0", "")
	if err := bitpack.Unmarshal(unhex(t, "616200787900"), got); err != nil || !reflect.DeepEqual(got, tagged("size=6,term=0", "ab")) {
		t.Errorf("got %q, %v", got, err)
	}
}

// The check values are those of the catalogue of CRCs, and the sum of RFC 1071.
func TestEveryChecksumHasItsCheckValue(t *testing.T) {
	for name, want := range map[string]string{
		"16,sum=crc16-modbus": "4b37", "16,sum=crc16-xmodem": "31c3", "16,sum=crc16-ccitt-false": "29b1",
		"32,sum=crc32": "cbf43926", "32,sum=crc32c": "e3069283",
	} {
		wantBytes(t, tagged("msb", "size=9", "123456789", name, u32(0)), "313233343536373839"+want)
	}
	wantBytes(t, tagged("msb", "64", uint64(0x0001f203f4f5f6f7), "16,sum=inet", u16(0)), "0001f203f4f5f6f7220d")
	wantBytes(t, tagged("msb", "16", u16(0xffff), "16,sum=udp", u16(0)), "ffffffff")

	wrong, keeps := unhex(t, "0183020000"), bitpack.With(bitpack.KeepSums())
	wantError(t, bitpack.Unmarshal(wrong, new(Reply)), taut.ErrChecksum, "CRC", 3)
	var kept Reply
	if err := keeps.Unmarshal(wrong, &kept); err != nil {
		t.Error(err)
	}
	if again, err := keeps.Marshal(&kept); err != nil || !bytes.Equal(again, wrong) {
		t.Errorf("KeepSums writes %x, %v", again, err)
	}
}

func TestArmsThatCannotBeEncoded(t *testing.T) {
	var two, unpicked, missing Extension
	two.Body.Limit, two.Body.Other = new(u16), []byte{1}
	unpicked.Type, unpicked.Body.Other = 22, []byte{1}
	missing.Type = 28
	for path, v := range map[*Extension]string{&two: "Body", &unpicked: "Body", &missing: "Body.Limit"} {
		_, err := bitpack.Marshal(path)
		wantError(t, err, taut.ErrMismatch, v, -1)
	}
}

func TestShortReadsAnOlderMessage(t *testing.T) {
	type newer struct {
		A    uint16 `bits:"16"`
		B    uint32 `bits:"32"`
		Name string `bits:"prefix=8"`
	}
	got := tagged("prefix=8,short", newer{9, 9, "stale"})
	if err := bitpack.Unmarshal(unhex(t, "03010002"), got); err != nil || !reflect.DeepEqual(got, tagged("prefix=8,short", newer{A: 1, B: 2})) {
		t.Errorf("got %+v, %v", got, err)
	}
	wantError(t, bitpack.Unmarshal(unhex(t, "080100020000000561"), got), taut.ErrMismatch, "A.Name", 7)
}

func TestNestedPrefixesWriteTheirContentOnce(t *testing.T) {
	type layer struct {
		Deeper bool   `bits:"8"`
		Inner  *layer `bits:"if=Deeper,prefix=32"`
		Data   []byte `bits:"prefix=32"`
	}
	v := &layer{Data: make([]byte, 1<<20)}
	for range 200 {
		v = &layer{Deeper: true, Inner: v}
	}
	buf := make([]byte, 0, 2<<20)
	if n := allocated(func() { buf, _ = bitpack.Append(buf[:0], v) }); n > 64<<10 || len(buf) != 1<<20+5+200*9 {
		t.Errorf("%d bytes took %d", len(buf), n)
	}
}

func TestCursorsPeekAndMoveBytes(t *testing.T) {
	w := bitpack.NewWriter(nil, bitpack.LSBFirst)
	w.WriteBits(5, 4)
	w.WriteBytes([]byte("hi"))
	wire, _ := w.Finish()
	r := bitpack.NewReader(wire, bitpack.LSBFirst)
	if r.PeekBits(4) != 5 || r.ReadBits(4) != 5 || string(r.ReadBytes(2)) != "hi" || r.Err() != nil {
		t.Errorf("%x: %v", wire, r.Err())
	}
	r.PeekBits(5)
	wantError(t, r.Err(), taut.ErrInsufficientData, "", 2)
}

func TestCursorsFromAConfigHaveItsOptions(t *testing.T) {
	w := bitpack.With(bitpack.KeepSums()).NewWriter(nil, bitpack.LSBFirst)
	if err := w.Encode(&Reply{CRC: 7}); err != nil {
		t.Fatal(err)
	}
	wire, _ := w.Finish()
	if hexOf(wire) != "0000000700" || bitpack.With(bitpack.KeepSums()).NewReader(wire, bitpack.LSBFirst).Decode(new(Reply)) != nil {
		t.Errorf("the sum was not kept: %x", wire)
	}
	wantError(t, bitpack.NewReader(wire, bitpack.LSBFirst).Decode(new(Reply)), taut.ErrChecksum, "CRC", 3)
}
