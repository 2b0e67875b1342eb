package counted_test

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/msgpack"
)

// own has every hook, on its pointer.
type own struct{ kept []byte }

func (o *own) MarshalMsgpack() ([]byte, error) { return o.kept, nil }
func (o *own) UnmarshalMsgpack(b []byte) error { o.kept = bytes.Clone(b); return nil }
func (o *own) MarshalCBOR() ([]byte, error)    { return o.kept, nil }
func (o *own) UnmarshalCBOR(b []byte) error    { o.kept = bytes.Clone(b); return nil }
func (o *own) MarshalBinary() ([]byte, error)  { return o.kept, nil }
func (o *own) UnmarshalBinary(b []byte) error  { o.kept = bytes.Clone(b); return nil }
func (o *own) MarshalText() ([]byte, error)    { panic("the binary hook comes first") }

type colour struct{ rgb string }

func (colour) MsgpackExt() int8                  { return 7 }
func (colour) BincExt() int8                     { return 7 }
func (colour) SimpleExt() int8                   { return 7 }
func (colour) CBORTag() uint64                   { return 700 }
func (c colour) MarshalBinary() ([]byte, error)  { return []byte(c.rgb), nil }
func (c *colour) UnmarshalBinary(b []byte) error { c.rgb = string(b); return nil }

type celsius int

func (celsius) CBORTag() uint64 { return 9 }

func TestHooks(t *testing.T) {
	inMap := map[string]own{"k": {[]byte{0x01}}}
	for i, text := range []string{"81a16b01", "a1616b01", "75456b5501", "f101d9016be10101"} {
		checkBothWays(t, formats[i], inMap, text)
	}
	for i, text := range []string{"d4076b", "d902bc416b", "f5076b", "f901076b"} {
		checkBothWays(t, formats[i], colour{"k"}, text)
	}
	checkBothWays(t, msgpackFormat, net.IPv4(1, 2, 3, 4), "a7312e322e332e34")
	checkBothWays(t, msgpackFormat, map[netip.Addr]bool{netip.MustParseAddr("1.2.3.4"): true}, "81c40401020304c3")
	checkBothWays(t, cborFormat, struct{ A []celsius }{[]celsius{1, 2}}, "a1614182c901c902")

	wantError(t, msgpack.Unmarshal(unhex("d4086b"), new(colour)), taut.ErrMismatch, "")
	wantError(t, cbor.Unmarshal(unhex("ca01"), new(celsius)), taut.ErrMismatch, "")
	wantError(t, cbor.Unmarshal(unhex("01"), new(celsius)), taut.ErrMismatch, "")
	_, err := msgpack.Marshal([]own{{[]byte{1, 2}}})
	wantError(t, err, taut.ErrSyntax, "[0]")
}

func TestEnumWithTextHooksTakesItsNumberToo(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		var got []slog.Level
		if err := f.Unmarshal(f.bytes(t, []any{"WARN", -4}), &got); err != nil || !slices.Equal(got, []slog.Level{slog.LevelWarn, slog.LevelDebug}) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

type starved struct{}

func (*starved) UnmarshalBinary([]byte) error { return io.EOF }

func TestHookCannotEndAStream(t *testing.T) {
	err := msgpackFormat.decoder(bytes.NewReader(unhex("c400 01"))).Decode(new(starved))
	if wantError(t, err, taut.ErrMismatch, ""); errors.Is(err, io.EOF) {
		t.Errorf("%v matches io.EOF", err)
	}
}

var errMoody = errors.New("not today")

type moody string

func (m moody) MarshalText() ([]byte, error)  { return []byte(m), m.act() }
func (m *moody) UnmarshalText(b []byte) error { *m = moody(b); return m.act() }

func (m moody) act() error {
	if m == "panic" {
		panic(errMoody)
	}
	if m == "fail" {
		return errMoody
	}
	return nil
}

func TestFailingHookLeavesTheCodecUsable(t *testing.T) {
	panics := func(run func()) {
		defer func() {
			if recover() != errMoody {
				t.Error("the hook's panic did not reach the caller")
			}
		}()
		run()
	}
	eachFormat(t, func(t *testing.T, f format) {
		type moods = map[int]moody
		_, err := f.Marshal(moods{1: "fail"})
		wantError(t, err, errMoody, "[1]")
		wantError(t, f.Unmarshal(f.bytes(t, map[int]string{1: "fail"}), new(moods)), errMoody, "[1]")
		panics(func() { _, _ = f.Marshal(moods{1: "panic"}) })
		panics(func() { _ = f.Unmarshal(f.bytes(t, map[int]string{1: "panic"}), new(moods)) })

		var got moods
		if err := f.Unmarshal(f.bytes(t, map[int]any{2: nil, 3: "ok"}), &got); err != nil || !reflect.DeepEqual(got, moods{2: "", 3: "ok"}) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}
