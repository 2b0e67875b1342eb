package jsonwire

import (
	"reflect"

	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/memory"
)

// Register has package json code every T with these functions, provided that T still
// has the fingerprint that taut gen found. No more than levels containers may nest in a
// T without a check of the depth.
func Register[T any](fingerprint string, levels int, write func([]byte, *T, int) ([]byte, Fault), read func(Decoder, *T)) {
	if NewerRules && Reflects((*T)(nil)) {
		return
	}
	delimited.Register(reflect.TypeFor[T](), fingerprint, levels,
		func(b []byte, v memory.Pointer, room int) ([]byte, *delimited.ValueFault) {
			b, f := write(b, memory.As[T](v), room)
			return b, f.fault
		},
		func(d *delimited.Decoder, v memory.Pointer) { read(Decoder{d}, memory.As[T](v)) })
}

// Infallible gives a function that cannot fail the signature that Register takes.
func Infallible[T any](write func([]byte, *T) []byte) func([]byte, *T, int) ([]byte, Fault) {
	return func(b []byte, v *T, _ int) ([]byte, Fault) { return write(b, v), Fault{} }
}
