package json_test

import (
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/taut/taut/internal/testenv"
	"github.com/taut/taut/json"
)

func TestEncodingIntoAReusedBufferAllocatesNothing(t *testing.T) {
	testenv.CountsAllocations(t)
	v := &struct {
		Tree    tree
		Any     any
		Keys    map[int16][]float32
		When    time.Time
		Raw     json.RawMessage
		Quoted  string `json:",string"`
		Bytes   []byte
		Skipped Base `json:",omitzero"`
	}{
		Tree: tree{Name: "é\n", Kids: []*tree{{}}, Refs: map[string]tree{"a": {}, "b": {}}},
		Any:  map[string]any{"a": []any{1.5, "s", Base{}, uint8(1)}},
		Keys: map[int16][]float32{1000: {0.1}, -1: nil},
		When: time.Now(), Raw: []byte(`[ 1 ]`), Bytes: []byte("abc"),
	}
	var buf []byte
	var err error
	if n := testing.AllocsPerRun(50, func() { buf, err = json.Append(buf[:0], v) }); n != 0 || err != nil {
		t.Errorf("%v allocations, %v", n, err)
	}
}

func TestDecodingNumbersIntoAReusedValueAllocatesNothing(t *testing.T) {
	testenv.CountsAllocations(t)
	src, v := []byte(`{"A":true,"E":1.5,"H":[1,2,3],"M":{"O":"1"},"N":[{"B":1}],"other":[{"a":"\n"}]}`), new(everything)
	var err error
	if n := testing.AllocsPerRun(50, func() { err = json.Unmarshal(src, v); json.Valid(src) }); n != 0 || err != nil {
		t.Errorf("%v allocations, %v", n, err)
	}
}

func TestUntypedDecodingAllocatesInProportion(t *testing.T) {
	testenv.CountsAllocations(t)
	for _, c := range [][3]string{
		{"[", "[", ""}, {"[", `{"":`, ""}, {"[", "{},", "0]"}, {"[", "[[0]],", "0]"}, {"[", `{"":0},`, "0]"},
		{"[", `"",`, ""}, {"[", "9,", "0]"}, {"{", `"":0,`, `"":0}`}, {"[", "1e999,", "0]"}, {`"`, "\xff", `"`},
	} {
		for _, n := range []int{1, 9_000, 100_000} {
			src := []byte(c[0] + strings.Repeat(c[1], n) + c[2])
			var before, after runtime.MemStats
			_ = json.Unmarshal([]byte("0"), new(any)) // compiles the type
			runtime.ReadMemStats(&before)
			_ = json.Unmarshal(src, new(any))
			runtime.ReadMemStats(&after)
			if used := after.TotalAlloc - before.TotalAlloc; used > uint64(256*len(src)+64<<10) {
				t.Errorf("%d times %q: %d bytes for an input of %d", n, c[1], used, len(src))
			}
		}
	}
}
