package bitpack

import (
	"github.com/taut/taut/internal/engine/delta"
	"github.com/taut/taut/internal/memory"
)

// AppendDelta appends what has changed from base to v. Values are compared as they
// would be on the wire, so a change below a field's precision costs nothing. With a
// nil base, v is sent whole.
//
// It fails where [Codec.Append] would, and then returns dst at its old length. A
// repeated key is [taut.ErrMismatch], and a type with a sum is
// [taut.ErrUnsupportedType].
func (c *Codec[T]) AppendDelta(dst []byte, base, v *T) ([]byte, error) {
	return delta.For(c.codec.message.Layout).Append(dst, memory.Of(base), memory.Of(v), &c.codec.options)
}

// DecodeDelta reads what [Codec.AppendDelta] wrote from the start of src, and returns
// the bytes that it took. Given the same base, v becomes what [Codec.Decode] would
// give after [Codec.Append]. A wrong base cannot be detected: send a sequence number.
//
// v may be base. An error leaves base unchanged, and the result shares no mutable
// memory with a distinct base or with src.
func (c *Codec[T]) DecodeDelta(src []byte, base, v *T) (n int, err error) {
	return delta.For(c.codec.message.Layout).Decode(src, memory.Of(base), memory.Of(v), &c.codec.options)
}
