package bitpack_test

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/testenv"
)

// allocated returns the bytes that call allocates once it is warm.
func allocated(call func()) uint64 {
	call()
	least := ^uint64(0)
	for range 3 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		call()
		runtime.ReadMemStats(&after)
		least = min(least, after.TotalAlloc-before.TotalAlloc)
	}
	return least
}

func TestDeclaredLengthsAllocateNothing(t *testing.T) {
	testenv.CountsAllocations(t)
	src := unhex(t, "00000080 0102")
	for _, v := range []any{
		tagged("prefix=32", ""), tagged("prefix=32", []byte{}), tagged("prefix=32", []uint64{}), tagged("1,prefix=32", []bool{}),
		tagged("prefix=32", []Question{}), tagged("prefix=32", []ExpGolomb{}), tagged("prefix=32", Question{}),
		tagged("32", u32(0), "count=A", []Packet{}), tagged("32", u32(0), "size=A", []Packet{}),
	} {
		var err error
		if n := allocated(func() { err = bitpack.Unmarshal(src, v) }); n >= 1024 || !errors.Is(err, taut.ErrInsufficientData) {
			t.Errorf("%T: %d bytes, %v", v, n, err)
		}
	}
}

type tree struct {
	Children []tree `bits:"prefix=16"`
}

// box is nested by size, so that each level is measured before it is written.
type box struct {
	Len   uint32 `bits:"varint"`
	Inner []box  `bits:"size=Len"`
}

type list struct {
	More bool  `bits:"1"`
	Next *list `bits:"if=More"`
}

func boxes(depth int) (b box) {
	for range depth {
		b = box{Inner: []box{b}}
	}
	return b
}

func TestNestedCountsCannotEachClaimTheWholeInput(t *testing.T) {
	testenv.CountsAllocations(t)
	src := bytes.Repeat([]byte{0xff, 0x0f}, 8000) // 4,095 children at every level
	var err error
	if n := allocated(func() { err = bitpack.Unmarshal(src, new(tree)) }); n > 400*uint64(len(src)) || !errors.Is(err, taut.ErrInsufficientData) {
		t.Errorf("%d bytes for an input of %d, %v", n, len(src), err)
	}
}

func TestMemoryIsLinear(t *testing.T) {
	testenv.CountsAllocations(t)
	for name, value := range map[string]func(n int) any{
		"wide":        func(n int) any { return &tree{make([]tree, 100*n)} },
		"deep":        func(n int) any { return new(boxes(20 * n)) },
		"huge string": func(n int) any { return tagged("prefix=32", nested("rest", strings.Repeat("a", 10_000*n))) },
	} {
		perByte := func(n int) float64 {
			v, size := value(n), 0
			return float64(allocated(func() {
				wire, err := bitpack.Marshal(v)
				if size = len(wire); err != nil || bitpack.Unmarshal(wire, fresh(v)) != nil {
					t.Fatalf("%s: %v", name, err)
				}
			})) / float64(size)
		}
		if small, large := perByte(1), perByte(100); large > 4*small {
			t.Errorf("%s: %.1f bytes allocated for each on the wire, and %.1f at 100 times the size", name, small, large)
		}
	}
}

// countingBox is a box whose hook counts how often the value is encoded.
type countingBox struct {
	Count scripted
	Len   uint32        `bits:"varint,align=8"`
	Inner []countingBox `bits:"size=Len"`
}

func TestNestedSizesEncodeEachValueOnce(t *testing.T) {
	calls := 0
	count := scripted{write: func(*bitpack.Writer) error { calls++; return nil }}
	v := countingBox{Count: count}
	for range 999 {
		v = countingBox{Count: count, Inner: []countingBox{v}}
	}
	if _, err := bitpack.Marshal(&v); err != nil || calls != 1000 {
		t.Errorf("%d calls for 1000 values, %v", calls, err)
	}
}

func TestDepthIsLimitedBothWays(t *testing.T) {
	cycle := &list{More: true}
	cycle.Next = cycle
	if _, err := bitpack.Marshal(cycle); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("a cycle: %v", err)
	}
	if err := bitpack.Unmarshal(bytes.Repeat([]byte{0xff}, 1<<20), new(list)); !errors.Is(err, taut.ErrLimit) {
		t.Errorf("an endless list: %v", err)
	}

	three := bitpack.With(taut.MaxDepth(3))
	wire, err := three.Marshal(boxes(2))
	if err != nil || three.Unmarshal(wire, new(box)) != nil {
		t.Errorf("three levels: %v", err)
	}
	_, err = three.Marshal(boxes(3))
	wantError(t, err, taut.ErrLimit, "Inner[0].Inner[0].Inner[0]", -1)
	wantError(t, three.Unmarshal([]byte{3, 2, 1, 0}, new(box)), taut.ErrLimit, "Inner[0].Inner[0].Inner[0]", 3)
}

type (
	ping struct {
		A, B  uint8  `bits:"3"`
		N     uint8  `bits:"4"`
		Pongs []pong `bits:"count=N"`
	}
	pong struct {
		Ping ping
	}
)

func TestManyGoroutinesMeetARecursiveTypeAtOnce(t *testing.T) {
	leaf := pong{ping{A: 1, B: 2}}
	value := ping{3, 4, 2, []pong{leaf, {ping{5, 6, 1, []pong{leaf}}}}}
	for round := range 20 {
		v := tagged("", reflect.Zero(reflect.ArrayOf(round, reflect.TypeFor[struct{}]())).Interface(), "", value) // a new type each round
		start := make(chan struct{})
		var group sync.WaitGroup
		for range 16 {
			group.Go(func() {
				<-start
				wantBothWays(t, v, "a344504704")
			})
		}
		close(start)
		group.Wait()
	}
}
