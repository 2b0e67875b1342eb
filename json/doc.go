// Package json is a faster replacement for [encoding/json]: change the import,
// and the same values give the same bytes, the same bytes give the same values,
// and the same cases fail.
//
// Struct tags, embedded fields, hooks and every function that both packages
// have work as that package documents. This one adds [Append], options through
// [With], and a typed [Codec].
//
// Under [taut.Strict], decoding refuses unknown keys, repeated keys and keys in
// the wrong letter case, and both directions refuse text that is not UTF-8.
// [taut.Deterministic] changes nothing, since map keys are always sorted.
//
// # Errors
//
// The error types have the names and fields of the standard ones, and unwrap to
// a [*taut.Error] with the path and offset. An error from a reader or writer is
// returned as it is.
//
// # Differences
//
// A leading byte order mark is skipped. Input is read in one pass, so a target
// may be partly filled when a syntax error is found. Compare the error of an
// UnmarshalJSON method, and [io.ErrUnexpectedEOF], with [errors.Is]. The full
// list is in docs/json.md.
package json
