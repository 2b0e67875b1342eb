package binarywire

import (
	"github.com/taut/taut/internal/engine/counted"
)

// An Encoder is the state of one call. Its methods append what depends on the options,
// and those of Format append the rest. A depth is how many more containers may open.
type Encoder struct{ walker counted.Encoder }

// Start readies a zero Encoder, and returns the buffer that stands in for dst.
func (e *Encoder) Start(w *Format, dst []byte) []byte {
	e.walker.Start(w.format, &defaults)
	return e.walker.Begin(dst)
}

// Finish returns what an Append method of the type root should, when it has
// extended the buffer from Start to b.
func (e *Encoder) Finish(dst, b []byte, f Fault, root string) ([]byte, error) {
	if b, f.fault = e.walker.End(dst, b, f.fault); f.Failed() {
		return dst, f.fault.Public(e.walker.Name(), root)
	}
	return b, nil
}

// Refuses reports whether the container *v may not open at this depth: none is left,
// or it is the level at which a cycle is sought, and *v has one.
func Refuses[T any](e *Encoder, v *T, depth int) bool {
	return depth <= e.walker.CycleDepth() && refuses(e, v, depth)
}

// refuses searches a copy, so that v does not escape to the heap.
func refuses[T any](e *Encoder, v *T, depth int) bool {
	return depth <= 0 || depth == e.walker.CycleDepth() && e.walker.HoldsItself(new(*v))
}

// AppendString appends v.
func (e *Encoder) AppendString(b []byte, v string) ([]byte, Fault) {
	return appended(e.walker.Text(b, v))
}

// AppendRaw appends a RawMessage.
func (e *Encoder) AppendRaw(b, raw []byte, depth int) ([]byte, Fault) {
	return appended(e.walker.RawAt(b, raw, depth))
}

// AppendHook appends what the methods of the pointer v give.
func (e *Encoder) AppendHook(b []byte, hook Hook, v any, depth int) ([]byte, Fault) {
	return appended(e.walker.HookAt(b, hook.form(), v, depth))
}

// AppendAny appends the value of an interface, by reflection.
func (e *Encoder) AppendAny(b []byte, v any, depth int) ([]byte, Fault) {
	return appended(e.walker.DynamicAt(b, v, depth))
}
