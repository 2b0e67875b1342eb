package json

import (
	"reflect"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/delimited"
)

// A Codec encodes and decodes one type, which it need not look up on each call.
// It is safe for concurrent use.
type Codec[T any] struct {
	settings delimited.Settings
	plan     *engine.Plan // of *T
}

// For returns a Codec for T. It fails if T can hold a type that JSON cannot,
// such as a channel, where [Marshal] fails only on meeting such a value.
func For[T any](opts ...taut.Option) (*Codec[T], error) {
	c := &Codec[T]{settings: With(opts...).settings}
	c.plan = c.settings.Plan(reflect.TypeFor[*T]())
	if c.plan.FirstTypeFault != nil {
		return nil, public(c.plan.FirstTypeFault, c.plan.Type)
	}
	return c, nil
}

// Append is [Append] for a *T.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	out, f := delimited.AppendTyped(&c.settings, dst, c.plan, v)
	if f != nil {
		return out, encodeError(f, c.plan.Type)
	}
	return out, nil
}

// Decode stores the first value of src in *v, and returns where that value
// ends. More may follow it.
func (c *Codec[T]) Decode(src []byte, v *T) (n int, err error) {
	if v == nil {
		return 0, &InvalidUnmarshalError{c.plan.Type}
	}
	n, f := delimited.DecodeTyped(&c.settings, src, c.plan, v)
	if f != nil {
		return 0, decodeError(f, c.plan.Type, src, beginning)
	}
	return n, nil
}
