package jsonwire

import (
	"encoding"
	"encoding/json"
	"strings"
	"sync/atomic"

	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/jsontoken"
)

// A Decoder is the state of one call. It keeps the first failure until Finish.
// Reading goes on after a value of the wrong type; after malformed input, every
// read does nothing and every container ends.
type Decoder struct{ walker *delimited.Decoder }

// Start returns a Decoder for src.
func Start(src []byte) Decoder { return Decoder{delimited.Begin(src)} }

// Finish ends the use of d, and returns what a Decode method of the type root should.
func (d Decoder) Finish(root string) (n int, err error) {
	n, f := d.walker.End()
	return n, f.Public("json", root)
}

// NilTarget returns the error of a Decode method whose receiver is nil.
func NilTarget(root string) error {
	return fault.New(fault.ErrUnsupportedType, 0, "the target is a nil pointer").Public("json", root)
}

// Null consumes the next value if it is null, and reports whether it was.
func (d Decoder) Null() bool { return d.walker.Null() }

// Skip passes over one value.
func (d Decoder) Skip() { d.walker.Skip() }

// Unreachable skips the value of a member that cannot be set, and says why.
func (d Decoder) Unreachable(why string) {
	d.walker.Refuse(fault.ErrUnsupportedType, d.walker.Pos(), "%s", why)
	d.walker.Skip()
}

// OwnHook reads into v.
func (d Decoder) OwnHook(v json.Unmarshaler) { d.walker.OwnHook(v) }

// TextHook reads into v.
func (d Decoder) TextHook(v encoding.TextUnmarshaler) { d.walker.TextHook(v) }

// Any reads into the interface that v points at, by reflection.
func (d Decoder) Any(v any) { d.walker.Dynamic(v) }

// Keys finds the members of one struct type. It is filled at its first use, which
// may come before the variables of the generated file are initialized.
type Keys struct {
	table atomic.Pointer[jsontoken.Keys]
}

// End is what Member returns after the last.
const End = jsontoken.End

// Object enters an object for a struct whose keys, joined by commas, are names.
// If it reports true, call Member until that gives End.
func (d Decoder) Object(keys *Keys, names string) bool {
	if keys.table.Load() == nil {
		keys.table.Store(jsontoken.NewKeys(strings.FieldsFunc(names, func(r rune) bool { return r == ',' })))
	}
	return d.walker.Object()
}

// Member moves to the next member's value and returns its index. Any other
// result but End means that it has skipped an unknown member. Next is 0 at first,
// and then positive: the index that is expected.
func (d Decoder) Member(keys *Keys, next int) int { return d.walker.Member(keys.table.Load(), next) }

// Ahead returns the next n bytes, if a token follows right after them.
func (d Decoder) Ahead(n int) []byte { return d.walker.Ahead(n) }

// Pass moves over n bytes that Ahead has shown to be a comma, a key and a colon.
func (d Decoder) Pass(n int) { d.walker.Pass(n) }

// Failed reports whether the member just read has failed. If so, call Blame.
func (d Decoder) Failed() bool { return d.walker.Failed() }

// Field is Blame for code of the first release.
func (d Decoder) Field(name string) { d.walker.Blame().Field(name) }

// Blame adds the step into the member i of the struct *v.
func Blame[T any](d Decoder, _ *T, i int) { d.walker.BlameMember((*T)(nil), i) }

// Once records that a member has come, which under Strict it may not have done before.
func (d Decoder) Once(seen *bool) {
	if *seen {
		d.again()
	}
	*seen = true
}

func (d Decoder) again() {
	if d.walker.RefusesRepeats() {
		d.walker.Repeated(d.walker.KeyStart())
	}
}

type (
	signed interface {
		~int | ~int8 | ~int16 | ~int32 | ~int64
	}
	unsigned interface {
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
	}
	numeric interface {
		signed | unsigned | ~float32 | ~float64
	}
)

// ReadBool reads into v.
func ReadBool[T ~bool](d Decoder, v *T) {
	if x, ok := d.walker.Bool(); ok {
		*v = T(x)
	}
}

// ReadInt reads into v.
func ReadInt[T signed](d Decoder, v *T) {
	if x, ok := d.walker.Int(8 * int(memory.SizeOf[T]())); ok {
		*v = T(x)
	}
}

// ReadUint reads into v.
func ReadUint[T unsigned](d Decoder, v *T) {
	if x, ok := d.walker.Uint(8 * int(memory.SizeOf[T]())); ok {
		*v = T(x)
	}
}

// ReadFloat32 reads into v.
func ReadFloat32[T ~float32](d Decoder, v *T) {
	if x, ok := d.walker.Float32(); ok {
		*v = T(x)
	}
}

// ReadFloat64 reads into v.
func ReadFloat64[T ~float64](d Decoder, v *T) {
	if x, ok := d.walker.Float64(); ok {
		*v = T(x)
	}
}

// ReadString reads into v.
func ReadString[T ~string](d Decoder, v *T) {
	if text, ok := d.walker.Text(); ok {
		*v = T(d.walker.Keep(text))
	}
}

// ReadNumber reads into v.
func ReadNumber(d Decoder, v *json.Number) {
	if text, ok := d.walker.Number(); ok {
		*v = json.Number(d.walker.Keep(text))
	}
}

// ReadBase64 reads into v if the next value is a string, and reports whether it is.
func ReadBase64[S ~[]E, E ~uint8](d Decoder, v *S) bool {
	if d.walker.Peek() != '"' {
		return false
	}
	d.walker.Base64(reinterpret[[]byte](v))
	return true
}
