package counted_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/msgpack"
)

// These tests read what other programs write, and taut would have written otherwise.

type (
	embedsTime   struct{ time.Time }
	embedsBigInt struct{ big.Int }

	// heard keeps the text that its hook is given.
	heard string

	// day reads only a date.
	day struct{ text string }

	// optionalID writes no bytes when it is unset, and reads only four.
	optionalID struct {
		ID    [4]byte
		Valid bool
	}
	optionalExt struct{ optionalID }

	// optionalWord does the same as text.
	optionalWord struct{ Word string }
)

func (h *heard) UnmarshalText(text []byte) error { *h = heard(text); return nil }

func (d *day) UnmarshalText(text []byte) error {
	d.text = string(text)
	_, err := time.Parse(time.DateOnly, d.text)
	return err
}

var errNoValue = errors.New("no value")

func (o optionalID) MarshalBinary() ([]byte, error) {
	if !o.Valid {
		return nil, nil
	}
	return o.ID[:], nil
}

func (o *optionalID) UnmarshalBinary(data []byte) error {
	if len(data) != len(o.ID) {
		return errNoValue
	}
	*o = optionalID{[4]byte(data), true}
	return nil
}

func (optionalExt) MsgpackExt() int8 { return 3 }
func (optionalExt) BincExt() int8    { return 3 }
func (optionalExt) SimpleExt() int8  { return 3 }

func (o optionalWord) MarshalText() ([]byte, error) { return []byte(o.Word), nil }

func (o *optionalWord) UnmarshalText(text []byte) error {
	if o.Word = string(text); o.Word == "" {
		return errNoValue
	}
	return nil
}

func timeOf(text string) time.Time {
	v, err := time.Parse(time.RFC3339, text)
	if err != nil {
		panic(err)
	}
	return v
}

func wantValue(t *testing.T, c config, src []byte, want any) {
	t.Helper()
	got := zeroOf(want)
	if err := c.Unmarshal(src, got); err != nil || !reflect.DeepEqual(deref(got), want) {
		t.Errorf("%.40x into %T: got %v, %v; want %v", src, want, deref(got), err, want)
	}
}

func wantRefusal(t *testing.T, c config, src []byte, target any, sentinel error, words string) {
	t.Helper()
	got := zeroOf(target)
	if err := c.Unmarshal(src, got); !errors.Is(err, sentinel) || !strings.Contains(err.Error(), words) {
		t.Errorf("%.40x into %T: got %v, %v; want %q with %q", src, target, deref(got), err, sentinel, words)
	}
}

func tagged(t *testing.T, number uint64, content any) []byte {
	return cborFormat.bytes(t, cbor.Tag{Number: number, Content: content})
}

func TestTextGoesToTheTextHookFirst(t *testing.T) {
	const sixteenLetters = "2001:db8::1:2:30"
	address := netip.MustParseAddr(sixteenLetters)
	eachFormat(t, func(t *testing.T, f format) {
		wantValue(t, f, f.bytes(t, sixteenLetters), address)
		wantValue(t, f, f.bytes(t, address), address)
		wantValue(t, f, f.bytes(t, map[string]int{sixteenLetters: 1}), map[netip.Addr]int{address: 1})
		wantValue(t, f, f.bytes(t, "http://a/b"), url.URL{Scheme: "http", Host: "a", Path: "/b"}) // which has no text hook

		asOldBytes := f.bytes(t, "\x0a\x00\x00\x01")
		var got netip.Addr
		if err := f.Unmarshal(asOldBytes, &got); (err == nil) != (f.name == "msgpack") || err == nil && got.String() != "10.0.0.1" {
			t.Errorf("bytes in a string: got %v, %v", got, err)
		}
		if f.with(taut.Strict()).Unmarshal(asOldBytes, &got) == nil {
			t.Error("Strict takes bytes in a string")
		}
	})
}

func TestTimesAndNumbersReachATextHookAsText(t *testing.T) {
	when := timeOf("2023-11-14T22:13:20.5Z")
	eachFormat(t, func(t *testing.T, f format) {
		wantValue(t, f, f.bytes(t, when), embedsTime{when})
		wantValue(t, f, f.bytes(t, when), heard("2023-11-14T22:13:20.5Z"))
		wantValue(t, f, f.bytes(t, -12), embedsBigInt{*big.NewInt(-12)})
		for number, text := range map[any]string{12: "12", uint64(math.MaxUint64): "18446744073709551615", -0.25: "-0.25", 1e20: "100000000000000000000", 1e300: "1e+300"} {
			wantValue(t, f, f.bytes(t, number), heard(text))
			wantValue(t, f, f.bytes(t, []any{number, text}), []stdjson.Number{stdjson.Number(text), stdjson.Number(text)})
			wantValue(t, f, f.bytes(t, map[string]any{"N": number}), struct{ N stdjson.Number }{stdjson.Number(text)})
			wantValue(t, f, f.bytes(t, map[string]any{"N": number}), map[string]stdjson.Number{"N": stdjson.Number(text)})
		}
		if string(f.bytes(t, stdjson.Number("12"))) != string(f.bytes(t, "12")) {
			t.Error("a json.Number is no longer written as a string")
		}
		wantRefusal(t, f, f.bytes(t, math.NaN()), stdjson.Number(""), taut.ErrMismatch, "NaN")
		wantRefusal(t, f, f.bytes(t, true), heard(""), taut.ErrMismatch, "found a boolean, want a string")
	})
	huge := new(big.Int).Lsh(big.NewInt(-3), 70)
	wantValue(t, cborFormat, cborFormat.bytes(t, huge), embedsBigInt{*huge})
	wantValue(t, cborFormat, cborFormat.bytes(t, huge), stdjson.Number(huge.String()))
	wantValue(t, cborFormat, unhex("c11a6553f100"), embedsTime{timeOf("2023-11-14T22:13:20Z")})
	wantRefusal(t, cborFormat, cborFormat.bytes(t, huge.Lsh(huge, 8<<16)), heard(""), taut.ErrLimit, "65536 bytes")
}

func TestIntegerKeysAreReadAsTheirDigits(t *testing.T) {
	wantValue(t, msgpackFormat, unhex("82cd019401a26f6b02"), map[string]int{"404": 1, "ok": 2})
	eachFormat(t, func(t *testing.T, f format) {
		src := f.bytes(t, map[any]any{404: 1, -7: 2, "ok": 3})
		wantValue(t, f, src, map[string]any{"404": int64(1), "-7": int64(2), "ok": int64(3)})
		wantValue(t, f.with(taut.Strict()), src, map[string]float32{"404": 1, "-7": 2, "ok": 3})
		wantValue(t, f, src, struct {
			A int `codec:"404"`
			B int `codec:"-7"`
			C int `codec:"-7,keyasint"`
			D int `codec:"0404"`
		}{A: 1, C: 2})
		wantRefusal(t, f.with(taut.Strict()), f.bytes(t, map[any]int{7: 1, "7": 2}), map[string]int{}, taut.ErrMismatch, "repeated")
		wantRefusal(t, f, f.bytes(t, map[float64]int{1.5: 1}), map[string]int{}, taut.ErrMismatch, "want a string")
		wantRefusal(t, f, f.bytes(t, map[string]int{"a": 1}), map[string]string{}, taut.ErrMismatch, "want a string")
	})
}

func TestAnUnsetValueThatWritesNothingReadsBack(t *testing.T) {
	type all struct {
		ID   optionalID
		Ext  optionalExt
		Word optionalWord
	}
	eachFormat(t, func(t *testing.T, f format) {
		set := optionalID{[4]byte{1}, true}
		got := all{set, optionalExt{set}, optionalWord{"a"}}
		wantValue(t, f, f.bytes(t, got), got)
		if err := f.Unmarshal(f.bytes(t, all{}), &got); err != nil || got != (all{}) {
			t.Errorf("got %v, %v", got, err)
		}
		wantRefusal(t, f, f.bytes(t, []byte{1}), optionalID{}, errNoValue, "")
		if f.Unmarshal(f.bytes(t, []byte{}), new(embedsTime)) == nil {
			t.Error("no bytes are taken for a type that never writes none")
		}
	})
}

func TestErrorsSayWhatWasFound(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		wantRefusal(t, f, f.bytes(t, []any{"a", 7}), struct{ A string }{}, taut.ErrMismatch, "toarray")
		if f.name != "cbor" {
			wantRefusal(t, f, f.bytes(t, optionalExt{}), new(int), taut.ErrMismatch, "the extension 3")
		}
	})
	wantRefusal(t, msgpackFormat, unhex("d40000"), new(int), taut.ErrMismatch, "the extension 0")
	wantRefusal(t, msgpackFormat, msgpackFormat.bytes(t, msgpack.Ext{Type: 9}), heard(""), taut.ErrMismatch, "the extension 9")
	wantRefusal(t, cborFormat, tagged(t, 4711, "a"), 0, taut.ErrMismatch, "a string under the tag 4711")
	wantRefusal(t, cborFormat, unhex("c24101"), "", taut.ErrMismatch, "the tag 2")
}

func TestCBORTimesAndDates(t *testing.T) {
	strict := cborFormat.with(taut.Strict())
	for src, text := range map[string]string{
		string(unhex("d864194d4f")):                         "2024-03-09T00:00:00Z",
		string(unhex("d903ec6a323032342d30332d3039")):       "2024-03-09T00:00:00Z",
		string(tagged(t, 100, -1)):                          "1969-12-31T00:00:00Z",
		string(unhex("c1fb41d97b0d70001062")):               "2024-03-09T10:11:12.001Z",
		string(tagged(t, 1, -1709979072.001)):               "1915-10-25T13:48:47.999Z",
		string(tagged(t, 1, 0.9999999999)):                  "1970-01-01T00:00:01Z",
		string(tagged(t, 0, "2016-12-31T23:59:60Z")):        "2017-01-01T00:00:00Z",
		string(tagged(t, 0, "2016-12-31T23:59:60.5+00:00")): "2017-01-01T00:00:00.5Z",
	} {
		wantValue(t, cborFormat, []byte(src), timeOf(text))
		wantValue(t, strict, []byte(src), timeOf(text))
		wantValue(t, strict, []byte(src), embedsTime{timeOf(text)})
	}
	wantValue(t, cborFormat, unhex("81c1fb41d97b0d70001062"), []any{timeOf("2024-03-09T10:11:12.001Z")})
	wantValue(t, cborFormat, unhex("81d864194d4f"), []any{cbor.Tag{Number: 100, Content: int64(19791)}})
	wantValue(t, cborFormat, unhex("d864194d4f"), day{"2024-03-09"})
	wantValue(t, cborFormat, tagged(t, 1004, "2024-03-09"), day{"2024-03-09"})
	wantValue(t, cborFormat, tagged(t, 1004, "2024-03-09"), "2024-03-09")
	wantRefusal(t, cborFormat, tagged(t, 1004, "2024-02-30"), time.Time{}, taut.ErrMismatch, "1004")
	wantRefusal(t, cborFormat, tagged(t, 100, 1.5), time.Time{}, taut.ErrMismatch, "100")
	wantRefusal(t, cborFormat, tagged(t, 100, int64(math.MaxInt64)), time.Time{}, taut.ErrFieldOverflow, "")
	wantRefusal(t, cborFormat, tagged(t, 0, "2016-12-31T12:00:60Z"), time.Time{}, taut.ErrMismatch, "RFC 3339")
	for _, lax := range []string{"2016-12-31T3:59:50Z", "2016-12-31T03:59:50,5Z", "2016-12-31T03:59:50+24:00", "2016-12-31T03:59:50+01:60"} {
		if err := cborFormat.Unmarshal(tagged(t, 0, lax), new(time.Time)); err != nil {
			t.Error(err)
		}
		for _, target := range []any{time.Time{}, embedsTime{}, nil} {
			wantRefusal(t, strict, tagged(t, 0, lax), target, taut.ErrMismatch, "RFC 3339")
		}
	}

	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		micros := rng.Int64N(8e15) - 4e15
		wantValue(t, cborFormat, tagged(t, 1, float64(micros)/1e6), time.UnixMicro(micros).UTC())
	}
}

func TestCBORFractions(t *testing.T) {
	pair := func(number uint64, a, b any) []byte { return tagged(t, number, []any{a, b}) }
	wide, _ := new(big.Int).SetString("-123456789012345678901234567890", 10)
	for _, c := range []struct {
		src  []byte
		want []any
	}{
		{unhex("c48221196ab3"), []any{273.15, float32(273.15), heard("273.15"), stdjson.Number("273.15")}},
		{unhex("c49f21196ab3ff"), []any{273.15}},
		{unhex("c5822003"), []any{1.5, heard("1.5")}},
		{pair(4, -4, -150), []any{-0.015, heard("-0.0150")}},
		{pair(4, 2, 5), []any{500, uint16(500), *big.NewInt(500), heard("5e2")}},
		{pair(4, -2, -700), []any{-7, *big.NewInt(-7)}},
		{pair(4, -29, wide), []any{-1.2345678901234567890123456789, heard("-1.23456789012345678901234567890")}},
		{pair(4, 0, wide), []any{*wide}},
		{pair(4, -324, 5), []any{5e-324, float32(0)}},
		{pair(4, int64(math.MinInt64), 1), []any{0.0, heard("1e-9223372036854775808")}},
		{pair(5, int64(math.MaxInt64), 0), []any{0, 0.0}},
		{pair(30, 1, 3), []any{1.0 / 3, *big.NewRat(1, 3)}},
		{pair(30, -6, 3), []any{-2, stdjson.Number("-2")}},
	} {
		for _, want := range c.want {
			wantValue(t, cborFormat.with(taut.Strict()), c.src, want)
		}
	}
	wantRefusal(t, cborFormat, pair(4, -2, 27315), 0, taut.ErrMismatch, "whole number")
	wantRefusal(t, cborFormat, pair(4, 2, 5), int8(0), taut.ErrFieldOverflow, "500")
	wantRefusal(t, cborFormat, pair(4, 39, 1), float32(0), taut.ErrFieldOverflow, "float32")
	wantRefusal(t, cborFormat, pair(5, int64(math.MaxInt64), 1), big.Int{}, taut.ErrFieldOverflow, "too large")
	wantRefusal(t, cborFormat, pair(5, int64(math.MinInt64), 1), heard(""), taut.ErrFieldOverflow, "too small")
	wantRefusal(t, cborFormat, pair(30, 1, 0), 0.0, taut.ErrMismatch, "denominator")
	wantRefusal(t, cborFormat, pair(30, 1, 3), stdjson.Number(""), taut.ErrMismatch, "1/3")
	for _, content := range []any{1, []any{1}, []any{1, 2, 3}, []any{1.5, 2}, []any{wide, 2}, []any{1, "2"}} {
		wantRefusal(t, cborFormat, tagged(t, 4, content), 0.0, taut.ErrMismatch, "tag 4")
	}
}

func TestCBORTagsThatChangeTheirContentAreRefusedByNumber(t *testing.T) {
	wantRefusal(t, cborFormat, unhex("d9010082a16474656d7014a1d8190015"), []struct {
		Temp int `cbor:"temp"`
	}{}, taut.ErrMismatch, "tag 25")
	wantRefusal(t, cborFormat, unhex("82d81c07d81d00"), []int{}, taut.ErrMismatch, "tag 29")

	for _, c := range []struct {
		numbers []uint64
		content any // which a target of its own type would take
	}{
		{[]uint64{25, 29, 100, 121, 1280, 65535}, int64(1)},
		{[]uint64{4, 5, 26, 27, 30, 38, 40, 264, 265, 1003, 1040, 57344}, []any{int64(1), int64(2)}},
		{[]uint64{65, 69, 72, 86}, []byte{1, 2}},
		{[]uint64{261, 1001, 1002}, map[any]any{int64(1): int64(2)}},
	} {
		for _, number := range c.numbers {
			src, words := tagged(t, number, c.content), fmt.Sprint("tag ", number, " ")
			wantRefusal(t, cborFormat, src, c.content, taut.ErrMismatch, words)
			wantRefusal(t, cborFormat, src, struct{ A int }{}, taut.ErrMismatch, words)
			wantRefusal(t, cborFormat, append(unhex("d863"), src...), false, taut.ErrMismatch, words)
			wantValue(t, cborFormat, append(unhex("81"), src...), []any{cbor.Tag{Number: number, Content: c.content}})
			wantValue(t, cborFormat, append(unhex("a16142"), src...), struct{ A int }{}) // skipped with its key
		}
	}
	for _, number := range []uint64{24, 37, 52, 260} {
		src := tagged(t, number, []byte{10, 0, 0, 1})
		wantValue(t, cborFormat, src, []byte{10, 0, 0, 1})
		wantValue(t, cborFormat, src, netip.MustParseAddr("10.0.0.1"))
		wantRefusal(t, cborFormat, src, "", taut.ErrMismatch, fmt.Sprint("tag ", number))
		wantRefusal(t, cborFormat, src, heard(""), taut.ErrMismatch, fmt.Sprint("tag ", number))
	}
	wantValue(t, cborFormat, tagged(t, 34, "AQ=="), "AQ==")
	wantRefusal(t, cborFormat, tagged(t, 34, "AQ=="), []byte{}, taut.ErrMismatch, "tag 34")
	for _, number := range []uint64{21, 28, 41, 256, 258, 4711} {
		wantValue(t, cborFormat, tagged(t, number, []int{7}), []int{7})
	}
}

func TestATagThatIsPassedOverIsALevel(t *testing.T) {
	for _, c := range []struct {
		hex    string
		target any
		levels int
	}{
		{strings.Repeat("d863", 8) + "8101", []int{}, 9},
		{"d86381d86381d86301", [][]int{}, 5},
		{"82d863d86301d863d863d86301", []int{}, 4},
	} {
		if err := cborFormat.with(taut.MaxDepth(c.levels)).Unmarshal(unhex(c.hex), zeroOf(c.target)); err != nil {
			t.Error(err)
		}
		wantRefusal(t, cborFormat.with(taut.MaxDepth(c.levels-1)), unhex(c.hex), c.target, taut.ErrLimit, "")
	}
}
