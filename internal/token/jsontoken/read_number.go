package jsontoken

import (
	"errors"
	"math"
	"strconv"

	"github.com/taut/taut/internal/fault"
)

// Int reads an integer that fits in the given number of bits.
func (r *Reader) Int(bits int) (int64, bool) {
	sign := oneIf(r.Peek() == '-')
	first := r.pos + int(sign)
	v, end := readDigits(r.src, first, 0)
	if plainInteger(r.src, first, end) && v < 1<<((bits-1)&63)+sign {
		r.pos = end
		return int64(v ^ -sign + sign), true
	}
	n := r.numeral("an integer")
	return n.Int(bits)
}

// Uint reads an unsigned integer that fits in the given number of bits.
func (r *Reader) Uint(bits int) (uint64, bool) {
	b, first := r.src, r.pos
	v, end := readDigits(b, first, 0)
	// Twenty digits that start with 1 are below 2e19: had they wrapped, v would be small.
	full := end-first == maxDigits+1 && b[first] == '1' && v >= 1e19
	if plainInteger(b, first+int(oneIf(full && b[first+1] != '0')), end) && v>>1>>((bits-1)&63) == 0 {
		r.pos = end
		return v, true
	}
	n := r.numeral("an integer")
	return n.Uint(bits)
}

// plainInteger reports whether the digits b[first:end] are a whole number token
// that cannot have wrapped around.
func plainInteger(b []byte, first, end int) bool {
	return uint(end-first-1) < maxDigits && (b[first] != '0' || end-first == 1) &&
		(end == len(b) || b[end] != '.' && b[end]|0x20 != 'e')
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
func (r *Reader) KeyNumeral(key []byte, start int) Numeral { return Numeral{r, key, start, start + 1} }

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
	if err != nil && n.r != nil && n.r.failure == nil {
		sentinel := fault.ErrMismatch
		negative := len(n.text) > 1 && n.text[0] == '-' && skipDigits(n.text, 1) == len(n.text)
		if negative || errors.Is(err, strconv.ErrRange) {
			sentinel = fault.ErrFieldOverflow
		}
		n.r.wrongType(sentinel, n.start, n.read, "number ", n.text, kind+strconv.Itoa(bits))
	}
	return err == nil
}
