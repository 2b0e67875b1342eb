package jsonwire

import (
	"encoding"
	"encoding/json"

	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/jsontoken"
)

// A Quoted is the value of a member with the tag option "string".
type Quoted struct{ value delimited.Quoted }

// Quoted reads the string around a scalar, and reports whether there was one.
func (d Decoder) Quoted() (Quoted, bool) {
	q, ok := d.walker.Quoted()
	return Quoted{q}, ok
}

// Follow sets *v to nil if q is null. Otherwise it allocates *v if need be, and
// reports that q is to be read into it.
func Follow[T any](q Quoted, v **T) bool {
	meant, null := q.value.Null()
	if null {
		*v = nil
	} else if !meant && *v == nil {
		*v = new(T)
	}
	return !meant
}

// OwnHook reads into v.
func (q Quoted) OwnHook(v json.Unmarshaler) { q.value.OwnHook(v) }

// TextHook reads into v.
func (q Quoted) TextHook(v encoding.TextUnmarshaler) { q.value.TextHook(v) }

// UnquoteBool reads into v.
func UnquoteBool[T ~bool](q Quoted, v *T) {
	if x, ok := q.value.Bool(); ok {
		*v = T(x)
	}
}

// UnquoteString reads into v.
func UnquoteString[T ~string](q Quoted, v *T) {
	_, number := any(v).(*json.Number)
	if x, ok := q.value.Keep(number); ok {
		*v = T(x)
	}
}

// UnquoteNumeral reads into v.
func UnquoteNumeral[T numeric](q Quoted, v *T) { storeNumeral(q.value.Numeral(), v) }

func storeNumeral[T numeric](n jsontoken.Numeral, v *T) bool {
	switch bits, one := 8*int(memory.SizeOf[T]()), T(1); {
	case one/2 != 0: // a float
		x, ok := n.Float(bits)
		return store(v, T(x), ok)
	case -one < 0: // a signed integer
		x, ok := n.Int(bits)
		return store(v, T(x), ok)
	default:
		x, ok := n.Uint(bits)
		return store(v, T(x), ok)
	}
}

func store[T any](v *T, x T, ok bool) bool {
	if ok {
		*v = x
	}
	return ok
}
