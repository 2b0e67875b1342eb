// Package easyjson enters mailru/easyjson with its generated code.
//
//lab:generate github.com/mailru/easyjson/easyjson -all -no_std_marshalers $FILE
package easyjson

import (
	"slices"

	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, codec) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, codec) }

// Reused, since a local one would move to the heap in each call.
var (
	writer jwriter.Writer
	lexer  jlexer.Lexer
)

var codec = codecs.Codec{
	Format:  codecs.JSON,
	Note:    "generated",
	Marshal: func(v any) ([]byte, error) { return easyjson.Marshal(v.(easyjson.Marshaler)) },
	Append:  appendTo,
	Unmarshal: func(src []byte, v any) error {
		lexer = jlexer.Lexer{Data: src}
		v.(easyjson.Unmarshaler).UnmarshalEasyJSON(&lexer)
		return lexer.Error()
	},
}

func appendTo(dst []byte, v any) ([]byte, error) {
	writer = jwriter.Writer{}
	writer.Buffer.Buf = dst
	v.(easyjson.Marshaler).MarshalEasyJSON(&writer)
	out, err := writer.BuildBytes()
	if cap(out) != cap(dst) {
		// The writer leaves a buffer before it is full, so give the next call room.
		out = slices.Grow(out, len(out))
	}
	return out, err
}
