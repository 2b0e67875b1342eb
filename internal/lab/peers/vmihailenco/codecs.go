// Package vmihailenco enters vmihailenco/msgpack.
//
//lab:library vmihailenco/msgpack
package vmihailenco

import (
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"github.com/vmihailenco/msgpack/v5"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, codec) }

var codec = codecs.Codec{
	Format:    codecs.MessagePack,
	Marshal:   msgpack.Marshal,
	Append:    codecs.Appending(func(w io.Writer) func(any) error { return msgpack.NewEncoder(w).Encode }),
	Unmarshal: msgpack.Unmarshal,
}
