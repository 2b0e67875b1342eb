package bitpack

import (
	"reflect"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
)

// Marshal returns the bits of v, a struct or a pointer to one, padded with zeros
// to a whole byte.
func Marshal(v any) ([]byte, error) { return Append(nil, v) }

// KeepSums makes checksums plain numbers: decoding does not check them, and encoding
// writes what their fields hold. It is for captures made with checksum offloading.
func KeepSums() taut.Option { return taut.Option(options.KeepSums()) }

// A Config holds options for the package's functions. The zero Config has the
// defaults.
type Config struct{ options options.Set }

// With returns a Config. The options that apply are [taut.Strict], [taut.Borrow],
// [taut.MaxDepth], [taut.MaxMemory] and [KeepSums], and for a [Decoder] [taut.MaxBytes].
func With(opts ...taut.Option) Config { return Config{options.Resolve(opts)} }

// Marshal is the function [Marshal] with the options of c.
func (c Config) Marshal(v any) ([]byte, error) { return c.Append(nil, v) }

// Append is the function [Append] with the options of c.
func (c Config) Append(dst []byte, v any) (_ []byte, err error) {
	m := messageFor(reflect.TypeOf(v), packed.Message)
	f := m.source(v, func(at memory.Pointer) *fault.Fault {
		dst, err = m.Encoder(&c.options).AppendBest(dst, at, &c.options)
		return nil
	})
	if f != nil {
		return dst, m.Public(f)
	}
	return dst, err
}

// Unmarshal is the function [Unmarshal] with the options of c. [taut.Strict]
// refuses trailing bytes, reserved and padding bits that are not zero, and
// varints that are longer than they need to be.
func (c Config) Unmarshal(src []byte, v any) error { return c.unmarshal(src, v, nil) }

func (c Config) unmarshal(src []byte, v any, t *packed.Trace) (err error) {
	m := messageFor(reflect.TypeOf(v), packed.Message)
	at, f := m.target(v)
	var n int
	switch {
	case f != nil:
	case t != nil:
		n, f = m.DecodeAt(src, 0, at, &c.options, t)
	default:
		if n, err = m.Decoder(&c.options).DecodeBest(src, at, &c.options); err != nil {
			return err
		}
	}
	if f == nil && c.options.Strict && n < len(src) {
		f = fault.New(fault.ErrTrailingData, n, "%d bytes follow the value", len(src)-n)
	}
	return m.Public(f)
}
