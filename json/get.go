package json

import (
	"unicode/utf8"

	"github.com/taut/taut/internal/lookup"
	"github.com/taut/taut/internal/token/jsontoken"
)

// Get returns the value at a path in src, and reads no further than it must. A
// string is the key of an object. An integer is an index, or a key in decimal.
// Keys match exactly, and the first wins. If there is no such value, the error
// is [taut.ErrNotFound].
//
// The result is part of src, with no spare capacity.
func Get(src []byte, path ...any) (RawMessage, error) { return defaults.get(src, path) }

// Get is [Get] under c's options.
func (c Config) Get(src []byte, path ...any) (RawMessage, error) { return c.get(src, path) }

func (c *Config) get(src []byte, path []any) (RawMessage, error) {
	start, end, malformed := jsontoken.Get(src, path, c.settings.MaxDepth())
	switch {
	case malformed:
		return nil, lookup.Failed("json", path, c.check(src))
	case end == 0:
		return nil, lookup.Failed("json", path, nil)
	case c.settings.Strict && !utf8.Valid(src[:end]):
		return nil, public(notUTF8(0), nil)
	}
	return src[start:end:end], nil
}
