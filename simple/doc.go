// Package simple encodes and decodes Simple, byte for byte as ugorji/go/codec v1.3.2
// does, with no generated code and safely on any input.
//
// A time.Time keeps its offset from UTC, and the zero time is nil. Any other type
// is coded by the first that it has of these:
//
//	SimpleExt() int8 with MarshalBinary and UnmarshalBinary, as that extension
//	MarshalBinary and UnmarshalBinary, as a byte string
//	MarshalText and UnmarshalText, as a string
//
// # Go types
//
// The data model is that of encoding/json: embedded fields, omitempty, omitzero,
// nil, and decoding into a value that is already filled. A field takes the first
// tag that it has of simple, codec and json.
// The options are omitempty, omitzero, required and keyasint. A field named _
// with the option toarray makes its struct an array.
//
// Into an interface, a value decodes as int64 (uint64 above its range), float64,
// bool, string, []byte, []any, map[string]any (map[any]any if a key is not a
// string), time.Time in UTC, or [Ext].
//
// # Options
//
// Strict refuses unknown and repeated keys and invalid UTF-8. Deterministic
// sorts maps by encoded key.
package simple
