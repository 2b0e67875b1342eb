//lab:entries Append, Decode, Read, with bytes.Buffer
package stdbinary

//lab:library encoding/binary

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/taut/taut/internal/lab/suite/packets"
)

func init() {
	packets.Register(packets.Entry{Variant: "with bytes.Buffer", Codecs: packetCodecs})
}

// A packetBuffer goes a field at a time, which keeps binary.Write and
// binary.Read off their slower path for structs.
type packetBuffer struct {
	bytes.Buffer
	err error
}

func (b *packetBuffer) reset(buf []byte) { *b = packetBuffer{Buffer: *bytes.NewBuffer(buf)} }

func (b *packetBuffer) write(fields ...any) {
	for _, field := range fields {
		if b.err == nil {
			b.err = binary.Write(&b.Buffer, binary.LittleEndian, field)
		}
	}
}

func (b *packetBuffer) read(fields ...any) {
	for _, field := range fields {
		if b.err == nil {
			b.err = binary.Read(&b.Buffer, binary.LittleEndian, field)
		}
	}
}

func (b *packetBuffer) writeString(s string) {
	if len(s) > math.MaxUint16 {
		b.err = errors.New("the string is too long")
	}
	b.write(uint16(len(s)))
	b.WriteString(s)
}

func (b *packetBuffer) readCount() int {
	var n uint16
	b.read(&n)
	return int(n)
}

func (b *packetBuffer) next(n int) []byte {
	if n < 0 || n > b.Len() {
		b.err = io.ErrUnexpectedEOF
		return nil
	}
	return b.Next(n)
}

func (b *packetBuffer) readString() string { return string(b.next(b.readCount())) }

// packetCodec keeps one buffer for all calls.
func packetCodec[T any](write, read func(*packetBuffer, *T)) packets.Codec[T] {
	b := new(packetBuffer)
	return packets.Codec[T]{
		Append: func(dst []byte, v *T) ([]byte, error) {
			b.reset(dst)
			write(b, v)
			return b.Bytes(), b.err
		},
		Decode: func(src []byte, v *T) error {
			b.reset(src)
			read(b, v)
			return b.err
		},
	}
}

func packetCodecs() packets.Codecs {
	return packets.Codecs{
		Byte: packetCodec(
			func(b *packetBuffer, v *packets.Byte) { b.write(&v.V) },
			func(b *packetBuffer, v *packets.Byte) { b.read(&v.V) }),
		Short: packetCodec(
			func(b *packetBuffer, v *packets.Short) { b.write(&v.V) },
			func(b *packetBuffer, v *packets.Short) { b.read(&v.V) }),
		Word: packetCodec(
			func(b *packetBuffer, v *packets.Word) { b.write(&v.V) },
			func(b *packetBuffer, v *packets.Word) { b.read(&v.V) }),
		Long: packetCodec(
			func(b *packetBuffer, v *packets.Long) { b.write(&v.V) },
			func(b *packetBuffer, v *packets.Long) { b.read(&v.V) }),
		Text: packetCodec(
			func(b *packetBuffer, v *packets.Text) { b.writeString(v.V) },
			func(b *packetBuffer, v *packets.Text) { v.V = b.readString() }),
		Move: packetCodec(
			func(b *packetBuffer, v *packets.Move) { b.write(&v.Op, &v.ID, &v.X, &v.Y, &v.Facing) },
			func(b *packetBuffer, v *packets.Move) { b.read(&v.Op, &v.ID, &v.X, &v.Y, &v.Facing) }),
		Row:    packetCodec((*packetBuffer).writeRow, (*packetBuffer).readRow),
		Table:  packetCodec((*packetBuffer).writeTable, (*packetBuffer).readTable),
		Player: packetCodec((*packetBuffer).writePlayer, (*packetBuffer).readPlayer),
		Zone:   packetCodec((*packetBuffer).writeZone, (*packetBuffer).readZone),
		Chunk:  packetCodec((*packetBuffer).writeChunk, (*packetBuffer).readChunk),
	}
}

func (b *packetBuffer) writeRow(v *packets.Row) { b.write(&v.A, &v.B, &v.C, &v.D) }
func (b *packetBuffer) readRow(v *packets.Row)  { b.read(&v.A, &v.B, &v.C, &v.D) }

func (b *packetBuffer) writeTable(v *packets.Table) {
	b.write(uint16(len(v.Rows)))
	for i := range v.Rows {
		b.writeRow(&v.Rows[i])
	}
}

func (b *packetBuffer) readTable(v *packets.Table) {
	v.Rows = packets.Resize(v.Rows, b.readCount())
	for i := range v.Rows {
		b.readRow(&v.Rows[i])
	}
}

func (b *packetBuffer) writePlayer(v *packets.Player) {
	b.write(&v.Op, &v.ID)
	b.writeString(v.Name)
	b.writeString(v.Guild)
	b.write(&v.Level, &v.Health, &v.Mana, &v.Experience, &v.X, &v.Y, &v.Online)
}

func (b *packetBuffer) readPlayer(v *packets.Player) {
	b.read(&v.Op, &v.ID)
	v.Name, v.Guild = b.readString(), b.readString()
	b.read(&v.Level, &v.Health, &v.Mana, &v.Experience, &v.X, &v.Y, &v.Online)
}

func (b *packetBuffer) writeZone(v *packets.Zone) {
	b.write(&v.Op, &v.ID, uint16(len(v.Players)))
	for i := range v.Players {
		b.writePlayer(&v.Players[i])
	}
}

func (b *packetBuffer) readZone(v *packets.Zone) {
	b.read(&v.Op, &v.ID)
	v.Players = packets.Resize(v.Players, b.readCount())
	for i := range v.Players {
		b.readPlayer(&v.Players[i])
	}
}

func (b *packetBuffer) writeChunk(v *packets.Chunk) {
	b.write(&v.Op, uint32(len(v.Data)))
	b.Write(v.Data)
}

func (b *packetBuffer) readChunk(v *packets.Chunk) {
	b.read(&v.Op, &v.DataLen)
	v.Data = append(v.Data[:0], b.next(int(v.DataLen))...)
}
