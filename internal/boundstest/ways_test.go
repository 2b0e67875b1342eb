package boundstest

import (
	"bytes"
	"encoding/binary"
	"io"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/boundstest/current"
	"github.com/taut/taut/internal/boundstest/first"
	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

type config interface {
	Marshal(any) ([]byte, error)
	Unmarshal([]byte, any) error
}

type format struct {
	name   string
	with   func(...taut.Option) config
	stream func(r io.Reader, v any, opts ...taut.Option) error

	// The heads of an array and of a map with a count of four bytes, and a byte
	// that starts no value.
	array, table, invalid string
}

func newFormat[D interface{ Decode(any) error }, C interface {
	config
	NewDecoder(io.Reader) D
}](name string, with func(...taut.Option) C, array, table, invalid string,
) format {
	return format{
		name: name, array: array, table: table, invalid: invalid,
		with:   func(opts ...taut.Option) config { return with(opts...) },
		stream: func(r io.Reader, v any, opts ...taut.Option) error { return with(opts...).NewDecoder(r).Decode(v) },
	}
}

var formats = []format{
	newFormat("msgpack", msgpack.With, "\xdd", "\xdf", "\xc1"),
	newFormat("cbor", cbor.With, "\x9a", "\xba", "\x1c"),
	newFormat("binc", binc.With, "\x62", "\x72", "\xe0"),
	newFormat("simple", simple.With, "\xeb", "\xf3", "\xff"),
	newFormat("json", json.With, "", "", "?"),
}

func (f format) isJSON() bool { return f.name == "json" }

func (f format) encode(v any) string {
	b, err := f.with().Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(b)
}

// openArray starts an array that claims n elements.
func (f format) openArray(n int) string {
	if f.isJSON() {
		return "["
	}
	return f.array + string(binary.BigEndian.AppendUint32(nil, uint32(n)))
}

// openMap starts a map that claims n pairs, with its first key.
func (f format) openMap(n int, key string) string {
	if f.isJSON() {
		return "{" + f.encode(key) + ":"
	}
	return f.table + string(binary.BigEndian.AppendUint32(nil, uint32(n))) + f.encode(key)
}

// repeatedKey returns a map that has the key "k" n times.
func (f format) repeatedKey(n int) string {
	if f.isJSON() {
		return `{"k":1` + strings.Repeat(`,"k":1`, n-1) + "}"
	}
	return f.openMap(n, "k") + f.encode(1) + strings.Repeat(f.encode("k")+f.encode(1), n-1)
}

// A way is one path by which a format's bytes become a value, and back.
type way struct {
	format
	name    string
	decode  func(src []byte, v any) error
	marshal func(v any) ([]byte, error)
}

// generated has the types with generated code, by the type that they are made of.
var generated = map[string][]any{
	"current": {new(current.Pages), new(current.Books), new(current.Words), new(current.Counts), new(current.Lists), new(current.Tokens), new(current.Loop)},
	"first":   {new(first.Pages), new(first.Books), new(first.Words), new(first.Counts), new(first.Lists), new(first.Tokens), new(first.Loop)},
}

// call calls the generated method for what v points at, or reports that it has none.
func call(release, method string, v any, b []byte) (result reflect.Value, err error, ok bool) {
	for _, root := range generated[release] {
		if t, from := reflect.TypeOf(root), reflect.ValueOf(v); from.Type().Elem().ConvertibleTo(t.Elem()) {
			out := reflect.NewAt(t.Elem(), from.UnsafePointer()).MethodByName(method).Call([]reflect.Value{reflect.ValueOf(b)})
			err, _ = out[1].Interface().(error)
			return out[0], err, true
		}
	}
	return result, nil, false
}

// ways returns them all. Generated code leaves a type that it lacks to reflection.
func ways() (all []way) {
	for _, f := range formats {
		c := f.with()
		all = append(all,
			way{f, f.name, c.Unmarshal, c.Marshal},
			way{f, f.name + "/stream", func(src []byte, v any) error { return f.stream(bytes.NewReader(src), v) }, c.Marshal})
		suffix := map[string]string{"msgpack": "Msgpack", "json": "JSON"}[f.name]
		if suffix == "" {
			continue
		}
		for _, release := range []string{"current", "first"} {
			decode := func(src []byte, v any) error {
				if _, err, ok := call(release, "Decode"+suffix, v, src); ok {
					return err
				}
				return c.Unmarshal(src, v)
			}
			encode := func(v any) ([]byte, error) {
				if b, err, ok := call(release, "Append"+suffix, v, nil); ok {
					return b.Bytes(), err
				}
				return c.Marshal(v)
			}
			all = append(all, way{f, f.name + "/" + release, decode, encode})
		}
	}
	return all
}

func eachWay(t *testing.T, test func(*testing.T, way)) {
	for _, w := range ways() {
		t.Run(w.name, func(t *testing.T) { test(t, w) })
	}
}

func eachFormat(t *testing.T, test func(*testing.T, format)) {
	for _, f := range formats {
		t.Run(f.name, func(t *testing.T) { test(t, f) })
	}
}

const (
	kib = 1 << 10
	mib = 1 << 20
)

func allocated(run func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// heap returns the bytes that are alive after so many collections. The second
// empties the pools.
func heap(collections int) int {
	for range collections {
		runtime.GC()
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// keptAlive returns the bytes that only *v holds, which it sets to nil.
func keptAlive(v *any) int {
	with := heap(2)
	*v = nil
	return with - heap(1)
}

func list[T any](n int, element func(i int) T) []T {
	s := make([]T, n)
	for i := range s {
		s[i] = element(i)
	}
	return s
}

func table[T any](n int, element func(i int) T) map[string]T {
	m := map[string]T{}
	for i := range n {
		m[strconv.Itoa(i)] = element(i)
	}
	return m
}

func TestGeneratedCodeIsCurrent(t *testing.T) { gentest.Current(t, "current/roots.go") }
