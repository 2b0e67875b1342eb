package taut

import (
	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/packets"
)

func init() {
	packets.Register(packets.Entry{Variant: "bitpack", Codecs: taggedCodecs, Frame: packetFrames})

	copies, borrows := harness.Case{Variant: "bitpack"}, harness.Case{Variant: "bitpack borrow", Traits: []string{result.Aliases}}
	packets.RegisterHeaders(copies, taggedCodec[packets.IPv4]().Decode, (*packets.IPv4).Report)
	packets.RegisterHeaders(borrows, taggedCodec[packets.IPv4](taut.Borrow()).Decode, (*packets.IPv4).Report)
}

func taggedCodecs() packets.Codecs {
	return packets.Codecs{
		Byte: taggedCodec[packets.Byte](), Short: taggedCodec[packets.Short](), Word: taggedCodec[packets.Word](),
		Long: taggedCodec[packets.Long](), Text: taggedCodec[packets.Text](), Row: taggedCodec[packets.Row](),
		Table: taggedCodec[packets.Table](), Move: taggedCodec[packets.Move](), Player: taggedCodec[packets.Player](),
		Zone: taggedCodec[packets.Zone](), Chunk: taggedCodec[packets.Chunk](),
	}
}

// taggedCodec leaves an error in a tag to the rows of that message.
func taggedCodec[T any](opts ...taut.Option) packets.Codec[T] {
	c, err := bitpack.For[T](opts...)
	if err != nil {
		return packets.Codec[T]{
			Append: func([]byte, *T) ([]byte, error) { return nil, err },
			Decode: func([]byte, *T) error { return err },
		}
	}
	return packets.Codec[T]{
		Append: c.Append,
		Decode: func(src []byte, v *T) error {
			_, err := c.Decode(src, v)
			return err
		},
	}
}
