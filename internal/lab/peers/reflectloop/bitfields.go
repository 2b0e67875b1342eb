package reflectloop

import (
	_ "embed"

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
	label := bitfields.Label{Note: "the lab's own stand-in for tag libraries", Lines: bitfields.Lines(source, "encode", "decode")}
	bitfields.Add(p, l, bitfields.Entry[T]{Label: label, Encode: encode[T], Decode: decode[T]})
}

func encode[T any](dst []byte, vs []T) (_ []byte, err error) {
	for i := range vs {
		if dst, err = appendBits(dst, &vs[i]); err != nil {
			break
		}
	}
	return dst, err
}

func decode[T any](src []byte, vs []T) (err error) {
	for i := range vs {
		if src, err = consumeBits(src, &vs[i]); err != nil {
			break
		}
	}
	return err
}
