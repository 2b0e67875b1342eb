package json

import (
	"bytes"
	stdjson "encoding/json"
)

// These are the standard types, so that values and hooks pass freely between
// this package and code that uses encoding/json.
type (
	// A Number is a JSON number as it was written.
	Number = stdjson.Number

	// A RawMessage is an encoded value, kept for later or made earlier.
	RawMessage = stdjson.RawMessage

	// A Delim is one of the tokens [ ] { and }.
	Delim = stdjson.Delim

	// A Token is a Delim, bool, float64, Number, string or nil.
	Token = stdjson.Token

	// A Marshaler writes its own JSON.
	Marshaler = stdjson.Marshaler

	// An Unmarshaler reads its own JSON. It must copy the bytes to keep them.
	Unmarshaler = stdjson.Unmarshaler
)

var defaults Config

// Marshal returns the JSON for v.
func Marshal(v any) ([]byte, error) { return defaults.marshal(v) }

// Append appends the JSON for v to dst, whose spare capacity it may overwrite
// anywhere. After an error it returns dst at its old length.
func Append(dst []byte, v any) ([]byte, error) { return defaults.append(dst, v) }

// Unmarshal stores src, which must be exactly one value, in what v points to. It skips
// any value of the wrong type and carries on, and then returns the error for the first
// of them.
func Unmarshal(src []byte, v any) error { return defaults.unmarshal(src, v, &beginning) }

// MarshalIndent is [Marshal] followed by [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return defaults.MarshalIndent(v, prefix, indent)
}

// Valid reports whether src is exactly one well-formed value.
func Valid(src []byte) bool { return defaults.Valid(src) }

// Compact writes src to dst without white space between tokens.
func Compact(dst *bytes.Buffer, src []byte) error { return defaults.Compact(dst, src) }

// Indent writes src to dst with each member and element on a new line, which
// starts with prefix and one indent for each level. White space after the value
// is kept.
func Indent(dst *bytes.Buffer, src []byte, prefix, indent string) error {
	return defaults.Indent(dst, src, prefix, indent)
}

// HTMLEscape writes src to dst with <, >, &, U+2028 and U+2029 escaped, so that
// it can stand inside a script element.
func HTMLEscape(dst *bytes.Buffer, src []byte) { defaults.HTMLEscape(dst, src) }
