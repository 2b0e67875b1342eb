// Package tautgenjson enters the code that taut gen writes for JSON.
//
//lab:library taut
//lab:variant json generated
//lab:generate github.com/taut/taut/cmd/taut gen --type $ROOTS --format json
package tautgenjson

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/peers/tautcodecs/plain"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages leaves it to Marshal and Unmarshal to find the generated code.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, plain.JSON(codec.Variant)) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, codec) }

type generated interface {
	AppendJSON(dst []byte) ([]byte, error)
	DecodeJSON(src []byte) (int, error)
}

var codec = codecs.Codec{
	Variant: "json generated",
	Format:  codecs.JSON,
	Append:  func(dst []byte, v any) ([]byte, error) { return v.(generated).AppendJSON(dst) },
	Unmarshal: func(src []byte, v any) error {
		n, err := v.(generated).DecodeJSON(src)
		return codecs.Whole(src, n, err)
	},
}
