// Package interop holds only tests, which exchange values with the MessagePack
// and CBOR libraries of other languages.
package interop
