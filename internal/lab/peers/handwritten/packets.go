//lab:entries checked, unchecked, loop, allocating loop, 4-byte reader, unsafe cast, delta
package handwritten

//lab:library hand-written

import (
	"encoding/binary"
	"math"

	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/packets"
)

// This code trusts its input: a short packet panics, and a long string wraps.

func init() {
	packets.Register(packets.Entry{Role: result.Baseline, Note: "unchecked", Codecs: packetCodecs})
}

func packetCodecs() packets.Codecs {
	return packets.Codecs{
		Byte:   packets.Codec[packets.Byte]{Append: packetAppendByte, Decode: packetDecodeByte},
		Short:  packets.Codec[packets.Short]{Append: packetAppendShort, Decode: packetDecodeShort},
		Word:   packets.Codec[packets.Word]{Append: packetAppendWord, Decode: packetDecodeWord},
		Long:   packets.Codec[packets.Long]{Append: packetAppendLong, Decode: packetDecodeLong},
		Text:   packets.Codec[packets.Text]{Append: packetAppendText, Decode: packetDecodeText},
		Row:    packets.Codec[packets.Row]{Append: packetAppendRow, Decode: packetDecodeRow},
		Table:  packets.Codec[packets.Table]{Append: packetAppendTable, Decode: packetDecodeTable},
		Move:   packets.Codec[packets.Move]{Append: packetAppendMove, Decode: packetDecodeMove},
		Player: packets.Codec[packets.Player]{Append: packetAppendPlayer, Decode: packetDecodePlayer},
		Zone:   packets.Codec[packets.Zone]{Append: packetAppendZone, Decode: packetDecodeZone},
		Chunk:  packets.Codec[packets.Chunk]{Append: packetAppendChunk, Decode: packetDecodeChunk},
	}
}

func packetAppendByte(b []byte, v *packets.Byte) ([]byte, error) {
	return append(b, v.V), nil
}

func packetDecodeByte(b []byte, v *packets.Byte) error {
	v.V = b[0]
	return nil
}

func packetAppendShort(b []byte, v *packets.Short) ([]byte, error) {
	return binary.LittleEndian.AppendUint16(b, v.V), nil
}

func packetDecodeShort(b []byte, v *packets.Short) error {
	v.V = binary.LittleEndian.Uint16(b)
	return nil
}

func packetAppendWord(b []byte, v *packets.Word) ([]byte, error) {
	return binary.LittleEndian.AppendUint32(b, v.V), nil
}

func packetDecodeWord(b []byte, v *packets.Word) error {
	v.V = binary.LittleEndian.Uint32(b)
	return nil
}

func packetAppendLong(b []byte, v *packets.Long) ([]byte, error) {
	return binary.LittleEndian.AppendUint64(b, v.V), nil
}

func packetDecodeLong(b []byte, v *packets.Long) error {
	v.V = binary.LittleEndian.Uint64(b)
	return nil
}

func packetAppendText(b []byte, v *packets.Text) ([]byte, error) {
	return packetPutString(b, v.V), nil
}

func packetDecodeText(b []byte, v *packets.Text) error {
	v.V, _ = packetGetString(b)
	return nil
}

func packetAppendRow(b []byte, v *packets.Row) ([]byte, error) {
	return packetPutRow(b, v), nil
}

func packetDecodeRow(b []byte, v *packets.Row) error {
	packetGetRow(b, v)
	return nil
}

func packetAppendTable(b []byte, v *packets.Table) ([]byte, error) {
	b = binary.LittleEndian.AppendUint16(b, uint16(len(v.Rows)))
	for i := range v.Rows {
		b = packetPutRow(b, &v.Rows[i])
	}
	return b, nil
}

func packetDecodeTable(b []byte, v *packets.Table) error {
	v.Rows = packets.Resize(v.Rows, int(binary.LittleEndian.Uint16(b)))
	for i := range v.Rows {
		packetGetRow(b[2+15*i:], &v.Rows[i])
	}
	return nil
}

func packetAppendMove(b []byte, v *packets.Move) ([]byte, error) {
	b = binary.LittleEndian.AppendUint32(append(b, v.Op), v.ID)
	b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v.X))
	b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v.Y))
	return binary.LittleEndian.AppendUint16(b, uint16(v.Facing)), nil
}

func packetDecodeMove(b []byte, v *packets.Move) error {
	_ = b[14]
	v.Op, v.ID = b[0], binary.LittleEndian.Uint32(b[1:])
	v.X = math.Float32frombits(binary.LittleEndian.Uint32(b[5:]))
	v.Y = math.Float32frombits(binary.LittleEndian.Uint32(b[9:]))
	v.Facing = int16(binary.LittleEndian.Uint16(b[13:]))
	return nil
}

func packetAppendPlayer(b []byte, v *packets.Player) ([]byte, error) {
	b = binary.LittleEndian.AppendUint32(append(b, v.Op), v.ID)
	b = packetPutString(b, v.Name)
	b = packetPutString(b, v.Guild)
	b = binary.LittleEndian.AppendUint16(append(b, v.Level), v.Health)
	b = binary.LittleEndian.AppendUint16(b, v.Mana)
	b = binary.LittleEndian.AppendUint64(b, v.Experience)
	b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v.X))
	b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v.Y))
	var online byte
	if v.Online {
		online = 1
	}
	return append(b, online), nil
}

func packetDecodePlayer(b []byte, v *packets.Player) error {
	packetGetPlayer(b, v)
	return nil
}

func packetAppendZone(b []byte, v *packets.Zone) ([]byte, error) {
	b = binary.LittleEndian.AppendUint32(append(b, v.Op), v.ID)
	b = binary.LittleEndian.AppendUint16(b, uint16(len(v.Players)))
	for i := range v.Players {
		b, _ = packetAppendPlayer(b, &v.Players[i])
	}
	return b, nil
}

func packetDecodeZone(b []byte, v *packets.Zone) error {
	v.Op, v.ID = b[0], binary.LittleEndian.Uint32(b[1:])
	v.Players = packets.Resize(v.Players, int(binary.LittleEndian.Uint16(b[5:])))
	b = b[7:]
	for i := range v.Players {
		b = packetGetPlayer(b, &v.Players[i])
	}
	return nil
}

func packetAppendChunk(b []byte, v *packets.Chunk) ([]byte, error) {
	b = binary.LittleEndian.AppendUint32(append(b, v.Op), uint32(len(v.Data)))
	return append(b, v.Data...), nil
}

func packetDecodeChunk(b []byte, v *packets.Chunk) error {
	v.Op = b[0]
	v.Data = append(v.Data[:0], b[5:5+binary.LittleEndian.Uint32(b[1:])]...)
	return nil
}

func packetPutString(b []byte, s string) []byte {
	return append(binary.LittleEndian.AppendUint16(b, uint16(len(s))), s...)
}

func packetGetString(b []byte) (s string, rest []byte) {
	end := 2 + int(binary.LittleEndian.Uint16(b))
	return string(b[2:end]), b[end:]
}

func packetPutRow(b []byte, v *packets.Row) []byte {
	b = binary.LittleEndian.AppendUint16(append(b, v.A), v.B)
	b = binary.LittleEndian.AppendUint32(b, v.C)
	return binary.LittleEndian.AppendUint64(b, v.D)
}

func packetGetRow(b []byte, v *packets.Row) {
	_ = b[14]
	v.A, v.B = b[0], binary.LittleEndian.Uint16(b[1:])
	v.C, v.D = binary.LittleEndian.Uint32(b[3:]), binary.LittleEndian.Uint64(b[7:])
}

func packetGetPlayer(b []byte, v *packets.Player) (rest []byte) {
	v.Op, v.ID = b[0], binary.LittleEndian.Uint32(b[1:])
	v.Name, b = packetGetString(b[5:])
	v.Guild, b = packetGetString(b)
	v.Online, v.Level = b[21] != 0, b[0]
	v.Health, v.Mana = binary.LittleEndian.Uint16(b[1:]), binary.LittleEndian.Uint16(b[3:])
	v.Experience = binary.LittleEndian.Uint64(b[5:])
	v.X = math.Float32frombits(binary.LittleEndian.Uint32(b[13:]))
	v.Y = math.Float32frombits(binary.LittleEndian.Uint32(b[17:]))
	return b[22:]
}
