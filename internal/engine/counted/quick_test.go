package counted_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/schema/model/modeltest"
)

// Under Strict the encoder takes none of its quick paths, and under NoQuickPaths the
// decoder takes none. They are the references here.

// eachRandomStruct gives test pointers to values of random struct types.
func eachRandomStruct(t *testing.T, test func(*testing.T, format, *modeltest.Maker, any)) {
	types := uint64(300)
	if testing.Short() {
		types = 40
	}
	eachFormat(t, func(t *testing.T, f format) {
		for seed := range types {
			m := modeltest.New(seed)
			m.Options = []string{"omitempty"}[:seed%2]
			m.Keys = append(m.Keys, modeltest.TypesOf(int32(0), uint32(0))...)
			typ := m.Struct(3)
			if seed%5 == 0 {
				row := reflect.StructField{Name: "_", PkgPath: "test", Type: reflect.TypeFor[struct{}](), Tag: `codec:",toarray"`}
				fields := []reflect.StructField{row}
				for i := range m.IntN(12) {
					fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: m.Type(i % 2)})
				}
				typ = reflect.StructOf(fields)
			}
			if test(t, f, m, m.Value(typ)); t.Failed() {
				t.Fatalf("seed %d: %s", seed, typ)
			}
		}
	})
}

func TestProgramWritesWhatTheGeneralPathDoesInAnyCapacity(t *testing.T) {
	eachRandomStruct(t, func(t *testing.T, f format, m *modeltest.Maker, v any) {
		want, err := f.with(taut.Deterministic(), taut.Strict()).Marshal(v)
		if err != nil {
			t.Fatal(err)
		}
		for i := range 80 {
			room := max(len(want)+40-i, 0)
			if i >= 60 {
				room = m.IntN(len(want))
			}
			memory := bytes.Repeat([]byte{0xee}, 1+room+200)
			got, err := f.with(taut.Deterministic()).Append(memory[:1:1+room], v)
			switch {
			case err != nil || got[0] != 0xee || !bytes.Equal(got[1:], want):
				t.Fatalf("room for %d: got %x, %v; want %x", room, got, err, want)
			case bytes.Count(memory[1+room:], []byte{0xee}) != 200:
				t.Fatalf("room for %d: wrote past the capacity", room)
			case room >= len(want) && &got[0] != &memory[0]:
				t.Fatalf("room for %d: grew to hold %d bytes", room, len(want))
			}
		}

		unsorted, _ := f.Marshal(v)
		back := zeroOf(deref(v))
		if err := f.with(taut.Strict()).Unmarshal(unsorted, back); err != nil || !bytes.Equal(f.bytes(t, back), want) {
			t.Errorf("%x does not read back: %v", unsorted, err)
		}
	})
}

func TestProgramFindsTheValueThatIsTooDeep(t *testing.T) {
	eachRandomStruct(t, func(t *testing.T, f format, _ *modeltest.Maker, v any) {
		for depth := 1; depth <= 4; depth++ {
			_, got := f.with(taut.MaxDepth(depth), taut.Deterministic()).Marshal(v)
			_, want := f.with(taut.MaxDepth(depth), taut.Deterministic(), taut.Strict()).Marshal(v)
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("depth %d: got %v, want %v", depth, got, want)
			}
		}
	})
}

func TestQuickReadsAgreeWithTheGeneralPathOnDamagedInput(t *testing.T) {
	eachRandomStruct(t, func(t *testing.T, f format, m *modeltest.Maker, v any) {
		for i := range 60 {
			b := f.bytes(t, v)
			if i%2 == 1 {
				b, _ = f.Marshal(v) // in the declared order
			}
			if i%10 >= 8 {
				b = b[:m.IntN(len(b))]
			} else if i > 1 {
				b[m.IntN(len(b))] = byte(m.Uint32())
			}
			for _, c := range []config{f, f.with(taut.Borrow()), f.with(taut.Strict())} {
				got, want := zeroOf(deref(v)), zeroOf(deref(v))
				counted.NoQuickPaths = true
				wantErr := c.Unmarshal(b, want)
				counted.NoQuickPaths = false
				if err := c.Unmarshal(b, got); fmt.Sprint(err) != fmt.Sprint(wantErr) {
					t.Fatalf("%x: got %v, want %v", b, err, wantErr)
				}
				if wantErr == nil && !bytes.Equal(f.bytes(t, got), f.bytes(t, want)) {
					t.Fatalf("%x: got %+v, want %+v", b, got, want)
				}
			}
		}
	})
}

func TestIntegersInAnArrayAreWrittenAsTheyAreAlone(t *testing.T) {
	var signed []int64
	var unsigned []uint64
	for n := range 65 {
		for delta := -300; delta <= 300; delta++ {
			v := uint64(1)<<n + uint64(delta)
			signed, unsigned = append(signed, int64(v), -int64(v)), append(unsigned, v)
		}
	}
	eachFormat(t, func(t *testing.T, f format) {
		for _, numbers := range []any{signed, unsigned} {
			var alone []any
			for _, v := range reflect.ValueOf(numbers).Seq2() {
				alone = append(alone, v.Interface())
			}
			if !bytes.Equal(f.bytes(t, numbers), f.bytes(t, alone)) {
				t.Errorf("%T differs", numbers)
			}
		}
	})
}

// The engine uses a map as a predeclared type of the same shape, so the result
// must still work as what it is, with the collector running.
func TestMapsOfEveryShape(t *testing.T) {
	type (
		name  string
		id    int32
		point struct {
			X    float64
			Name string
			Next *int8
		}
	)
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	keys := modeltest.TypesOf("", name(""), id(0), uint32(0), 0, uint64(0), int16(0))
	elems := modeltest.TypesOf(false, int8(0), uint16(0), id(0), float32(0), 0, math.Pi, "", name(""), nil,
		[]string{}, []byte{}, &point{}, map[name]bool{}, point{}, struct{ A, B point }{}, struct{ A, B, C point }{},
		struct{}{}, struct{ A, B int32 }{}, [2]string{})
	m := modeltest.New(1)
	for _, key := range keys {
		for _, elem := range elems {
			want := reflect.MakeMap(reflect.MapOf(key, elem))
			for range 1 + m.IntN(3)*m.IntN(20) {
				want.SetMapIndex(reflect.ValueOf(m.Value(key)).Elem(), reflect.ValueOf(m.Value(elem)).Elem())
			}
			b, err := cborFormat.Marshal(want.Interface())
			got := zeroOf(want.Interface())
			if err == nil {
				err = cborFormat.Unmarshal(b, got)
			}
			runtime.GC()
			if err != nil || !reflect.DeepEqual(want.Interface(), deref(got)) {
				t.Errorf("%s: got %v, %v; want %v", want.Type(), deref(got), err, want)
			}
		}
	}
}
