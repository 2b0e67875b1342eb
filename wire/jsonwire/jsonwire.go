// Package jsonwire is what the code from taut gen calls for JSON. It is not meant
// for code that people write.
package jsonwire

import (
	"encoding"
	"encoding/json"
	"reflect"
	"time"

	_ "github.com/taut/taut" // makes the errors
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// Version1 exists for as long as the code that asserts it is supported.
const Version1 = true

// MaxDepth is the depth to start with: how many more containers may open.
const MaxDepth = options.DefaultMaxDepth

// A Fault is a failure to encode that is still gathering its path. The zero
// Fault is none.
type Fault struct{ fault *delimited.ValueFault }

func result(b []byte, f *delimited.ValueFault) ([]byte, Fault) { return b, Fault{f} }

// Failed reports whether f is a failure. Only then may it take a step.
func (f Fault) Failed() bool { return f.fault != nil }

// Field adds the step into a struct's field.
func (f Fault) Field(name string) Fault { f.fault.Field(name); return f }

// Index adds the step into an element.
func (f Fault) Index(i int) Fault { f.fault.Index(i); return f }

// Refuses reports whether the container *v may not open at this depth: none is left,
// or it is the level at which a cycle is sought, and *v has one.
func Refuses[T any](v *T, depth int) bool {
	return depth <= MaxDepth-engine.CycleLevel && refuses(v, depth)
}

// refuses searches a copy, so that v does not escape to the heap.
func refuses[T any](v *T, depth int) bool {
	return depth == 0 || depth == MaxDepth-engine.CycleLevel && delimited.HoldsItself(new(*v))
}

// Refusal returns the Fault for the container *v, which Refuses.
func Refusal[T any](*T) Fault { return Fault{delimited.TooDeep(reflect.TypeFor[T]())} }

// TooDeep is Refusal for code of the first release.
func TooDeep() Fault {
	f := fault.New(fault.ErrLimit, fault.NoOffset, "a cycle, or nesting deeper than %d", MaxDepth)
	return Fault{&delimited.ValueFault{TokenFault: jsontoken.TokenFault{Fault: *f}}}
}

// An Encoder is the state of one call of an Append method.
type Encoder struct{ draft engine.Draft }

// Start readies a zero Encoder, and returns the buffer that stands in for dst.
func (e *Encoder) Start(dst []byte) []byte { return e.draft.Begin(dst) }

// Done returns dst with its message, when the buffer from Start has grown into b.
func (e *Encoder) Done(b []byte) []byte { return e.draft.Keep(b) }

// Finish is Done for the type root, which can fail.
func (e *Encoder) Finish(dst, b []byte, f Fault, root string) ([]byte, error) {
	if f.Failed() {
		e.draft.Drop()
		return Finish(dst, b, f, root)
	}
	return e.Done(b), nil
}

// Finish returns what an Append method of the type root should, whose dst has
// grown into b.
func Finish(dst, b []byte, f Fault, root string) ([]byte, error) {
	if f.Failed() {
		return dst, f.fault.Public("json", root)
	}
	return b, nil
}

// AppendBool appends v.
func AppendBool(b []byte, v bool) []byte { return jsontoken.AppendBool(b, v) }

// AppendInt appends v.
func AppendInt(b []byte, v int64) []byte { return jsontoken.AppendInt(b, v) }

// AppendUint appends v.
func AppendUint(b []byte, v uint64) []byte { return jsontoken.AppendUint(b, v) }

// AppendString appends v.
func AppendString(b []byte, v string) []byte { return jsontoken.AppendString(b, v, true) }

// AppendQuotedString appends v under the tag option "string".
func AppendQuotedString(b []byte, v string) []byte { return jsontoken.AppendQuotedString(b, v, true) }

// AppendBytes appends v in base64, or null.
func AppendBytes[S ~[]E, E ~uint8](b []byte, v S) []byte {
	if v == nil {
		return jsontoken.AppendNull(b)
	}
	return jsontoken.AppendBytes(b, *reinterpret[[]byte](&v))
}

// AppendFloat32 appends v, which fails unless it is finite.
func AppendFloat32(b []byte, v float32) ([]byte, Fault) { return AppendFloat(b, v) }

// AppendFloat64 appends v, which fails unless it is finite.
func AppendFloat64(b []byte, v float64) ([]byte, Fault) { return AppendFloat(b, v) }

// AppendFloat appends v, which fails unless it is finite.
func AppendFloat[T ~float32 | ~float64](b []byte, v T) ([]byte, Fault) {
	switch {
	case !jsontoken.Finite(float64(v)):
		return AppendAny(b, v, 0)
	case memory.SizeOf[T]() == 4:
		return jsontoken.AppendFloat32(b, float32(v)), Fault{}
	}
	return jsontoken.AppendFloat64(b, float64(v)), Fault{}
}

// AppendNumber appends the text of a json.Number.
func AppendNumber(b []byte, v string) ([]byte, Fault) { return result(delimited.AppendNumber(b, v)) }

// AppendTime appends *v.
func AppendTime(b []byte, v *time.Time) ([]byte, Fault) { return result(delimited.AppendTime(b, v)) }

// AppendOwnHook appends what v.MarshalJSON gives.
func AppendOwnHook(b []byte, v json.Marshaler, depth int) ([]byte, Fault) {
	return result(delimited.AppendHook(b, model.OwnHook, v, depth))
}

// AppendTextHook appends what v.MarshalText gives.
func AppendTextHook(b []byte, v encoding.TextMarshaler) ([]byte, Fault) {
	return result(delimited.AppendHook(b, model.TextHook, v, 0))
}

// AppendAny appends v by reflection.
func AppendAny(b []byte, v any, depth int) ([]byte, Fault) {
	return result(delimited.AppendDynamic(b, v, depth))
}

// CloseObject makes an object of the members in b[start:], each of which has a
// comma before it.
func CloseObject(b []byte, start int) []byte { return jsontoken.CloseObject(b, start) }

// CloseArray is CloseObject for elements.
func CloseArray(b []byte, start int) []byte { return jsontoken.CloseArray(b, start) }
