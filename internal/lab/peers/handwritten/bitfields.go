package handwritten

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/result"
	"github.com/taut/taut/internal/lab/suite/bitfields"
)

// Every loop here is spelled out for its type, with no call left in it: a
// packet is one or two loads or stores of the wire, and one for each field.

//go:embed bitfields.go
var bitfieldsSource string

var errTooWide = errors.New("a field does not fit its width")

func init() {
	harness.Register(bitfields.Suite, func(p *harness.Plan) {
		addBitfields(p, bitfields.Packets, 8, packPackets, packPacketsChecked, unpackPackets)
		addBitfields(p, bitfields.Headers, 12, packHeaders, packHeadersChecked, unpackHeaders)
		addBitfields(p, bitfields.Readings, 7, packReadings, packReadingsChecked, unpackReadings)
	})
}

func addBitfields[T comparable](p *harness.Plan, l *bitfields.Layout[T], size int,
	pack, packChecked func([]byte, []T) ([]byte, error), unpack func([]byte, []T) error,
) {
	lines := func(functions ...string) int {
		return bitfields.Lines(bitfieldsSource, append(functions, "unpackPackets", "lengthen", "bit")...)
	}
	bitfields.Add(p, l, bitfields.Entry[T]{
		Label:  bitfields.Label{Variant: "unchecked", Role: result.Baseline, Lines: lines("packPackets")},
		Encode: pack,
		Decode: unpack,
	})
	bitfields.Add(p, l, bitfields.Entry[T]{
		Label:  bitfields.Label{Variant: "checked", Lines: lines("packPacketsChecked", "unpackChecked")},
		Encode: packChecked,
		Decode: func(src []byte, vs []T) error { return unpackChecked(src, vs, size, unpack) },
	})
}

func unpackChecked[T any](src []byte, vs []T, size int, unpack func([]byte, []T) error) error {
	if len(src) < size*len(vs) {
		return io.ErrUnexpectedEOF
	}
	return unpack(src, vs)
}

// lengthen returns dst with n more bytes, and those bytes.
func lengthen(dst []byte, n int) (all, added []byte) {
	all = slices.Grow(dst, n)[:len(dst)+n]
	return all, all[len(dst):]
}

// bit compiles to a load, with no branch.
func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func packPackets(dst []byte, vs []bitfields.Packet) ([]byte, error) {
	dst, out := lengthen(dst, 8*len(vs))
	for i := range vs {
		v := &vs[i]
		binary.LittleEndian.PutUint64(out[8*i:8*i+8:8*i+8],
			bit(v.IsAlive)|uint64(v.WeaponID&0xf)<<1|uint64(v.TeamID&3)<<5|uint64(v.Health&0x1ff)<<7|
				uint64(uint16(v.PosX)&0xfff)<<16|uint64(uint16(v.PosY)&0xfff)<<28|uint64(v.Rotation)<<40|uint64(v.Score)<<48)
	}
	return dst, nil
}

func packPacketsChecked(dst []byte, vs []bitfields.Packet) ([]byte, error) {
	all, out := lengthen(dst, 8*len(vs))
	for i := range vs {
		v := &vs[i]
		x, y := uint16(v.PosX+0x800), uint16(v.PosY+0x800)
		if v.WeaponID > 0xf || v.TeamID > 3 || v.Health > 0x1ff || x|y > 0xfff || v.Score > 0xffff {
			return dst, errTooWide
		}
		binary.LittleEndian.PutUint64(out[8*i:8*i+8:8*i+8],
			bit(v.IsAlive)|uint64(v.WeaponID)<<1|uint64(v.TeamID)<<5|uint64(v.Health)<<7|
				uint64(x^0x800)<<16|uint64(y^0x800)<<28|uint64(v.Rotation)<<40|uint64(v.Score)<<48)
	}
	return all, nil
}

func unpackPackets(src []byte, vs []bitfields.Packet) error {
	for i := range vs {
		v, w := &vs[i], binary.LittleEndian.Uint64(src[8*i:8*i+8:8*i+8])
		v.IsAlive = w&1 != 0
		v.WeaponID = uint8(w) >> 1 & 0xf
		v.TeamID = uint8(w) >> 5 & 3
		v.Health = uint16(w) >> 7
		v.PosX = int16(int32(w) << 4 >> 20)
		v.PosY = int16(w>>24) >> 4
		v.Rotation = uint8(w >> 40)
		v.Score = uint32(w >> 48)
	}
	return nil
}

func packHeaders(dst []byte, vs []bitfields.Header) ([]byte, error) {
	dst, out := lengthen(dst, 12*len(vs))
	for i := range vs {
		v, b := &vs[i], out[12*i:12*i+12:12*i+12]
		binary.BigEndian.PutUint64(b,
			uint64(v.Version)<<62|bit(v.Padding)<<61|bit(v.Extension)<<60|uint64(v.Sources&0xf)<<56|
				bit(v.Marker)<<55|uint64(v.PayloadType&0x7f)<<48|uint64(v.Sequence)<<32|uint64(v.Timestamp))
		binary.BigEndian.PutUint32(b[8:], v.Source)
	}
	return dst, nil
}

func packHeadersChecked(dst []byte, vs []bitfields.Header) ([]byte, error) {
	all, out := lengthen(dst, 12*len(vs))
	for i := range vs {
		v, b := &vs[i], out[12*i:12*i+12:12*i+12]
		if v.Version > 3 || v.Sources > 0xf || v.PayloadType > 0x7f {
			return dst, errTooWide
		}
		binary.BigEndian.PutUint64(b,
			uint64(v.Version)<<62|bit(v.Padding)<<61|bit(v.Extension)<<60|uint64(v.Sources)<<56|
				bit(v.Marker)<<55|uint64(v.PayloadType)<<48|uint64(v.Sequence)<<32|uint64(v.Timestamp))
		binary.BigEndian.PutUint32(b[8:], v.Source)
	}
	return all, nil
}

func unpackHeaders(src []byte, vs []bitfields.Header) error {
	for i := range vs {
		v, b := &vs[i], src[12*i:12*i+12:12*i+12]
		w := binary.BigEndian.Uint64(b)
		v.Version = uint8(w >> 62)
		v.Padding = w>>61&1 != 0
		v.Extension = w>>60&1 != 0
		v.Sources = uint8(w>>56) & 0xf
		v.Marker = w>>55&1 != 0
		v.PayloadType = uint8(w>>48) & 0x7f
		v.Sequence = uint16(w >> 32)
		v.Timestamp = uint32(w)
		v.Source = binary.BigEndian.Uint32(b[8:])
	}
	return nil
}

// put56 writes seven bytes as two stores that overlap.
func put56(b []byte, w uint64) {
	binary.LittleEndian.PutUint32(b, uint32(w))
	binary.LittleEndian.PutUint32(b[3:], uint32(w>>24))
}

func packReadings(dst []byte, vs []bitfields.Reading) ([]byte, error) {
	dst, out := lengthen(dst, 7*len(vs))
	for i := range vs {
		v := &vs[i]
		put56(out[7*i:7*i+7:7*i+7],
			uint64(v.Sensor&0x7ff)|uint64(v.Temperature&0x1fff)<<11|uint64(v.Humidity&0x7f)<<24|
				bit(v.LowBattery)<<31|v.Pressure&0x1ffff<<32|uint64(uint8(v.Trend)&0xf)<<49)
	}
	return dst, nil
}

func packReadingsChecked(dst []byte, vs []bitfields.Reading) ([]byte, error) {
	all, out := lengthen(dst, 7*len(vs))
	for i := range vs {
		v := &vs[i]
		sensor, temperature, trend := uint64(v.Sensor+0x400), uint64(v.Temperature+0x1000), uint8(v.Trend+8)
		if sensor > 0x7ff || temperature > 0x1fff || v.Humidity > 0x7f || v.Pressure > 0x1ffff || trend > 0xf {
			return dst, errTooWide
		}
		const signs = 0x400 | 0x1000<<11 | 8<<49
		put56(out[7*i:7*i+7:7*i+7],
			signs^(sensor|temperature<<11|uint64(v.Humidity)<<24|bit(v.LowBattery)<<31|v.Pressure<<32|uint64(trend)<<49))
	}
	return all, nil
}

func unpackReadings(src []byte, vs []bitfields.Reading) error {
	for i := range vs {
		v, b := &vs[i], src[7*i:7*i+7:7*i+7]
		low, high := binary.LittleEndian.Uint32(b), binary.LittleEndian.Uint32(b[3:])
		v.Sensor = int64(low) << 53 >> 53
		v.Temperature = int64(low) << 40 >> 51
		v.Humidity = high & 0x7f
		v.LowBattery = high&0x80 != 0
		v.Pressure = uint64(high >> 8 & 0x1ffff)
		v.Trend = int8(int32(high) << 3 >> 28)
	}
	return nil
}
