// Package tautgencbor enters the code that taut gen writes for CBOR.
//
//lab:library taut
//lab:variant cbor generated
//lab:generate github.com/taut/taut/cmd/taut gen --type $ROOTS --format cbor
package tautgencbor

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, codec) }

type generated interface {
	AppendCBOR(dst []byte) ([]byte, error)
	DecodeCBOR(src []byte) (int, error)
}

var codec = codecs.Codec{
	Variant: "cbor generated",
	Format:  codecs.CBOR,
	Append:  func(dst []byte, v any) ([]byte, error) { return v.(generated).AppendCBOR(dst) },
	Unmarshal: func(src []byte, v any) error {
		n, err := v.(generated).DecodeCBOR(src)
		return codecs.Whole(src, n, err)
	},
}
