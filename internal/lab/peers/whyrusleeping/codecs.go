// Package whyrusleeping enters whyrusleeping/cbor.
//
//lab:library whyrusleeping/cbor
package whyrusleeping

import (
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	cbor "github.com/whyrusleeping/cbor/go"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

var codec = codecs.Codec{
	Format:    codecs.CBOR,
	Marshal:   cbor.Dumps,
	Append:    codecs.Appending(func(w io.Writer) func(any) error { return cbor.NewEncoder(w).Encode }),
	Unmarshal: cbor.Loads,
}
