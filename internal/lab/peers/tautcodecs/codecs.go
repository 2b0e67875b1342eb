// Package tautcodecs enters taut's formats with no generated code.
//
//lab:library taut
//lab:guide
//lab:forms toarray keyasint
package tautcodecs

import (
	"github.com/taut/taut"
	"github.com/taut/taut/binc"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/cbor"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/peers/tautcodecs/plain"
	"github.com/taut/taut/internal/lab/sample"
	"github.com/taut/taut/internal/lab/suite/codecs"
	"github.com/taut/taut/json"
	"github.com/taut/taut/msgpack"
	"github.com/taut/taut/simple"
)

func init() { codecs.Untyped(append(copying[any](), borrowing[any]()...)...) }

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) {
	codecs.Typed[T](s, append(copying[T](), borrowing[T]()...)...)
	if sample.HasLayout(s.Original) {
		codecs.Typed[T](s, newCodec[T](codecs.Bitpack, bitpack.For[T], bitpack.Marshal, nil))
	}
}

// Messages enters the formats that have the most peers, with no Codec.
func Messages[T any](s harness.Subject) {
	codecs.Messages[T](s, plain.MessagePack(codecs.MessagePack), plain.CBOR(codecs.CBOR), plain.JSON(codecs.JSON))
}

// Codegen puts reflection beside the generated code.
func Codegen[T any](s harness.Subject) { codecs.Generated[T](s, copying[T]()...) }

func copying[T any](opts ...taut.Option) []codecs.Codec {
	text := newCodec[T](codecs.JSON, json.For[T], json.Marshal, opts)
	text.Valid = json.Valid
	packed, concise := newCodec[T](codecs.MessagePack, msgpack.For[T], msgpack.Marshal, opts), newCodec[T](codecs.CBOR, cbor.For[T], cbor.Marshal, opts)
	packed.Forms, concise.Forms = []string{harness.ToArray}, []string{harness.ToArray, harness.KeyAsInt}
	return []codecs.Codec{
		packed,
		concise,
		text,
		newCodec[T](codecs.Binc, binc.For[T], binc.Marshal, opts),
		newCodec[T](codecs.Simple, simple.For[T], simple.Marshal, opts),
	}
}

func borrowing[T any]() []codecs.Codec {
	entries := copying[T](taut.Borrow())
	for i := range entries {
		entries[i].Variant += " borrow"
		entries[i].DecodeOnly, entries[i].Forms = true, nil
	}
	return entries
}

type codec[T any] interface {
	comparable
	Append(dst []byte, v *T) ([]byte, error)
	Decode(src []byte, v *T) (int, error)
}

// newCodec leaves For to the first call, whose time the lab reports.
func newCodec[T any, C codec[T]](
	format string, compile func(...taut.Option) (C, error), marshal func(any) ([]byte, error), opts []taut.Option,
) codecs.Codec {
	var c, none C
	return codecs.Codec{
		Variant: format,
		Format:  format,
		Marshal: marshal,
		Append: func(dst []byte, v any) (_ []byte, err error) {
			if c == none {
				if c, err = compile(opts...); err != nil {
					return dst, err
				}
			}
			return c.Append(dst, v.(*T))
		},
		Unmarshal: func(src []byte, v any) (err error) {
			if c == none {
				if c, err = compile(opts...); err != nil {
					return err
				}
			}
			n, err := c.Decode(src, v.(*T))
			return codecs.Whole(src, n, err)
		},
	}
}
