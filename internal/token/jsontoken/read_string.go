package jsontoken

import (
	"encoding/base64"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel/b64"
	"github.com/taut/taut/internal/kernel/scan"
)

// Text reads a string. The result is part of the input if [Reader.InInput] says
// so, and otherwise valid until the next read.
func (r *Reader) Text() ([]byte, bool) {
	b, first := r.src, r.pos+1
	if first > len(b) || load8(b, first-1) != '"' {
		r.Mismatch("a string")
		return nil, false
	}
	i := first
	for limit := min(len(b)-8, first+16); i <= limit; i += 8 {
		if stops := scan.ASCIIStops(load64(b, i)); stops != 0 {
			if i += scan.First(stops); load8(b, i) != '"' {
				break
			}
			r.pos = i + 1
			return b[first:i], true
		}
	}
	if i += scan.Plain(b[i:], scan.ASCII); i == len(b) || b[i] != '"' {
		return r.unescape(first, i)
	}
	r.pos = i + 1
	return b[first:i], true
}

// InInput reports whether text, just read, is part of the input.
func (r *Reader) InInput(text []byte) bool {
	return len(text) == 0 || len(r.scratch) == 0 || &text[0] != &r.scratch[0]
}

// unescape finishes a string whose bytes from first up to i are plain.
func (r *Reader) unescape(first, i int) ([]byte, bool) {
	b := r.src
	text := r.scratch[:0]
	if i-first > cap(text) && !r.growScratch(&text, i-first, first) {
		return nil, false
	}
	text = append(text, b[first:i]...)
	for i < len(b) && b[i] >= ' ' {
		if b[i] == '"' {
			r.scratch, r.pos = text, i+1
			return text, true
		}
		char, end := r.special(i)
		if end == 0 {
			break
		}
		if char < 0 {
			if char = utf8.RuneError; r.strict {
				r.Refuse(fault.ErrSyntax, first-1, "the string is not valid UTF-8, or holds half of a surrogate pair")
			}
		}
		text = utf8.AppendRune(text, char)
		if i = end; i < len(b) && b[i] != '\\' {
			i += scan.Plain(b[i:], scan.ASCII)
		}
		if need := len(text) + i - end + utf8.UTFMax; need > cap(text) && !r.growScratch(&text, need, first) {
			return nil, false
		}
		if i > end {
			text = append(text, b[end:i]...)
		}
	}
	r.malformed()
	return nil, false
}

// growScratch makes room for need bytes of the string at first, or ends reading if
// they are more than MaxMemory.
func (r *Reader) growScratch(text *[]byte, need, first int) bool {
	if r.maxText > 0 && need-utf8.UTFMax > r.maxText {
		r.Abort(fault.New(fault.ErrLimit, first-1, "the string takes more than MaxMemory (%d bytes)", r.maxText))
		return false
	}
	*text = append(make([]byte, 0, need+len(*text)), *text...)
	return true
}

// special reads the character at which scan.Plain stopped. It is negative if it is
// not Unicode, and end is zero if it is not JSON.
func (r *Reader) special(i int) (char rune, end int) {
	b := r.src
	if b[i] != '\\' {
		char, size := utf8.DecodeRune(b[i:])
		if size == 1 {
			char = -1
		}
		return char, i + size
	}
	char, end, status := escapeAt(b, i)
	switch {
	case status == Invalid && r.apostrophes && b[i+1] == '\'':
		return '\'', i + 2
	case status != Complete:
		return 0, 0
	case !utf16.IsSurrogate(char):
		return char, end
	case end < len(b) && b[end] == '\\':
		low, after, _ := escapeAt(b, end)
		if char = utf16.DecodeRune(char, low); char != utf8.RuneError {
			return char, after
		}
	}
	return -1, end
}

// Bytes reads a string in base64, into memory that comes from alloc. That
// returns nil to refuse.
func (r *Reader) Bytes(alloc func(n int) []byte) ([]byte, bool) {
	start := r.pos
	text, ok := r.Text()
	if !ok {
		return nil, false
	}
	dst := alloc(base64.StdEncoding.DecodedLen(len(text)))
	if dst == nil {
		return nil, false
	}
	n, err := b64.Decode(dst, text)
	if err != nil && r.fault == nil {
		r.Refuse(fmt.Errorf("%w: %w", fault.ErrMismatch, err), start, "%v", err)
	}
	return dst[:n:n], err == nil
}
