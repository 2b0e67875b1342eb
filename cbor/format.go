package cbor

import (
	"math/big"
	"reflect"

	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/cbortoken"
	"github.com/taut/taut/internal/token/head"
)

//go:generate go run ../internal/engine/counted/surface CBOR

// Tag is a value under a tag with any number. Decoding a tag that is not a time into an
// interface gives a Tag, which encodes back to the same tag.
type Tag struct {
	Number  uint64
	Content any
}

// Simple is one of CBOR's simple values. Decoding into an interface gives a Simple for
// each of them but false, true and null; undefined is Simple(23). The values 24 to 31
// cannot be written.
type Simple uint8

type (
	marshaler   interface{ MarshalCBOR() ([]byte, error) }
	unmarshaler interface{ UnmarshalCBOR([]byte) error }
	tagged      interface{ CBORTag() uint64 }
)

var format = counted.Register(&counted.Format{
	Syntax: &cbortoken.Syntax,
	Dialect: &model.Dialect{
		Name:        "cbor",
		Tags:        []string{"cbor", "codec", "json"},
		OwnTags:     []string{"cbor"},
		Natives:     counted.Natives("cbor", map[string]model.Form{"Tag": model.Tag, "Simple": model.Simple, "math/big.Int": model.BigInt}),
		Marshaler:   reflect.TypeFor[marshaler](),
		Unmarshaler: reflect.TypeFor[unmarshaler](),
		TagNumber:   reflect.TypeFor[tagged](),
	},
	SortsMembers: true,
	Marshal:      func(v any) ([]byte, error) { return v.(marshaler).MarshalCBOR() },
	Unmarshal:    func(v any, data []byte) error { return v.(unmarshaler).UnmarshalCBOR(data) },
	TagNumber:    func(v any) uint64 { return v.(tagged).CBORTag() },
	AppendBigInt: func(dst []byte, v any) []byte { return cbortoken.AppendBigInt(dst, v.(*big.Int)) },
	SetBigInt:    func(v any, number head.Token) *fault.Fault { return cbortoken.SetBigInt(v.(*big.Int), number) },
	NewTag:       func(tag counted.Tag) any { return Tag(tag) },
	NewSimple:    func(n uint8) any { return Simple(n) },
})
