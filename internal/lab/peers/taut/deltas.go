//lab:guide
package taut

import (
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/suite/deltas"
)

func init() {
	deltas.Add("deltas", func() (deltas.Entry, error) {
		codec, err := bitpack.For[deltas.World]()
		return deltas.Entry{
			Encode: codec.AppendDelta,
			Decode: func(src []byte, base, w *deltas.World) error {
				_, err := codec.DecodeDelta(src, base, w)
				return err
			},
		}, err
	})
	deltas.Add("whole snapshots", func() (deltas.Entry, error) {
		codec, err := bitpack.For[deltas.World]()
		return deltas.Entry{
			Encode: func(dst []byte, _, w *deltas.World) ([]byte, error) { return codec.Append(dst, w) },
			Decode: func(src []byte, _, w *deltas.World) error {
				_, err := codec.Decode(src, w)
				return err
			},
		}, err
	})
}
