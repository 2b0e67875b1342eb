// Package vtprotobuf enters the unrolled code that planetscale/vtprotobuf adds to
// the messages of package protobuf.
//
//lab:generate github.com/taut/taut/internal/lab/peers/protobuf/generate -vt $ROOTS
package vtprotobuf

import (
	"slices"

	_ "github.com/planetscale/vtprotobuf/protohelpers" // so that the report gives its version

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/peers/protobuf"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, protobuf.For[T](codec)) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, protobuf.For[T](codec)) }

type message interface {
	Reset()
	SizeVT() int
	MarshalVT() ([]byte, error)
	MarshalToSizedBufferVT(dst []byte) (int, error)
	UnmarshalVT(src []byte) error
}

var codec = codecs.Codec{
	Marshal: func(v any) ([]byte, error) { return v.(message).MarshalVT() },
	Append: func(dst []byte, v any) ([]byte, error) {
		m := v.(message)
		size := m.SizeVT()
		dst = slices.Grow(dst, size)[:len(dst)+size]
		_, err := m.MarshalToSizedBufferVT(dst) // it writes backwards from the end
		return dst, err
	},
	Unmarshal: func(src []byte, v any) error {
		m := v.(message)
		m.Reset()
		return m.UnmarshalVT(src)
	},
}
