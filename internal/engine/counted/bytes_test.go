package counted_test

import (
	"bytes"
	"math"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

var when = time.Unix(1700000000, 0).UTC()

// These bytes are a promise: every release must write and read them. Those of
// Binc and Simple are what ugorji/go/codec v1.3.2 writes.
func TestGoldenBytes(t *testing.T) {
	type named struct {
		ID   int
		Name string
	}
	type options struct {
		A int `codec:"1,keyasint"`
		B int `json:",omitempty"`
		C int `json:",omitzero"`
		D int `json:"-"`
	}
	for _, c := range []struct {
		value any
		hex   string // MessagePack, CBOR, Binc, Simple
	}{
		{nil, "c0 f6 00 01"},
		{false, "c2 f4 01 02"},
		{true, "c3 f5 02 03"},
		{0, "00 00 07 0800"},
		{16, "10 10 9f 0810"},
		{17, "11 11 1011 0811"},
		{128, "cc80 1880 1080 0880"},
		{256, "cd0100 190100 110100 090100"},
		{65536, "ce00010000 1a00010000 12010000 0a00010000"},
		{1 << 23, "ce00800000 1a00800000 1300800000 0a00800000"},
		{int64(1 << 32), "cf0000000100000000 1b0000000100000000 140100000000 0b0000000100000000"},
		{uint64(math.MaxUint64), "cfffffffffffffffff 1bffffffffffffffff 17ffffffffffffffff 0bffffffffffffffff"},
		{-1, "ff 20 08 0c01"},
		{-2, "fe 21 2002 0c02"},
		{-33, "d0df 3820 2021 0c21"},
		{-256, "d1ff00 38ff 210100 0d0100"},
		{-65536, "d2ffff0000 39ffff 2300010000 0e00010000"},
		{int64(-4294967295), "d3ffffffff00000001 3afffffffe 23ffffffff 0effffffff"},
		{int64(math.MinInt64), "d38000000000000000 3b7fffffffffffffff 278000000000000000 0f8000000000000000"},
		{0.0, "cb0000000000000000 f90000 06 050000000000000000"},
		{math.Inf(1), "cb7ff0000000000000 f97c00 04 057ff0000000000000"},
		{float32(1.5), "ca3fc00000 f93e00 313fc00000 043fc00000"},
		{1.5, "cb3ff8000000000000 f93e00 3b023ff8 053ff8000000000000"},
		{0.1, "cb3fb999999999999a fb3fb999999999999a 333fb999999999999a 053fb999999999999a"},
		{"", "a0 60 44 d8"},
		{"aaaaaaaaaaaa", "ac616161616161616161616161 6c616161616161616161616161 400c616161616161616161616161 d90c616161616161616161616161"},
		{[]byte{}, "c400 40 54 e0"},
		{[2]byte{1, 2}, "c4020102 420102 560102 e1020102"},
		{[]int{}, "90 80 64 e8"},
		{[]int{1, 2}, "920102 820102 669091 e90208010802"},
		{map[string]int{}, "80 a0 74 f0"},
		{map[int]bool{1: true}, "8101c3 a101f5 759002 f101080103"},
		{named{1, "x"}, "82a2494401a44e616d65a178 a262494401644e616d656178 7646494490484e616d654578 f102d90249440801d9044e616d65d90178"},
		{Derived{Base{1}, 2}, "82a15801a15902 a2615801615902 76455890455991 f102d901580801d901590802"},
		{options{A: 2}, "810102 a10102 759091 f10108010802"},
		{Row{A: 1}, "93c001a0 83f60160 67009044 e903010801d8"},
		{time.Time{}, "c70cff00000000fffffff1886e0900 c13b0000000e7791f6ff 00 01"},
		{time.Unix(0, 0).UTC(), "d6ff00000000 c100 8100 180f010000000e7791f70000000000ffff"},
		{time.Unix(-1, 0).UTC(), "c70cff00000000ffffffffffffffff c120 8280ff 180f010000000e7791f6ff00000000ffff"},
		{when, "d6ff6553f100 c11a6553f100 858c6553f100 180f010000000edce5e80000000000ffff"},
		{when.Add(time.Second / 2), "d7ff773594006553f100 c076323032332d31312d31345432323a31333a32302e355a 89cf6553f1001dcd6500 180f010000000edce5e8001dcd6500ffff"},
	} {
		for i, text := range strings.Fields(c.hex) {
			checkBothWays(t, formats[i], c.value, text)
		}
	}

	west := when.In(time.FixedZone("", -8*3600))
	checkBothWays(t, bincFormat, west, "87ac6553f1003e20")
	checkBothWays(t, simpleFormat, west, "180f010000000edce5e80000000000fe20")
	checkBothWays(t, simpleFormat, when.In(time.FixedZone("", 3630)), "1810020000000edce5e80000000000003c1e")
	checkBothWays(t, simpleFormat, when.In(time.FixedZone("", -3630)), "1810020000000edce5e80000000000ffc4e2")
	checkBothWays(t, msgpackFormat, []any{msgpack.Ext{Type: 5, Data: []byte{0xaa, 0xbb}}}, "91d505aabb")
	checkBothWays(t, bincFormat, []any{binc.Ext{Type: 5, Data: []byte{0xaa, 0xbb}}}, "65f605aabb")
	checkBothWays(t, simpleFormat, []any{simple.Ext{Type: -1, Data: []byte{}}}, "e901f8ff")
	checkBothWays(t, cborFormat, []any{cbor.Tag{Number: 32, Content: "a"}, cbor.Simple(23), cbor.Simple(255)}, "83d8206161f7f8ff")
	checkBothWays(t, cborFormat, new(big.Int).Lsh(big.NewInt(1), 64), "c249010000000000000000")
	checkBothWays(t, cborFormat, new(big.Int).Lsh(big.NewInt(-1), 64), "3bffffffffffffffff")
	checkBothWays(t, cborFormat, struct{ BB, C, A int }{1, 2, 3}, "a361410361430262424201")
	checkBothWays(t, cborFormat, map[any]any{"a": nil, int64(-1): nil, int64(100): nil, false: nil}, "a41864f620f66161f6f4f6")
}

func checkBothWays(t *testing.T, f format, v any, text string) {
	t.Helper()
	if got := f.bytes(t, v); !bytes.Equal(got, unhex(text)) {
		t.Errorf("%s: %v is %x, want %s", f.name, v, got, text)
	}
	checkDecodes(t, f, text, zeroOf(v), v)
}

// checkDecodes reads the value alone, and again with room after it, since the
// end of the input takes another path.
func checkDecodes(t *testing.T, f format, text string, target, want any) {
	t.Helper()
	if err := f.Unmarshal(unhex(text), target); err != nil || !reflect.DeepEqual(deref(target), want) {
		t.Errorf("%s: %s is %#v, %v; want %#v", f.name, text, deref(target), err, want)
	}
	reflect.ValueOf(target).Elem().SetZero()
	wantError(t, f.Unmarshal(append(unhex(text), make([]byte, 32)...), target), taut.ErrTrailingData, "")
	if !reflect.DeepEqual(deref(target), want) {
		t.Errorf("%s: %s before more bytes is %#v, want %#v", f.name, text, deref(target), want)
	}
}

func TestFormsThatAreOnlyRead(t *testing.T) {
	type ab struct {
		N int `json:"ab"`
	}
	for _, c := range []struct {
		format       format
		hex          string
		target, want any
	}{
		{msgpackFormat, "cb401c000000000000", new(int64), int64(7)},
		{msgpackFormat, "d30000000000000005", new(uint8), uint8(5)},
		{msgpackFormat, "92a178c40178", new(any), []any{"x", []byte("x")}},
		{msgpackFormat, "8107a178", new(any), map[any]any{int64(7): "x"}},
		{msgpackFormat, "82a16101 0702", new(any), map[any]any{"a": int64(1), int64(7): int64(2)}},
		{msgpackFormat, "81c4016101", new(any), map[string]any{"a": int64(1)}},
		{msgpackFormat, "c70c05 000000006553f100 00000007", new(time.Time), when.Add(7)},
		{cborFormat, "c1fb41d954fc40200000", new(time.Time), when.Add(time.Second / 2)},
		{cborFormat, "1a6553f100", new(time.Time), when},
		{cborFormat, "d9d9f7 81 d9d9f7 01", new(any), []any{int64(1)}},
		{cborFormat, "d9d9f7f6", new(*int), (*int)(nil)},
		{cborFormat, "81 d9d9f7f6", new([]*int), []*int{nil}},
		{cborFormat, "a1 d9d9f7626162 01", new(ab), ab{1}},
		{cborFormat, "d90102 820102", new([]int), []int{1, 2}},
		{cborFormat, "c243000100", new(int16), int16(256)},
		{cborFormat, "c349010000000000000000", new(float64), -0x1p64},
		{cborFormat, "fa5f800000", new(big.Int), *new(big.Int).Lsh(big.NewInt(1), 64)},
		{cborFormat, "9f 9f01ff 80 9fff 82 01 02 ff", new([][]int), [][]int{{1}, {}, {}, {1, 2}}},
		{cborFormat, "82 bf 7f61616162ff 01 6178 9f9fffff ff 9fff", new([]ab), []ab{{1}, {}}},
		{bincFormat, "39023fc0", new(float32), float32(1.5)},
		{bincFormat, "22010000", new(int), -65536},
		{bincFormat, "6675b4010261629075b00191", new([]ab), []ab{{1}, {2}}},
		{bincFormat, "76 4578 b401026162 b00191", new(ab), ab{2}}, // defined inside a skipped value
		{bincFormat, "66 bd000100026162 65b80001", new([]binc.RawMessage), []binc.RawMessage{unhex("466162"), unhex("65466162")}},
		{simpleFormat, "0c00", new(uint), uint(0)},
	} {
		checkDecodes(t, c.format, c.hex, c.target, c.want)
	}
}

func TestBadBytes(t *testing.T) {
	for _, c := range []struct {
		format   format
		hex      string
		target   any
		sentinel error
	}{
		{msgpackFormat, "", new(any), taut.ErrInsufficientData},
		{msgpackFormat, "c1", new(any), taut.ErrSyntax},
		{msgpackFormat, "ddffffffff", new([]int64), taut.ErrInsufficientData},
		{msgpackFormat, "ddffffffff", new(any), taut.ErrInsufficientData},
		{msgpackFormat, "dfffffffff", new(Base), taut.ErrInsufficientData},
		{msgpackFormat, "dbffffffff", new(string), taut.ErrInsufficientData},
		{msgpackFormat, "cf8000000000000005", new(int64), taut.ErrFieldOverflow},
		{msgpackFormat, "d7ffffffffff00000000", new(time.Time), taut.ErrSyntax},
		{cborFormat, "bbffffffffffffffff", new(map[int]int), taut.ErrInsufficientData},
		{cborFormat, "3b8000000000000000", new(int64), taut.ErrFieldOverflow},
		{cborFormat, "c249010000000000000000", new(uint64), taut.ErrFieldOverflow},
		{cborFormat, "c1f97e00", new(time.Time), taut.ErrFieldOverflow},
		{cborFormat, "ff", new(int), taut.ErrSyntax},
		{cborFormat, "bf01ff", new(any), taut.ErrSyntax},
		{cborFormat, "7f4161ff", new(string), taut.ErrSyntax},
		{bincFormat, "b001", new(string), taut.ErrSyntax},
		{bincFormat, "3b09000000000000000000", new(float64), taut.ErrSyntax},
		{bincFormat, "829cff", new(time.Time), taut.ErrSyntax},
		{bincFormat, "278000000000000001", new(any), taut.ErrFieldOverflow},
		{simpleFormat, "0805", new(map[string]int), taut.ErrMismatch},
		{simpleFormat, "0800", new(string), taut.ErrMismatch},
	} {
		wantError(t, c.format.Unmarshal(unhex(c.hex), c.target), c.sentinel, "")
		if c.hex != "" {
			wantError(t, c.format.decoder(bytes.NewReader(unhex(c.hex))).Decode(c.target), c.sentinel, "")
		}
	}
}
