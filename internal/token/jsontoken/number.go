package jsontoken

import (
	"math"
	"math/bits"

	"github.com/taut/taut/internal/kernel/scan"
)

// maxDigits is how many decimal digits always fit a uint64.
const maxDigits = 19

func isDigit(c byte) bool { return c-'0' < 10 }

// leadingDigits counts the digits at the start of a word from which zeroDigits
// has been removed by exclusive or.
func leadingDigits(w uint64) int {
	return scan.First((w + (0x80-10)*eachByte | w) & (0x80 * eachByte))
}

// joinDigits is the inverse of eightDigits.
func joinDigits(w uint64) uint64 {
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32
}

// wordAt returns the eight bytes from b[i] on, with zeros for those past the end.
// It needs i <= len(b) and 8 <= len(b).
func wordAt(b []byte, i int) uint64 {
	if past := i + 8 - len(b); past > 0 {
		return load64(b, len(b)-8) >> uint(8*past)
	}
	return load64(b, i)
}

// readDigits appends the digits from b[i] on to v, which may wrap around.
func readDigits(b []byte, i int, v uint64) (uint64, int) {
	for len(b)-i >= 8 {
		w := load64(b, i) ^ zeroDigits
		n := leadingDigits(w)
		if n < 8 {
			return v*smallPowers[n&7] + joinDigits(w<<8<<((56-8*n)&63)), i + n
		}
		v, i = v*1e8+joinDigits(w), i+8
	}
	for ; i < len(b) && isDigit(b[i]); i++ {
		v = v*10 + uint64(b[i]-'0')
	}
	return v, i
}

func skipDigits(b []byte, i int) int {
	for uint(i) < uint(len(b)) && isDigit(b[i]) {
		i++
	}
	return i
}

// numberEnd checks the number that starts at b[i].
func numberEnd(b []byte, i int) (int, Status) {
	if b[i] == '-' {
		i++
	}
	from := i
	if i < len(b) && b[i] == '0' {
		i++
	} else {
		i = skipDigits(b, i)
	}
	if i > from && i < len(b) && b[i] == '.' {
		from = i + 1
		for i = from; len(b)-i >= 8 && leadingDigits(load64(b, i)^zeroDigits) == 8; {
			i += 8
		}
		i = skipDigits(b, i)
	}
	if i > from && i < len(b) && b[i]|0x20 == 'e' {
		if i++; i < len(b) && (b[i] == '+' || b[i] == '-') {
			i++
		}
		from, i = i, skipDigits(b, i)
	}
	if i == from {
		return i, stuck(b, i)
	}
	return i, Complete
}

// IsNumber reports whether s is a number and nothing else.
func IsNumber(s string) bool {
	if s == "" {
		return false
	}
	end, status := numberEnd(bytesOf(s), 0)
	return status == Complete && end == len(s)
}

// parseFloat reads the number at b[i] in one pass, and returns the bits of the
// nearest float64, or float32 if single. It gives up, with an end of zero, on
// anything malformed or too large, and on the few that need more precision.
func parseFloat(b []byte, i int, single bool) (float uint64, end int) {
	if uint(i) >= uint(len(b)) {
		return 0, 0
	}
	sign := oneIf(b[i] == '-')
	i += int(sign)
	first := i
	var digits uint64
	if i+1 < len(b) && b[i+1] == '.' && isDigit(b[i]) { // as most floats start
		digits, i = uint64(b[i]-'0'), i+1
	} else {
		digits, i = readDigits(b, i, 0)
	}
	count, power := i-first, 0
	if count == 0 || count > 1 && b[first] == '0' {
		return 0, 0
	}
	if i < len(b) && b[i] == '.' {
		point := i + 1
		if digits, i = readDigits(b, point, digits); i == point {
			return 0, 0
		}
		power = point - i
		count -= power
	}
	for ; count > maxDigits; first++ {
		if b[first] == '0' {
			count--
		} else if b[first] != '.' {
			return 0, 0
		}
	}
	if i < len(b) && b[i]|0x20 == 'e' {
		var exponent int
		if exponent, i = parseExponent(b, i+1); i == 0 {
			return 0, 0
		}
		power += exponent
	}

	// Where both operands are exact, one division rounds correctly.
	ok := true
	switch {
	case digits == 0:
	case single && digits < 1<<24 && uint(-power) <= 10:
		float = uint64(math.Float32bits(float32(int32(digits)) / float32(exactPowers[-power])))
	case single:
		float, ok = nearestFloat(digits, power, 23, 127)
	case digits < 1<<53 && uint(-power) < uint(len(exactPowers)):
		float = math.Float64bits(float64(int64(digits)) / exactPowers[-power])
	default:
		float, ok = nearestFloat(digits, power, 52, 1023)
	}
	if !ok {
		return 0, 0
	}
	return float | sign<<63>>(32*oneIf(single)), i
}

func parseExponent(b []byte, i int) (exponent, end int) {
	sign := 1
	if i < len(b) && (b[i] == '+' || b[i] == '-') {
		if b[i] == '-' {
			sign = -1
		}
		i++
	}
	v, end := readDigits(b, i, 0)
	if end == i || end-i > 4 {
		return 0, 0
	}
	return sign * int(v), end
}

// nearestFloat rounds digits × 10^power, by the method of Eisel and Lemire, to a
// float whose fraction has the given width. It fails if that is out of range, or
// so near to a tie that 128 bits cannot decide.
func nearestFloat(digits uint64, power, width, bias int) (float uint64, ok bool) {
	if power < minPower || power > maxPower {
		return 0, false
	}
	zeros := bits.LeadingZeros64(digits)
	hi, lo := powersOfTen[power-minPower].times(digits << (zeros & 63))
	top := int(hi >> 63)
	exponent := log2OfTenTo(power) + 63 - zeros + top + bias

	// Keep the mantissa, less of it if it is subnormal, and one bit to round by.
	drop := 61 + top - width + max(0, 1-exponent)
	if drop > 63 || exponent > 2*bias {
		return 0, false
	}
	half := uint64(1) << (drop & 63)

	// The true product is less than 2 above hi:lo.
	if below := hi & (2*half - 1); lo == 0 && below == half || lo >= math.MaxUint64-1 && below == half-1 {
		return 0, false
	}
	// The mantissa's leading bit, and any carry out of it, add to the exponent.
	float = uint64(max(exponent-1, 0))<<(width&63) + (hi>>(drop&63)+1)>>1
	return float, float>>(width&63) <= uint64(2*bias)
}
