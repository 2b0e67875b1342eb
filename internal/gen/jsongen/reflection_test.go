package jsongen_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/taut/taut/internal/gen"
	"github.com/taut/taut/internal/gen/gentest"
)

const concrete = `package scratch

import "net/netip"

type T struct {
	Names  map[string][]int8
	Codes  map[int16]map[uint]T
	Hosts  map[netip.Addr]bool
	Bytes  []byte
	Quoted *int64 "json:\",string\""
	Held   any
}
`

const allocations = `package scratch

import "testing"

func TestAllocations(t *testing.T) {
	v := &T{Names: map[string][]int8{"b": {1}, "a": nil}, Codes: map[int16]map[uint]T{-1000: {7: {}, 1000: {}}}}
	var buf []byte
	var err error
	if n := testing.AllocsPerRun(50, func() { buf, err = v.AppendJSON(buf[:0]) }); n != 0 || err != nil {
		t.Errorf("%v allocations, %v", n, err)
	}
	if n := testing.AllocsPerRun(50, func() { buf, err = v.AppendJSON(nil) }); n != 1 || err != nil {
		t.Errorf("into a nil buffer: %v allocations, %v", n, err)
	}
}
`

func TestOnlyInterfacesGoToTheEngine(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{"types.go": concrete, "allocations_test.go": allocations})
	m.Generate([]string{"T"}, "json")
	code, err := os.ReadFile(filepath.Join(m.Dir, gen.DefaultOutput))
	if err != nil {
		t.Fatal(err)
	}
	calls := regexp.MustCompile(`Any\(.*`).FindAllString(string(code), -1)
	if len(calls) == 0 || slices.ContainsFunc(calls, func(call string) bool { return !strings.Contains(call, "v.Held") }) {
		t.Errorf("want calls for Held alone, got %q", calls)
	}
	m.MustGo("test", ".")
}
