// Package msgp enters tinylib/msgp with its generated code.
//
//lab:library tinylib/msgp
//lab:generate github.com/tinylib/msgp -file $FILE -o generated.go -io=false -tests=false -d newtime
//lab:forms toarray
package msgp

import (
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"github.com/tinylib/msgp/msgp"
)

func init() { codecs.Untyped(untyped) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, generated) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, generated) }

// Codegen does the same in the suite of generators.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, generated) }

var generated = codecs.Codec{
	Format:    codecs.MessagePack,
	Note:      "generated",
	Reference: true, // it reads no nil in place of a map or slice, as the others write it
	Append:    func(dst []byte, v any) ([]byte, error) { return v.(msgp.Marshaler).MarshalMsg(dst) },
	Unmarshal: unmarshal,
	Strict:    unmarshal, // it has no such mode, and shows what the checks cost the others
	Forms:     []string{harness.ToArray},
}

func unmarshal(src []byte, v any) error {
	rest, err := v.(msgp.Unmarshaler).UnmarshalMsg(src)
	return codecs.Whole(src, len(src)-len(rest), err)
}

var untyped = codecs.Codec{
	Format:    codecs.MessagePack,
	Reference: true,
	Append:    func(dst []byte, v any) ([]byte, error) { return msgp.AppendIntf(dst, *v.(*any)) },
	Unmarshal: func(src []byte, v any) error {
		decoded, rest, err := msgp.ReadIntfBytes(src)
		*v.(*any) = decoded
		return codecs.Whole(src, len(src)-len(rest), err)
	},
}
