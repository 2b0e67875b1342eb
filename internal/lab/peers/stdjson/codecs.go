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

var codec = codecs.Codec{
	Format:    codecs.JSON,
	Reference: true,
	Marshal:   json.Marshal,
	Append:    codecs.Appending(func(w io.Writer) func(any) error { return json.NewEncoder(w).Encode }),
	Unmarshal: json.Unmarshal,
	Valid:     json.Valid,
}
