package json

import (
	"encoding"
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/jsontoken"
)

// This file codes one key of an object that is read or written in parts. A key has
// rules of its own: an integer stands in quotes, and MarshalJSON is not called.
// To keep them in one place, the key goes through a Go map with one entry.

// isOwnKey reports whether a t is the same as a key and as a value. A type that
// cannot key a Go map, such as a RawMessage, has only its form as a value.
func isOwnKey(t reflect.Type) bool {
	return t == reflect.TypeFor[string]() || t.Kind() == reflect.Interface || !t.Comparable()
}

func mapWithKey(t reflect.Type) reflect.Type { return reflect.MapOf(t, reflect.TypeFor[int]()) }

// unquote returns the text of a well-formed string.
func (c *Config) unquote(quoted []byte) []byte {
	var r jsontoken.Reader
	r.Reset(quoted, 0, &c.settings.Set)
	text, _ := r.Text()
	return text
}

// key stores the key quoted, which stands at origin, in what v points to.
func (d *Decoder) key(quoted []byte, v any, origin jsontoken.Position) error {
	if s := &d.config.settings; s.Strict || s.Exact {
		if f := d.open[len(d.open)-1].keys.Add(string(d.config.unquote(quoted)), s.MaxMemory); f != nil {
			f.Offset = origin.Offset
			return public(f, nil)
		}
	}
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.IsNil() || isOwnKey(target.Type().Elem()) {
		return d.config.unmarshal(quoted, v, &origin)
	}

	m := reflect.New(mapWithKey(target.Type().Elem()))
	origin.Offset--
	if err := d.config.unmarshal(append(append([]byte("{"), quoted...), ":0}"...), m.Interface(), &origin); err != nil {
		return err
	}
	for key := range m.Elem().Seq2() {
		target.Elem().Set(key)
	}
	return nil
}

// appendKey appends v, or what it points to, as a key.
func (e *Encoder) appendKey(b []byte, v any) (_ []byte, err error) {
	start, key := len(b), reflect.ValueOf(v)
	if key.Kind() == reflect.Pointer && !key.IsNil() && !onlyPointerHasText(key.Type()) {
		if key = key.Elem(); key.Kind() == reflect.Interface {
			key = key.Elem()
		}
	}

	if !key.IsValid() || isOwnKey(key.Type()) || !key.Comparable() {
		b, err = e.config.append(b, v)
	} else {
		m := reflect.MakeMap(mapWithKey(key.Type()))
		m.SetMapIndex(key, reflect.ValueOf(0))
		if b, err = e.config.append(b, m.Interface()); err == nil {
			b = append(b[:start], b[start+len("{"):len(b)-len(":0}")]...)
		}
	}
	switch {
	case err != nil:
		return b, err
	case b[start] != '"':
		return b, notAKey(b[start], reflect.TypeOf(v))
	case e.config.settings.Deterministic:
		return b, public(e.sink.CheckOrder(e.config.unquote(b[start:])), nil)
	}
	return b, nil
}

func onlyPointerHasText(pointer reflect.Type) bool {
	hook := reflect.TypeFor[encoding.TextMarshaler]()
	return pointer.Implements(hook) && !pointer.Elem().Implements(hook)
}

// notAKey returns the error for a value of the type t, or nil, that starts with
// the byte first and stands where a key must.
func notAKey(first byte, t reflect.Type) error {
	return public(fault.New(fault.ErrMismatch, fault.NoOffset, "a key must be a string, and this is %s", describe(first)), t)
}
