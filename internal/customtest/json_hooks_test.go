package customtest

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"math"
	"math/big"
	"reflect"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
)

// A quantity has only JSON hooks, and keeps their text.
type quantity struct{ text string }

func (q quantity) MarshalJSON() ([]byte, error)  { return []byte(q.text), nil }
func (q *quantity) UnmarshalJSON(b []byte) error { q.text = string(b); return nil }

// A ranked has every kind of hook, but no format's own apart from CBOR's.
type ranked struct{ quantity }

func (ranked) MarshalBinary() ([]byte, error) { return []byte("binary"), nil }
func (ranked) MarshalText() ([]byte, error)   { return []byte("text"), nil }
func (ranked) MarshalCBOR() ([]byte, error)   { return cbor.Marshal("own") }

func TestJSONHooksTranscode(t *testing.T) {
	eachBinary(t, func(r run) {
		for text, doc := range map[string]any{
			`"100Mi"`: "100Mi", `null`: nil, `1.5`: 1.5, `2.0`: 2.0, `"é\"\\\u000a"`: "é\"\\\n",
			`9007199254740993`: int64(9007199254740993), `18446744073709551615`: uint64(math.MaxUint64), `-9223372036854775808`: int64(math.MinInt64),
			`{"b":[true,false,{}],"a":[]}`: object{"b", list{true, false, object{}}, "a", list{}},
		} {
			codes(r, quantity{text}, doc)
		}
		writes(r, quantity{" [ 1e2 , \"\\ud83d\\ude00\\ud83d\\/\" ]\n"}, list{100.0, "😀\ufffd/"})
		reads(r, object{1, []byte{255}, "t", time.Unix(1e9, 0).UTC()}, quantity{`{"1":"/w==","t":"2001-09-09T01:46:40Z"}`})
		refusesToRead[[]quantity](r, list{math.NaN()}, taut.ErrMismatch, "[0]")
		refusesToWrite(r, []quantity{{"1e999"}}, taut.ErrFieldOverflow, "[0]")
		refusesToWrite(r, quantity{"[1,]"}, taut.ErrSyntax, "")
		refusesToWrite(r.plus(taut.MaxDepth(2)), []quantity{{"[[]]"}}, taut.ErrLimit, "[0]")

		const long = "-123456789012345678901234567890"
		if n, _ := new(big.Int).SetString(long, 10); r.name == "cbor" {
			codes(r, quantity{long}, n)
		} else {
			refusesToWrite(r, quantity{long}, taut.ErrFieldOverflow, "")
			codes(r, quantity{"100000000000000000000"}, 1e20)
		}
	}, taut.JSONHooks())
}

func TestTheRankOfJSONHooks(t *testing.T) {
	now := time.Unix(1e9, 0).UTC()
	eachBinary(t, func(r run) {
		writes(r, ranked{quantity{`"json"`}}, map[bool]string{true: "own", false: "json"}[r.name == "cbor"])
		codes(r, now, now)
		writes(r.plus(levelPlus(10)), level(1), 11)
		r.opts = nil
		refusesToWrite(r, quantity{"1"}, taut.ErrUnsupportedType, "")
	}, taut.JSONHooks())
}

func FuzzJSONHooks(f *testing.F) {
	for _, seed := range []string{`{"a":[1,-0.5e3,null,true],"\u00e9\n":"\ud83d\ude00"}`, `[01]`, `"\ud83d\u"`, `-`, `{"a" 1}`, "\"\xff\"", `1.e1`, ``} {
		f.Add(seed)
	}
	c := cbor.With(taut.JSONHooks())
	f.Fuzz(func(t *testing.T, text string) {
		b, err := c.Marshal(quantity{text})
		if errors.Is(err, taut.ErrFieldOverflow) || errors.Is(err, taut.ErrLimit) {
			return
		}
		if (err == nil) != stdjson.Valid([]byte(text)) {
			t.Fatalf("%q gives %v, and encoding/json disagrees", text, err)
		}
		var back quantity
		var want, got any
		if err != nil || stdjson.Unmarshal([]byte(text), &want) != nil {
			return
		}
		if err := errors.Join(c.Unmarshal(b, &back), stdjson.Unmarshal([]byte(back.text), &got)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q comes back as %q, %v", text, back.text, err)
		}
	})
}

type everything struct {
	Shapes []shape
	Points map[point]level
	Q      quantity
	Pair   [2]pair
	Rest   map[any]any `taut:",unknown"`
}

// FuzzCustomOptions checks that no input panics, and that Exact only ever refuses.
func FuzzCustomOptions(f *testing.F) {
	opts := []taut.Option{
		pointAsText, levelPlus(1), taut.JSONHooks(), taut.Deterministic(),
		taut.Switch[shape](taut.Union{Key: "type", Cases: cases, Default: opaque(nil)}),
	}
	var loose, exact []config
	for i, format := range formats {
		loose, exact = append(loose, format.with(opts...)), append(exact, format.with(append(opts, taut.Exact())...))
		f.Add(uint8(i), format.document(nil, object{
			"Shapes", list{nested(12, object{"type", 7}), object{"type", "named"}}, "Points", object{"1 2", 3}, "Q", object{1, list{2.5}}, "x", 1,
		}))
	}
	f.Fuzz(func(t *testing.T, which uint8, src []byte) {
		i := int(which) % len(formats)
		var a, b everything
		looseErr, exactErr := loose[i].Unmarshal(src, &a), exact[i].Unmarshal(src, &b)
		if exactErr != nil {
			return
		}
		first, _ := loose[i].Marshal(&a)
		if second, _ := loose[i].Marshal(&b); looseErr != nil || !bytes.Equal(first, second) {
			t.Fatalf("under Exact %+v, and without it %+v, %v", b, a, looseErr)
		}
	})
}
