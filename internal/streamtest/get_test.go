package streamtest

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

func randomTree(r *rand.Rand, depth int) any {
	words := []string{"", "a", "A", "0", `"]}`, `\`, "é<", "a key that is longer than three words of memory"}
	switch kind := r.IntN(3); {
	case depth > 0 && kind == 0:
		list := make([]any, r.IntN(9))
		for i := range list {
			list[i] = randomTree(r, depth-1)
		}
		return list
	case depth > 0 && kind == 1:
		object := map[string]any{}
		for range r.IntN(9) {
			object[words[r.IntN(len(words))]] = randomTree(r, depth-1)
		}
		return object
	}
	return []any{nil, true, false, r.Int64() >> r.IntN(64), r.NormFloat64(), 1e30, words[r.IntN(len(words))]}[r.IntN(7)]
}

// eachPath visits every value in v.
func eachPath(v any, path []any, visit func(path []any, v any)) {
	visit(path, v)
	switch v := v.(type) {
	case []any:
		for i, element := range v {
			eachPath(element, append(slices.Clip(path), i), visit)
		}
	case map[string]any:
		for key, element := range v {
			eachPath(element, append(slices.Clip(path), key), visit)
		}
	}
}

func (f format) encoded(t testing.TB, v any) []byte {
	t.Helper()
	b, err := f.with(taut.Deterministic()).marshal(v)
	must(t, err)
	return b
}

func TestGetFindsEveryValueAndNoOther(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		r := rand.New(rand.NewPCG(1, 2))
		for range 100 {
			tree := randomTree(r, 4)
			src := f.encoded(t, tree)
			eachPath(tree, nil, func(path []any, v any) {
				got, err := f.get(src, path...)
				if want := f.encoded(t, v); err != nil || !bytes.Equal(got, want) || cap(got) != len(got) {
					t.Fatalf("%v of %q: got %q, %v; want %q", path, src, got, err, want)
				}
				list, _ := v.([]any)
				for _, absent := range []any{"absent", -1, len(list) + 1} {
					if _, err := f.get(src, append(slices.Clip(path), absent)...); !errors.Is(err, taut.ErrNotFound) {
						t.Fatalf("%v and %v of %q: got %v", path, absent, src, err)
					}
				}
			})
		}
	})
}

func TestGetReadsNoFurtherThanItMust(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		src := f.encoded(t, []string{"first", strings.Repeat("x", 200)})
		src = src[:len(src)-50]
		got, err := f.get(src, 0)
		if err != nil || !bytes.Equal(got, f.encoded(t, "first")) || &got[0] != &src[1] && &got[0] != &src[2] {
			t.Errorf("got %q, %v, or a copy", got, err)
		}
		_, err = f.get(src, 1)
		wantError(t, err, taut.ErrInsufficientData)
	})
}

func TestGetTakesIntegersAsKeysAndTheFirstOfTwo(t *testing.T) {
	type id uint8
	eachFormat(t, func(t *testing.T, f format) {
		var out bytes.Buffer
		e := f.newEncoder(&out)
		must(t, e.BeginMap(3), e.Encode(-3), e.Encode("minus"), e.Encode(7), e.Encode("first"), e.Encode(7), e.Encode("second"), e.End())
		for key, want := range map[any]string{-3: "minus", 7: "first", id(7): "first"} {
			if got, err := f.get(out.Bytes(), key); err != nil || !bytes.Equal(got, f.encoded(t, want)) {
				t.Errorf("%v: got %q, %v", key, got, err)
			}
		}
		_, err := f.get(out.Bytes(), 7.0)
		wantError(t, err, taut.ErrUnsupportedType)
	})
}

func TestGetHonorsMaxDepth(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		src := f.encoded(t, []any{[][]int{{1}}, 2})
		for _, path := range [][]any{{}, {0}, {0, 0, 0}, {1}} {
			_, err := f.with(taut.MaxDepth(3)).get(src, path...)
			must(t, err)
			_, err = f.with(taut.MaxDepth(2)).get(src, path...)
			wantError(t, err, taut.ErrLimit)
		}
	})
}

func TestGetAllocatesNothing(t *testing.T) {
	testenv.CountsAllocations(t)
	index, key := 299, strings.ToLower("KEY")
	v := slices.Repeat([]map[string]any{{"a\n": []any{1.5, nil}, key: "value"}}, index+1)
	var src []byte
	// The calls are direct, since a path escapes through a func value.
	for name, get := range map[string]func() error{
		"json":    func() error { _, err := json.Get(src, index, key); return err },
		"msgpack": func() error { _, err := msgpack.Get(src, index, key); return err },
		"cbor":    func() error { _, err := cbor.Get(src, index, key); return err },
		"binc":    func() error { _, err := binc.Get(src, index, key); return err },
		"simple":  func() error { _, err := simple.Get(src, index, key); return err },
	} {
		src = formats[slices.IndexFunc(formats, func(f format) bool { return f.name == name })].encoded(t, v)
		if n := testing.AllocsPerRun(10, func() { must(t, get()) }); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

// FuzzGet holds Get to a Decoder, which finds its way by other code.
func FuzzGet(f *testing.F) {
	r := rand.New(rand.NewPCG(3, 4))
	for i, format := range formats {
		for range 20 {
			f.Add(uint8(i), format.encoded(f, []any{randomTree(r, 3), randomTree(r, 3)}), uint8(1), "a")
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, src []byte, index uint8, key string) {
		format := formats[int(which)%len(formats)]
		for _, path := range [][]any{{key}, {index, key}, {key, index}} {
			got, err := format.get(src, path...)
			if err == nil && !format.valid(got) || err != nil && !errors.Is(err, taut.ErrNotFound) && format.valid(src) && !errors.Is(err, taut.ErrLimit) {
				t.Fatalf("%v: got %q, %v", path, got, err)
			}
		}
		d := format.decoderOf(src)
		if _, err := d.BeginArray(); err != nil {
			return
		}
		var want error
		for i := 0; i <= int(index) && want == nil; i++ {
			want = d.Skip()
		}
		if _, err := format.get(src, index); (err == nil) != (want == nil) && !errors.Is(err, taut.ErrLimit) && !errors.Is(want, taut.ErrLimit) {
			t.Fatalf("Get gives %v, and Skip %v", err, want)
		}
	})
}
