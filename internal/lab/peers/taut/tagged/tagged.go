// Package tagged enters a bitpack Codec in the suite protocols. The workers with
// and without generated code share it, so that they make the same calls.
package tagged

import (
	"reflect"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/suite/protocols"
)

// Add enters the Codec of V, which is P or a type defined on it.
func Add[V, P any](variant string, l protocols.Layout[P]) {
	codec, unsupported := bitpack.For[V](taut.Borrow())
	var buf []byte
	protocols.Add(l, protocols.Entry[P, V]{
		Variant: variant,
		Decode: func(wires [][]byte, v *V) error {
			err := unsupported
			for i := 0; i < len(wires) && err == nil; i++ {
				_, err = codec.Decode(wires[i], v)
			}
			return err
		},
		Encode: func(values []V) ([]byte, error) {
			out, err := buf, unsupported
			for i := 0; i < len(values) && err == nil; i++ {
				out, err = codec.Append(out[:0], &values[i])
			}
			buf = out
			return out, err
		},
		Fill:   func(v *V, p *P) { *v = convert[V](*p) },
		Report: func(v *V) P { return convert[P](*v) },
	})
}

func convert[T any](v any) T { return reflect.ValueOf(v).Convert(reflect.TypeFor[T]()).Interface().(T) }
