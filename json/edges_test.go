package json_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// Keys and numbers are read by the word, so their lengths and their distance
// from the end of the input choose the path.

func TestKeysOfEveryLengthAgreeWithEncodingJSON(t *testing.T) {
	for n := 1; n <= 30; n++ {
		key := strings.Repeat("k", n)
		typ := reflect.StructOf([]reflect.StructField{{Name: "F", Type: reflect.TypeFor[int](), Tag: reflect.StructTag(`json:"` + key + `"`)}})
		texts := []string{`{"` + key + `k":7}`, `{"` + key + `": 7}`}
		for i := range n {
			texts = append(texts, `{"`+key[:i]+"x"+key[i+1:]+`":7}`)
		}
		whole := `{"` + key + `":7,"other":1234567890}`
		for end := range len(whole) + 1 {
			texts = append(texts, whole[:end])
		}
		for _, text := range texts {
			sameDecoding(t, []byte(text), reflect.New(typ).Interface(), reflect.New(typ).Interface())
		}
	}
}

func TestValuesAtTheEndAgreeWithEncodingJSON(t *testing.T) {
	values := strings.Fields(`- -0 01 -01.5 1. 1.e1 .5 1.5.5 1e 1E2 12345678 123456789.5 1234567.e 0.12345678e1
		123456789012345 1234567890123456 "" "a" "\u00e9" null {"a":"b","a":null,"c":1,"\n":"\t"}`)
	for _, value := range values {
		for _, typ := range []reflect.Type{
			reflect.TypeFor[int64](), reflect.TypeFor[uint32](), reflect.TypeFor[float32](), reflect.TypeFor[float64](),
			reflect.TypeFor[valueJSON](), reflect.TypeFor[map[string]string](),
		} {
			for end := 1; end <= len(value); end++ {
				for after := range 10 {
					text := fmt.Sprintf("%8s%s%*s", "", value[:end], after, "")
					sameDecoding(t, []byte(text), reflect.New(typ).Interface(), reflect.New(typ).Interface())
				}
			}
		}
	}
}

func TestMapsOfStringsAgreeWithEncodingJSON(t *testing.T) {
	labels := map[string]string{"b": "<", "a\xff": "\xff", "": "", "same prefix 2": "x", "same prefix 1": "y"}
	sameEncoding(t, labels)
	sameEncoding(t, map[string]any{"z": labels, "y": []map[string]string{nil, {}, labels}})
}
