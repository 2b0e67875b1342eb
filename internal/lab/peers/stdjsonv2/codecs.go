//go:build go1.27 && goexperiment.jsonv2

package stdjsonv2

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, codec) }

var (
	sorted = []json.Options{json.Deterministic(true)}

	// The other libraries do not look for repeated keys.
	lenient = []json.Options{jsontext.AllowDuplicateNames(true)}
	strict  = []json.Options{json.RejectUnknownMembers(true)}
)

var codec = codecs.Codec{
	Format:  codecs.JSON,
	Marshal: func(v any) ([]byte, error) { return json.Marshal(v, sorted...) },
	Append: codecs.Appending(func(w io.Writer) func(any) error {
		return func(v any) error { return json.MarshalWrite(w, v, sorted...) }
	}),
	Unmarshal: func(src []byte, v any) error { return json.Unmarshal(src, v, lenient...) },
	Strict:    func(src []byte, v any) error { return json.Unmarshal(src, v, strict...) },
	Stream:    func(r io.Reader, v any) error { return json.UnmarshalRead(r, v, lenient...) },
	Valid:     func(src []byte) bool { return jsontext.Value(src).IsValid(lenient...) },
}
