// Package lookup gives the path of Get its meaning, for all five formats.
//
// Nothing here lets a path escape to the heap, so that a caller's variable keys
// and indexes cost no allocation.
package lookup

import (
	"reflect"

	"github.com/taut/taut/internal/fault"
)

// A Kind is what a Step holds.
type Kind uint8

// The kinds.
const (
	Unusable Kind = iota
	Text          // keys a map
	Natural       // indexes an array or keys a map
	Negative      // keys a map
)

// A Step is one element of a path.
type Step struct {
	Kind Kind
	Text string
	Int  uint64 // in two's complement
}

// StepOf returns the Step for a string or an integer of any type.
func StepOf(element any) Step {
	switch e := element.(type) {
	case string:
		return Step{Kind: Text, Text: e}
	case int:
		return signed(int64(e))
	}
	switch v := reflect.ValueOf(element); {
	case v.Kind() == reflect.String:
		return Step{Kind: Text, Text: v.String()}
	case v.CanInt():
		return signed(v.Int())
	case v.CanUint():
		return Step{Kind: Natural, Int: v.Uint()}
	}
	return Step{}
}

func signed(n int64) Step {
	if n < 0 {
		return Step{Kind: Negative, Int: uint64(n)}
	}
	return Step{Kind: Natural, Int: uint64(n)}
}

// Failed returns the error of a Get that found nothing. The argument malformed is what
// was wrong with the input, or nil. A path with a step that could never match is
// reported in its place.
//
// An absent value is an ordinary answer, so it gets the bare ErrNotFound, which
// allocates nothing.
func Failed(pkg string, path []any, malformed error) error {
	for i, element := range path {
		if StepOf(element).Kind == Unusable {
			const why = "element %d of the path has the type %v, and must be a string or an integer"
			return fault.Unsupported(why, i, reflect.TypeOf(element)).Public(pkg, "")
		}
	}
	if malformed != nil {
		return malformed
	}
	return fault.ErrNotFound
}
