package gotypes_test

import (
	"encoding"
	"reflect"
	"testing"

	"github.com/taut/taut/internal/gen/gotypes"
	"github.com/taut/taut/internal/gen/gotypes/internal/specimen"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/testenv"
)

func TestSourceTypesAnswerAsReflectDoes(t *testing.T) {
	testenv.Tool(t, "go")
	pkg, err := gotypes.Load(t.Context(), "", "./internal/specimen")
	if err != nil {
		t.Fatal(err)
	}
	all, err := pkg.Lookup("All")
	if err != nil {
		t.Fatal(err)
	}
	compare(t, all, schema.Of(reflect.TypeFor[specimen.All]()), map[schema.Type]schema.Type{})
}

var hooks = []reflect.Type{
	reflect.TypeFor[encoding.TextMarshaler](),
	reflect.TypeFor[encoding.BinaryUnmarshaler](),
	reflect.TypeFor[interface{ IsZero() bool }](),
	reflect.TypeFor[error](),
}

func compare(t *testing.T, got, want schema.Type, seen map[schema.Type]schema.Type) {
	if earlier, ok := seen[want]; ok {
		if got != earlier {
			t.Errorf("two occurrences of %s are not equal", want)
		}
		return
	}
	seen[want] = got

	describe := func(t schema.Type) []any {
		facts := []any{t.Kind(), t.String(), t.Name(), t.PkgPath()}
		for _, hook := range hooks {
			facts = append(facts, t.Receiver(hook))
		}
		if t.Kind() == reflect.Array {
			facts = append(facts, t.Len())
		}
		if t.Kind() == reflect.Struct {
			for _, field := range t.Fields() {
				field.Type = nil
				facts = append(facts, field)
			}
		}
		return facts
	}
	if got, want := describe(got), describe(want); !reflect.DeepEqual(got, want) {
		t.Fatalf("from source: %v\nby reflect: %v", got, want)
	}

	switch want.Kind() {
	case reflect.Map:
		compare(t, got.Key(), want.Key(), seen)
		fallthrough
	case reflect.Array, reflect.Pointer, reflect.Slice:
		compare(t, got.Elem(), want.Elem(), seen)
	case reflect.Struct:
		for i, field := range want.Fields() {
			if field.Exported {
				compare(t, got.Fields()[i].Type, field.Type, seen)
			}
		}
	}
}
