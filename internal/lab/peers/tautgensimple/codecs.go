// Package tautgensimple enters the code that taut gen writes for Simple.
//
//lab:library taut
//lab:variant simple generated
//lab:generate github.com/taut/taut/cmd/taut gen --type $ROOTS --format simple
package tautgensimple

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, codec) }

type generated interface {
	AppendSimple(dst []byte) ([]byte, error)
	DecodeSimple(src []byte) (int, error)
}

var codec = codecs.Codec{
	Variant: "simple generated",
	Format:  codecs.Simple,
	Append:  func(dst []byte, v any) ([]byte, error) { return v.(generated).AppendSimple(dst) },
	Unmarshal: func(src []byte, v any) error {
		n, err := v.(generated).DecodeSimple(src)
		return codecs.Whole(src, n, err)
	},
}
