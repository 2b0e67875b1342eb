package taut

import (
	_ "embed"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/bitfields"
)

//go:embed bitfields.go
var bitfieldsSource string

func init() {
	harness.Register(bitfields.Suite, func(p *harness.Plan) {
		addBitfields(p, bitfields.Packets, 8)
		addBitfields(p, bitfields.Headers, 12)
		addBitfields(p, bitfields.Readings, 7)
	})
}

func addBitfields[T comparable](p *harness.Plan, l *bitfields.Layout[T], size int) {
	c, err := bitpack.For[T]()
	if err != nil {
		p.Reject(err)
		return
	}
	label := func(variant string, functions ...string) bitfields.Label {
		return bitfields.Label{Variant: variant, Lines: bitfields.Lines(bitfieldsSource, functions...)}
	}
	bitfields.Add(p, l, bitfields.Entry[T]{
		Label:  label("slice", "appendBitsSlice", "decodeBitsSlice"),
		Encode: func(dst []byte, vs []T) ([]byte, error) { return appendBitsSlice(c, dst, vs) },
		Decode: func(src []byte, vs []T) error { return decodeBitsSlice(c, src, vs) },
	})
	bitfields.Add(p, l, bitfields.Entry[T]{
		Label:  label("Codec", "appendBitsEach", "decodeBitsEach"),
		Encode: func(dst []byte, vs []T) ([]byte, error) { return appendBitsEach(c, dst, vs) },
		Decode: func(src []byte, vs []T) error { return decodeBitsEach(c, src, vs) },
	})
	bitfields.Add(p, l, bitfields.Entry[T]{
		Label:  label("any", "appendBitsAny", "decodeBitsAny"),
		Encode: appendBitsAny[T],
		Decode: func(src []byte, vs []T) error { return decodeBitsAny(src, vs, size) },
	})
}

func appendBitsSlice[T any](c *bitpack.Codec[T], dst []byte, vs []T) ([]byte, error) {
	return c.AppendSlice(dst, vs)
}

func decodeBitsSlice[T any](c *bitpack.Codec[T], src []byte, vs []T) error {
	_, err := c.DecodeSlice(src, vs)
	return err
}

func appendBitsEach[T any](c *bitpack.Codec[T], dst []byte, vs []T) (_ []byte, err error) {
	for i := range vs {
		if dst, err = c.Append(dst, &vs[i]); err != nil {
			break
		}
	}
	return dst, err
}

func decodeBitsEach[T any](c *bitpack.Codec[T], src []byte, vs []T) error {
	for i := range vs {
		n, err := c.Decode(src, &vs[i])
		if err != nil {
			return err
		}
		src = src[n:]
	}
	return nil
}

func appendBitsAny[T any](dst []byte, vs []T) (_ []byte, err error) {
	for i := range vs {
		if dst, err = bitpack.Append(dst, &vs[i]); err != nil {
			break
		}
	}
	return dst, err
}

func decodeBitsAny[T any](src []byte, vs []T, size int) error {
	for i := range vs {
		if err := bitpack.Unmarshal(src[i*size:], &vs[i]); err != nil {
			return err
		}
	}
	return nil
}
