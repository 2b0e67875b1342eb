// Package xdr enters davecgh/go-xdr.
//
//lab:library go-xdr
package xdr

import (
	"bytes"
	"io"

	xdr "github.com/davecgh/go-xdr/xdr2"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

var reader bytes.Reader

var codec = codecs.Codec{
	Format: codecs.XDR,
	Append: codecs.Appending(func(w io.Writer) func(any) error {
		return func(v any) error {
			_, err := xdr.Marshal(w, v)
			return err
		}
	}),
	Unmarshal: func(src []byte, v any) error {
		reader.Reset(src)
		_, err := xdr.UnmarshalLimited(&reader, v, uint(len(src)))
		return err
	},
}
