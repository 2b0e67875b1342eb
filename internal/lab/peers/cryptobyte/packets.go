// Package cryptobyte enters x/crypto's cursors in the lab.
package cryptobyte

import (
	"errors"
	"io"
	"math"
	"math/bits"

	"golang.org/x/crypto/cryptobyte"

	"github.com/taut/taut/internal/lab/suite/packets"
)

func init() {
	packets.Register(packets.Entry{Note: "big-endian only, so each number is also reversed", Codecs: codecs})
}

func add16(b *cryptobyte.Builder, v uint16) { b.AddUint16(bits.ReverseBytes16(v)) }
func add32(b *cryptobyte.Builder, v uint32) { b.AddUint32(bits.ReverseBytes32(v)) }
func add64(b *cryptobyte.Builder, v uint64) { b.AddUint64(bits.ReverseBytes64(v)) }

func addString(b *cryptobyte.Builder, s string) {
	if len(s) > math.MaxUint16 {
		b.SetError(errors.New("the string is too long"))
	}
	add16(b, uint16(len(s)))
	b.AddBytes([]byte(s))
}

func read16(s *cryptobyte.String, v *uint16) bool {
	ok := s.ReadUint16(v)
	*v = bits.ReverseBytes16(*v)
	return ok
}

func read32(s *cryptobyte.String, v *uint32) bool {
	ok := s.ReadUint32(v)
	*v = bits.ReverseBytes32(*v)
	return ok
}

func read64(s *cryptobyte.String, v *uint64) bool {
	ok := s.ReadUint64(v)
	*v = bits.ReverseBytes64(*v)
	return ok
}

func readFloat(s *cryptobyte.String, v *float32) bool {
	var raw uint32
	ok := read32(s, &raw)
	*v = math.Float32frombits(raw)
	return ok
}

func readString(s *cryptobyte.String, v *string) bool {
	var n uint16
	var text []byte
	ok := read16(s, &n) && s.ReadBytes(&text, int(n))
	*v = string(text)
	return ok
}

func verdict(ok bool) error {
	if !ok {
		return io.ErrUnexpectedEOF
	}
	return nil
}

func codecs() packets.Codecs {
	return packets.Codecs{
		Byte:   packets.Codec[packets.Byte]{Append: appendByte, Decode: decodeByte},
		Short:  packets.Codec[packets.Short]{Append: appendShort, Decode: decodeShort},
		Word:   packets.Codec[packets.Word]{Append: appendWord, Decode: decodeWord},
		Long:   packets.Codec[packets.Long]{Append: appendLong, Decode: decodeLong},
		Text:   packets.Codec[packets.Text]{Append: appendText, Decode: decodeText},
		Row:    packets.Codec[packets.Row]{Append: appendRow, Decode: decodeRow},
		Table:  packets.Codec[packets.Table]{Append: appendTable, Decode: decodeTable},
		Move:   packets.Codec[packets.Move]{Append: appendMove, Decode: decodeMove},
		Player: packets.Codec[packets.Player]{Append: appendPlayer, Decode: decodePlayer},
		Zone:   packets.Codec[packets.Zone]{Append: appendZone, Decode: decodeZone},
		Chunk:  packets.Codec[packets.Chunk]{Append: appendChunk, Decode: decodeChunk},
	}
}

func appendByte(dst []byte, v *packets.Byte) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	b.AddUint8(v.V)
	return b.Bytes()
}

func decodeByte(src []byte, v *packets.Byte) error {
	s := cryptobyte.String(src)
	return verdict(s.ReadUint8(&v.V))
}

func appendShort(dst []byte, v *packets.Short) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	add16(b, v.V)
	return b.Bytes()
}

func decodeShort(src []byte, v *packets.Short) error {
	s := cryptobyte.String(src)
	return verdict(read16(&s, &v.V))
}

func appendWord(dst []byte, v *packets.Word) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	add32(b, v.V)
	return b.Bytes()
}

func decodeWord(src []byte, v *packets.Word) error {
	s := cryptobyte.String(src)
	return verdict(read32(&s, &v.V))
}

func appendLong(dst []byte, v *packets.Long) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	add64(b, v.V)
	return b.Bytes()
}

func decodeLong(src []byte, v *packets.Long) error {
	s := cryptobyte.String(src)
	return verdict(read64(&s, &v.V))
}

func appendText(dst []byte, v *packets.Text) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	addString(b, v.V)
	return b.Bytes()
}

func decodeText(src []byte, v *packets.Text) error {
	s := cryptobyte.String(src)
	return verdict(readString(&s, &v.V))
}

func appendRow(dst []byte, v *packets.Row) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	addRow(b, v)
	return b.Bytes()
}

func decodeRow(src []byte, v *packets.Row) error {
	s := cryptobyte.String(src)
	return verdict(readRow(&s, v))
}

func appendTable(dst []byte, v *packets.Table) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	add16(b, uint16(len(v.Rows)))
	for i := range v.Rows {
		addRow(b, &v.Rows[i])
	}
	return b.Bytes()
}

func decodeTable(src []byte, v *packets.Table) error {
	s := cryptobyte.String(src)
	ok := read16(&s, &v.RowsLen)
	v.Rows = packets.Resize(v.Rows, int(v.RowsLen))
	for i := range v.Rows {
		ok = ok && readRow(&s, &v.Rows[i])
	}
	return verdict(ok)
}

func appendMove(dst []byte, v *packets.Move) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	b.AddUint8(v.Op)
	add32(b, v.ID)
	add32(b, math.Float32bits(v.X))
	add32(b, math.Float32bits(v.Y))
	add16(b, uint16(v.Facing))
	return b.Bytes()
}

func decodeMove(src []byte, v *packets.Move) error {
	s := cryptobyte.String(src)
	var facing uint16
	ok := s.ReadUint8(&v.Op) && read32(&s, &v.ID) && readFloat(&s, &v.X) && readFloat(&s, &v.Y) && read16(&s, &facing)
	v.Facing = int16(facing)
	return verdict(ok)
}

func appendPlayer(dst []byte, v *packets.Player) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	addPlayer(b, v)
	return b.Bytes()
}

func decodePlayer(src []byte, v *packets.Player) error {
	s := cryptobyte.String(src)
	return verdict(readPlayer(&s, v))
}

func appendZone(dst []byte, v *packets.Zone) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	b.AddUint8(v.Op)
	add32(b, v.ID)
	add16(b, uint16(len(v.Players)))
	for i := range v.Players {
		addPlayer(b, &v.Players[i])
	}
	return b.Bytes()
}

func decodeZone(src []byte, v *packets.Zone) error {
	s := cryptobyte.String(src)
	ok := s.ReadUint8(&v.Op) && read32(&s, &v.ID) && read16(&s, &v.PlayersLen)
	v.Players = packets.Resize(v.Players, int(v.PlayersLen))
	for i := range v.Players {
		ok = ok && readPlayer(&s, &v.Players[i])
	}
	return verdict(ok)
}

func appendChunk(dst []byte, v *packets.Chunk) ([]byte, error) {
	b := cryptobyte.NewBuilder(dst)
	b.AddUint8(v.Op)
	add32(b, uint32(len(v.Data)))
	b.AddBytes(v.Data)
	return b.Bytes()
}

func decodeChunk(src []byte, v *packets.Chunk) error {
	s := cryptobyte.String(src)
	var data []byte
	ok := s.ReadUint8(&v.Op) && read32(&s, &v.DataLen) && s.ReadBytes(&data, int(v.DataLen))
	v.Data = append(v.Data[:0], data...)
	return verdict(ok)
}

func addRow(b *cryptobyte.Builder, v *packets.Row) {
	b.AddUint8(v.A)
	add16(b, v.B)
	add32(b, v.C)
	add64(b, v.D)
}

func readRow(s *cryptobyte.String, v *packets.Row) bool {
	return s.ReadUint8(&v.A) && read16(s, &v.B) && read32(s, &v.C) && read64(s, &v.D)
}

func addPlayer(b *cryptobyte.Builder, v *packets.Player) {
	b.AddUint8(v.Op)
	add32(b, v.ID)
	addString(b, v.Name)
	addString(b, v.Guild)
	b.AddUint8(v.Level)
	add16(b, v.Health)
	add16(b, v.Mana)
	add64(b, v.Experience)
	add32(b, math.Float32bits(v.X))
	add32(b, math.Float32bits(v.Y))
	var online uint8
	if v.Online {
		online = 1
	}
	b.AddUint8(online)
}

func readPlayer(s *cryptobyte.String, v *packets.Player) bool {
	var online uint8
	ok := s.ReadUint8(&v.Op) && read32(s, &v.ID) && readString(s, &v.Name) && readString(s, &v.Guild) &&
		s.ReadUint8(&v.Level) && read16(s, &v.Health) && read16(s, &v.Mana) && read64(s, &v.Experience) &&
		readFloat(s, &v.X) && readFloat(s, &v.Y) && s.ReadUint8(&online)
	v.Online = online != 0
	return ok
}
