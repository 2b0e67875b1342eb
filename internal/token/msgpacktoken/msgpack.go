// Package msgpacktoken holds the bytes of MessagePack.
package msgpacktoken

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// Syntax is MessagePack.
var Syntax head.Syntax

func init() {
	Syntax.Compile(head.Spec{
		Rows: []head.Row{
			{Lead: 0x00, Kind: head.Uint, Count: 128},
			{Lead: 0x80, Kind: head.Map, Count: 16},
			{Lead: 0x90, Kind: head.Array, Count: 16},
			{Lead: 0xa0, Kind: head.String, Count: 32},
			{Lead: 0xc0, Kind: head.Nil},
			{Lead: 0xc2, Kind: head.Bool, Count: 2},
			{Lead: 0xc4, Kind: head.Bytes, Width: 1, Count: 3},
			{Lead: 0xc7, Kind: head.Ext, Width: 1, Count: 3},
			{Lead: 0xca, Kind: head.Float32, Width: 4},
			{Lead: 0xcb, Kind: head.Float64, Width: 8},
			{Lead: 0xcc, Kind: head.Uint, Width: 1, Count: 4},
			{Lead: 0xd0, Kind: head.Negative, Width: 1, Bits: 7},
			{Lead: 0xd1, Kind: head.Negative, Width: 2, Bits: 15},
			{Lead: 0xd2, Kind: head.Negative, Width: 4, Bits: 31},
			{Lead: 0xd3, Kind: head.Negative, Width: 8},
			{Lead: 0xd4, Kind: head.Ext, Value: 1, Count: 2},
			{Lead: 0xd6, Kind: head.Ext, Value: 4},
			{Lead: 0xd7, Kind: head.Ext, Value: 8},
			{Lead: 0xd8, Kind: head.Ext, Value: 16},
			{Lead: 0xd9, Kind: head.String, Width: 1, Count: 3},
			{Lead: 0xdc, Kind: head.Array, Width: 2, Count: 2},
			{Lead: 0xde, Kind: head.Map, Width: 2, Count: 2},
			{Lead: 0xe0, Kind: head.Negative, Value: -32, Count: 32},
		},
		Signs:          head.TwosComplement,
		MaxSize:        math.MaxUint32,
		WholeFloat32:   math.MaxUint32,
		WholeFloat64:   math.MaxUint64,
		AppendTime:     appendTime,
		ParseTime:      parseTime,
		TextMayBeBytes: true,
		TimeIsExt:      true,
	})
}

// The leads of the numbers that name their Go type.
const (
	Float32 = 0xca + iota
	Float64
	Uint8
	Uint16
	Uint32
	Uint64
	Int8
	Int16
	Int32
	Int64
)

// The extensions that hold a time.
const (
	timestampExt = -1
	MsgpTimeExt  = 5 // tinylib/msgp's own: seconds, then nanoseconds
)

var be = binary.BigEndian

// appendTime writes the shortest of the three timestamps.
func appendTime(b []byte, t time.Time) ([]byte, *fault.Fault) {
	seconds, nanos := uint64(t.Unix()), uint64(t.Nanosecond())
	switch {
	case seconds>>32 == 0 && nanos == 0:
		return be.AppendUint32(append(b, 0xd6, 0xff), uint32(seconds)), nil
	case seconds>>34 == 0:
		return be.AppendUint64(append(b, 0xd7, 0xff), nanos<<34|seconds), nil
	}
	return be.AppendUint64(be.AppendUint32(append(b, 0xc7, 12, 0xff), uint32(nanos)), seconds), nil
}

func parseTime(ext int8, data []byte) (time.Time, bool) {
	switch {
	case ext == timestampExt && len(data) == 4:
		return head.Unix(int64(be.Uint32(data)), 0)
	case ext == timestampExt && len(data) == 8:
		return head.Unix(int64(be.Uint64(data)&(1<<34-1)), be.Uint64(data)>>34)
	case ext == timestampExt && len(data) == 12:
		return head.Unix(int64(be.Uint64(data[4:])), uint64(be.Uint32(data)))
	case ext == MsgpTimeExt && len(data) == 12:
		return head.Unix(int64(be.Uint64(data)), uint64(be.Uint32(data[8:])))
	}
	return time.Time{}, false
}
