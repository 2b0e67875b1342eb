// Package stdjson enters encoding/json.
//
//lab:library encoding/json
package stdjson

import (
	"encoding/json"
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, codec) }

var codec = codecs.Codec{
	Format:    codecs.JSON,
	Reference: true,
	Marshal:   json.Marshal,
	Append:    codecs.Appending(func(w io.Writer) func(any) error { return json.NewEncoder(w).Encode }),
	Unmarshal: json.Unmarshal,
	Stream:    func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
	Valid:     json.Valid,
}
