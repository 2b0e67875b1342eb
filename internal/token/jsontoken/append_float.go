package jsontoken

import (
	"math"
	"math/bits"
	"strconv"
)

// floatRoom is the longest number, 25 bytes, and the overhang of a word.
const floatRoom = 40

// Finite reports whether JSON can hold v.
func Finite(v float64) bool { return v-v == 0 }

// AppendFloat64 appends the shortest decimal that reads back as v, which must be
// finite.
func AppendFloat64(dst []byte, v float64) []byte {
	// Many floats began as short decimals. No two of up to 15 digits share a float64,
	// so one that reads back as v is the shortest.
	if size := math.Abs(v); size < 1e9 && cap(dst)-len(dst) >= floatRoom {
		if digits := int64(size*1e6 + 0.5); digits != 0 && float64(digits)/1e6 == size {
			return layOut(dst, math.Float64bits(v)>>63, uint64(digits), -6)
		}
	}
	return appendFloat(dst, math.Float64bits(v), 52, 1023)
}

// AppendFloat32 is AppendFloat64 for a float32.
func AppendFloat32(dst []byte, v float32) []byte {
	if v == 0x1p-12 || v == -0x1p-12 {
		// A tie between two shortest forms, which strconv does not round to even.
		return strconv.AppendFloat(dst, float64(v), 'f', -1, 32)
	}
	return appendFloat(dst, uint64(math.Float32bits(v)), 23, 127)
}

// appendFloat takes the bits of a float whose fraction has the given width.
func appendFloat(dst []byte, float uint64, width, bias int) []byte {
	fraction, top := float&(1<<(width&63)-1), int(float>>(width&63))
	exponent := top & (2*bias + 1)
	sign := oneIf(top != exponent)
	c, q := fraction|1<<(width&63), exponent-bias-width
	switch {
	case exponent == 0 && fraction == 0:
		return append(dst, "-0"[1-sign:]...)
	case exponent == 0:
		c, q = fraction, q+1
	case q <= 0 && bits.TrailingZeros64(c) >= -q:
		whole := c >> (-q & 63)
		return appendDecimal(dst, whole^-sign+sign, -sign)
	}
	digits, power := shortest(c, q, fraction == 0 && exponent > 1)
	if cap(dst)-len(dst) < floatRoom {
		var room [floatRoom]byte
		return append(dst, layOut(room[:0], sign, digits, power)...)
	}
	return layOut(dst, sign, digits, power)
}

// shortest returns the decimal digits × 10^power with the fewest significant
// digits that rounds to c × 2^q, and of those the nearest, by Giulietti's
// Schubfach method. Lopsided says that the float below is nearer than the one
// above, as at a power of two.
func shortest(c uint64, q int, lopsided bool) (digits uint64, power int) {
	below := 4*c - 2
	power = q * 1262611 >> 22 // floor(log10(2^q))
	if lopsided {
		below++
		power = (q*1262611 - 524031) >> 22 // floor(log10(3/4 × 2^q))
	}
	scale := powersOfTen[-power-minPower]
	if uint(-power) > maxExactPower {
		scale.lo++
	}
	shift := uint(q+log2OfTenTo(-power)+1) & 63

	// The value and the ends of its rounding interval, in quarters of 10^power.
	value := scale.timesToOdd(4 * c << shift)
	lower := scale.timesToOdd(below<<shift) + c&1
	upper := scale.timesToOdd((4*c+2)<<shift) - c&1

	digits = value / 4
	if tens := digits / 10; tens > 0 {
		if down, up := lower <= 40*tens, 40*tens+40 <= upper; down != up {
			return tens + oneIf(up), power + 1
		}
	}
	if down, up := lower <= 4*digits, 4*digits+4 <= upper; down != up {
		return digits + oneIf(up), power
	}
	return digits + oneIf(value&3+digits&1 > 2), power
}

func oneIf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// layOut writes digits × 10^power as ECMAScript does. It keeps the digits in
// three registers and overlaps their stores, so nothing is moved afterwards.
func layOut(dst []byte, sign, digits uint64, power int) []byte {
	count := bits.Len64(digits) * 1233 >> 12
	count += int(oneIf(digits >= smallPowers[count]))
	point := count + power // how many digits precede the decimal point
	digits *= smallPowers[17-count]

	top := digits / 1e8
	first, middle, last := byte(top/1e8)+'0', eightDigits(top%1e8), uint64(0)
	count = 9 - bits.LeadingZeros64(middle)>>3
	if rest := digits - top*1e8; rest != 0 {
		last = eightDigits(rest)
		count = 17 - bits.LeadingZeros64(last)>>3
	}
	middle, last = middle|zeroDigits, last|zeroDigits

	n := len(dst)
	store8(dst, n, '-')
	n += int(sign)
	exponent := 0
	switch {
	case point < -5 || point > 21:
		exponent, point = point-1, 1
	case point <= 0:
		store64(dst, n, zeroDigits^('0'^'.')<<8) // 0.000000
		n += 2 - point
		point = count
	}
	store8(dst, n, first)
	store64(dst, n+1, middle)
	switch {
	case point >= count:
		store64(dst, n+9, last)
		store32(dst, n+17, zeroDigits>>32)
		n += point
	case point <= 8:
		store8(dst, n+point, '.')
		store64(dst, n+point+1, middle>>(8*(point-1)&63))
		store64(dst, n+10, last)
		n += count + 1
	default:
		store64(dst, n+9, last)
		store8(dst, n+point, '.')
		store64(dst, n+point+1, last>>(8*(point-9)&63))
		n += count + 1
	}
	switch dst = dst[:n]; {
	case exponent > 0:
		return AppendInt(append(dst, "e+"...), int64(exponent))
	case exponent < 0:
		return AppendInt(append(dst, 'e'), int64(exponent))
	}
	return dst
}
