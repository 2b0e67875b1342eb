// Package simpletoken holds the bytes of Simple, as ugorji/go/codec writes it.
package simpletoken

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

const leadTime = 0x18

// Syntax is Simple.
var Syntax head.Syntax

func init() {
	rows := []head.Row{
		{Lead: 0x01, Kind: head.Nil},
		{Lead: 0x02, Kind: head.Bool, Count: 2},
		{Lead: 0x04, Kind: head.Float32, Width: 4},
		{Lead: 0x05, Kind: head.Float64, Width: 8},
		{Lead: 0x08, Kind: head.Uint, Width: 1, Count: 4},
		{Lead: 0x0c, Kind: head.Negative, Width: 1, Count: 4},
		{Lead: leadTime, Kind: head.Time, Width: 1},
	}
	for i, kind := range []head.Kind{head.String, head.Bytes, head.Array, head.Map, head.Ext} {
		empty := 0xd8 + 8*byte(i)
		rows = append(rows, head.Row{Lead: empty, Kind: kind}, head.Row{Lead: empty + 1, Kind: kind, Width: 1, Count: 4})
	}
	Syntax.Compile(head.Spec{
		Rows:         rows,
		Signs:        head.Magnitude,
		WholeFloat32: math.MaxUint32,
		WholeFloat64: math.MaxUint64,
		AppendTime:   appendTime,
		ParseTime:    parseTime,
		NilIsTime:    true,
	})
}

// A time is what time.Time.MarshalBinary gives.
func appendTime(b []byte, t time.Time) ([]byte, *fault.Fault) {
	if t.IsZero() {
		return append(b, Syntax.Nil), nil
	}
	out, err := t.AppendBinary(append(b, leadTime, 0))
	if err != nil {
		_, offset := t.Zone()
		return b, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "the format cannot hold a zone %d seconds from UTC", offset)
	}
	out[len(b)+1] = byte(len(out) - len(b) - 2)
	return out, nil
}

// parseTime does not use UnmarshalBinary, which takes the last byte of the zone
// as unsigned and does not check the nanoseconds.
func parseTime(_ int8, data []byte) (time.Time, bool) {
	if len(data) != 15 && len(data) != 16 || int(data[0]) != len(data)-14 {
		return time.Time{}, false
	}
	be := binary.BigEndian
	t, ok := head.Unix(int64(be.Uint64(data[1:]))+head.YearOne, uint64(be.Uint32(data[9:])))
	offset := 60 * int(int16(be.Uint16(data[13:])))
	if len(data) == 16 {
		offset += int(int8(data[15]))
	}
	if offset == -60 { // stands for UTC
		offset = 0
	}
	return head.InZone(t, offset), ok
}
