package jsontoken

import (
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/b64"
	"github.com/taut/taut/internal/kernel/scan"
)

const hexDigits = "0123456789abcdef"

// AppendString appends s in quotes. Bytes that are not UTF-8 become U+FFFD, and
// with html the characters <, > and & are escaped.
func AppendString(dst []byte, s string, html bool) []byte {
	const short = 64
	if n, end := len(dst), len(dst)+len(s)+2; len(s) <= short && end <= cap(dst) {
		out := dst[:end]
		store8(out, n, '"')
		store8(out, end-1, '"')
		if scan.Copy(&out[n+1], s) {
			return out
		}
	}
	return appendEscaped(dst, bytesOf(s), html)
}

// AppendText is AppendString for text that is held as bytes.
func AppendText(dst, text []byte, html bool) []byte { return AppendString(dst, stringOf(text), html) }

func appendEscaped(dst, src []byte, html bool) []byte {
	class := scan.ASCII
	if html {
		class = scan.HTML
	}
	dst = append(dst, '"')
	for {
		n := scan.Plain(src, class)
		dst = append(dst, src[:n]...)
		if n == len(src) {
			return append(dst, '"')
		}
		r, size := utf8.DecodeRune(src[n:])
		dst, src = appendEscape(dst, r), src[n+size:]
	}
}

var shortEscapes = [...]byte{'"': '"', '\\': '\\', '\b': 'b', '\f': 'f', '\n': 'n', '\r': 'r', '\t': 't'}

func appendEscape(dst []byte, r rune) []byte {
	if int(r) < len(shortEscapes) && shortEscapes[r] != 0 {
		return append(dst, '\\', shortEscapes[r])
	}
	return append(dst, '\\', 'u', hexDigits[r>>12&15], hexDigits[r>>8&15], hexDigits[r>>4&15], hexDigits[r&15])
}

// AppendBytes appends b as a string in base64.
func AppendBytes(dst, b []byte) []byte { return append(b64.Append(append(dst, '"'), b), '"') }

// AppendQuotedString appends a string that holds s as a JSON string, which is
// what the tag option "string" asks for.
func AppendQuotedString(dst []byte, s string, html bool) []byte {
	start := len(dst)
	dst = AppendString(dst, s, html)
	once := len(dst)
	dst = AppendText(dst, dst[start:once], false)
	return append(dst[:start], dst[once:]...)
}

// CloseObject makes an object of the members in dst[start:], each of which has a
// comma before it.
func CloseObject(dst []byte, start int) []byte { return enclose(dst, start, '{', '}') }

// CloseArray is CloseObject for elements.
func CloseArray(dst []byte, start int) []byte { return enclose(dst, start, '[', ']') }

func enclose(dst []byte, start int, opener, closer byte) []byte {
	if len(dst) == start {
		return append(dst, opener, closer)
	}
	dst[start] = opener
	return append(dst, closer)
}
