package binarygen_test

import (
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/internal/gen/gentest/specimen"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/msgpack"
)

const check = `package scratch

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/taut/taut"
	format "github.com/taut/taut/FORMAT"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/gen/gentest/agree"
	"github.com/taut/taut/internal/gen/gentest/specimen"
	"github.com/taut/taut/internal/schema/model/modeltest"
)

// reflecting changes no result here, and generated code does not support it.
var reflecting = taut.MaxMemory(1 << 30)

func codecFor[T any](t *testing.T, opts ...taut.Option) *format.Codec[T] {
	codec, err := format.For[T](opts...)
	if err != nil {
		t.Fatal(err)
	}
	return codec
}

func check[T any](t *testing.T, i int) {
	pair := agree.New[T](codecFor[T](t, reflecting), "SUFFIX")
	compare(t, pair, i, 3)
	if pair.Type.Kind() == reflect.Slice && pair.Type.Elem() == reflect.TypeFor[specimen.Tree]() {
		checkDepth(t, pair)
	}
	for j, option := range []taut.Option{taut.Strict(), taut.MaxDepth(1 + i%4), taut.Borrow()} {
		pair := agree.Registered[T](codecFor[T](t, option, reflecting), codecFor[T](t, option))
		pair.Borrows = option == taut.Borrow()
		compare(t, pair, i+1000*j, 2)
	}
	if pair.Type.Kind() == reflect.Struct && !counted.Named("FORMAT").RunsGenerated(pair.Type) && !hasHook(pair.Type) {
		t.Error("the generated code is not in use: reflect and go/types give it different fingerprints")
	}
}

// hasHook reports whether a struct has come by other methods than the two generated ones.
func hasHook(t reflect.Type) bool { return reflect.PointerTo(t).NumMethod() > 2 }

func compare(t *testing.T, pair agree.Pair, seed, values int) {
	pair.SameEncoding = sameButForOrder
	maker := modeltest.New(uint64(seed))
	maker.Lossy = true
	var earlier []byte
	for range values {
		v := maker.Value(pair.Type)
		pair.Append(t, v)
		src, err := format.With(reflecting).Marshal(v)
		if err != nil || len(src) > 4000 {
			continue
		}
		if _, err := pair.Reflected.Decode(src, reflect.New(pair.Type).Interface()); err == nil {
			pair.Around(t, src, earlier, maker.Rand)
		}
		pair.Decode(t, src, earlier)
		for range 8 {
			pair.Decode(t, reordered(src, maker.Rand), earlier)
		}
		earlier = src
	}
}

// reordered returns the map src with its pairs shuffled, and maybe one twice or not at all.
func reordered(src []byte, rng *rand.Rand) []byte {
	d := format.NewDecoder(bytes.NewReader(src))
	n, err := d.BeginMap()
	if err != nil || n <= 0 {
		return src
	}
	pairs := make([][2]format.RawMessage, n)
	for i := range 2 * n {
		_ = d.Decode(&pairs[i/2][i%2])
	}
	if rng.IntN(2) == 0 {
		pairs = append(pairs, pairs[rng.IntN(n)])
	}
	for range rng.IntN(n + 1) {
		a, b := rng.IntN(len(pairs)), rng.IntN(len(pairs))
		pairs[a], pairs[b] = pairs[b], pairs[a]
	}
	pairs = pairs[rng.IntN(2):]

	var out bytes.Buffer
	e := format.NewEncoder(&out)
	_ = e.BeginMap(len(pairs))
	for _, pair := range pairs {
		_, _ = e.Encode(pair[0]), e.Encode(pair[1])
	}
	return out.Bytes()
}

func checkDepth(t *testing.T, pair agree.Pair) {
	for depth, fits := range map[int]bool{9_998: true, 9_999: false} {
		trees := make([]specimen.Tree, 1)
		for range depth {
			trees[0] = specimen.Tree{Next: new(trees[0])}
		}
		v := reflect.New(pair.Type)
		v.Elem().Set(reflect.ValueOf(trees))
		if _, ok := pair.Append(t, v.Interface()); ok != fits {
			t.Errorf("at depth %d, encoding works: %t", depth, ok)
		}
		src, _ := format.With(taut.MaxDepth(20_000)).Marshal(trees)
		pair.Decode(t, src, nil)
	}
}

// Map order aside, two encodings are the same bytes and read as the same value.
func sameButForOrder(a, b []byte) bool {
	var x, y any
	errX, errY := format.Unmarshal(a, &x), format.Unmarshal(b, &y)
	return bytes.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b))) &&
		(errors.Is(errX, taut.ErrMismatch) && errY != nil || agree.Equal(&x, &y) || reflect.DeepEqual(x, y))
}
`

func TestGeneratedCodeAgreesWithTheEngine(t *testing.T) {
	for i, c := range []struct {
		format, suffix string
		count          int
		natives        []any
	}{
		{"msgpack", "Msgpack", 80, []any{msgpack.Ext{}, msgpack.RawMessage{}}},
		{"cbor", "CBOR", 80, []any{cbor.Tag{}, cbor.Simple(0), big.Int{}}},
		{"binc", "Binc", 30, nil},
		{"simple", "Simple", 30, nil},
	} {
		t.Run(c.format, func(t *testing.T) {
			m := modeltest.New(uint64(i))
			m.Lossy, m.Options = true, []string{"omitempty", "omitzero"}
			m.Leaves = append(m.Leaves, modeltest.TypesOf(append(c.natives,
				time.Time{}, specimen.Flag(false), specimen.Names{}, specimen.Octets{}, specimen.Ledger{}, specimen.Handle(nil),
				specimen.Tree{}, specimen.Generic{}, specimen.Derived{}, specimen.Row{}, specimen.Keyed{}, specimen.Odd(0),
				specimen.Word{}, specimen.Blob{}, specimen.Extension{}, specimen.Celsius{}, specimen.Digit{}, specimen.OneWay{}, specimen.WordHandle(nil),
			)...)...)
			m.Leaves = append(m.Leaves, reflect.TypeFor[specimen.Object]())
			m.Keys = append(m.Keys, modeltest.TypesOf(nil, specimen.Name(""), specimen.Base{}, [2]byte{}, [1]any{}, 0.0)...)
			types := modeltest.TypesOf([]specimen.Tree{}, map[string][2]int{}, map[int]specimen.Secret{}, []specimen.WordHandle{}, [3]byte{}, "", specimen.Row{}, specimen.Keyed{})
			for len(types) < c.count {
				types = append(types, m.Struct(1+len(types)%3))
			}
			gentest.Differential(t, types, strings.NewReplacer("FORMAT", c.format, "SUFFIX", c.suffix).Replace(check), c.format)
		})
	}
}
