// Package ffjson enters pquerna/ffjson with its generated code.
//
//lab:generate github.com/pquerna/ffjson -force-regenerate $FILE
package ffjson

import (
	"github.com/pquerna/ffjson/ffjson"
	fflib "github.com/pquerna/ffjson/fflib/v1"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, codec) }

type marshaler interface {
	MarshalJSONBuf(fflib.EncodingBuffer) error
}

var buf fflib.Buffer

var codec = codecs.Codec{
	Format:  codecs.JSON,
	Note:    "generated",
	Marshal: ffjson.MarshalFast,
	Append: func(dst []byte, v any) ([]byte, error) {
		buf = *fflib.NewBuffer(dst)
		err := v.(marshaler).MarshalJSONBuf(&buf)
		return buf.Bytes(), err
	},
	Unmarshal: ffjson.NewDecoder().DecodeFast,
}
