package counted_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/lab/workload"
	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/json"
)

func allocated(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestUntypedMemoryFollowsTheInput(t *testing.T) {
	testenv.CountsAllocations(t)
	for _, c := range []struct {
		format            format
		start, unit, last string
	}{
		{msgpackFormat, "", "dcffff", ""}, // each level claims the rest of the input
		{msgpackFormat, "", "dc0fff", ""},
		{msgpackFormat, "", "de07ffa0", ""},
		{msgpackFormat, "", "de07ff00", ""},
		{msgpackFormat, "", "91", "c0"},
		{msgpackFormat, "", "81a0", "c0"},
		{msgpackFormat, "", "8100", "c0"},
		{msgpackFormat, "", "82a0c000", "c0"},
		{msgpackFormat, "dc2328", "80", ""},
		{msgpackFormat, "dc2328", "81a080", ""},
		{cborFormat, "", "9f", ""},
		{cborFormat, "", "c6", "00"},
		{cborFormat, "9f", "bfff", "ff"},
		{cborFormat, "9f", "a100a0", "ff"},
		{bincFormat, "75b5010101" + strings.Repeat("ff", 257), "75b001", "d0"},
		{bincFormat, "612329 b50103e8" + strings.Repeat("61", 1000), "b001", ""},
	} {
		for _, repeats := range []int{9000, 90000} {
			src := unhex(c.start + strings.Repeat(c.unit, repeats) + c.last)
			got := allocated(func() { _ = c.format.Unmarshal(src, new(any)) })
			if limit := uint64(256*len(src) + 64<<10); got > limit {
				t.Errorf("%s, %d times %s: allocated %d bytes for %d", c.format.name, repeats, c.unit, got, len(src))
			}
		}
	}
}

func TestMemoryIsLinear(t *testing.T) {
	testenv.CountsAllocations(t)
	shapes := map[string]func(n int) any{
		"wide":        func(n int) any { return make([]Derived, n) },
		"huge string": func(n int) any { return strings.Repeat("x", 100*n) },
		"deep": func(n int) (v any) {
			for range n {
				v = []any{v}
			}
			return v
		},
		"many keys": func(n int) any {
			m := map[string]int{}
			for i := range n {
				m[fmt.Sprint(i)] = i
			}
			return m
		},
	}
	eachFormat(t, func(t *testing.T, f format) {
		for name, shape := range shapes {
			cost := func(n int) float64 {
				b := f.bytes(t, shape(n))
				return float64(allocated(func() {
					if err := f.decoder(bytes.NewReader(b)).Decode(new(any)); err != nil {
						t.Error(err)
					}
				}))
			}
			if small, large := cost(90), cost(9000); large > 300*small {
				t.Errorf("%s: 100 times the input takes %.0f times the memory", name, large/small)
			}
		}
	})
}

func TestCyclesAndDepth(t *testing.T) {
	ownMap, ownSlice, ownTree := map[string]any{}, []any{nil}, &Tree[int]{}
	var ownPointer, other any
	ownMap["m"], ownSlice[0], ownTree.Kids, ownPointer, other = ownMap, ownSlice, []*Tree[int]{ownTree}, &other, &ownPointer
	eachFormat(t, func(t *testing.T, f format) {
		for i, v := range []any{ownMap, ownSlice, ownTree, ownPointer} {
			if _, err := f.Marshal(v); !errors.Is(err, taut.ErrLimit) || len(err.Error()) > 1000 {
				t.Errorf("cycle %d: %.1000v", i, err)
			}
		}
		wantError(t, f.Unmarshal(f.bytes(t, 1), &ownPointer), taut.ErrLimit, "")

		three := [][][]int{{{1}}}
		b, enough, shallow := f.bytes(t, three), f.with(taut.MaxDepth(3)), f.with(taut.MaxDepth(2))
		if _, err := enough.Marshal(three); err != nil || enough.Unmarshal(b, &three) != nil || !enough.Valid(b) || shallow.Valid(b) {
			t.Errorf("the limit is off by one: %v", err)
		}
		_, err := shallow.Marshal(three)
		wantError(t, err, taut.ErrLimit, "[0][0]")
		wantError(t, shallow.Unmarshal(b, &three), taut.ErrLimit, "[0][0]")
		wantError(t, shallow.Unmarshal(b, new(any)), taut.ErrLimit, "[0][0]")
		wantError(t, shallow.Unmarshal(f.bytes(t, map[string]any{"unknown": three}), new(Base)), taut.ErrLimit, "")
	})
}

func TestDeepestCycleFitsTheStack(t *testing.T) {
	if testing.Short() && bits.UintSize == 64 {
		t.Skip("takes gigabytes under the race detector")
	}
	type (
		named    map[string]any
		pointers struct{ Next ********pointers }
	)
	m, p := named{"b": 1}, &pointers{}
	m["a"], p.Next = m, new(new(new(new(new(new(&p))))))
	for _, v := range []any{m, p} {
		opts := []taut.Option{taut.MaxDepth(1 << 30), taut.Deterministic(), taut.Strict()}
		for _, marshal := range []func(any) ([]byte, error){cborFormat.with(opts...).Marshal, json.With(opts...).Marshal} {
			if _, err := marshal(v); !errors.Is(err, taut.ErrLimit) {
				t.Errorf("%T: %.200v", v, err)
			}
		}
	}
}

func TestDeepestInputFitsTheStack(t *testing.T) {
	type chain map[string][]*chain
	type pointers map[string][]********pointers
	src := unhex(strings.Repeat("81a091", 150_000))
	for _, target := range []any{new(any), new(chain), new(struct{}), new(pointers)} {
		if err := msgpackFormat.with(taut.MaxDepth(1<<30)).Unmarshal(src, target); !errors.Is(err, taut.ErrLimit) {
			t.Errorf("%T: %.200v", target, err)
		}
	}
}

func TestAllocations(t *testing.T) {
	testenv.CountsAllocations(t)
	eachFormat(t, func(t *testing.T, f format) {
		records := workload.NewRecords(1)
		for _, v := range []any{new(workload.NewSmall(1)), &records, new(workload.NewDynamic(1, 2)), workload.NewUntyped(1)} {
			for _, c := range []config{f.config, f.with(taut.Deterministic())} {
				var buf []byte
				if n := testing.AllocsPerRun(10, func() { buf, _ = c.Append(buf[:0], v) }); n != 0 {
					t.Errorf("encoding %T makes %v allocations", v, n)
				}
			}
		}
		b := f.bytes(t, records)
		if n := testing.AllocsPerRun(3, func() { _ = f.Unmarshal(b, new(workload.Records)) }); n > float64(len(records.Rows))/2 {
			t.Errorf("decoding %d records makes %v allocations", len(records.Rows), n)
		}
		b, numbers := f.bytes(t, Tree[[]int]{Value: []int{1, 2}}), new(Tree[[]int])
		if n := testing.AllocsPerRun(10, func() { _ = f.Unmarshal(b, numbers) }); n != 0 {
			t.Errorf("decoding into a reused value makes %v allocations", n)
		}
	})
}

func TestManyGoroutinesMeetARecursiveTypeAtOnce(t *testing.T) {
	type node struct {
		Next  *node
		Kids  map[string][]node
		Label any
	}
	v := node{Next: &node{Label: "x"}, Kids: map[string][]node{"a": {{}, {Label: []any{0.5}}}}}
	eachFormat(t, func(t *testing.T, f format) {
		var wg sync.WaitGroup
		for i := range 64 {
			wg.Go(func() {
				c := f.with(taut.Tags(fmt.Sprint("fresh", i%4)))
				var got node
				b, err := c.Marshal(v)
				if err = errors.Join(err, c.Unmarshal(b, &got)); err != nil || !reflect.DeepEqual(got, v) {
					t.Errorf("got %+v, %v", got, err)
				}
			})
		}
		wg.Wait()
	})
}
