package bittoken

import (
	"math"
	"strconv"

	"github.com/taut/taut/internal/fault"
)

// Limits returns the least and greatest integer of a width, sign-extended if
// signed.
func Limits(width int, signed bool) (lo, hi uint64) {
	if signed {
		hi = 1<<(width-1) - 1
		return ^hi, hi
	}
	return 0, 1<<width - 1
}

// Within reports whether lo <= v <= hi, for signed and unsigned values alike.
func Within(v, lo, hi uint64) bool { return v-lo <= hi-lo }

// SignExtend widens a two's complement number of 1 to 64 bits.
func SignExtend(raw uint64, width int) uint64 {
	shift := (64 - width) & 63
	return uint64(int64(raw<<shift) >> shift)
}

// Zigzag maps a signed number to the unsigned one that a varint holds.
func Zigzag(v uint64) uint64 { return v<<1 ^ uint64(int64(v)>>63) }

// Unzigzag undoes Zigzag.
func Unzigzag(raw uint64) uint64 { return raw>>1 ^ -(raw & 1) }

// Decimal prints an integer, which is sign-extended if signed.
func Decimal(v uint64, signed bool) string {
	if signed {
		return strconv.FormatInt(int64(v), 10)
	}
	return strconv.FormatUint(v, 10)
}

// PackFloat returns v as an IEEE float of 16, 32 or 64 bits, rounded to nearest
// even. A float32 of 32 bits does not come here: math.Float32bits keeps its NaNs.
func PackFloat(v float64, width int) (uint64, *fault.Fault) {
	var raw uint64
	switch {
	case width == 64:
		return math.Float64bits(v), nil
	case width == 32 && math.IsNaN(v): // CPUs differ in how they narrow one
		b := math.Float64bits(v)
		return b>>63<<31 | 0x7fc00000 | b>>29&0x3fffff, nil
	case width == 32:
		raw = uint64(math.Float32bits(float32(v)))
	default:
		raw = uint64(packHalf(v))
	}
	if math.IsInf(UnpackFloat(raw, width), 0) && !math.IsInf(v, 0) {
		return 0, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "%v is too large for a float of %d bits", v, width)
	}
	return raw, nil
}

// UnpackFloat returns the value of an IEEE float of 16, 32 or 64 bits.
func UnpackFloat(raw uint64, width int) float64 {
	switch width {
	case 64:
		return math.Float64frombits(raw)
	case 32:
		return float64(math.Float32frombits(uint32(raw)))
	}
	sign, exponent, fraction := raw>>15<<63, raw>>10&31, raw&0x3ff
	switch exponent {
	case 0:
		return math.Float64frombits(sign | math.Float64bits(float64(fraction)*0x1p-24))
	case 31:
		return math.Float64frombits(sign | 0x7ff<<52 | fraction<<42)
	}
	return math.Float64frombits(sign | (exponent+1023-15)<<52 | fraction<<42)
}

func packHalf(v float64) uint16 {
	b := math.Float64bits(v)
	sign := uint16(b>>63) << 15
	switch size := math.Abs(v); {
	case math.IsNaN(v):
		return sign | 0x7e00 | uint16(b>>42)&0x1ff
	case size >= 65520: // halfway from the largest finite value to 2^16
		return sign | 0x7c00
	case size < 0x1p-14:
		return sign | uint16(math.RoundToEven(size*0x1p24))
	}
	// A carry out of the fraction rightly raises the exponent.
	b &^= 1 << 63
	b += 1<<41 - 1 + b>>42&1
	return sign | uint16(b>>42-(1023-15)<<10)
}

// ClampFloat returns the value nearest to v from lo to hi. A finite one also stays
// finite as an IEEE float of the width. NaN stays NaN.
func ClampFloat(v, lo, hi float64, width int) float64 {
	if v = min(max(v, lo), hi); width == 64 || math.IsInf(v, 0) {
		return v
	}
	most := math.MaxFloat32
	if width == 16 {
		most = 65504
	}
	return min(max(v, -most), most)
}

// CheckFloat refuses NaN and a value outside min and max.
func CheckFloat(v, lo, hi float64, offset int) *fault.Fault {
	if v >= lo && v <= hi {
		return nil
	}
	return floatOutOfRange(v, lo, hi, offset)
}

func floatOutOfRange(v, lo, hi float64, offset int) *fault.Fault {
	return fault.New(fault.ErrFieldOverflow, offset, "%v is outside the field's range (%v to %v)", v, lo, hi)
}
