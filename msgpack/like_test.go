package msgpack_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/msgpack"
)

// internal/lab/peers/compat compares these options with the libraries themselves.

var (
	vmihailenco = msgpack.With(msgpack.LikeVmihailenco())
	msgp        = msgpack.With(msgpack.LikeMsgp())
)

func fromHex(text string) []byte {
	b, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return b
}

func writes(t *testing.T, c msgpack.Config, v any, want string) {
	t.Helper()
	if got, err := c.Marshal(v); err != nil || !bytes.Equal(got, fromHex(want)) {
		t.Errorf("%T: wrote %x, %v, want %s", v, got, err, want)
	}
}

// reads decodes src over target, and then spoils the input.
func reads[T any](t *testing.T, c msgpack.Config, src string, target, want T) {
	t.Helper()
	input := fromHex(src)
	err := c.Unmarshal(input, &target)
	if clear(input); err != nil || !reflect.DeepEqual(target, want) {
		t.Errorf("%s: read %#v, %v, want %#v", src, target, err, want)
	}
}

func refuses[T any](t *testing.T, c msgpack.Config, src string, want error, hint string) {
	t.Helper()
	if err := c.Unmarshal(fromHex(src), new(T)); !errors.Is(err, want) || !strings.Contains(err.Error(), hint) {
		t.Errorf("%s into %T: %v, want %v and %q", src, *new(T), err, want, hint)
	}
}

type (
	Base struct{ ID int }

	// secret has a hook that takes the library's own encoder.
	secret struct{ Text string }

	// registered may be an extension, whose hook would then get only its body.
	registered struct{ N uint8 }
)

func (secret) EncodeMsgpack(*struct{}) error          { return nil }
func (r *registered) UnmarshalMsgpack(b []byte) error { r.N = b[0]; return nil }

func TestLikeVmihailencoRefusesWhatItCannotKnow(t *testing.T) {
	for _, v := range []any{secret{"x"}, &secret{}, []any{secret{}}, struct{ S []secret }{}, registered{}} {
		if _, err := vmihailenco.Marshal(v); !errors.Is(err, taut.ErrUnsupportedType) || !strings.Contains(err.Error(), "taut.Convert") {
			t.Errorf("%T: %v", v, err)
		}
	}
	refuses[registered](t, vmihailenco, "d40803", taut.ErrUnsupportedType, "UnmarshalMsgpack")

	type Loop struct{ *Loop }
	refuses[Loop](t, vmihailenco, "80", taut.ErrUnsupportedType, "noinline")
	refuses[struct {
		N int `msgpack:",intern"`
	}](t, vmihailenco, "80", taut.ErrUnsupportedType, "intern")
}

func TestLikeVmihailencoReadsWhatItStored(t *testing.T) {
	type named struct {
		Base `msgpack:"base"`
		N    int `msgpack:"N,alias:old" json:"n"`
	}
	reads(t, vmihailenco, "82 a24944 01 a14e 02", named{}, named{Base{1}, 2})
	reads(t, vmihailenco, "82 a462617365 81a2494401 a36f6c64 02", named{}, named{Base{1}, 2})
	writes(t, vmihailenco, named{Base{1}, 2}, "82 a24944 01 a14e 02")

	writes(t, vmihailenco, struct {
		At time.Time `msgpack:",omitempty"`
	}{}, "80")

	type filled struct {
		N int
		S string
		B Base
		M map[string]any
	}
	reads(t, vmihailenco, "84 a14ec0 a153c0 a142c0 a14d80", filled{1, "s", Base{1}, map[string]any{"k": 1}}, filled{M: map[string]any{}})
	reads(t, vmihailenco, "c0", 5, 0)
	reads(t, vmihailenco, "c0", Base{1}, Base{})
}

func TestLikeOptionsWriteHiddenFieldsOnlyIfNothingIsLost(t *testing.T) {
	type guarded struct {
		Mu   sync.Mutex
		Zone *time.Location
	}
	reads(t, vmihailenco, "82 a24d75 80 a45a6f6e65 80", nil, &guarded{Zone: new(time.Location)})

	v := &guarded{Zone: new(time.Location)}
	v.Mu.Lock()
	defer v.Mu.Unlock()
	writes(t, vmihailenco, v, "82 a24d75 80 a45a6f6e65 80")

	v.Zone = time.UTC
	for _, marshal := range []func(any) ([]byte, error){vmihailenco.Marshal, msgp.Marshal, cbor.With(cbor.LikeFxamacker()).Marshal} {
		if _, err := marshal(v); !errors.Is(err, taut.ErrUnsupportedType) {
			t.Errorf("a zone was dropped: %v", err)
		}
	}
}

type interned struct {
	A string `msgpack:",intern"`
	B any
}

func TestLikeVmihailencoReadsInternedStrings(t *testing.T) {
	const first, later = "82 a141 a3616263 a142 81 d48000 d48000", "81 a141 d48000"
	both := interned{"abc", map[string]any{"abc": "abc"}}
	reads(t, vmihailenco, "92"+first+later, nil, []interned{both, {A: "abc"}})
	refuses[interned](t, vmihailenco, later, taut.ErrMismatch, "-128")
	refuses[interned](t, vmihailenco, "82 a141 a3616263 a142 d48001", taut.ErrSyntax, "never defined")

	// The library's streams keep the table from one value to the next.
	d := vmihailenco.NewDecoder(bytes.NewReader(fromHex(first + later)))
	for _, want := range []interned{both, {A: "abc"}} {
		var got interned
		if err := d.Decode(&got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v, want %v", got, err, want)
		}
	}

	bomb := "82 a141 da2710" + strings.Repeat("61", 10_000) + "a142 dc2710" + strings.Repeat("d48000", 10_000)
	refuses[interned](t, vmihailenco, bomb, taut.ErrLimit, "times as long")
}

// verbatim writes its bytes as they are, and keeps what it is given.
type verbatim struct{ data []byte }

func (v verbatim) MarshalMsg(b []byte) ([]byte, error) { return append(b, v.data...), nil }

func (v *verbatim) UnmarshalMsg(b []byte) ([]byte, error) {
	switch v.data = b; b[0] {
	case 0x91:
		return b[1:], nil
	case 0xc2:
		return b, io.ErrNoProgress
	}
	return nil, nil
}

type streamsOnly struct{ N int }

func (streamsOnly) EncodeMsg(*struct{}) error { return nil }

func TestLikeMsgpChecksItsHooks(t *testing.T) {
	writes(t, msgp, []verbatim{{fromHex("a178")}, {fromHex("01")}}, "92 a178 01")
	reads(t, msgp, "92 a178 01", nil, []verbatim{{fromHex("a178")}, {fromHex("01")}})
	for _, data := range []string{"0101", "92", "c1"} {
		if got, err := msgp.Marshal(verbatim{fromHex(data)}); err == nil {
			t.Errorf("a hook wrote %x", got)
		}
	}
	refuses[verbatim](t, msgp, "9101", taut.ErrMismatch, "unread")
	refuses[verbatim](t, msgp, "c2", io.ErrNoProgress, "")
	refuses[verbatim](t, msgpack.With(msgpack.LikeMsgp(), taut.MaxDepth(1)), "929001", taut.ErrLimit, "")
}

func TestLikeMsgpOptions(t *testing.T) {
	type record struct {
		A []int  `msg:"a,allownil"`
		B []int  `msg:"b"`
		C []byte `msg:"c,zerocopy,limit=2"`
		M map[string]int8
	}
	writes(t, msgp, record{}, "84 a161c0 a16290 a163c400 a14d80")
	reads(t, msgp, "84 a16190 a16290 a163c40107 a14d80", record{M: map[string]int8{"old": 1}}, record{[]int{}, nil, []byte{7}, map[string]int8{}})
	refuses[record](t, msgp, "81 a163c403010203", taut.ErrLimit, "limit is 2")

	writes(t, msgp, struct {
		_ struct{} `msg:",toarray"`
		N int      `msg:",omitempty"`
	}{}, "9100")
}

func TestLikeMsgpRefusesWhatNeedsADirective(t *testing.T) {
	refuses[map[int]int](t, msgp, "80", taut.ErrUnsupportedType, "directive")
	refuses[net.IP](t, msgp, "a33a3a31", taut.ErrMismatch, "directive")
	refuses[streamsOnly](t, msgp, "80", taut.ErrUnsupportedType, "EncodeMsg")
}

func TestLikeOptionsCombine(t *testing.T) {
	type item struct {
		N int64 `json:"n"`
	}
	writes(t, msgpack.With(cbor.LikeFxamacker()), item{1}, "81a16e01")
	writes(t, msgpack.With(msgpack.LikeVmihailenco(), cbor.LikeFxamacker()), item{1}, "81a14e d30000000000000001")
	writes(t, msgpack.With(msgpack.LikeMsgp(), msgpack.LikeVmihailenco()), []int(nil), "c0")
	writes(t, msgpack.With(taut.Tags("msgpack", "json"), msgpack.LikeVmihailenco()), item{1}, "81a16e d30000000000000001")
	if msgpack.With(msgpack.LikeMsgp()) != msgp {
		t.Error("the same option gives another Config")
	}
}

func FuzzLikeOptions(f *testing.F) {
	type target struct {
		*Base
		I  interned
		T  time.Time
		IP net.IP
		V  verbatim
		M  map[string][]byte `msg:",allownil,limit=3"`
	}
	f.Add(fromHex("83 a149 82a141a3616263a14291d48000 a154d6ff00000001 a14d81a0c400"))
	f.Fuzz(func(t *testing.T, src []byte) {
		var viaMsgp target
		if msgp.Unmarshal(src, &viaMsgp) == nil && !msgpack.Valid(src) {
			t.Errorf("LikeMsgp read the malformed %x", src)
		}
		var viaVmihailenco struct {
			*Base
			I  interned
			T  time.Time
			IP net.IP
			E  error
		}
		if vmihailenco.Unmarshal(src, &viaVmihailenco) == nil && !msgpack.Valid(src) {
			t.Errorf("LikeVmihailenco read the malformed %x", src)
		}
	})
}
