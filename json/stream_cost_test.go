package json_test

import (
	"bytes"
	"runtime"
	"strings"
	"testing"

	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/internal/token/jsontoken"
	"github.com/taut/taut/json"
)

func TestANewDecoderAndOneSmallValueTakeUnderAKibibyte(t *testing.T) {
	testenv.CountsAllocations(t)
	const runs = 100
	var v struct{ ID, Count int }
	var before, after runtime.MemStats
	r := new(strings.Reader)
	for i := range 1 + runs {
		if i == 1 {
			runtime.ReadMemStats(&before)
		}
		r.Reset(`{"ID":7,"Count":2}`)
		if err := json.NewDecoder(r).Decode(&v); err != nil {
			t.Fatal(err)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc >= runs<<10 {
		t.Errorf("each took %d bytes", (after.TotalAlloc-before.TotalAlloc)/runs)
	}
}

// FuzzContainerEnd checks the short cut by which a stream finds the end of a value.
func FuzzContainerEnd(f *testing.F) {
	whole := []byte(`{"a":[1,2.5e3,{"b":null},"x\\u00e9\\n"],"long key of no interest":{"c":[true,false,[]]},"d":-0} 7`)
	for i := range whole {
		for _, c := range []byte(`"{],:\0 e`) {
			damaged := bytes.Clone(whole)
			damaged[i] = c
			f.Add(damaged, uint8(2+i%3))
		}
		f.Add(whole[:i], uint8(9))
	}
	f.Fuzz(func(t *testing.T, src []byte, depth uint8) {
		s := jsontoken.Scanner{MaxDepth: int(depth)}
		if end := jsontoken.ContainerEnd(src, int(depth)); end > 0 && (s.Scan(src, false) != jsontoken.Complete || s.Pos != end) {
			t.Errorf("%q ends at %d, and the Scanner stops at %d", src, end, s.Pos)
		}
	})
}
