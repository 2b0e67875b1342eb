// Package cbortoken holds the bytes of CBOR (RFC 8949).
package cbortoken

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// Syntax is CBOR, written in its preferred serialization.
var Syntax head.Syntax

func init() {
	rows := []head.Row{
		{Lead: 0x5f, Kind: head.Bytes, Open: true},
		{Lead: 0x7f, Kind: head.String, Open: true},
		{Lead: 0x9f, Kind: head.Array, Open: true},
		{Lead: 0xbf, Kind: head.Map, Open: true},
		{Lead: 0xe0, Kind: head.Simple, Count: 20},
		{Lead: 0xf4, Kind: head.Bool, Count: 2},
		{Lead: 0xf6, Kind: head.Nil},
		{Lead: 0xf7, Kind: head.Undefined},
		{Lead: 0xf8, Kind: head.Simple, Width: 1},
		{Lead: 0xf9, Kind: head.Float16, Width: 2},
		{Lead: 0xfa, Kind: head.Float32, Width: 4},
		{Lead: 0xfb, Kind: head.Float64, Width: 8},
		{Lead: 0xff, Kind: head.Break},
	}
	for major, kind := range []head.Kind{head.Uint, head.Negative, head.Bytes, head.String, head.Array, head.Map, head.Tag} {
		small := head.Row{Lead: byte(major << 5), Kind: kind, Count: 24}
		if kind == head.Negative {
			small.Value = -1
		}
		rows = append(rows, small, head.Row{Lead: small.Lead + 24, Kind: kind, Width: 1, Count: 4})
	}
	Syntax.Compile(head.Spec{
		Rows:  rows,
		Signs: head.OnesComplement,
		// The low bits of the fraction, which the next narrower float lacks.
		WholeFloat32:   1<<13 - 1,
		WholeFloat64:   1<<29 - 1,
		ShortenFloat32: shortenFloat32,
		ShortenFloat64: shortenFloat64,
		AppendTime:     appendTime,
		Arithmetic:     arithmetic{},
	})
}

var be = binary.BigEndian

func shortenFloat64(b []byte, f float64) []byte {
	raw := math.Float64bits(f)
	if raw == math.Float64bits(math.NaN()) {
		return append(b, 0xf9, 0x7e, 0x00) // Go's NaN has a payload that means nothing
	}
	if narrow := float32(f); float64(narrow) == f {
		return shortenFloat32(b, narrow)
	}
	if nan := head.Convert(raw, head.Double, head.Single); head.Convert(nan, head.Single, head.Double) == raw {
		return appendSingle(b, nan)
	}
	return be.AppendUint64(append(b, 0xfb), raw)
}

func shortenFloat32(b []byte, f float32) []byte { return appendSingle(b, uint64(math.Float32bits(f))) }

func appendSingle(b []byte, raw uint64) []byte {
	const leastNormalHalf, pastHalf = 113, 143 // as the exponents of a float32
	if raw&uint64(Syntax.WholeFloat32) == 0 {
		switch sign, exponent := uint16(raw>>16)&0x8000, raw>>23&0xff; {
		case raw<<33 == 0:
			return be.AppendUint16(append(b, 0xf9), sign)
		case leastNormalHalf <= exponent && exponent < pastHalf:
			return be.AppendUint16(append(b, 0xf9), sign|uint16(exponent-leastNormalHalf+1)<<10|uint16(raw>>13)&0x3ff)
		}
		if half := head.Convert(raw, head.Single, head.Half); head.Convert(half, head.Half, head.Single) == raw {
			return be.AppendUint16(append(b, 0xf9), uint16(half))
		}
	}
	return be.AppendUint32(append(b, 0xfa), uint32(raw))
}

// appendTime writes a fraction of a second as text, since a float of today's
// seconds has no room for nanoseconds.
func appendTime(b []byte, t time.Time) ([]byte, *fault.Fault) {
	if t.Nanosecond() == 0 {
		return Syntax.AppendInt(Syntax.Tags.Append(b, head.TagTimeEpoch), t.Unix()), nil
	}
	var room [len(time.RFC3339Nano)]byte
	text, err := t.UTC().AppendText(room[:0])
	if err != nil {
		return b, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "a time with a fraction of a second must be in the years 0 to 9999, not %d", t.UTC().Year())
	}
	return append(Syntax.Strings.Append(Syntax.Tags.Append(b, head.TagTimeText), uint64(len(text))), text...), nil
}
