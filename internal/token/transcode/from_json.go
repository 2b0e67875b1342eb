// Package transcode rewrites the small JSON texts of hooks in a binary format, and
// back. It has a parser of its own, so that a program with only a binary format does
// not depend on the JSON engine.
package transcode

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// FromJSON appends the one value of text, which may hold depth containers.
func FromJSON(s *head.Syntax, b, text []byte, depth int) ([]byte, *fault.Fault) {
	p := parser{syntax: s, text: text, out: b}
	f := p.value(depth)
	if p.skipSpace(); f == nil && p.pos < len(text) {
		f = p.malformed()
	}
	if f != nil {
		return b, f
	}
	return p.withHeads(), nil
}

// A parser leaves out the heads of containers, as JSON gives a count only at the end.
type parser struct {
	syntax *head.Syntax
	text   []byte
	pos    int
	out    []byte
	holes  []hole // in the order of out
}

// A hole is where in out a head belongs.
type hole struct {
	at, count int
	heads     *head.Heads
}

// withHeads fills the holes from the last to the first, so that each byte moves once.
func (p *parser) withHeads() []byte {
	var room head.Room
	end, extra := len(p.out), 0
	for _, h := range p.holes {
		extra += h.heads.Put(&room, uint64(h.count))
	}
	out := slices.Grow(p.out, extra)[:end+extra]
	for _, h := range slices.Backward(p.holes) {
		copy(out[h.at+extra:], out[h.at:end])
		size := h.heads.Put(&room, uint64(h.count))
		extra, end = extra-size, h.at
		copy(out[h.at+extra:], room[:size])
	}
	return out
}

func (p *parser) malformed() *fault.Fault {
	return fault.New(fault.ErrSyntax, fault.NoOffset, "MarshalJSON returned %.60q, which is not JSON at its byte %d", p.text, p.pos)
}

func (p *parser) skipSpace() { p.run(" \t\r\n") }

// run passes over the bytes that are in set, and returns their number.
func (p *parser) run(set string) int {
	start := p.pos
	p.pos = len(p.text) - len(bytes.TrimLeft(p.text[start:], set))
	return p.pos - start
}

// take passes over token if it comes next.
func (p *parser) take(token string) bool {
	found := bytes.HasPrefix(p.text[p.pos:], block.View(token))
	if found {
		p.pos += len(token)
	}
	return found
}

func (p *parser) takeAfterSpace(token string) bool {
	p.skipSpace()
	return p.take(token)
}

func (p *parser) value(depth int) *fault.Fault {
	switch s := p.syntax; {
	case p.takeAfterSpace(`"`):
		return p.string()
	case p.take("{"):
		return p.container(&s.Maps, "}", depth)
	case p.take("["):
		return p.container(&s.Arrays, "]", depth)
	case p.take("null"):
		p.out = append(p.out, s.Nil)
	case p.take("true"):
		p.out = s.AppendBool(p.out, true)
	case p.take("false"):
		p.out = s.AppendBool(p.out, false)
	default:
		return p.number()
	}
	return nil
}

func (p *parser) container(heads *head.Heads, closer string, depth int) *fault.Fault {
	if depth <= 0 {
		return head.TooDeep(fault.NoOffset)
	}
	own := len(p.holes)
	p.holes = append(p.holes, hole{at: len(p.out), heads: heads})
	for ; !p.takeAfterSpace(closer); p.holes[own].count++ {
		if p.holes[own].count > 0 && !p.take(",") {
			return p.malformed()
		}
		if closer == "}" && (!p.takeAfterSpace(`"`) || p.string() != nil || !p.takeAfterSpace(":")) {
			return p.malformed()
		}
		if f := p.value(depth - 1); f != nil {
			return f
		}
	}
	return nil
}

// string reads what follows an opening quote. As in encoding/json, what is not
// Unicode becomes U+FFFD.
func (p *parser) string() *fault.Fault {
	text := make([]byte, 0, 64)
	for !p.take(`"`) {
		char, size := utf8.DecodeRune(p.text[p.pos:])
		if size == 0 || char < ' ' {
			return p.malformed()
		}
		if p.pos += size; char == '\\' {
			if char = p.escape(); char < 0 {
				return p.malformed()
			}
		}
		text = utf8.AppendRune(text, char)
	}
	p.out = append(p.syntax.Strings.Append(p.out, uint64(len(text))), text...)
	return nil
}

// escape reads what follows a backslash, or returns -1.
func (p *parser) escape() rune {
	const letters, meanings = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	for i := range letters {
		if p.take(letters[i : i+1]) {
			return rune(meanings[i])
		}
	}
	char := p.codeUnit("u")
	if after := p.pos; utf16.IsSurrogate(char) {
		if char = utf16.DecodeRune(char, p.codeUnit(`\u`)); char == utf8.RuneError {
			p.pos = after
		}
	}
	return char
}

// codeUnit reads prefix and four hex digits, or returns -1.
func (p *parser) codeUnit(prefix string) rune {
	if !p.take(prefix) || len(p.text)-p.pos < 4 {
		return -1
	}
	unit, err := strconv.ParseUint(block.Borrow(p.text[p.pos:p.pos+4]), 16, 16)
	if err != nil {
		return -1
	}
	p.pos += 4
	return rune(unit)
}

const digits = "0123456789"

func (p *parser) number() *fault.Fault {
	start := p.pos
	p.take("-")
	ok := p.take("0") || p.run(digits) > 0
	integerEnd := p.pos
	if p.take(".") {
		ok = ok && p.run(digits) > 0
	}
	mantissa := p.text[start:p.pos]
	if p.take("e") || p.take("E") {
		_ = p.take("+") || p.take("-")
		ok = ok && p.run(digits) > 0
	}
	if !ok {
		return p.malformed()
	}

	text := block.Borrow(p.text[start:p.pos])
	if p.pos == integerEnd && text != "-0" {
		return p.integer(text)
	}
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || v == 0 && bytes.ContainsAny(mantissa, digits[1:]) {
		return fault.New(fault.ErrFieldOverflow, fault.NoOffset, "MarshalJSON returned %.40s, which is outside the range of a 64-bit float", text)
	}
	p.out = p.syntax.AppendFloat64(p.out, v)
	return nil
}

func (p *parser) integer(text string) (f *fault.Fault) {
	s := p.syntax
	if v, err := strconv.ParseInt(text, 10, 64); err == nil {
		p.out = s.AppendInt(p.out, v)
	} else if v, err := strconv.ParseUint(text, 10, 64); err == nil {
		p.out = s.AppendUint(p.out, v)
	} else if s.Arithmetic != nil {
		p.out, f = s.Arithmetic.AppendDigits(p.out, text)
	} else if v, _ := strconv.ParseFloat(text, 64); math.Abs(v) < 1e21 && strconv.FormatFloat(v, 'f', -1, 64) == text {
		p.out = s.AppendFloat64(p.out, v) // so JSON spells a large float, and so it will be spelled again
	} else {
		f = fault.New(fault.ErrFieldOverflow, fault.NoOffset, "MarshalJSON returned the integer %.40s, which needs more than 64 bits", text)
	}
	return f
}
