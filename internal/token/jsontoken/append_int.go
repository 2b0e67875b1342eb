package jsontoken

import (
	"math/bits"
	"strconv"
)

const (
	eachByte   = 0x0101010101010101
	zeroDigits = '0' * eachByte

	// intRoom is the sign, twenty digits and the overhang of a word.
	intRoom = 24
)

// AppendBool appends true or false.
func AppendBool(dst []byte, v bool) []byte {
	if v {
		return append(dst, "true"...)
	}
	return append(dst, "false"...)
}

// AppendNull appends null.
func AppendNull(dst []byte) []byte { return append(dst, "null"...) }

// AppendInt appends v in decimal.
func AppendInt(dst []byte, v int64) []byte {
	return appendDecimal(dst, uint64(v), uint64(v>>63))
}

// AppendUint appends v in decimal.
func AppendUint(dst []byte, v uint64) []byte { return appendDecimal(dst, v, 0) }

// appendDecimal takes v as negative if sign is all ones. Signs and lengths are
// hard to predict, so it branches only on groups of eight digits.
func appendDecimal(dst []byte, v, sign uint64) []byte {
	n := len(dst)
	if cap(dst)-n < intRoom {
		if sign != 0 {
			return strconv.AppendInt(dst, int64(v), 10)
		}
		return strconv.AppendUint(dst, v, 10)
	}
	store8(dst, n, '-')
	n += int(sign & 1)
	v = v ^ sign - sign

	switch {
	case v < 1000:
		w := smallDecimals[v]
		store32(dst, n, w)
		return dst[:n+int(w>>24)]
	case v < 1e8:
		return dst[:putLeading(dst, n, eightDigits(v))]
	case v < 1e16:
		n = putLeading(dst, n, eightDigits(v/1e8))
	default:
		n = putLeading(dst, n, eightDigits(v/1e16))
		store64(dst, n, eightDigits(v/1e8%1e8)|zeroDigits)
		n += 8
	}
	store64(dst, n, eightDigits(v%1e8)|zeroDigits)
	return dst[:n+8]
}

// smallDecimals holds the digits of each number, and in the top byte their count.
var smallDecimals = func() (table [1000]uint32) {
	for v := range table {
		w := eightDigits(uint64(v))
		zeros := min(bits.TrailingZeros64(w)/8, 7)
		table[v] = uint32((w|zeroDigits)>>(8*zeros)) | uint32(8-zeros)<<24
	}
	return table
}()

// putLeading writes digits, not all zero, without their leading zeros at dst[n:]
// and returns where they end.
func putLeading(dst []byte, n int, digits uint64) int {
	shift := bits.TrailingZeros64(digits) & 56
	store64(dst, n, (digits|zeroDigits)>>shift)
	return n + 8 - shift>>3
}

// eightDigits spreads v < 1e8 over a word, one digit from 0 to 9 a byte. Each
// step divides all the lanes at once, by 10000, 100 and 10.
func eightDigits(v uint64) uint64 {
	fours := v<<32 + (v*109951163>>40)*(1<<64+1-10000<<32)
	twos := fours<<16 + (fours*10486>>20&0x7f0000007f)*(1<<64+1-100<<16)
	return twos<<8 + (twos*103>>10&0x000f000f000f000f)*(1<<64+1-10<<8)
}
