// This program compares msgp's generated methods with taut under LikeMsgp. Its test
// supplies the packages generated and plain, which declare the same types.
package main

import (
	"bytes"
	"fmt"
	"log"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tinylib/msgp/msgp"

	generated "github.com/taut/taut/internal/lab/peers/compat/testdata/msgp/generated"
	plain "github.com/taut/taut/internal/lab/peers/compat/testdata/msgp/plain"
	"github.com/taut/taut/internal/schema/model/modeltest"
	"github.com/taut/taut/msgpack"
)

var like = msgpack.With(msgpack.LikeMsgp())

func main() {
	withMethods, without := append(generated.All, generated.Special...), append(plain.All, plain.Special...)
	for i := range withMethods {
		for seed := range uint64(20) {
			compare(typeOf(withMethods[i]), typeOf(without[i]), seed)
		}
	}
}

func typeOf(v any) reflect.Type { return reflect.Indirect(reflect.ValueOf(v)).Type() }

func value(t reflect.Type, seed uint64) any {
	m := modeltest.New(seed)
	m.Held = modeltest.TypesOf("", 0, int16(0), uint8(0), uint64(0), float32(0), 0.0, []byte{}, []any{}, []int32{}, map[string]any{}, time.Time{})
	return m.Value(t)
}

func compare(withMethods, without reflect.Type, seed uint64) {
	check := func(what string, err error, got, want any) {
		if err != nil || show(reflect.ValueOf(got)) != show(reflect.ValueOf(want)) {
			log.Fatalf("%v, seed %d: %s: %v\n got %s\nwant %s", slices.Collect(without.Fields()), seed, what, err, show(reflect.ValueOf(got)), show(reflect.ValueOf(want)))
		}
	}
	read := func(src []byte) (any, error) {
		v := reflect.New(withMethods).Interface()
		_, err := v.(msgp.Unmarshaler).UnmarshalMsg(src)
		return v, err
	}
	stored, err := value(withMethods, seed).(msgp.Marshaler).MarshalMsg(nil)
	check("msgp writing", err, nil, nil)
	want, err := read(stored)
	check("msgp reading", err, nil, nil)

	for _, t := range []reflect.Type{without, withMethods} {
		got, input := reflect.New(t).Interface(), bytes.Clone(stored)
		err := like.Unmarshal(input, got)
		clear(input) // not even zerocopy may point into it
		check("taut reading", err, got, want)

		written, err := like.Marshal(value(t, seed))
		// Sorted, the bytes do not depend on the order of maps.
		check("taut writing", err, slices.Sorted(slices.Values(written)), slices.Sorted(slices.Values(stored)))
		got, err = read(written)
		check("msgp reading what taut wrote", err, got, want)
	}
}

// show tells apart nil and empty, the types in an any, and the zones of times, but
// not the two packages.
func show(v reflect.Value) string {
	var parts []string
	switch kind := v.Kind(); {
	case kind == reflect.Invalid || (kind == reflect.Slice || kind == reflect.Map || kind == reflect.Pointer || kind == reflect.Interface) && v.IsNil():
		return "nil"
	case kind == reflect.Interface:
		return fmt.Sprintf("%s(%s)", v.Elem().Type(), show(v.Elem()))
	case kind == reflect.Pointer:
		return "&" + show(v.Elem())
	case v.Type() == reflect.TypeFor[time.Time]():
		return fmt.Sprintf("%#v", v.Interface())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Type().Field(i).Name+":"+show(v.Field(i)))
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for _, element := range v.Seq2() {
			parts = append(parts, show(element))
		}
	case kind == reflect.Map:
		for key, element := range v.Seq2() {
			parts = append(parts, show(key)+":"+show(element))
		}
		slices.Sort(parts)
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
