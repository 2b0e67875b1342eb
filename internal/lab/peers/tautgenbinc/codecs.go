// Package tautgenbinc enters the code that taut gen writes for Binc.
//
//lab:library taut
//lab:variant binc generated
//lab:generate github.com/taut/taut/cmd/taut gen --type $ROOTS --format binc
package tautgenbinc

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, codec) }

type generated interface {
	AppendBinc(dst []byte) ([]byte, error)
	DecodeBinc(src []byte) (int, error)
}

var codec = codecs.Codec{
	Variant: "binc generated",
	Format:  codecs.Binc,
	Append:  func(dst []byte, v any) ([]byte, error) { return v.(generated).AppendBinc(dst) },
	Unmarshal: func(src []byte, v any) error {
		n, err := v.(generated).DecodeBinc(src)
		return codecs.Whole(src, n, err)
	},
}
