// Package bitio adapts github.com/icza/bitio, a reader and a writer of bits.
package bitio

//lab:library icza/bitio

import (
	"bytes"
	_ "embed"

	"github.com/icza/bitio"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/bitfields"
)

//go:embed bitfields.go
var source string

func init() {
	harness.Register(bitfields.Suite, func(p *harness.Plan) {
		add(p, bitfields.Packets, writePacket, readPacket)
		add(p, bitfields.Headers, writeHeader, readHeader)
		add(p, bitfields.Readings, writeReading, readReading)
	})
}

func add[T comparable](p *harness.Plan, l *bitfields.Layout[T], write func(*bitio.Writer, *T), read func(*bitio.Reader, *T)) {
	bitfields.Add(p, l, bitfields.Entry[T]{
		Label: bitfields.Label{
			Note:         "most significant bit first, its only order",
			OnlyMSBFirst: true,
			Lines:        bitfields.Lines(source, "encode", "decode", "writePacket", "readPacket"),
		},
		Encode: func(dst []byte, vs []T) ([]byte, error) { return encode(dst, vs, write) },
		Decode: func(src []byte, vs []T) error { return decode(src, vs, read) },
	})
}

// One writer or reader serves a whole slice. Those of package bytes go a byte
// at a time, so bitio adds no buffer of its own.

func encode[T any](dst []byte, vs []T, write func(*bitio.Writer, *T)) ([]byte, error) {
	out := bytes.NewBuffer(dst)
	w := bitio.NewWriter(out)
	for i := range vs {
		write(w, &vs[i])
	}
	return out.Bytes(), w.TryError
}

func decode[T any](src []byte, vs []T, read func(*bitio.Reader, *T)) error {
	r := bitio.NewReader(bytes.NewReader(src))
	for i := range vs {
		read(r, &vs[i])
	}
	return r.TryError
}

func writePacket(w *bitio.Writer, v *bitfields.Packet) {
	w.TryWriteBool(v.IsAlive)
	w.TryWriteBits(uint64(v.WeaponID), 4)
	w.TryWriteBits(uint64(v.TeamID), 2)
	w.TryWriteBits(uint64(v.Health), 9)
	w.TryWriteBits(uint64(v.PosX), 12)
	w.TryWriteBits(uint64(v.PosY), 12)
	w.TryWriteByte(v.Rotation)
	w.TryWriteBits(uint64(v.Score), 16)
}

func readPacket(r *bitio.Reader, v *bitfields.Packet) {
	v.IsAlive = r.TryReadBool()
	v.WeaponID = uint8(r.TryReadBits(4))
	v.TeamID = uint8(r.TryReadBits(2))
	v.Health = uint16(r.TryReadBits(9))
	v.PosX = int16(r.TryReadBits(12)) << 4 >> 4
	v.PosY = int16(r.TryReadBits(12)) << 4 >> 4
	v.Rotation = r.TryReadByte()
	v.Score = uint32(r.TryReadBits(16))
}

func writeHeader(w *bitio.Writer, v *bitfields.Header) {
	w.TryWriteBits(uint64(v.Version), 2)
	w.TryWriteBool(v.Padding)
	w.TryWriteBool(v.Extension)
	w.TryWriteBits(uint64(v.Sources), 4)
	w.TryWriteBool(v.Marker)
	w.TryWriteBits(uint64(v.PayloadType), 7)
	w.TryWriteBits(uint64(v.Sequence), 16)
	w.TryWriteBits(uint64(v.Timestamp), 32)
	w.TryWriteBits(uint64(v.Source), 32)
}

func readHeader(r *bitio.Reader, v *bitfields.Header) {
	v.Version = uint8(r.TryReadBits(2))
	v.Padding = r.TryReadBool()
	v.Extension = r.TryReadBool()
	v.Sources = uint8(r.TryReadBits(4))
	v.Marker = r.TryReadBool()
	v.PayloadType = uint8(r.TryReadBits(7))
	v.Sequence = uint16(r.TryReadBits(16))
	v.Timestamp = uint32(r.TryReadBits(32))
	v.Source = uint32(r.TryReadBits(32))
}

func writeReading(w *bitio.Writer, v *bitfields.Reading) {
	w.TryWriteBits(uint64(v.Sensor), 11)
	w.TryWriteBits(uint64(v.Temperature), 13)
	w.TryWriteBits(uint64(v.Humidity), 7)
	w.TryWriteBool(v.LowBattery)
	w.TryWriteBits(v.Pressure, 17)
	w.TryWriteBits(uint64(v.Trend), 4)
	w.TryAlign()
}

func readReading(r *bitio.Reader, v *bitfields.Reading) {
	v.Sensor = int64(r.TryReadBits(11)) << 53 >> 53
	v.Temperature = int64(r.TryReadBits(13)) << 51 >> 51
	v.Humidity = uint32(r.TryReadBits(7))
	v.LowBattery = r.TryReadBool()
	v.Pressure = r.TryReadBits(17)
	v.Trend = int8(r.TryReadBits(4)) << 4 >> 4
	r.Align()
}
