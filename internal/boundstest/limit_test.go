package boundstest

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"math/big"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/boundstest/shape"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/msgpack"
)

type (
	// Embedded is exported so that decoding can allocate it.
	Embedded  shape.Page
	embedding struct{ *Embedded }
)

func repeated[T any](n int, v T) []T { return list(n, func(int) T { return v }) }

// allocations has a message for each kind of allocation, which takes some 100 bytes
// for each of n.
var allocations = []struct {
	name   string
	target func() any
	value  func(n int) any
}{
	{"string", to[string], func(n int) any { return strings.Repeat("x", 100*n) }},
	{"escaped string", to[string], func(n int) any { return strings.Repeat("xxxxxxxxx\n", 10*n) }},
	{"field", to[shape.Seat], func(n int) any { return shape.Seat{Name: strings.Repeat("x", 100*n)} }},
	{"bytes", to[[]byte], func(n int) any { return make([]byte, 100*n) }},
	{"strings", to[[]string], func(n int) any { return repeated(n, strings.Repeat("x", 100)) }},
	{"fields", to[[]shape.Seat], func(n int) any { return repeated(n, shape.Seat{Name: strings.Repeat("x", 100)}) }},
	{"numbers", to[[]int64], func(n int) any { return make([]int64, 12*n) }},
	{"small slices", to[[][]int64], func(n int) any { return repeated(n, make([]int64, 10)) }},
	{"small slices of structs", to[[][]shape.Seat], func(n int) any { return repeated(n, make([]any, 5)) }},
	{"pages", to[[]shape.Page], func(n int) any { return make([]any, n/40) }},
	{"pointers", to[[]*shape.Page], func(n int) any { return make([]struct{}, n/40) }},
	{"embedded pointers", to[[]embedding], func(n int) any { return make([]struct{ N int }, n/40) }},
	{"map", to[map[string]int], func(n int) any { return table(2*n, func(int) int { return 0 }) }},
	{"labels", to[map[string]string], func(n int) any { return table(n, func(int) string { return "" }) }},
	{"map of pages", to[map[string]shape.Page], func(n int) any { return table(n/40, func(int) any { return nil }) }},
	{"small maps", to[[]map[string]int], func(n int) any { return repeated(n/2, map[string]int{"k": 1}) }},
	{"empty maps", to[[]map[string]int], func(n int) any { return make([]struct{}, 2*n) }},
	{"any numbers", to[any], func(n int) any { return repeated(4*n, 0.5) }},
	{"any strings", to[any], func(n int) any { return repeated(3*n, "x") }},
	{"any arrays", to[any], func(n int) any { return repeated(n, [][]int{{1000}}) }},
	{"any maps", to[any], func(n int) any { return repeated(n/4, map[string]int{"k": 1}) }},
	{"any map", to[any], func(n int) any { return table(n, func(int) any { return nil }) }},
	{"interfaces", to[[]any], func(n int) any { return repeated(4*n, 0.5) }},
	{"zones", to[[]time.Time], func(n int) any { return repeated(n, time.Unix(1e9, 0).In(time.FixedZone("", 1800))) }},
}

// checkLimit holds MaxMemory to what decoding src really allocates.
func checkLimit(t *testing.T, name string, f format, src []byte, target func() any, opts ...taut.Option) {
	t.Helper()
	decode := func(limit int) (size int, err error) {
		c := f.with(append(opts, taut.MaxMemory(limit))...)
		return allocated(func() { err = c.Unmarshal(src, target()) }), err
	}
	_, _ = decode(0) // makes the plans and fills the pools
	needed, err := decode(0)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	if _, err := decode(3 * needed); err != nil {
		t.Errorf("%s takes %d bytes, and three times that is refused: %v", name, needed, err)
	}
	limit := needed / 10
	if got, err := decode(limit); !errors.Is(err, taut.ErrLimit) || got > 5*limit+16*kib {
		t.Errorf("%s takes %d bytes under a limit of %d: %v", name, got, limit, err)
	}
	if err := f.stream(bytes.NewReader(src), target(), append(opts, taut.MaxMemory(limit))...); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("%s from a stream: %v", name, err)
	}
}

func TestMaxMemoryCountsEveryAllocation(t *testing.T) {
	testenv.CountsAllocations(t)
	eachFormat(t, func(t *testing.T, f format) {
		for _, a := range allocations {
			for _, n := range []int{2000, 20_000} {
				checkLimit(t, a.name, f, []byte(f.encode(a.value(n))), a.target)
			}
		}
		checkLimit(t, "strict map", f, []byte(f.encode(table(9000, func(int) int { return 0 }))), to[map[string]int], taut.Strict())
	})
}

func TestMaxMemoryCountsWhatOneFormatAllocates(t *testing.T) {
	testenv.CountsAllocations(t)
	const n = 20_000
	msgpackFormat, cborFormat, bincFormat, jsonFormat := formats[0], formats[1], formats[2], formats[4]
	long, symbol := strings.Repeat("x", 50*n), "\xb4\x01\x64"+strings.Repeat("x", 100)
	for _, c := range []struct {
		name   string
		format format
		src    string
		target func() any
	}{
		{"raw", msgpackFormat, msgpackFormat.encode(long), to[msgpack.RawMessage]},
		{"raw JSON", jsonFormat, jsonFormat.encode(long), to[stdjson.RawMessage]},
		{"extension", msgpackFormat, msgpackFormat.encode(msgpack.Ext{Data: []byte(long)}), to[msgpack.Ext]},
		{"extension in any", msgpackFormat, msgpackFormat.encode(msgpack.Ext{Data: []byte(long)}), to[any]},
		{"bignum", cborFormat, "\xc2" + cborFormat.encode([]byte(long)), to[big.Int]},
		{"tags", cborFormat, cborFormat.encode(repeated(n, cbor.Tag{Number: 99})), to[any]},
		{"chunks", cborFormat, "\x7f" + strings.Repeat("\x6axxxxxxxxxx", n) + "\xff", to[string]},
		{"open arrays", cborFormat, "\x9f" + strings.Repeat("\x9f\xff", n) + "\xff", to[[][0]int]},
		{"spelled symbols", bincFormat, bincFormat.openArray(n) + symbol + strings.Repeat("\xb0\x01", n-1), to[binc.RawMessage]},
		{"definitions", bincFormat, bincFormat.openArray(n) + strings.Repeat(symbol, n), to[[]string]},
	} {
		checkLimit(t, c.name, c.format, []byte(c.src), c.target)
	}
}

// No limit may let a value through with a part missing.
func TestEveryLimitGivesTheWholeValueOrErrLimit(t *testing.T) {
	type message struct {
		Lists shape.Lists
		Loop  shape.Loop
		Ints  []int32
	}
	long := strings.Repeat("x\n", 150)
	want := message{
		Lists: shape.Lists{Strings: repeated(5, []string{"a", long}), Anys: repeated(2, []any{long, 0.5}), Seats: repeated(5, []shape.Seat{{Name: "b"}}), Bytes: [][][]byte{{[]byte(long)}}},
		Loop:  shape.Loop{Text: long, Next: &shape.Loop{}, Table: map[string]shape.Loop{long: {}}, Any: map[string]any{long: long}},
		Ints:  repeated(100, int32(7)),
	}
	eachFormat(t, func(t *testing.T, f format) {
		src, passed := []byte(f.encode(want)), 0
		for limit := 1; limit < 16*kib; limit += 7 {
			var got message
			if err := f.with(taut.MaxMemory(limit)).Unmarshal(src, &got); err == nil && reflect.DeepEqual(got, want) {
				passed++
			} else if !errors.Is(err, taut.ErrLimit) {
				t.Fatalf("at %d: %v, %+v", limit, err, got)
			}
		}
		if passed == 0 {
			t.Error("no limit was enough")
		}
	})
}

// stackOf returns the size of the stack that run has grown to.
func stackOf(run func()) int {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection shrinks stacks
	var before, after runtime.MemStats
	var wg sync.WaitGroup
	runtime.GC()
	runtime.ReadMemStats(&before)
	wg.Go(func() { run(); runtime.ReadMemStats(&after) })
	wg.Wait()
	return int(after.StackInuse) - int(before.StackInuse)
}

func TestDefaultDepthTakesAtMost16MiBOfStack(t *testing.T) {
	testenv.CountsAllocations(t)
	type chain map[string]*chain
	deep := new(chain)
	for range 9999 {
		deep = &chain{"k": deep}
	}
	eachFormat(t, func(t *testing.T, f format) {
		src := []byte(f.encode(deep))
		for name, run := range map[string]func(){
			"encoding": func() { f.encode(deep) },
			"typed":    func() { _ = f.with().Unmarshal(src, new(chain)) },
			"any":      func() { _ = f.with().Unmarshal(src, new(any)) },
		} {
			// A stack doubles, and the smaller ones before it may not be freed yet.
			got := stackOf(run)
			if t.Log(name, got); got < mib || got >= 32*mib {
				t.Errorf("%s takes %d bytes of stack", name, got)
			}
		}
	})
}
