// Package protobuf enters Protocol Buffers, with a schema that is derived from
// the subject and the code that protoc-gen-go writes for it.
//
//lab:generate github.com/taut/taut/internal/lab/peers/protobuf/generate $ROOTS
package protobuf

import (
	"path"
	"reflect"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, For[T](codec)) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, For[T](codec)) }

var codec = codecs.Codec{
	Marshal: func(v any) ([]byte, error) { return proto.Marshal(v.(proto.Message)) },
	Append: func(dst []byte, v any) ([]byte, error) {
		return proto.MarshalOptions{}.MarshalAppend(dst, v.(proto.Message))
	},
	Unmarshal: func(src []byte, v any) error { return proto.Unmarshal(src, v.(proto.Message)) },
}

// For completes a codec whose functions take the message that was generated for T.
func For[T any](c codecs.Codec) codecs.Codec {
	t := reflect.TypeFor[T]()
	message, err := protoregistry.GlobalTypes.FindMessageByName(protoreflect.FullName(path.Base(t.PkgPath()) + ".Proto" + t.Name()))
	if err != nil {
		panic(err)
	}
	c.Format, c.Proxy = codecs.Protobuf, proxy{message}
	c.Note = "generated; timed on its own message types, without converting to them"
	return c
}
