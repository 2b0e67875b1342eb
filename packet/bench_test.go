package packet_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	"github.com/taut/taut/packet"
)

type move struct {
	Op     uint8
	ID     uint32
	X, Y   float32
	Facing int16
	Health uint16
	Time   int64
}

//go:noinline
func writeMove(buf []byte, m *move) ([]byte, error) {
	w := packet.NewWriter(buf)
	w.WriteUint8(m.Op)
	w.WriteUint32(m.ID)
	w.WriteFloat32(m.X)
	w.WriteFloat32(m.Y)
	w.WriteInt16(m.Facing)
	w.WriteUint16(m.Health)
	w.WriteInt64(m.Time)
	return w.Finish()
}

//go:noinline
func readMove(src []byte, m *move) error {
	r := packet.NewReader(src)
	m.Op = r.ReadUint8()
	m.ID = r.ReadUint32()
	m.X = r.ReadFloat32()
	m.Y = r.ReadFloat32()
	m.Facing = r.ReadInt16()
	m.Health = r.ReadUint16()
	m.Time = r.ReadInt64()
	return r.Err()
}

//go:noinline
func writeMoveByHand(b []byte, m *move) ([]byte, error) {
	le := binary.LittleEndian
	b = append(b, m.Op)
	b = le.AppendUint32(b, m.ID)
	b = le.AppendUint32(b, math.Float32bits(m.X))
	b = le.AppendUint32(b, math.Float32bits(m.Y))
	b = le.AppendUint16(b, uint16(m.Facing))
	b = le.AppendUint16(b, m.Health)
	return le.AppendUint64(b, uint64(m.Time)), nil
}

//go:noinline
func readMoveByHand(b []byte, m *move) error {
	le := binary.LittleEndian
	_ = b[24]
	m.Op = b[0]
	m.ID = le.Uint32(b[1:])
	m.X = math.Float32frombits(le.Uint32(b[5:]))
	m.Y = math.Float32frombits(le.Uint32(b[9:]))
	m.Facing = int16(le.Uint16(b[13:]))
	m.Health = le.Uint16(b[15:])
	m.Time = int64(le.Uint64(b[17:]))
	return nil
}

func BenchmarkCycle(b *testing.B) {
	for _, c := range []struct {
		name  string
		write func([]byte, *move) ([]byte, error)
		read  func([]byte, *move) error
	}{
		{"cursors", writeMove, readMove},
		{"writer", writeMove, readMoveByHand},
		{"reader", writeMoveByHand, readMove},
		{"by hand", writeMoveByHand, readMoveByHand},
	} {
		b.Run(c.name, func(b *testing.B) {
			in, out, buf := move{1, 2, 3, 4, -5, 6, 7}, move{}, make([]byte, 64)
			for b.Loop() {
				wire, _ := c.write(buf[:0], &in)
				_ = c.read(wire, &out)
			}
			if out != in {
				b.Fatalf("got %v, want %v", out, in)
			}
		})
	}
}

func BenchmarkFrames(b *testing.B) {
	var stream bytes.Buffer
	framing, frame := packet.Framing{Prefix: 2}, make([]byte, 62)
	w, r := packet.NewFrameWriter(&stream, framing), packet.NewFrameReader(&stream, framing)
	b.SetBytes(100 * 64)
	for b.Loop() {
		for range 100 {
			_ = w.WriteFrame(frame)
		}
		_ = w.Flush()
		for range 100 {
			if _, err := r.Next(); err != nil {
				b.Fatal(err)
			}
		}
	}
}
