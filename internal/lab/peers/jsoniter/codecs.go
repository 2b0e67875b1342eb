// Package jsoniter enters json-iterator/go, with the settings that follow
// encoding/json.
package jsoniter

import (
	jsoniter "github.com/json-iterator/go"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

var (
	api    = jsoniter.ConfigCompatibleWithStandardLibrary
	stream = jsoniter.NewStream(api, nil, 0)
)

var codec = codecs.Codec{
	Format:  codecs.JSON,
	Marshal: api.Marshal,
	Append: func(dst []byte, v any) ([]byte, error) {
		stream.SetBuffer(dst)
		stream.Error = nil
		stream.WriteVal(v)
		return stream.Buffer(), stream.Error
	},
	Unmarshal: api.Unmarshal,
	Valid:     api.Valid,
}
