//go:build purego

package tautportable

import (
	_ "embed"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/bitfields"
)

//go:embed bitfields.go
var source string

func init() {
	harness.Register(bitfields.Suite, func(p *harness.Plan) {
		add(p, bitfields.Packets)
		add(p, bitfields.Headers)
		add(p, bitfields.Readings)
	})
}

func add[T comparable](p *harness.Plan, l *bitfields.Layout[T]) {
	c, err := bitpack.For[T]()
	if err != nil {
		p.Reject(err)
		return
	}
	bitfields.Add(p, l, bitfields.Entry[T]{
		Label:  bitfields.Label{Variant: "portable", Note: "by slice, with the build tag purego", Lines: bitfields.Lines(source, "encode", "decode")},
		Encode: func(dst []byte, vs []T) ([]byte, error) { return encode(c, dst, vs) },
		Decode: func(src []byte, vs []T) error { return decode(c, src, vs) },
	})
}

func encode[T any](c *bitpack.Codec[T], dst []byte, vs []T) ([]byte, error) {
	return c.AppendSlice(dst, vs)
}

func decode[T any](c *bitpack.Codec[T], src []byte, vs []T) error {
	_, err := c.DecodeSlice(src, vs)
	return err
}
