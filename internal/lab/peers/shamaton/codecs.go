// Package shamaton enters shamaton/msgpack.
//
//lab:library shamaton/msgpack
package shamaton

import (
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"github.com/shamaton/msgpack/v3"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, codec) }

var codec = codecs.Codec{
	Format:  codecs.MessagePack,
	Marshal: msgpack.Marshal,
	Append: codecs.Appending(func(w io.Writer) func(any) error {
		return func(v any) error { return msgpack.MarshalWrite(w, v) }
	}),
	Unmarshal: msgpack.Unmarshal,
}
