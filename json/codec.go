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
	handle   *engine.Handle // of *T
}

// For returns a Codec for T. It fails if T can hold a type that JSON cannot,
// such as a channel, where [Marshal] fails only on meeting such a value.
func For[T any](opts ...taut.Option) (*Codec[T], error) {
	c := &Codec[T]{settings: With(opts...).settings}
	c.handle = c.settings.Handle(reflect.TypeFor[*T]())
	if p := c.handle.Plan(); p.FirstTypeFault != nil {
		return nil, public(p.FirstTypeFault, p.Type)
	}
	return c, nil
}

// Append is [Append] for a *T.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	out, f := delimited.AppendTyped(&c.settings, dst, c.handle.Plan(), v)
	if f != nil {
		return out, encodeError(f, reflect.TypeFor[*T]())
	}
	return out, nil
}

// Decode stores the first value of src in *v, and returns where that value
// ends. More may follow it.
func (c *Codec[T]) Decode(src []byte, v *T) (n int, err error) {
	if v == nil {
		return 0, &InvalidUnmarshalError{reflect.TypeFor[*T]()}
	}
	n, f := delimited.DecodeTyped(&c.settings, src, c.handle.Plan(), v)
	if f != nil {
		return 0, decodeError(f, reflect.TypeFor[*T](), src, beginning)
	}
	return n, nil
}
