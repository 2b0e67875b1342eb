// Package binctoken holds the bytes of Binc, as ugorji/go/codec writes it.
package binctoken

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/taut/taut/internal/token/head"
)

const (
	leadNaN          = 0x03
	leadInf          = 0x04
	leadNegativeInf  = 0x05
	leadZero         = 0x06
	leadFloat32      = 0x31
	leadFloat64      = 0x33
	leadShortFloat64 = 0x3b
	leadTime         = 0x80
)

// Syntax is Binc. Symbols are read, and never written.
var Syntax head.Syntax

func init() {
	rows := []head.Row{
		{Lead: 0x00, Kind: head.Nil},
		{Lead: 0x01, Kind: head.Bool, Count: 2},
		constant(leadNaN, math.NaN()),
		constant(leadInf, math.Inf(1)),
		constant(leadNegativeInf, math.Inf(-1)),
		constant(leadZero, 0),
		{Lead: 0x07, Kind: head.Uint},
		{Lead: 0x08, Kind: head.Negative, Value: -1},
		{Lead: leadFloat32, Kind: head.Float32, Width: 4},
		{Lead: leadFloat64, Kind: head.Float64, Width: 8},
		{Lead: 0x39, Kind: head.ShortFloat32, Width: 1},
		{Lead: leadShortFloat64, Kind: head.ShortFloat64, Width: 1},
		{Lead: leadTime + 1, Kind: head.Time, Value: 1, Count: 15},
		{Lead: 0x90, Kind: head.Uint, Value: 1, Count: 16},
	}
	// ugorji leaves the top bit of an odd width unused in a positive integer,
	// and writes no odd width in a negative one.
	for i, width := range []int{8, 16, 23, 32, 39, 47, 55, 64} {
		rows = append(rows, head.Row{Lead: 0x10 + byte(i), Kind: head.Uint, Width: i + 1, Bits: width})
	}
	for _, width := range []int{1, 2, 4, 8, 3, 5, 6, 7} {
		rows = append(rows, head.Row{Lead: 0x1f + byte(width), Kind: head.Negative, Width: width})
	}
	for _, row := range []head.Row{
		{Lead: 0x40, Kind: head.String}, {Lead: 0x50, Kind: head.Bytes}, {Lead: 0x60, Kind: head.Array},
		{Lead: 0x70, Kind: head.Map}, {Lead: 0xf0, Kind: head.Ext},
	} {
		rows = append(rows,
			head.Row{Lead: row.Lead, Kind: row.Kind, Width: 1, Count: 4},
			head.Row{Lead: row.Lead + 4, Kind: row.Kind, Count: 12})
	}
	for n := range 16 {
		row := head.Row{Lead: 0xb0 + byte(n), Kind: head.Symbol, Width: 1 + n>>3}
		if n&4 != 0 {
			row.Kind, row.TextLength = head.Definition, 1<<(n&3)
		}
		rows = append(rows, row)
	}
	Syntax.Compile(head.Spec{
		Rows:           rows,
		Signs:          head.Magnitude,
		WholeFloat32:   1<<23 - 1, // the fraction, which zero and infinity lack
		WholeFloat64:   1<<16 - 1, // two zero bytes are worth dropping
		ShortenFloat32: shortenFloat32,
		ShortenFloat64: shortenFloat64,
		AppendTime:     appendTime,
		ParseTime:      parseTime,
		NilIsTime:      true,
	})
}

func constant(lead byte, f float64) head.Row {
	return head.Row{Lead: lead, Kind: head.Float64, Value: int64(math.Float64bits(f))}
}

func shortenFloat32(b []byte, f float32) []byte {
	if lead := specialLead(float64(f)); lead != 0 {
		return append(b, lead)
	}
	return binary.BigEndian.AppendUint32(append(b, leadFloat32), math.Float32bits(f))
}

func shortenFloat64(b []byte, f float64) []byte {
	if lead := specialLead(f); lead != 0 {
		return append(b, lead)
	}
	raw := math.Float64bits(f)
	size := 8 - bits.TrailingZeros64(raw)/8
	return appendLow(append(b, leadShortFloat64, byte(size)), raw>>(64-8*size), size)
}

func specialLead(f float64) byte {
	switch {
	case f == 0:
		return leadZero
	case math.IsNaN(f):
		return leadNaN
	case math.IsInf(f, 1):
		return leadInf
	case math.IsInf(f, -1):
		return leadNegativeInf
	}
	return 0
}

// appendLow appends the low size bytes of v.
func appendLow(b []byte, v uint64, size int) []byte {
	var word [8]byte
	binary.BigEndian.PutUint64(word[:], v)
	return append(b, word[8-size:]...)
}
