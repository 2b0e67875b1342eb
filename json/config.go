package json

import (
	"bytes"
	"reflect"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/jsontoken"
)

// A Config has this package's functions as methods, under some options. It is
// safe for concurrent use, and the zero Config holds the defaults.
type Config struct {
	settings delimited.Settings
}

// With returns a Config for the given options.
func With(opts ...taut.Option) Config {
	return Config{delimited.NewSettings(options.Resolve(opts))}
}

// Marshal is [Marshal] under c's options.
func (c Config) Marshal(v any) ([]byte, error) { return c.marshal(v) }

// Append is [Append] under c's options.
func (c Config) Append(dst []byte, v any) ([]byte, error) { return c.append(dst, v) }

// Unmarshal is [Unmarshal] under c's options.
func (c Config) Unmarshal(src []byte, v any) error { return c.unmarshal(src, v, &beginning) }

func (c *Config) marshal(v any) ([]byte, error) {
	var draft engine.Draft
	out, err := c.append(draft.Begin(nil), v)
	if err != nil {
		draft.Drop()
		return nil, err
	}
	return draft.Keep(out), nil
}

func (c *Config) append(dst []byte, v any) ([]byte, error) {
	out, f := c.settings.Append(dst, v)
	if f != nil {
		return out, encodeError(f, reflect.TypeOf(v))
	}
	return out, nil
}

// unmarshal reads src, which begins at origin in the user's input.
func (c *Config) unmarshal(src []byte, v any, origin *jsontoken.Position) error {
	if target := reflect.ValueOf(v); target.Kind() != reflect.Pointer || target.IsNil() {
		if err := c.check(src); err != nil {
			return err
		}
		return &InvalidUnmarshalError{reflect.TypeOf(v)}
	}
	if f := c.settings.Unmarshal(src, v); f != nil {
		return decodeError(f, reflect.TypeOf(v), src, *origin)
	}
	return nil
}

// MarshalIndent is [MarshalIndent] under c's options.
func (c Config) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	buf := engine.GetBuffer()
	compact, err := c.append(buf.Bytes, v)
	defer buf.Release(compact)
	if err != nil {
		return nil, err
	}
	return jsontoken.AppendIndented(make([]byte, 0, 2*len(compact)), compact, prefix, indent), nil
}

// Valid is [Valid] under c's options. With [taut.Strict] it also refuses
// repeated keys and text that is not UTF-8.
func (c Config) Valid(src []byte) bool {
	if c.settings.Strict {
		c.settings.UseNumber, c.settings.Borrow = true, true
		return c.unmarshal(src, new(any), &beginning) == nil
	}
	return jsontoken.Valid(src, c.settings.MaxDepth())
}

// Compact is [Compact] under c's MaxDepth.
func (c Config) Compact(dst *bytes.Buffer, src []byte) error {
	if err := c.check(src); err != nil {
		return err
	}
	dst.Grow(len(src))
	dst.Write(jsontoken.AppendCompact(dst.AvailableBuffer(), src[jsontoken.Start(src):], false))
	return nil
}

// Indent is [Indent] under c's MaxDepth.
func (c Config) Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	if err := c.check(src); err != nil {
		return err
	}
	dst.Grow(2 * len(src))
	dst.Write(jsontoken.AppendIndented(dst.AvailableBuffer(), src[jsontoken.Start(src):], prefix, indent))
	return nil
}

// HTMLEscape is [HTMLEscape], to which no option applies.
func (Config) HTMLEscape(dst *bytes.Buffer, src []byte) {
	dst.Grow(len(src))
	dst.Write(jsontoken.AppendHTMLEscaped(dst.AvailableBuffer(), src))
}

func (c *Config) check(src []byte) error {
	if f := jsontoken.Check(src, jsontoken.Start(src), c.settings.MaxDepth()); f != nil {
		return syntaxError(f, nil, src, beginning)
	}
	return nil
}
