// Package cbor encodes and decodes CBOR (RFC 8949), with no generated code and
// safely on any input. It writes the preferred serialization, and reads every
// well-formed one. An Encoder and a Decoder handle CBOR sequences.
//
// A time.Time is tag 1 for whole seconds, and else tag 0 in UTC. A big.Int is an
// integer or a bignum. Any other type is coded by the first that it has of these:
//
//	MarshalCBOR() ([]byte, error) and UnmarshalCBOR([]byte) error
//	MarshalBinary and UnmarshalBinary, as a byte string
//	MarshalText and UnmarshalText, as a string
//
// A type with the method CBORTag() uint64 is written under that tag, and needs it
// when it is read. Other types pass over a tag that they do not ask for.
//
// # Go types
//
// The data model is that of encoding/json: embedded fields, omitempty, omitzero,
// nil, and decoding into a value that is already filled. A field takes the first
// tag that it has of cbor, codec and json.
// The options are omitempty, omitzero, required and keyasint. A field named _
// with the option toarray makes its struct an array.
//
// Into an interface, a value decodes as int64 (uint64 above its range), float64,
// bool, string, []byte, []any, map[string]any (map[any]any if a key is not a
// string), time.Time in UTC, or [Tag] or [Simple].
//
// # Options
//
// Strict refuses unknown and repeated keys and invalid UTF-8, and tags that
// the type does not ask for. Deterministic
// sorts maps and structs (section 4.2.1) by encoded key.
package cbor
