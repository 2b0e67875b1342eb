package bitpack

import (
	"reflect"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
)

// Marshal returns the bits of v, a struct or a pointer to one, padded with zeros
// to a whole byte.
func Marshal(v any) ([]byte, error) { return Append(nil, v) }

// A Config holds options for the package's functions. The zero Config has the
// defaults.
type Config struct{ options options.Set }

// With returns a Config. The options that apply are [taut.Strict],
// [taut.Borrow] and [taut.MaxDepth].
func With(opts ...taut.Option) Config { return Config{options.Resolve(opts)} }

// Marshal is the function [Marshal] with the options of c.
func (c Config) Marshal(v any) ([]byte, error) { return c.Append(nil, v) }

// Append is the function [Append] with the options of c.
func (c Config) Append(dst []byte, v any) ([]byte, error) {
	m := messageFor(reflect.TypeOf(v), top)
	f := m.source(v, func(at address) (f *fault.Fault) {
		dst, f = m.append(dst, at, &c.options)
		return f
	})
	return dst, m.public(f)
}

// Unmarshal is the function [Unmarshal] with the options of c. [taut.Strict]
// refuses trailing bytes, reserved and padding bits that are not zero, and
// varints that are longer than they need to be.
func (c Config) Unmarshal(src []byte, v any) error { return c.unmarshal(src, v, nil) }

func (c Config) unmarshal(src []byte, v any, t *trace) error {
	m := messageFor(reflect.TypeOf(v), top)
	at, f := m.target(v)
	if f != nil {
		return m.public(f)
	}
	n, f := m.decode(src, 0, at, &c.options, t)
	if f == nil && c.options.Strict && n < len(src) {
		f = fault.New(fault.ErrTrailingData, n, "%d bytes follow the value", len(src)-n)
	}
	return m.public(f)
}
