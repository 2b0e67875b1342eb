//go:build go1.27 && goexperiment.jsonv2

package jsongen_test

import (
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
)

const changedTypes = `package scratch

import "time"

type (
	Inner  struct{ N int }
	Embeds struct{ In Inner "json:\",embed\"" }
	Open   struct{ Rest map[string]int "json:\",embed\"" }
	Exact  struct{ N int "json:\"n,case:strict\"" }
	Quoted struct{ N int "json:\",string\"" }
	Hooked struct{ In []Word }
	Word   struct{ N int }
	Plain  struct{ At time.Time }
)
`

// laterHook is added after the generator has run, which is how a file for Go 1.27
// looks to a generator under Go 1.26.
const laterHook = `//go:build go1.27

package scratch

import (
	stdjson "encoding/json"
	"encoding/json/jsontext"
	"reflect"
	"testing"

	"github.com/taut/taut/wire/jsonwire"
)

func (Word) MarshalJSONTo(e *jsontext.Encoder) error { return e.WriteToken(jsontext.String("hook")) }

type generated interface {
	AppendJSON([]byte) ([]byte, error)
	DecodeJSON([]byte) (int, error)
}

func TestAsEncodingJSON(t *testing.T) {
	for got, src := range map[generated]string{
		&Embeds{}: "{\"N\":1}", &Open{}: "{\"a\":1}", &Exact{}: "{\"N\":1}", &Quoted{}: "{\"N\":\"+1\"}", &Hooked{}: "{\"In\":[{}]}",
		&Plain{}: "{\"At\":\"2026-01-02T03:04:05\\u005a\"}",
	} {
		want := reflect.New(reflect.TypeOf(got).Elem()).Interface()
		if _, err := got.DecodeJSON([]byte(src)); err != nil || stdjson.Unmarshal([]byte(src), want) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v, want %+v", src, got, err, want)
		}
		wantText, _ := stdjson.Marshal(want)
		if text, err := got.AppendJSON(nil); string(text) != string(wantText) {
			t.Errorf("got %s, %v, want %s", text, err, wantText)
		}
	}
	if jsonwire.Reflects(&Plain{}) {
		t.Error("a type that does not change is reflected")
	}
}
`

func TestGeneratedCodeFollowsGo127(t *testing.T) {
	m := gentest.NewModule(t, map[string]string{"types.go": changedTypes, "hook_test.go": laterHook})
	m.Generate([]string{"Embeds", "Open", "Exact", "Quoted", "Hooked", "Plain"}, "json")
	m.MustGo("test", ".")
}
