// Package tautgenmsgpack enters the code that taut gen writes for MessagePack.
//
//lab:library taut
//lab:variant msgpack generated
//lab:generate github.com/taut/taut/cmd/taut gen --type $ROOTS --format msgpack
//lab:forms toarray
package tautgenmsgpack

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/peers/tautcodecs/plain"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages leaves it to Marshal and Unmarshal to find the generated code.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, plain.MessagePack(codec.Variant)) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, codec) }

type generated interface {
	AppendMsgpack(dst []byte) ([]byte, error)
	DecodeMsgpack(src []byte) (int, error)
}

var codec = codecs.Codec{
	Variant: "msgpack generated",
	Format:  codecs.MessagePack,
	Forms:   []string{harness.ToArray},
	Append:  func(dst []byte, v any) ([]byte, error) { return v.(generated).AppendMsgpack(dst) },
	Unmarshal: func(src []byte, v any) error {
		n, err := v.(generated).DecodeMsgpack(src)
		return codecs.Whole(src, n, err)
	},
}
