package json_test

import (
	"bytes"
	"math"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/taut/taut"
	"github.com/taut/taut/json"
)

func TestGoldenBytes(t *testing.T) {
	type wide struct {
		N uint64 `json:",string"`
	}
	for _, c := range []struct {
		value any
		text  string
	}{
		{float32(0.1), `0.1`},
		{[]float64{1e-8, 1e-6, 1e20, 1e21, math.Copysign(0, -1), 5e-324}, `[1e-8,0.000001,100000000000000000000,1e+21,-0,5e-324]`},
		{wide{math.MaxUint64}, `{"N":"18446744073709551615"}`},
		{"<é\u2028\x00\n\"", `"\u003cé\u2028\u0000\n\""`},
		{[]byte("hi"), `"aGk="`},
		{[2]byte{1, 2}, `[1,2]`},
		{map[int]bool{9: true, 10: false, -1: true}, `{"-1":true,"10":false,"9":true}`},
		{map[string]any{"b": nil, "a": []any{}}, `{"a":[],"b":null}`},
		{time.Unix(1700000000, 5e8).UTC(), `"2023-11-14T22:13:20.5Z"`},
		{embedding{Base: Base{X: 1}, Other: &Other{Y: 2}}, `{"X":1,"Y":2,"Z":0,"Shadowed":""}`},
	} {
		if got, err := json.Marshal(c.value); string(got) != c.text || err != nil {
			t.Errorf("wrote %s, %v; want %s", got, err, c.text)
		}
		back := reflect.New(reflect.TypeOf(c.value))
		if err := json.Unmarshal([]byte(c.text), back.Interface()); err != nil || !reflect.DeepEqual(back.Elem().Interface(), c.value) {
			t.Errorf("%s: read %v, %v", c.text, back.Elem(), err)
		}
	}
}

func TestEveryBase64Character(t *testing.T) {
	var b []byte
	for i := range 400 {
		sameEncoding(t, b)
		b = append(b, byte(i*i/7+i))
	}
}

func TestOddValuesEncodeAsInEncodingJSON(t *testing.T) {
	for _, v := range []any{
		nil, math.NaN(), float32(math.Inf(1)), []any{math.Inf(-1)}, make(chan int), []chan int{}, (*func())(nil),
		map[bool]int(nil), map[*valueText]int{nil: 1, {2}: 2}, json.Number("1x"), json.RawMessage("{"),
		json.RawMessage("\ufeff1"), time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), struct{ time.Time }{},
		map[time.Time]struct{}{{}: {}}, struct{ M json.Marshaler }{}, []struct{}{{}, {}},
		struct {
			Empty float64 `json:",omitempty"`
			Zero  float32 `json:",omitzero"`
		}{math.Copysign(0, -1), float32(math.Copysign(0, -1))},
	} {
		sameEncoding(t, v)
	}
}

func TestOddTargetsDecodeAsInEncodingJSON(t *testing.T) {
	for _, target := range []func() any{
		func() any { return nil },
		func() any { return 1 },
		func() any { return (*int)(nil) },
		func() any { return new(map[bool]int) },
		func() any { return new([]struct{}) },
		func() any { return new([]pointerText) },
		func() any { return new(complex64) },
		func() any { return &struct{ A error }{&json.InvalidUnmarshalError{}} },
		func() any { return new([]Base{{X: 1, Twice: 2}, {X: 3}}[:1]) },
		func() any { v := new(any); *v = v; return v },
	} {
		for _, src := range []string{`null`, `1`, `"QQ=="`, `[{"X":5},{},null,{},{}]`, `{"a":{"Type":null}}`, `[`} {
			got, want := target(), target()
			if _, itself := got.(*any); itself && (src == "[" || v2) { // where encoding/json never returns
				continue
			}
			sameDecoding(t, []byte(src), got, want)
		}
	}
}

func TestByteOrderMarkIsSkipped(t *testing.T) {
	src := []byte("\ufeff [1]")
	var v []int
	var compact bytes.Buffer
	if !json.Valid(src) || json.Unmarshal(src, &v) != nil || v[0] != 1 || json.Compact(&compact, src) != nil || compact.String() != "[1]" {
		t.Errorf("read %v and %q", v, &compact)
	}
	if json.Valid([]byte(" \ufeff1")) {
		t.Error("accepted a mark that does not begin the input")
	}
}

func TestNilAsEmpty(t *testing.T) {
	got, err := json.With(taut.NilAsEmpty()).Marshal([]any{[]int(nil), []any(nil), []byte(nil), map[int]int(nil), namedObject(nil), (*int)(nil)})
	if want := `[[],[],"",{},{},null]`; string(got) != want || err != nil {
		t.Errorf("wrote %s, %v; want %s", got, err, want)
	}
}

func TestTagsReachInsideInterfaces(t *testing.T) {
	type item struct {
		A int `db:"a" json:"x"`
		B int `json:"y"`
	}
	config := json.With(taut.Tags("db"))
	got, err := config.Marshal([]any{item{1, 2}})
	if string(got) != `[{"a":1,"B":2}]` || err != nil {
		t.Errorf("wrote %s, %v", got, err)
	}
	var back item
	if err := config.Unmarshal(got, &[]any{&back}); err != nil || back != (item{1, 2}) {
		t.Errorf("read %v, %v", back, err)
	}
}

func TestOnlyBorrowPointsIntoTheInput(t *testing.T) {
	type message struct {
		Plain, Escaped, Later string
		Raw                   json.RawMessage
	}
	for want, config := range map[string]json.Config{"abc": {}, "Xbc": json.With(taut.Borrow())} {
		var m message
		src := []byte(`{"Plain":"abc","Escaped":"a\n","Later":"b\t","Raw":"a"}`)
		if err := config.Unmarshal(src, &m); err != nil {
			t.Fatal(err)
		}
		copy(src, bytes.ReplaceAll(src, []byte("a"), []byte("X")))
		if !reflect.DeepEqual(m, message{want, "a\n", "b\t", []byte(`"a"`)}) {
			t.Errorf("got %q", m)
		}
	}
}

func TestAppendingToADecodedSliceHarmsNoOther(t *testing.T) {
	var v struct {
		Ints    [][]int32
		Strings [][]string
		Bases   [][]Base
		Anys    [][]any
	}
	rows := func(row string) string { return "[" + strings.Repeat(row+",", 9) + row + "]" }
	src := `{"Ints":` + rows("[1]") + `,"Strings":` + rows(`["a"]`) + `,"Bases":` + rows("[{}]") + `,"Anys":` + rows("[1]") + "}"
	if err := json.Unmarshal([]byte(src), &v); err != nil {
		t.Fatal(err)
	}
	before := sameEncoding(t, v)
	for i := range 10 {
		_, _ = append(v.Ints[i], 7, 7), append(v.Strings[i], "x")
		_, _ = append(v.Bases[i], Base{X: 7}), append(v.Anys[i], 7)
	}
	if after := sameEncoding(t, v); !bytes.Equal(before, after) {
		t.Errorf("%s became %s", before, after)
	}
}

func TestCodecIsSafeForConcurrentUse(t *testing.T) {
	codec, err := json.For[tree]()
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			for range 20 {
				v := &tree{Name: strings.Repeat("\n", int(seed)), Refs: map[string]tree{"b": {}, "a": {Kids: []*tree{nil}}}}
				src, err := codec.Append(nil, v)
				back := new(tree)
				n, decodeErr := codec.Decode(append(src, " more"...), back)
				if err != nil || decodeErr != nil || n != len(src) || !reflect.DeepEqual(back, v) {
					t.Errorf("%s: used %d bytes; %v, %v", src, n, err, decodeErr)
				}
			}
		})
	}
	group.Wait()
}

type panicky struct{}

func (panicky) MarshalJSON() ([]byte, error) { panic(errHook) }
func (*panicky) UnmarshalJSON([]byte) error  { panic(errHook) }

func TestAPanickingHookSpoilsNoLaterCall(t *testing.T) {
	for _, call := range []func(){
		func() { _, _ = json.Marshal(map[string]any{"a": 1, "b": map[int]panicky{1: {}}}) },
		func() { _ = json.Unmarshal([]byte(`{"1":[{}]}`), new(map[int][]panicky)) },
	} {
		func() {
			defer func() {
				if recover() != errHook {
					t.Error("the hook's panic did not reach the caller")
				}
			}()
			call()
		}()
		sameDecoding(t, sameEncoding(t, map[string]any{"c": []int{1}}), new(any), new(any))
	}
}
