package boundstest

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/boundstest/shape"
	"github.com/taut/taut/internal/testenv"
)

// A hostile input has about n bytes.
type hostile struct {
	name   string
	target func() any
	input  func(f format, n int) string
	want   error
	most   int // bytes that it may allocate for each of its own, beyond 2 MiB
}

func to[T any]() any { return new(T) }

func claimsAll(f format, n int) string { return f.openArray(n) + strings.Repeat(f.invalid, n) }

func claimsAllPairs(f format, n int) string {
	return f.openMap(n/2, "k") + strings.Repeat(f.invalid, n)
}

// nested opens many containers, each of which claims its share of the input.
func nested(open func(f format, n int) string) func(format, int) string {
	const levels = 100
	return func(f format, n int) string {
		return strings.Repeat(open(f, n/levels), levels) + strings.Repeat(f.invalid, n+kib)
	}
}

var hostiles = []hostile{
	{"pages", to[[]shape.Page], claimsAll, taut.ErrSyntax, 2},
	{"strings", to[[]string], claimsAll, taut.ErrSyntax, 2},
	{"numbers", to[[]int64], claimsAll, taut.ErrSyntax, 2},
	{"any", to[any], claimsAll, taut.ErrSyntax, 2},
	{"map", to[map[string]int], claimsAllPairs, taut.ErrSyntax, 2},
	{"map of pages", to[map[string]shape.Page], claimsAllPairs, taut.ErrSyntax, 2},
	{"map in any", to[any], claimsAllPairs, taut.ErrSyntax, 2},
	{"nested books", to[[]shape.Book], nested(func(f format, n int) string { return f.openArray(n) + f.openMap(1, "Parts") }), taut.ErrSyntax, 2},
	{"nested arrays", to[any], nested(format.openArray), taut.ErrSyntax, 2},
	{"nested maps", to[any], nested(func(f format, n int) string { return f.openMap(n/2, "k") }), taut.ErrSyntax, 2},
	{"some pages", to[[]shape.Page], func(f format, n int) string {
		page := f.encode(nil)
		if f.isJSON() {
			page += ","
		}
		return f.openArray(n) + strings.Repeat(page, n/4096) + strings.Repeat(f.invalid, n)
	}, taut.ErrSyntax, 8},
	{"commas", to[[]int64], func(f format, n int) string { return f.openArray(n) + f.invalid + strings.Repeat(",", n) + "]" }, taut.ErrSyntax, 2},
	{"repeated key", to[map[string]int], func(f format, n int) string { return f.repeatedKey(n / 3) }, nil, 4},
}

func (h hostile) check(t testing.TB, err error) {
	if !errors.Is(err, h.want) {
		t.Fatalf("%s: got %.200v, want %v", h.name, err, h.want)
	}
}

func TestHostileInputAllocatesLittle(t *testing.T) {
	testenv.CountsAllocations(t)
	eachWay(t, func(t *testing.T, w way) {
		for _, h := range hostiles {
			for _, n := range []int{100 * kib, 1000 * kib} {
				src := []byte(h.input(w.format, n))
				most := 2*mib + h.most*len(src)
				if strings.HasSuffix(w.name, "stream") {
					most += 4 * len(src) // its buffer doubles
				}
				if got := allocated(func() { h.check(t, w.decode(src, h.target())) }); got > most {
					t.Errorf("%s: allocated %d bytes for %d", h.name, got, len(src))
				}
			}
		}
	})
}

func BenchmarkHostile(b *testing.B) {
	for _, w := range ways() {
		for _, h := range hostiles {
			for _, n := range []int{mib, 10 * mib} {
				b.Run(fmt.Sprintf("%s/%s/%dMiB", w.name, h.name, n/mib), func(b *testing.B) {
					src := []byte(h.input(w.format, n))
					b.ReportAllocs()
					for b.Loop() {
						h.check(b, w.decode(src, h.target()))
					}
				})
			}
		}
	}
}

func TestDeclaredLengthFailsAtItsFirstElement(t *testing.T) {
	testenv.CountsAllocations(t)
	eachWay(t, func(t *testing.T, w way) {
		src := []byte(claimsAll(w.format, mib))
		var err error
		got := allocated(func() { err = w.decode(src, new([]shape.Page)) })
		e, _ := errors.AsType[*taut.Error](err)
		if !errors.Is(err, taut.ErrSyntax) || got > 4*mib || !strings.HasSuffix(w.name, "stream") && e.Path != "[0]" {
			t.Errorf("allocated %d bytes, and got %v", got, err)
		}
	})
}

func TestGrownContainersHoldEveryElement(t *testing.T) {
	const n = 200_000
	pages := list(1001, func(i int) shape.Page { return shape.Page{N: i} })
	words := list(n, func(i int) string { return string(rune('a' + i%26)) })
	numbers := list(n, func(i int) int64 { return int64(i % 23) })
	anys := any(list(n, func(i int) any { return i%3 == 0 }))
	counts := table(n/8, func(i int) int { return i })
	eachWay(t, func(t *testing.T, w way) {
		for _, v := range []any{&pages, &words, &numbers, &anys, &counts} {
			got := reflect.New(reflect.TypeOf(v).Elem()).Interface()
			if err := w.decode([]byte(w.encode(v)), got); err != nil || !reflect.DeepEqual(got, v) {
				t.Errorf("%T differs: %v", v, err)
			}
		}
		// The last element is a boolean, where a string is wanted.
		src := w.encode(append(list(n, func(int) any { return "" }), true))
		if e, _ := errors.AsType[*taut.Error](w.decode([]byte(src), new([]string))); e == nil || e.Path != fmt.Sprint([]int{n}) {
			t.Errorf("got %v", e)
		}
	})
}

func TestOrdinarySliceIsAllocatedOnce(t *testing.T) {
	testenv.CountsAllocations(t)
	floats := list(mib, func(i int) float64 { return float64(i) + 0.1 })
	eachFormat(t, func(t *testing.T, f format) {
		src := []byte(f.encode(floats))
		if got := allocated(func() { _ = f.with().Unmarshal(src, new([]float64)) }); !f.isJSON() && got > 8*mib+64*kib {
			t.Errorf("allocated %d bytes for 8 MiB", got)
		}
	})
}

func TestRepeatedKeyLeavesASmallMap(t *testing.T) {
	eachWay(t, func(t *testing.T, w way) {
		src := []byte(w.repeatedKey(100_000))
		for _, v := range []any{new(map[string]int), new(map[string]*int), new(map[string]any), new(any)} {
			if err := w.decode(src, v); err != nil {
				t.Fatal(err)
			}
			name := fmt.Sprintf("%T", v)
			if got := keptAlive(&v); got > 16*kib {
				t.Errorf("%s holds %d bytes for one entry", name, got)
			}
		}
	})
}

func TestCycleIsFoundEarly(t *testing.T) {
	testenv.CountsAllocations(t)
	text := strings.Repeat("x", 10*kib)
	loops := list(4, func(int) *shape.Loop { return &shape.Loop{Text: text} })
	loops[0].Next = loops[0]
	loops[1].List = make([]shape.Loop, 1)
	loops[1].List[0] = *loops[1]
	loops[2].Table = map[string]shape.Loop{}
	loops[2].Table["k"] = *loops[2]
	loops[3].Any = []any{map[string]any{"k": loops[3]}}
	most := 2 * allocated(func() { _, _ = stdjson.Marshal(loops[0]) })

	eachWay(t, func(t *testing.T, w way) {
		for i, loop := range loops {
			if strings.HasSuffix(w.name, "first") && loop.Any == nil {
				continue // that code asks nobody before MaxDepth
			}
			var err error
			got := allocated(func() { _, err = w.marshal(loop) })
			_, reflected := w.with().Marshal(loop)
			e, _ := errors.AsType[*taut.Error](err)
			want, _ := errors.AsType[*taut.Error](reflected)
			if !errors.Is(err, taut.ErrLimit) || got > most || e.Path != want.Path {
				t.Errorf("cycle %d: allocated %d bytes, at most %d are right; got %v", i, got, most, err)
			}
		}
	})
}

func TestDeepValueThatSharesIsNoCycle(t *testing.T) {
	shared := &shape.Loop{Text: "shared", List: make([]shape.Loop, 2)}
	deep := &shape.Loop{}
	for range 1000 {
		deep = &shape.Loop{Next: deep, Any: []any{shared, shared}, List: shared.List}
	}
	eachWay(t, func(t *testing.T, w way) {
		if _, err := w.marshal(deep); err != nil {
			t.Error(err)
		}
	})
}

type numbered []int

func (numbered) CBORTag() uint64 { return 99 }

func TestTagIsALevel(t *testing.T) {
	src := []byte(strings.Repeat("\xd8\x63", 8) + "\x81\x01")
	for _, v := range []any{new([]int), new([1]int), new(numbered), new(any), new(cbor.RawMessage)} {
		if err := cbor.With(taut.MaxDepth(8)).Unmarshal(src, v); !errors.Is(err, taut.ErrLimit) {
			t.Errorf("%T at depth 8: %v", v, err)
		}
		if err := cbor.With(taut.MaxDepth(9)).Unmarshal(src, v); err != nil {
			t.Errorf("%T at depth 9: %v", v, err)
		}
	}
	for depth, want := range map[int]error{1: taut.ErrLimit, 2: nil} {
		c := cbor.With(taut.MaxDepth(depth))
		if _, err := c.Marshal(numbered{1}); !errors.Is(err, want) {
			t.Errorf("encoding at depth %d: %v", depth, err)
		}
		if err := c.Unmarshal(src[14:], new(numbered)); !errors.Is(err, want) {
			t.Errorf("decoding at depth %d: %v", depth, err)
		}
	}
}

// The race detector checks that no pointer reaches past its object.
func TestEmptyArraysAreNeverPointedInto(t *testing.T) {
	type (
		empty struct{ A [0]string }
		ends  struct {
			N    int64
			A    [0]string
			B    [0]*int
			C    [0]any
			List []empty
			Map  map[string]empty
			To   *empty
			Last [0]float64
		}
	)
	eachFormat(t, func(t *testing.T, f format) {
		for _, v := range []any{&empty{}, &[0]string{}, &ends{N: 1, List: make([]empty, 3), Map: map[string]empty{"k": {}}, To: &empty{}}} {
			got := reflect.New(reflect.TypeOf(v).Elem())
			src := f.encode(reflect.ValueOf(v).Elem().Interface())
			if err := f.with().Unmarshal([]byte(src), got.Interface()); err != nil || !reflect.DeepEqual(got.Interface(), v) || src != f.encode(v) {
				t.Errorf("got %v, %v", got, err)
			}
		}
	})
}
