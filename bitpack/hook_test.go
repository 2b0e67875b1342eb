package bitpack_test

import (
	"errors"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

// scripted is a hook that does what a test says, and otherwise codes 4 bits.
type scripted struct {
	write func(*bitpack.Writer) error
	read  func(*bitpack.Reader) error
}

func (s scripted) MarshalBits(w *bitpack.Writer) error {
	if s.write != nil {
		return s.write(w)
	}
	w.WriteBits(5, 4)
	return nil
}

func (s *scripted) UnmarshalBits(r *bitpack.Reader) error {
	if s.read != nil {
		return s.read(r)
	}
	r.ReadBits(4)
	return nil
}

type scriptedMessage struct {
	Len  uint8    `bits:"8"`
	Body scripted `bits:"size=Len"`
}

func TestHookThatFailsOrPanicsLeavesTheCodecUsable(t *testing.T) {
	codec := mustFor[scriptedMessage](t)
	own := errors.New("own")
	for _, c := range []struct {
		name        string
		hook        scripted
		write, read error // nil for a panic
	}{
		{"returns an error", scripted{
			func(w *bitpack.Writer) error { w.WriteBits(1, 3); return own },
			func(*bitpack.Reader) error { return own },
		}, own, own},
		{"ignores the cursor's error", scripted{
			func(w *bitpack.Writer) error { w.WriteBits(8, 3); return nil },
			func(r *bitpack.Reader) error { r.ReadBits(9); return nil },
		}, taut.ErrFieldOverflow, taut.ErrMismatch},
		{"blames something else for the cursor's error", scripted{
			func(w *bitpack.Writer) error { w.WriteBits(0, 65); return own },
			func(r *bitpack.Reader) error { r.ReadBits(-1); return own },
		}, taut.ErrFieldOverflow, taut.ErrFieldOverflow},
		{"panics", scripted{
			func(w *bitpack.Writer) error { w.WriteBits(1, 3); panic(own) },
			func(r *bitpack.Reader) error { r.ReadBits(3); panic(own) },
		}, nil, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			check := func(want error, offset int64, call func() error) {
				defer func() {
					if got := recover(); (got == own) != (want == nil) {
						t.Errorf("recovered %v", got)
					}
				}()
				wantError(t, call(), want, "Body", offset)
			}
			v := scriptedMessage{Body: c.hook}
			check(c.write, -1, func() error { _, err := codec.Append(nil, &v); return err })
			check(c.read, 1, func() error { _, err := codec.Decode([]byte{1, 5, 0}, &v); return err })

			wire, err := codec.Append(nil, &scriptedMessage{})
			if n, decodeErr := codec.Decode(wire, &scriptedMessage{}); err != nil || decodeErr != nil || hexOf(wire[:n]) != "0105" {
				t.Errorf("afterwards: %x, %v, %v", wire, err, decodeErr)
			}
		})
	}
}

// byteSum is the sum of the message's bytes before it.
type byteSum struct{}

func sumOf(b []byte) (sum uint8) {
	for _, c := range b {
		sum += c
	}
	return sum
}

func (byteSum) MarshalBits(w *bitpack.Writer) error {
	w.WriteBits(uint64(sumOf(w.Bytes())), 8)
	return nil
}

func (*byteSum) UnmarshalBits(r *bitpack.Reader) error {
	if want := sumOf(r.Bytes()); r.ReadBits(8) != uint64(want) {
		return errBadCRC
	}
	return nil
}

func TestChecksumSeesFinalLengths(t *testing.T) {
	body := nested("8", u8(0x10), "", byteSum{})
	wantBothWays(t, tagged("8", u8(2), "", byteSum{}, "size=A", body), "02 02 10 14")
	wantBothWays(t, tagged("prefix=varint", nested("prefix=8", body)), "03 02 10 15")

	// The message starts after dst, and again at each element of a slice.
	type summed struct {
		A   uint8
		Sum byteSum
	}
	codec := mustFor[summed](t)
	wire, err := codec.AppendSlice([]byte{0x40}, []summed{{A: 1}, {A: 2}})
	if _, decodeErr := codec.DecodeSlice(wire[1:], make([]summed, 2)); hexOf(wire) != "4001010202" || err != nil || decodeErr != nil {
		t.Errorf("got %x, %v, %v", wire, err, decodeErr)
	}
}

func TestHookWhoseSizeChangesIsRefused(t *testing.T) {
	fickle := scripted{write: func(w *bitpack.Writer) error {
		w.WriteBits(0, 8+8*int(sumOf(w.Bytes())))
		return nil
	}}
	_, err := bitpack.Marshal(tagged("prefix=8", fickle))
	wantError(t, err, taut.ErrMismatch, "A", -1)
	_, err = bitpack.Marshal(&scriptedMessage{Body: fickle})
	wantError(t, err, taut.ErrMismatch, "Body", -1)
}

type silent struct{}

func (silent) MarshalBits(*bitpack.Writer) error    { return nil }
func (*silent) UnmarshalBits(*bitpack.Reader) error { return nil }

func TestElementsThatTakeNoBitsDoNotLoop(t *testing.T) {
	v := tagged("rest", []silent{{}})
	_, err := bitpack.Marshal(v)
	wantError(t, err, taut.ErrMismatch, "A[0]", -1)
	wantError(t, bitpack.Unmarshal([]byte{1}, v), taut.ErrMismatch, "A[0]", 0)
}

type endless struct{}

func (e *endless) MarshalBits(w *bitpack.Writer) error   { return w.Encode(e) }
func (e *endless) UnmarshalBits(r *bitpack.Reader) error { return r.Decode(e) }

func TestHookThatCallsItselfMeetsTheDepthLimit(t *testing.T) {
	_, err := bitpack.Marshal(endless{})
	wantError(t, err, taut.ErrLimit, "", -1)
	wantError(t, bitpack.Unmarshal(nil, &endless{}), taut.ErrLimit, "", 0)
}

func TestErrorsInsideAHookKeepTheWholePath(t *testing.T) {
	v := tagged("8", u8(0), "", [1]PNGChunk{{Type: "toolong"}})
	_, err := bitpack.Marshal(v)
	wantError(t, err, taut.ErrFieldOverflow, "B[0].Type", -1)
	wantError(t, bitpack.Unmarshal(unhex(t, "00 00000000 49"), v), taut.ErrInsufficientData, "B[0].Type", 5)
}

func TestCursorsCodeAStructInMidStream(t *testing.T) {
	for order, want := range map[bitpack.Order]string{bitpack.LSBFirst: "aab164c9f9c8a0254df0", bitpack.MSBFirst: "aa1ad2cf9c0c85a04d2f"} {
		w := bitpack.NewWriter([]byte{0xaa}, order)
		w.WriteBits(1, 4)
		encodeErr := w.Encode(packet)
		w.WriteBits(15, 4)
		wire, err := w.Finish()
		if hexOf(wire) != want || err != nil || encodeErr != nil || w.Position() != 72 {
			t.Errorf("wrote %x, %v; want %s", wire, err, want)
		}
		r := bitpack.NewReader(wire[1:], order)
		var got Packet
		if r.ReadBits(4) != 1 || r.Decode(&got) != nil || got != packet || r.ReadBits(4) != 15 || r.Remaining() != 0 {
			t.Errorf("read %+v, %v", got, r.Err())
		}
	}
}

func TestStructOfTheOtherOrderTakesWholeBytesOfACursor(t *testing.T) {
	v := tagged("msb", "12", u16(0xabc))
	w := bitpack.NewWriter(nil, bitpack.LSBFirst)
	if err := w.Encode(v); err != nil || hexOf(w.Bytes()) != "abc0" {
		t.Errorf("wrote %x, %v", w.Bytes(), err)
	}
	if r := bitpack.NewReader(w.Bytes(), bitpack.LSBFirst); r.Decode(v) != nil || r.Position() != 16 {
		t.Errorf("read %d bits, %v", r.Position(), r.Err())
	}
	w.WriteBits(1, 1)
	wantError(t, w.Encode(v), taut.ErrMismatch, "", -1)
}

func TestCursorErrorsAreSticky(t *testing.T) {
	w := bitpack.NewWriter([]byte{0xaa}, bitpack.LSBFirst)
	w.WriteBits(1, 12)
	w.WriteBits(2, 1)
	w.WriteBits(1, 8)
	wire, err := w.Finish()
	if wantError(t, err, taut.ErrFieldOverflow, "", -1); hexOf(wire) != "aa" || w.Position() != 12 {
		t.Errorf("Finish gave %x at bit %d", wire, w.Position())
	}

	r := bitpack.NewReader([]byte{0xff, 0xff}, bitpack.LSBFirst)
	if a, b, c := r.ReadBits(9), r.ReadBits(8), r.ReadBits(1); a != 0x1ff || b != 0 || c != 0 || r.Remaining() != 0 {
		t.Errorf("read %d, %d, %d", a, b, c)
	}
	wantError(t, r.Decode(new(Packet)), taut.ErrInsufficientData, "", 1)
}
