package counted_test

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/msgpack"
)

type (
	Base    struct{ X int }
	hidden  struct{ H int }
	Derived struct {
		Base
		Y int
	}
	Indirect struct {
		*Base
		Y int
	}
	Row struct {
		_ struct{} `codec:",toarray"`
		*Base
		A int
		B string `codec:",omitempty"`
	}
	Tree[T any] struct {
		Value T
		Kids  []*Tree[T]
	}
	point struct{ X, Y int8 }
	octet uint8
)

func TestValuesRoundTrip(t *testing.T) {
	values := []any{
		true, int8(-128), int16(-129), int32(math.MinInt32), int64(math.MinInt64), int64(math.MaxInt64), -4294967295 + int64(0),
		uint8(255), uint16(65535), uint32(1 << 23), uint64(math.MaxUint64), uintptr(7),
		float32(0.1), 0.1, 1.5, math.Inf(-1), math.SmallestNonzeroFloat64, float32(math.MaxFloat32),
		"", "héllo", "\xff", strings.Repeat("x", 70000), []byte{}, []byte(nil), []octet{1, 2}, [3]byte{1, 2, 3}, [0]int{},
		[]int(nil), []int{}, [2][]string{{"a"}, nil}, []struct{}{{}, {}}, []float32{0, 1.5, 0.1}, []uint16{1, 300},
		map[string]int(nil), map[string]int{}, map[int8]string{-1: "a", 2: "b"}, map[point]bool{{1, 2}: true},
		map[[2]byte][]int{{1, 2}: {3}}, map[float64]bool{0.5: true}, map[any]any{int64(1): "x", "k": nil, true: 0.5},
		time.Time{}, time.Unix(1700000000, 123456789).UTC(), time.Unix(-1, 1).UTC(), time.Unix(1<<40, 0).UTC(),
		Derived{Base{1}, 2}, Indirect{nil, 2}, Indirect{&Base{1}, 2}, Row{A: 1}, Row{Base: &Base{3}, B: "b"},
		Tree[string]{"a", []*Tree[string]{{Value: "b"}, nil}}, new(new(5)),
		struct {
			A int `codec:"-7,keyasint"`
			B int `codec:"a key that is longer than twenty-four bytes"`
			C int `codec:"a key that is longer than twenty-four bytes too"`
		}{1, 2, 3},
	}
	eachFormat(t, func(t *testing.T, f format) {
		for _, v := range values {
			b, got := f.bytes(t, v), zeroOf(v)
			if err := f.Unmarshal(b, got); err != nil || !reflect.DeepEqual(deref(got), v) || !f.Valid(b) {
				t.Errorf("%.40v (%T) came back as %.40v, %v", v, v, deref(got), err)
			}
			// An exact buffer takes the careful paths, and a roomy one the quick ones.
			for _, size := range []int{len(b), len(b) + 100} {
				buf := make([]byte, 0, size)
				if out, _ := f.with(taut.Deterministic()).Append(buf, v); !bytes.Equal(out, b) || cap(out) != size {
					t.Errorf("%T into %d bytes: got %.40x with capacity %d, want %.40x", v, size, out, cap(out), b)
				}
			}
		}
	})
}

func TestConversions(t *testing.T) {
	type pair struct {
		_    struct{} `codec:",toarray"`
		A, B int
	}
	eachFormat(t, func(t *testing.T, f format) {
		for _, c := range []struct{ wire, want any }{
			{7.0, int64(7)}, {float32(-128), int8(-128)}, {3, 3.0}, {-3, float32(-3)}, {1e19, uint64(1e19)},
			{0.1, float32(0.1)}, {uint64(math.MaxUint64), 0x1p64}, {math.Inf(1), float32(math.Inf(1))},
			{"ab", []byte("ab")}, {[]byte("ab"), "ab"}, {[]int{1, 255}, []byte{1, 255}}, {[]byte{1}, [2]byte{1}},
			{[]int{}, Base{}}, {[]int{}, map[string]int{}}, {[]int{1}, [2]int{1}},
			{[]int{1}, pair{A: 1}}, {[]any{1, 2, []int{3}}, pair{A: 1, B: 2}}, {map[string]int{"B": 2}, pair{B: 2}},
			{map[any]any{"x": 1, "X": 2, 5: 3, 0.5: []int{1}}, Base{2}},
			{"2023-11-14T22:13:20Z", time.Unix(1700000000, 0).UTC()},
		} {
			got := zeroOf(c.want)
			if err := f.Unmarshal(f.bytes(t, c.wire), got); err != nil || !reflect.DeepEqual(deref(got), c.want) {
				t.Errorf("%#v: got %#v, %v; want %#v", c.wire, deref(got), err, c.want)
			}
		}
	})
}

func TestValuesThatDoNotFit(t *testing.T) {
	type player struct{ Items map[string]int8 }
	type needs struct {
		A int
		B int `codec:"b,required"`
	}
	eachFormat(t, func(t *testing.T, f format) {
		for _, c := range []struct {
			wire, target any
			sentinel     error
			path         string
		}{
			{3.5, 0, taut.ErrMismatch, ""},
			{math.NaN(), 0, taut.ErrMismatch, ""},
			{math.Inf(1), 0, taut.ErrFieldOverflow, ""},
			{0x1p63, int64(0), taut.ErrFieldOverflow, ""},
			{uint64(1<<63 + 5), int64(0), taut.ErrFieldOverflow, ""},
			{-1, uint64(0), taut.ErrFieldOverflow, ""},
			{-129, int8(0), taut.ErrFieldOverflow, ""},
			{1e39, float32(0), taut.ErrFieldOverflow, ""},
			{[]int{1, 65536, 0, 0, 0, 0, 0, 0, 0, 0, 0}, []uint16{}, taut.ErrFieldOverflow, "[1]"},
			{5, "", taut.ErrMismatch, ""},
			{5, map[string]int{}, taut.ErrMismatch, ""},
			{[]int{1}, Base{}, taut.ErrMismatch, ""},
			{[]int{1, 2, 3}, [2]int{}, taut.ErrMismatch, ""},
			{[]byte{1, 2, 3}, [2]byte{}, taut.ErrMismatch, ""},
			{[]any{nil, map[string]any{"Items": map[string]int{"axe": 300}}}, []player{}, taut.ErrFieldOverflow, `[1].Items["axe"]`},
			{[]any{Base{1}}, []needs{}, taut.ErrMismatch, "[0].B"},
			{map[[1]int]int{{1}: 1}, nil, taut.ErrMismatch, ""},
			{map[[1][1]int]int{{{1}}: 1}, map[[1]any]int{}, taut.ErrMismatch, ""},
			{hidden{1}, struct{ *hidden }{}, taut.ErrUnsupportedType, "H"},
			{5, struct{ error }{}, taut.ErrUnsupportedType, ""},
			{map[string]int{"E": 1}, struct{ E error }{}, taut.ErrUnsupportedType, "E"},
		} {
			wantError(t, f.Unmarshal(f.bytes(t, c.wire), zeroOf(c.target)), c.sentinel, c.path)
		}

		b := f.bytes(t, []any{1, "x"})
		if offset := wantError(t, f.Unmarshal(b, new([]int)), taut.ErrMismatch, "[1]"); int(offset) != len(b)-len(f.bytes(t, "x")) {
			t.Errorf("the offset is %d in %x", offset, b)
		}
		wantError(t, f.Unmarshal(append(b, b...), new(any)), taut.ErrTrailingData, "")
		for _, target := range []any{nil, 5, (*int)(nil)} {
			wantError(t, f.Unmarshal(b, target), taut.ErrUnsupportedType, "")
		}
	})
}

type endless *endless

func TestTypesThatWouldLoseDataAreRefused(t *testing.T) {
	for path, v := range map[string]any{
		"C": struct{ C []chan int }{},
		"M": struct{ M sync.Map }{},
		"E": struct{ E struct{ sync.Mutex } }{},
		"Y": struct {
			X int `msgpack:"1,keyasint"`
			Y int `msgpack:"01,keyasint"`
		}{},
		"P": struct{ P endless }{},
		"A": struct {
			A int `msgpack:"a,omitemtpy"`
		}{},
		"K": struct {
			K int `msgpack:"k,keyasint"`
		}{},
		"[0].Z": []any{struct{ Z complex64 }{}},
	} {
		out, err := msgpack.Append([]byte{1}, v)
		if offset := wantError(t, err, taut.ErrUnsupportedType, path); len(out) != 1 || offset != -1 {
			t.Errorf("%s: got %x at offset %d", path, out, offset)
		}
	}
	_, err := msgpack.For[struct{ F func() }]()
	wantError(t, err, taut.ErrUnsupportedType, "F")
}

type zeroAtFive int

func (z *zeroAtFive) IsZero() bool { return *z == 5 }

func TestTagsChooseKeys(t *testing.T) {
	v := struct {
		A int        `msgpack:"a" msg:"x" json:"x"`
		B int        `msg:"b" codec:"x"`
		C int        `codec:"c,foreign" json:"w"`
		D int        `json:"d,string" yaml:"y"`
		E int        `msgpack:"-" json:"z"`
		F []int      `json:",omitempty"`
		G time.Time  `json:",omitzero"`
		H zeroAtFive `json:",omitzero"`
	}{F: []int{}, H: 5}
	for want, opt := range map[string]taut.Option{"abcd": {}, "ABCEFGHy": taut.Tags("yaml")} {
		b, _ := msgpack.With(opt).Marshal(v)
		var got map[string]any
		if err := msgpack.Unmarshal(b, &got); err != nil || len(got) != len(want) {
			t.Fatalf("got %v, %v; want the keys %s", got, err, want)
		}
		for _, key := range want {
			if _, ok := got[string(key)]; !ok {
				t.Errorf("%v lacks %c", got, key)
			}
		}
	}
}

func TestWideStructCountsItsOmissions(t *testing.T) {
	var fields []reflect.StructField
	for i := range 130 {
		fields = append(fields, reflect.StructField{Name: "F" + strings.Repeat("x", i), Type: reflect.TypeFor[int](), Tag: `json:",omitempty"`})
	}
	v := reflect.New(reflect.StructOf(fields))
	for i := 0; i < 130; i += 3 {
		v.Elem().Field(i).SetInt(int64(i + 1))
	}
	eachFormat(t, func(t *testing.T, f format) {
		got := zeroOf(v.Elem().Interface())
		if err := f.with(taut.Strict()).Unmarshal(f.bytes(t, v.Interface()), got); err != nil || !reflect.DeepEqual(got, v.Interface()) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestDecodingIntoAFilledValue(t *testing.T) {
	type target struct {
		Kept, Nulled int
		Pointer      *int
		Map          map[string]int
		Rows         []Derived
		Held         any
		Array        [2]Derived
	}
	eachFormat(t, func(t *testing.T, f format) {
		rows, held := []Derived{{Base{1}, 1}, {Base{1}, 1}}, new(Base)
		got := target{1, 2, new(3), map[string]int{"old": 1}, rows, held, [2]Derived(rows)}
		err := f.Unmarshal(f.bytes(t, map[string]any{
			"Nulled": nil, "Pointer": nil, "Map": map[string]int{"new": 2}, "Rows": []Base{{9}}, "Held": Base{4}, "Array": []Base{{9}},
		}), &got)
		want := target{1, 2, nil, map[string]int{"old": 1, "new": 2}, []Derived{{Base: Base{9}}}, &Base{4}, [2]Derived{{Base{9}, 1}}}
		if err != nil || !reflect.DeepEqual(got, want) || &got.Rows[0] != &rows[0] || got.Held != held {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestStrict(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		strict := f.with(taut.Strict())
		twice := bytes.ReplaceAll(f.bytes(t, Derived{Base{1}, 2}), []byte("Y"), []byte("X"))
		for path, target := range map[string][]any{"X": {new(Base)}, `["X"]`: {new(any), new(map[string]int), &map[string]int8{"old": 1}}} {
			for _, v := range target {
				wantError(t, strict.Unmarshal(twice, v), taut.ErrMismatch, path)
				if err := f.Unmarshal(twice, v); err != nil {
					t.Error(err)
				}
			}
		}
		if filled := (map[string]int{"X": 5}); strict.Unmarshal(f.bytes(t, Base{1}), &filled) != nil || filled["X"] != 1 {
			t.Errorf("a key that the map already had counts as repeated: %v", filled)
		}
		wantError(t, strict.Unmarshal(f.bytes(t, Derived{}), new(Base)), taut.ErrMismatch, "")

		bad := struct{ S []string }{[]string{"\xff"}}
		_, err := strict.Marshal(bad)
		wantError(t, err, taut.ErrSyntax, "S[0]")
		wantError(t, strict.Unmarshal(f.bytes(t, bad), &bad), taut.ErrSyntax, "S[0]")
		if strict.Valid(f.bytes(t, []string{"\xff", "padding past the end"})) {
			t.Error("Valid takes invalid UTF-8")
		}
	})
}

func TestNilAsEmpty(t *testing.T) {
	type holder struct {
		S []int
		B []byte
		M map[int]int
		A any
	}
	eachFormat(t, func(t *testing.T, f format) {
		got, _ := f.with(taut.NilAsEmpty(), taut.Deterministic()).Marshal(holder{A: []any(nil)})
		if want := f.bytes(t, holder{[]int{}, []byte{}, map[int]int{}, []any{}}); !bytes.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	})
}

func TestDecodedValueOwnsItsMemoryUnlessBorrowed(t *testing.T) {
	eachFormat(t, func(t *testing.T, f format) {
		typ := reflect.StructOf([]reflect.StructField{
			{Name: "S", Type: reflect.TypeFor[string]()}, {Name: "B", Type: reflect.TypeFor[[]byte]()},
			{Name: "R", Type: f.raw}, {Name: "A", Type: reflect.TypeFor[any]()}, {Name: "N", Type: reflect.TypeFor[[]int]()},
		})
		message := f.bytes(t, map[string]any{"S": "s", "B": []byte("b"), "R": []int{1}, "A": []any{"x", []byte("y")}, "N": []int{1, 2}})
		for opt, shares := range map[taut.Option]bool{{}: false, taut.Borrow(): true} {
			src, got, want := bytes.Clone(message), reflect.New(typ), reflect.New(typ)
			if f.with(opt).Unmarshal(src, got.Interface()) != nil || f.Unmarshal(message, want.Interface()) != nil {
				t.Fatal("cannot decode")
			}
			clear(src)
			for i := range 4 {
				if same := reflect.DeepEqual(got.Elem().Field(i).Interface(), want.Elem().Field(i).Interface()); same == shares {
					t.Errorf("borrowing %t: field %d is %v", shares, i, got.Elem().Field(i))
				}
			}
			for _, i := range []int{1, 2, 4} {
				if s := got.Elem().Field(i); s.Cap() != s.Len() {
					t.Errorf("field %d has spare capacity", i)
				}
			}
		}
	})
}

// Short keys and strings are copied and compared in overlapping words.
func TestEveryLengthOfKeyAndString(t *testing.T) {
	letters := strings.Repeat("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstu", 3)
	eachFormat(t, func(t *testing.T, f format) {
		for n := 1; n <= len(letters); n++ {
			text := letters[:n]
			v := reflect.New(reflect.StructOf([]reflect.StructField{{Name: text, Type: reflect.TypeFor[string]()}}))
			v.Elem().Field(0).SetString(text)
			b := f.bytes(t, v.Interface())
			if bytes.Count(b, []byte(text)) != 2 {
				t.Fatalf("%q is not twice in %x", text, b)
			}
			for i := range n {
				v.Elem().SetZero()
				other := bytes.Clone(b)
				other[bytes.Index(b, []byte(text))+i] = '_'
				if err := f.Unmarshal(other, v.Interface()); err != nil || !v.Elem().IsZero() {
					t.Fatalf("%q was taken for the key %s: %v", other, text, err)
				}
			}
			if err := f.Unmarshal(b, v.Interface()); err != nil || v.Elem().Field(0).String() != text {
				t.Fatalf("got %v, %v", v.Elem(), err)
			}
		}
	})
}
