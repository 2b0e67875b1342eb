package jsontoken

import (
	"errors"
	"math"
	"strconv"

	"github.com/taut/taut/internal/fault"
)

// Int reads an integer that fits in the given number of bits.
func (r *Reader) Int(bits int) (int64, bool) {
	v, ok := r.integer(bits, 1)
	return int64(v), ok
}

// Uint reads an unsigned integer that fits in the given number of bits.
func (r *Reader) Uint(bits int) (uint64, bool) { return r.integer(bits, 0) }

// integer reads up to 15 digits from two words, with no loop and no call. Signed
// is 1 or 0.
func (r *Reader) integer(bits int, signed uint64) (uint64, bool) {
	b, i := r.src, r.pos
	if len(b) < 8 || i >= len(b) {
		return r.longInteger(bits, signed)
	}
	sign := oneIf(load8(b, i) == '-') & signed
	i += int(sign)
	w := wordAt(b, i) ^ zeroDigits
	n := leadingDigits(w)
	if n == 0 || byte(w) == 0 && n > 1 {
		return r.longInteger(bits, signed)
	}
	v := joinDigits(w << (-8 * n & 63))
	if i += n; n == 8 {
		w = wordAt(b, i) ^ zeroDigits
		if n = leadingDigits(w); n == 8 {
			return r.longInteger(bits, signed)
		}
		v, i = v*smallPowers[n&7]+joinDigits(w<<8<<((56-8*n)&63)), i+n
	}
	if continuesNumber(byte(w>>(8*n&63))^'0') || !fits(v, sign, bits, signed) {
		return r.longInteger(bits, signed)
	}
	r.pos = i
	return v ^ -sign + sign, true
}

func continuesNumber(c byte) bool { return c == '.' || c|0x20 == 'e' }

// fits reports whether the magnitude v, negative if sign is 1, is in range.
func fits(v, sign uint64, bits int, signed uint64) bool {
	return v <= math.MaxUint64>>((64-uint64(bits)+signed)&63)+sign
}

func (r *Reader) longInteger(bits int, signed uint64) (uint64, bool) {
	sign := oneIf(r.Peek() == '-') & signed
	b, first := r.src, r.pos+int(sign)
	v, end := readDigits(b, first, 0)

	// Twenty digits that start with 1 are below 2e19: had they wrapped, v would be small.
	n := end - first
	exact := n == 1 || n > 1 && n <= maxDigits && b[first] != '0' || n == maxDigits+1 && b[first] == '1' && v >= 1e19
	if exact && (end == len(b) || !continuesNumber(b[end])) && fits(v, sign, bits, signed) {
		r.pos = end
		return v ^ -sign + sign, true
	}
	numeral := r.numeral("an integer")
	if signed == 0 {
		return numeral.Uint(bits)
	}
	value, ok := numeral.Int(bits)
	return uint64(value), ok
}

// Float64 reads a number, rounded to the nearest float64.
func (r *Reader) Float64() (float64, bool) {
	if v, end := parseFloat(r.src, r.pos, false); end != 0 {
		r.pos = end
		return math.Float64frombits(v), true
	}
	n := r.numeral("a number")
	return n.Float(64)
}

// Float32 reads a number, rounded to the nearest float32.
func (r *Reader) Float32() (float32, bool) {
	if v, end := parseFloat(r.src, r.pos, true); end != 0 {
		r.pos = end
		return math.Float32frombits(uint32(v)), true
	}
	n := r.numeral("a number")
	v, ok := n.Float(32)
	return float32(v), ok
}

// Number reads the text of a number, which may stand in quotes.
func (r *Reader) Number() ([]byte, bool) {
	if start := r.pos; r.Peek() == '"' {
		text, ok := r.Text()
		return text, ok && r.holdsNumber(text, start)
	}
	n := r.numeral("a number")
	return n.text, n.r != nil
}

func (r *Reader) holdsNumber(text []byte, start int) bool {
	if !IsNumber(stringOf(text)) {
		r.Abort(fault.New(fault.ErrMismatch, start, "invalid number literal %.60q", text))
		return false
	}
	return true
}

// A Numeral is text that should be a number: a token that the quick paths left,
// a map key, or the content of a string. The zero Numeral has already failed.
type Numeral struct {
	r           *Reader
	text        []byte
	start, read int
}

func (r *Reader) numeral(want string) Numeral {
	start := r.pos
	if c := r.Peek(); c != '-' && !isDigit(c) {
		r.Mismatch(want)
		return Numeral{}
	}
	end, status := numberEnd(r.src, start)
	if status != Complete {
		r.malformed()
		return Numeral{}
	}
	r.pos = end
	return Numeral{r, r.src[start:end], start, end}
}

// KeyNumeral takes a key, which starts at the given offset, as a number.
func (r *Reader) KeyNumeral(key string, start int) Numeral {
	return Numeral{r, bytesOf(key), start, start + 1}
}

// Int is [Reader.Int] for n.
func (n *Numeral) Int(bits int) (int64, bool) {
	v, err := strconv.ParseInt(stringOf(n.text), 10, bits)
	return v, n.check(err, "int", bits)
}

// Uint is [Reader.Uint] for n.
func (n *Numeral) Uint(bits int) (uint64, bool) {
	v, err := strconv.ParseUint(stringOf(n.text), 10, bits)
	return v, n.check(err, "uint", bits)
}

// Float reads n as a float of 32 or 64 bits.
func (n *Numeral) Float(bits int) (float64, bool) {
	v, err := strconv.ParseFloat(stringOf(n.text), bits)
	return v, n.check(err, "float", bits)
}

func (n *Numeral) check(err error, kind string, bits int) bool {
	if err != nil && n.r != nil && n.r.fault == nil {
		sentinel := fault.ErrMismatch
		negative := len(n.text) > 1 && n.text[0] == '-' && skipDigits(n.text, 1) == len(n.text)
		if negative || errors.Is(err, strconv.ErrRange) {
			sentinel = fault.ErrFieldOverflow
		}
		n.r.wrongType(sentinel, n.start, n.read, "number ", n.text, kind+strconv.Itoa(bits))
	}
	return err == nil
}
