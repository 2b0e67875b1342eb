package binarywire

import (
	"reflect"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
)

// Register has the format's package code every T with these functions, provided that
// T still has the fingerprint that taut gen found.
func Register[T any](w *Format, fingerprint string, write func(*Encoder, []byte, *T, int) ([]byte, Fault), read func(*Decoder, *T) Fault) {
	w.format.RegisterGenerated(reflect.TypeFor[T](), fingerprint, &counted.Coder{
		Append: func(walker *counted.Encoder, b []byte, _ *engine.Plan, ptr memory.Pointer) ([]byte, *fault.Fault) {
			b, f := write(memory.As[Encoder](memory.Of(walker)), b, memory.As[T](ptr), walker.Depth())
			return b, f.fault
		},
		Read: func(walker *counted.Decoder, _ *engine.Plan, ptr memory.Pointer) *fault.Fault {
			return read(memory.As[Decoder](memory.Of(walker)), memory.As[T](ptr)).fault
		},
	})
}
