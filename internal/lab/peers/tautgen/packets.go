package tautgen

import (
	"io"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/packets"
	"github.com/taut/taut/packet"
)

func init() {
	packets.Register(packets.Entry{Variant: "generated", Codecs: codecs, Frame: frames})

	decode := func(src []byte, v *packets.IPv4) error { return errorOf((*genIPv4)(v).DecodeBits(src)) }
	packets.RegisterHeaders(harness.Case{Variant: "generated"}, decode, (*packets.IPv4).Report)
}

func frames(w io.Writer, r io.Reader) (packets.FrameWriter, packets.FrameReader) {
	framing := packet.Framing{Prefix: 4}
	return packet.NewFrameWriter(w, framing), packet.NewFrameReader(r, framing)
}

func errorOf(_ int, err error) error { return err }

func codecs() (c packets.Codecs) {
	c.Byte.Append = func(dst []byte, v *packets.Byte) ([]byte, error) { return (*genByte)(v).AppendBits(dst) }
	c.Short.Append = func(dst []byte, v *packets.Short) ([]byte, error) { return (*genShort)(v).AppendBits(dst) }
	c.Word.Append = func(dst []byte, v *packets.Word) ([]byte, error) { return (*genWord)(v).AppendBits(dst) }
	c.Long.Append = func(dst []byte, v *packets.Long) ([]byte, error) { return (*genLong)(v).AppendBits(dst) }
	c.Text.Append = func(dst []byte, v *packets.Text) ([]byte, error) { return (*genText)(v).AppendBits(dst) }
	c.Row.Append = func(dst []byte, v *packets.Row) ([]byte, error) { return (*genRow)(v).AppendBits(dst) }
	c.Table.Append = func(dst []byte, v *packets.Table) ([]byte, error) { return (*genTable)(v).AppendBits(dst) }
	c.Move.Append = func(dst []byte, v *packets.Move) ([]byte, error) { return (*genMove)(v).AppendBits(dst) }
	c.Player.Append = func(dst []byte, v *packets.Player) ([]byte, error) { return (*genPlayer)(v).AppendBits(dst) }
	c.Zone.Append = func(dst []byte, v *packets.Zone) ([]byte, error) { return (*genZone)(v).AppendBits(dst) }
	c.Chunk.Append = func(dst []byte, v *packets.Chunk) ([]byte, error) { return (*genChunk)(v).AppendBits(dst) }

	c.Byte.Decode = func(src []byte, v *packets.Byte) error { return errorOf((*genByte)(v).DecodeBits(src)) }
	c.Short.Decode = func(src []byte, v *packets.Short) error { return errorOf((*genShort)(v).DecodeBits(src)) }
	c.Word.Decode = func(src []byte, v *packets.Word) error { return errorOf((*genWord)(v).DecodeBits(src)) }
	c.Long.Decode = func(src []byte, v *packets.Long) error { return errorOf((*genLong)(v).DecodeBits(src)) }
	c.Text.Decode = func(src []byte, v *packets.Text) error { return errorOf((*genText)(v).DecodeBits(src)) }
	c.Row.Decode = func(src []byte, v *packets.Row) error { return errorOf((*genRow)(v).DecodeBits(src)) }
	c.Table.Decode = func(src []byte, v *packets.Table) error { return errorOf((*genTable)(v).DecodeBits(src)) }
	c.Move.Decode = func(src []byte, v *packets.Move) error { return errorOf((*genMove)(v).DecodeBits(src)) }
	c.Player.Decode = func(src []byte, v *packets.Player) error { return errorOf((*genPlayer)(v).DecodeBits(src)) }
	c.Zone.Decode = func(src []byte, v *packets.Zone) error { return errorOf((*genZone)(v).DecodeBits(src)) }
	c.Chunk.Decode = func(src []byte, v *packets.Chunk) error { return errorOf((*genChunk)(v).DecodeBits(src)) }
	return c
}
