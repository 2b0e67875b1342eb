// Package sonic enters bytedance/sonic, with its default settings, with those
// that follow encoding/json, and with no copy of the input.
//
//lab:library bytedance/sonic
//lab:entries default, standard, nocopy
package sonic

import (
	"io"

	"github.com/bytedance/sonic"
	"github.com/bytedance/sonic/encoder"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(byDefault, standard, borrowing) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, byDefault, standard, borrowing) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, standard) }

var (
	byDefault = newCodec("default", sonic.ConfigDefault, 0)
	standard  = newCodec("standard", sonic.ConfigStd, encoder.CompatibleWithStd|encoder.ValidateString)
)

func newCodec(variant string, api sonic.API, options encoder.Options) codecs.Codec {
	var out []byte // a local one would move to the heap in each call
	return codecs.Codec{
		Variant: variant,
		Format:  codecs.JSON,
		Marshal: api.Marshal,
		Append: func(dst []byte, v any) ([]byte, error) {
			out = dst
			err := encoder.EncodeInto(&out, v, options)
			return out, err
		},
		Unmarshal: api.Unmarshal,
		Stream:    func(r io.Reader, v any) error { return api.NewDecoder(r).Decode(v) },
		Valid:     api.Valid,
	}
}
