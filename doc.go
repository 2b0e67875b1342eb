// Package taut holds the errors and options that its codecs share.
//
// The codecs are in the packages below this one: bitpack for bit-exact
// layouts; msgpack, cbor, json, binc and simple for self-describing formats;
// packet for byte cursors and framing; and bulk for slices of numbers.
//
// All of them keep these rules:
//
//   - No input panics, hangs or reads outside its slice.
//   - Memory follows the bytes that have arrived, never a declared length.
//   - A decoded value shares no memory with the input, unless [Borrow] is given.
//   - A failed Append returns its buffer at the old length.
//   - Functions, Configs and Codecs are safe for concurrent use.
package taut
