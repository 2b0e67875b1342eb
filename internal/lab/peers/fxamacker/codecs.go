// Package fxamacker enters fxamacker/cbor.
//
//lab:library fxamacker/cbor
//lab:forms toarray keyasint
package fxamacker

import (
	"bytes"
	"reflect"

	"github.com/fxamacker/cbor/v2"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() { codecs.Untyped(codec) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, codec) }

// Messages does the same in the suite of that name.
func Messages[T any](s harness.Subject) { codecs.Messages[T](s, codec) }

var codec = newCodec()

func newCodec() codecs.Codec {
	// By default it writes times in whole seconds.
	enc, err := cbor.EncOptions{Time: cbor.TimeRFC3339Nano, TimeTag: cbor.EncTagRequired}.UserBufferEncMode()
	if err != nil {
		panic(err)
	}
	dec, err := cbor.DecOptions{
		DefaultMapType: reflect.TypeFor[map[string]any](),
		UTF8:           cbor.UTF8DecodeInvalid, // taut does not pay for that check either
	}.DecMode()
	if err != nil {
		panic(err)
	}
	strict, err := cbor.DecOptions{
		DefaultMapType:    reflect.TypeFor[map[string]any](),
		DupMapKey:         cbor.DupMapKeyEnforcedAPF,
		ExtraReturnErrors: cbor.ExtraDecErrorUnknownField,
	}.DecMode()
	if err != nil {
		panic(err)
	}
	var buf bytes.Buffer
	return codecs.Codec{
		Format:    codecs.CBOR,
		Reference: true,
		Marshal:   enc.Marshal,
		Append: func(dst []byte, v any) ([]byte, error) {
			buf = *bytes.NewBuffer(dst)
			err := enc.MarshalToBuffer(v, &buf)
			return buf.Bytes(), err
		},
		Unmarshal: dec.Unmarshal,
		Strict:    strict.Unmarshal,
		Forms:     []string{harness.ToArray, harness.KeyAsInt},
	}
}
