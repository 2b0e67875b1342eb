package bitpackgen_test

import (
	_ "embed"
	"flag"
	"reflect"
	"testing"

	"github.com/taut/taut/internal/gen/gentest"
	"github.com/taut/taut/internal/schema/layout/layouttest"
)

var randomTypes = flag.Int("types", 240, "how many random types to generate code for")

//go:embed testdata/check_test.go
var checkSource string

func TestRandomTypesAgreeWithReflection(t *testing.T) {
	types := make([]reflect.Type, *randomTypes)
	for i := range types {
		types[i] = layouttest.Any(uint64(i)).Type
	}
	gentest.Differential(t, types, checkSource, "bitpack")
}
