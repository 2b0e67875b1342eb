package taut

import (
	"io"

	"github.com/taut/taut/internal/lab/suite/packets"
	"github.com/taut/taut/packet"
)

func init() {
	packets.Register(packets.Entry{Variant: "packet", Codecs: cursorCodecs, Frame: packetFrames})
}

func packetFrames(w io.Writer, r io.Reader) (packets.FrameWriter, packets.FrameReader) {
	framing := packet.Framing{Prefix: 4}
	return packet.NewFrameWriter(w, framing), packet.NewFrameReader(r, framing)
}

func cursorCodecs() packets.Codecs {
	return packets.Codecs{
		Byte:   packets.Codec[packets.Byte]{Append: cursorAppendByte, Decode: cursorDecodeByte},
		Short:  packets.Codec[packets.Short]{Append: cursorAppendShort, Decode: cursorDecodeShort},
		Word:   packets.Codec[packets.Word]{Append: cursorAppendWord, Decode: cursorDecodeWord},
		Long:   packets.Codec[packets.Long]{Append: cursorAppendLong, Decode: cursorDecodeLong},
		Text:   packets.Codec[packets.Text]{Append: cursorAppendText, Decode: cursorDecodeText},
		Row:    packets.Codec[packets.Row]{Append: cursorAppendRow, Decode: cursorDecodeRow},
		Table:  packets.Codec[packets.Table]{Append: cursorAppendTable, Decode: cursorDecodeTable},
		Move:   packets.Codec[packets.Move]{Append: cursorAppendMove, Decode: cursorDecodeMove},
		Player: packets.Codec[packets.Player]{Append: cursorAppendPlayer, Decode: cursorDecodePlayer},
		Zone:   packets.Codec[packets.Zone]{Append: cursorAppendZone, Decode: cursorDecodeZone},
		Chunk:  packets.Codec[packets.Chunk]{Append: cursorAppendChunk, Decode: cursorDecodeChunk},
	}
}

func cursorAppendByte(dst []byte, v *packets.Byte) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint8(v.V)
	return w.Finish()
}

func cursorDecodeByte(src []byte, v *packets.Byte) error {
	r := packet.NewReader(src)
	v.V = r.ReadUint8()
	return r.Err()
}

func cursorAppendShort(dst []byte, v *packets.Short) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint16(v.V)
	return w.Finish()
}

func cursorDecodeShort(src []byte, v *packets.Short) error {
	r := packet.NewReader(src)
	v.V = r.ReadUint16()
	return r.Err()
}

func cursorAppendWord(dst []byte, v *packets.Word) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint32(v.V)
	return w.Finish()
}

func cursorDecodeWord(src []byte, v *packets.Word) error {
	r := packet.NewReader(src)
	v.V = r.ReadUint32()
	return r.Err()
}

func cursorAppendLong(dst []byte, v *packets.Long) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint64(v.V)
	return w.Finish()
}

func cursorDecodeLong(src []byte, v *packets.Long) error {
	r := packet.NewReader(src)
	v.V = r.ReadUint64()
	return r.Err()
}

func cursorAppendText(dst []byte, v *packets.Text) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteString(v.V)
	return w.Finish()
}

func cursorDecodeText(src []byte, v *packets.Text) error {
	r := packet.NewReader(src)
	v.V = r.ReadString()
	return r.Err()
}

func cursorAppendRow(dst []byte, v *packets.Row) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint8(v.A)
	w.WriteUint16(v.B)
	w.WriteUint32(v.C)
	w.WriteUint64(v.D)
	return w.Finish()
}

func cursorDecodeRow(src []byte, v *packets.Row) error {
	r := packet.NewReader(src)
	v.A, v.B, v.C, v.D = r.ReadUint8(), r.ReadUint16(), r.ReadUint32(), r.ReadUint64()
	return r.Err()
}

func cursorAppendTable(dst []byte, v *packets.Table) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint16(uint16(len(v.Rows)))
	for i := range v.Rows {
		row := &v.Rows[i]
		w.WriteUint8(row.A)
		w.WriteUint16(row.B)
		w.WriteUint32(row.C)
		w.WriteUint64(row.D)
	}
	return w.Finish()
}

func cursorDecodeTable(src []byte, v *packets.Table) error {
	r := packet.NewReader(src)
	v.Rows = packets.Resize(v.Rows, int(r.ReadUint16()))
	for i := range v.Rows {
		v.Rows[i] = packets.Row{A: r.ReadUint8(), B: r.ReadUint16(), C: r.ReadUint32(), D: r.ReadUint64()}
	}
	return r.Err()
}

func cursorAppendMove(dst []byte, v *packets.Move) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint8(v.Op)
	w.WriteUint32(v.ID)
	w.WriteFloat32(v.X)
	w.WriteFloat32(v.Y)
	w.WriteInt16(v.Facing)
	return w.Finish()
}

func cursorDecodeMove(src []byte, v *packets.Move) error {
	r := packet.NewReader(src)
	v.Op, v.ID = r.ReadUint8(), r.ReadUint32()
	v.X, v.Y, v.Facing = r.ReadFloat32(), r.ReadFloat32(), r.ReadInt16()
	return r.Err()
}

func cursorAppendPlayer(dst []byte, v *packets.Player) ([]byte, error) {
	w := packet.NewWriter(dst)
	cursorWritePlayer(w, v)
	return w.Finish()
}

func cursorDecodePlayer(src []byte, v *packets.Player) error {
	r := packet.NewReader(src)
	cursorReadPlayer(r, v)
	return r.Err()
}

func cursorAppendZone(dst []byte, v *packets.Zone) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint8(v.Op)
	w.WriteUint32(v.ID)
	w.WriteUint16(uint16(len(v.Players)))
	for i := range v.Players {
		cursorWritePlayer(w, &v.Players[i])
	}
	return w.Finish()
}

func cursorDecodeZone(src []byte, v *packets.Zone) error {
	r := packet.NewReader(src)
	v.Op, v.ID = r.ReadUint8(), r.ReadUint32()
	v.Players = packets.Resize(v.Players, int(r.ReadUint16()))
	for i := range v.Players {
		cursorReadPlayer(r, &v.Players[i])
	}
	return r.Err()
}

func cursorAppendChunk(dst []byte, v *packets.Chunk) ([]byte, error) {
	w := packet.NewWriter(dst)
	w.WriteUint8(v.Op)
	w.WriteUint32(uint32(len(v.Data)))
	w.WriteBytes(v.Data)
	return w.Finish()
}

func cursorDecodeChunk(src []byte, v *packets.Chunk) error {
	r := packet.NewReader(src)
	v.Op = r.ReadUint8()
	v.Data = append(v.Data[:0], r.Next(int(r.ReadUint32()))...)
	return r.Err()
}

func cursorWritePlayer(w *packet.Writer, v *packets.Player) {
	w.WriteUint8(v.Op)
	w.WriteUint32(v.ID)
	w.WriteString(v.Name)
	w.WriteString(v.Guild)
	w.WriteUint8(v.Level)
	w.WriteUint16(v.Health)
	w.WriteUint16(v.Mana)
	w.WriteUint64(v.Experience)
	w.WriteFloat32(v.X)
	w.WriteFloat32(v.Y)
	w.WriteBool(v.Online)
}

func cursorReadPlayer(r *packet.Reader, v *packets.Player) {
	v.Op, v.ID = r.ReadUint8(), r.ReadUint32()
	v.Name = r.ReadString()
	v.Guild = r.ReadString()
	v.Level, v.Health, v.Mana, v.Experience = r.ReadUint8(), r.ReadUint16(), r.ReadUint16(), r.ReadUint64()
	v.X, v.Y, v.Online = r.ReadFloat32(), r.ReadFloat32(), r.ReadBool()
}
