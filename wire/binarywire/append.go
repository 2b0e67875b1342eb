package binarywire

import (
	"time"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/head"
)

// MaxDepth is the depth with which encoding starts.
const MaxDepth = options.DefaultMaxDepth

// Refuses reports whether the container *v may not open at this depth: none is left,
// or it is the level at which a cycle is sought, and *v has one.
func Refuses[T any](w *Format, v *T, depth int) bool {
	return depth <= MaxDepth-engine.CycleLevel && refuses(w, v, depth)
}

// refuses searches a copy, so that v does not escape to the heap.
func refuses[T any](w *Format, v *T, depth int) bool {
	return depth <= 0 || depth == MaxDepth-engine.CycleLevel && w.format.HoldsItself(new(*v))
}

// TagLevels returns how many levels the tag with this number takes: one or none.
func TagLevels(number uint64) int { return head.TagLevels(number) }

// TooDeep returns the Fault for a container that Refuses.
func TooDeep() Fault { return Fault{head.TooDeep(fault.NoOffset)} }

// Finish returns what an Append method of the type root should, when it has
// extended dst to b.
func (w *Format) Finish(dst, b []byte, f Fault, root string) ([]byte, error) {
	if !f.Failed() {
		if f.fault = w.syntax.CheckSize(len(b) - len(dst)); !f.Failed() {
			return b, nil
		}
	}
	return dst, f.fault.Public(w.format.Dialect.Name, root)
}

// AppendBool appends v.
func (w *Format) AppendBool(b []byte, v bool) []byte { return w.syntax.AppendBool(b, v) }

// AppendInt appends v.
func (w *Format) AppendInt(b []byte, v int64) []byte { return w.syntax.AppendInt(b, v) }

// AppendUint appends v.
func (w *Format) AppendUint(b []byte, v uint64) []byte { return w.syntax.AppendUint(b, v) }

// AppendFloat32 appends v.
func (w *Format) AppendFloat32(b []byte, v float32) []byte { return w.syntax.AppendFloat32(b, v) }

// AppendFloat64 appends v.
func (w *Format) AppendFloat64(b []byte, v float64) []byte { return w.syntax.AppendFloat64(b, v) }

// AppendString appends v.
func (w *Format) AppendString(b []byte, v string) []byte { return w.syntax.AppendString(b, v) }

// AppendArray appends the head of an array of n elements.
func (w *Format) AppendArray(b []byte, n int) []byte { return w.syntax.Arrays.Append(b, uint64(n)) }

// AppendMap appends the head of a map of n pairs.
func (w *Format) AppendMap(b []byte, n int) []byte { return w.syntax.Maps.Append(b, uint64(n)) }

// AppendTag appends the head of a tagged value.
func (w *Format) AppendTag(b []byte, number uint64) []byte { return w.syntax.Tags.Append(b, number) }

// AppendExt appends an extension.
func (w *Format) AppendExt(b []byte, ext int8, data []byte) []byte {
	return w.syntax.AppendExt(b, ext, data)
}

// AppendSimple appends a simple value.
func (w *Format) AppendSimple(b []byte, v uint8) ([]byte, Fault) {
	b, f := w.syntax.AppendSimple(b, v)
	return b, Fault{f}
}

// AppendTime appends v.
func (w *Format) AppendTime(b []byte, v time.Time) ([]byte, Fault) {
	b, f := w.syntax.AppendTime(b, v)
	return b, Fault{f}
}

// AppendRaw appends a RawMessage.
func (w *Format) AppendRaw(b, raw []byte, depth int) ([]byte, Fault) {
	b, f := w.syntax.AppendRaw(b, raw, depth, false)
	return b, Fault{f}
}

// AppendHook appends what the methods of the pointer v give.
func (w *Format) AppendHook(b []byte, hook Hook, v any, depth int) ([]byte, Fault) {
	if hook == BigInt {
		return w.format.AppendBigInt(b, v), Fault{}
	}
	b, f := w.format.AppendHook(b, hook.form(), v, depth)
	return b, Fault{f}
}

// AppendAny appends the value of an interface, by reflection.
func (w *Format) AppendAny(b []byte, v any, depth int) ([]byte, Fault) {
	b, f := w.format.AppendDynamic(b, v, depth)
	return b, Fault{f}
}

// AppendBytes appends a byte string, or nil.
func AppendBytes[E ~uint8](w *Format, b []byte, v []E) []byte {
	if v == nil {
		return append(b, w.syntax.Nil)
	}
	return w.syntax.AppendBytes(b, *asBytes(&v))
}
