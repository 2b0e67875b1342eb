package binctoken

import (
	"math/bits"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// A time is a byte of flags and widths, then each part that is flagged.
const (
	hasSeconds = 0x80
	hasNanos   = 0x40
	hasZone    = 0x20

	zoneBits = 14 // of minutes east, in two bytes
)

func appendTime(b []byte, t time.Time) ([]byte, *fault.Fault) {
	if t.IsZero() {
		return append(b, Syntax.Nil), nil
	}
	start := len(b)
	b = append(b, 0, 0)
	var flags byte
	if seconds := t.Unix(); seconds != 0 {
		size := signedSize(seconds)
		b, flags = appendLow(b, uint64(seconds), size), hasSeconds|byte(size-1)<<2
	}
	if nanos := int64(t.Nanosecond()); nanos != 0 {
		size := signedSize(nanos)
		b, flags = appendLow(b, uint64(nanos), size), flags|hasNanos|byte(size-1)
	}
	if t.Location() != time.UTC {
		_, offset := t.Zone()
		minutes := offset / 60
		if minutes < -1<<(zoneBits-1) || minutes >= 1<<(zoneBits-1) {
			return b, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "a zone %d minutes from UTC does not fit in %d bits", minutes, zoneBits)
		}
		b, flags = appendLow(b, uint64(minutes&(1<<zoneBits-1)), 2), flags|hasZone
	}
	b[start], b[start+1] = leadTime+byte(len(b)-start-1), flags
	return b, nil
}

func signedSize(v int64) int { return bits.Len64(uint64(v^v>>63))/8 + 1 }

func parseTime(_ int8, data []byte) (time.Time, bool) {
	flags, rest, whole := data[0], data[1:], true
	part := func(flag, size byte) (v uint64) {
		if flags&flag == 0 {
			return 0
		}
		if int(size) > len(rest) {
			whole = false
			return 0
		}
		for _, c := range rest[:size] {
			v = v<<8 | uint64(c)
		}
		rest = rest[size:]
		return v
	}
	secondsSize := flags>>2&7 + 1
	seconds := signExtend(part(hasSeconds, secondsSize), 8*secondsSize)
	t, ok := head.Unix(seconds, part(hasNanos, flags&3+1))
	minutes := signExtend(part(hasZone, 2), zoneBits)
	return head.InZone(t, 60*int(minutes)), ok && whole
}

func signExtend(v uint64, width byte) int64 { return int64(v<<(64-width)) >> (64 - width) }
