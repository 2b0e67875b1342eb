// Package segmentio enters the JSON package of segmentio/encoding.
//
//lab:library segmentio/encoding
package segmentio

import (
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"github.com/segmentio/encoding/json"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, codec) }

var codec = codecs.Codec{
	Format:  codecs.JSON,
	Marshal: json.Marshal,
	Append: func(dst []byte, v any) ([]byte, error) {
		return json.Append(dst, v, json.EscapeHTML|json.SortMapKeys) // as its Marshal does
	},
	Unmarshal: json.Unmarshal,
	Stream:    func(r io.Reader, v any) error { return json.NewDecoder(r).Decode(v) },
	Valid:     json.Valid,
}
