package jsongen_test

import (
	"encoding"
	"encoding/json"
	"net"
	"reflect"
	"testing"
	"time"

	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/internal/gen/gentest/specimen"
	"github.com/taut/taut/internal/schema/model/modeltest"
)

const check = `package scratch

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/gen/gentest/agree"
	"github.com/taut/taut/internal/gen/gentest/specimen"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/json"
)

var (
	scalar = regexp.MustCompile("\"(\\\\.|[^\"\\\\])*\":?|[-+.\\w]+")
	inner  = regexp.MustCompile("\\[[^][{}\"]*\\]|\\{[^][{}]*\\}")
	member = regexp.MustCompile(",\"\\w+\":\\d+")
	others = strings.Fields("null true -1 300 1.5 1e999 \"\" \"7\" \"?\" [] {} [1,null,\"a,]\",4,5] {\"1\":2}")
)

// swap gives src values of other types and other keys.
func swap(src []byte, rng *rand.Rand) []byte {
	part := []*regexp.Regexp{scalar, inner}[rng.IntN(2)]
	tokens := 1 + len(part.FindAll(src, -1))
	return part.ReplaceAllFunc(src, func(token []byte) []byte {
		switch {
		case rng.IntN(tokens) > 1:
			return token
		case token[len(token)-1] == ':':
			return bytes.ToUpper(token)
		}
		return []byte(others[rng.IntN(len(others))])
	})
}

func check[T any](t *testing.T, i int) {
	reflecting := taut.MaxMemory(1 << 30) // that option means reflection
	codec := codecFor[T](t, reflecting)
	pair := agree.New[T](codec, "JSON")
	compare(t, codec, pair, i, 3)
	if pair.Type.Kind() == reflect.Slice && pair.Type.Elem() == reflect.TypeFor[specimen.Tree]() {
		checkDepth(t, pair)
	}
	for j, option := range []taut.Option{taut.MaxBytes(1 << 20), taut.Strict(), taut.MaxDepth(1 + i%4), taut.Borrow()} {
		pair := agree.Registered[T](codecFor[T](t, option, reflecting), codecFor[T](t, option))
		pair.Borrows, pair.SameError = option == taut.Borrow(), sameError
		compare(t, codec, pair, i+1000*j, 1)
	}
}

func codecFor[T any](t *testing.T, opts ...taut.Option) *json.Codec[T] {
	codec, err := json.For[T](opts...)
	if err != nil {
		t.Fatal(err)
	}
	return codec
}

// sameError compares encoding/json's error types too. Their messages show their fields.
func sameError(a, b error) bool {
	return reflect.TypeOf(a) == reflect.TypeOf(b) && (a == nil || a.Error() == b.Error())
}

func compare[T any](t *testing.T, codec *json.Codec[T], pair agree.Pair, seed, values int) {
	maker := modeltest.New(uint64(seed))
	maker.Lossy = true
	var earlier []byte
	for range values {
		src, ok := pair.Append(t, maker.Value(pair.Type))
		if !ok || len(src) > 4000 {
			continue
		}
		if _, err := codec.Decode(src, new(T)); err == nil {
			pair.Around(t, src, earlier, maker.Rand)
		}
		var indented bytes.Buffer
		if err := json.Indent(&indented, src, "", " "); err != nil {
			t.Fatal(err)
		}
		pair.Decode(t, indented.Bytes(), earlier)
		for range 24 {
			swapped := swap(src, maker.Rand)
			pair.Decode(t, swapped, earlier)
			checkCarryingOn(t, pair, swapped)
		}
		pair.Decode(t, member.ReplaceAll(src, []byte("$0$0")), earlier)
		earlier = src
	}
}

func checkCarryingOn(t *testing.T, pair agree.Pair, src []byte) {
	got, want := reflect.New(pair.Type).Interface(), reflect.New(pair.Type).Interface()
	_, err := pair.Reflected.Decode(src, want)
	pair.Generated.Decode(src, got)
	if _, wrongType := err.(*json.UnmarshalTypeError); wrongType && !agree.Equal(got, want) {
		t.Fatalf("%s\ngenerated:  %+v\nreflection: %+v", src, got, want)
	}
}

func checkDepth(t *testing.T, pair agree.Pair) {
	for _, depth := range []int{9_998, 9_999} {
		pair.Decode(t, []byte("["+strings.Repeat("{\"Next\":", depth)+"{}"+strings.Repeat("}", depth)+"]"), nil)
	}
	cycle := []specimen.Tree{{}}
	cycle[0].Next = &cycle[0]
	v := reflect.New(pair.Type)
	v.Elem().Set(reflect.ValueOf(cycle))
	if _, ok := pair.Append(t, v.Interface()); ok {
		t.Error("encoded a cycle")
	}
}
`

// natives is a literal, since generated code cannot import a test's types.
var natives = reflect.TypeFor[struct {
	Number json.Number
	Quoted *json.Number `json:",string"`
	Raw    json.RawMessage
	IP     net.IP
	Text   encoding.TextMarshaler
}]()

// corners has each kind of key, of quoted member and of named pointer.
var corners = reflect.TypeFor[struct {
	Signed   map[int8]float32
	Unsigned map[uint64][]byte
	Graded   map[specimen.Grade]specimen.Digit
	Ranked   map[specimen.Rank]any
	Grades   []specimen.Grade

	Bool   specimen.Flag   `json:",string"`
	Int    *int8           `json:",string"`
	Uint   uint16          `json:",string"`
	Float  float32         `json:",string"`
	String *specimen.Name  `json:",string"`
	Grade  *specimen.Grade `json:",string"`
	Rank   specimen.Rank   `json:",string"`

	Word  specimen.WordPointer
	Digit specimen.DigitPointer
	Odd   specimen.OddPointer `json:",omitzero"`
}]()

func TestGeneratedCodeAgreesWithTheEngine(t *testing.T) {
	m := modeltest.New(1)
	m.Lossy, m.Options = true, []string{"omitempty", "omitzero", "string"}
	named := modeltest.TypesOf(
		time.Time{}, specimen.Flag(false), specimen.Names{}, specimen.Octets{}, specimen.Ledger{}, specimen.Handle(nil),
		specimen.Tree{}, specimen.Generic{}, specimen.Derived{}, specimen.Odd(0), specimen.Word{}, specimen.Digit{},
		specimen.OneWay{}, specimen.Celsius{}, uintptr(0),
	)
	named = append(named, reflect.TypeFor[specimen.Object]())
	m.Leaves = append(m.Leaves, named...)
	m.Keys = append(m.Keys, modeltest.TypesOf(specimen.Name(""), specimen.Word{})...)

	types := append(modeltest.TypesOf(map[string][2]int{}, [3]byte{}, "", 0.0, []byte{}), natives, corners)
	for field := range corners.Fields() {
		types = append(types, reflect.StructOf([]reflect.StructField{field}))
	}
	for _, typ := range named {
		types = append(types, reflect.SliceOf(typ))
	}
	for len(types) < 70 {
		types = append(types, m.Struct(1+len(types)%3))
	}
	gentest.Differential(t, types, check, "json")
}
