// Package goccy enters goccy/go-json.
//
//lab:library goccy/go-json
//lab:entries nocopy
package goccy

import (
	"io"

	"github.com/goccy/go-json"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(copying, borrowing) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, copying, borrowing) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, copying) }

var copying = codecs.Codec{
	Format:    codecs.JSON,
	Marshal:   json.Marshal,
	Append:    codecs.Appending(func(w io.Writer) func(any) error { return json.NewEncoder(w).Encode }),
	Unmarshal: json.Unmarshal,
	Stream:    func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
	Valid:     json.Valid,
}

var noCopy = []json.DecodeOptionFunc{json.DecodeNoCopyString()}

var borrowing = codecs.Codec{
	Variant:    "nocopy",
	Format:     codecs.JSON,
	DecodeOnly: true,
	Marshal:    json.Marshal,
	Unmarshal:  func(src []byte, v any) error { return json.UnmarshalWithOption(src, v, noCopy...) },
}
