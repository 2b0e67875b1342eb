package jsontoken

import (
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/scan"
)

// AppendCompact appends src, which must be valid, without its white space. With
// html it escapes what [AppendHTMLEscaped] does.
func AppendCompact(dst, src []byte, html bool) []byte {
	for i := 0; i < len(src); {
		start := i
		for i < len(src) && src[i] > ' ' {
			i = tokenEnd(src, i)
		}
		if html {
			dst = AppendHTMLEscaped(dst, src[start:i])
		} else {
			dst = append(dst, src[start:i]...)
		}
		i = nextToken(src, i)
	}
	return dst
}

// tokenEnd steps over the string at src[i], or else over one byte.
func tokenEnd(src []byte, i int) int {
	if src[i] == '"' {
		i, _ = closingQuote(src, i+1)
	}
	return i + 1
}

// AppendIndented appends src, which must be valid, with each member and element
// on a line of its own. White space after the value is kept.
func AppendIndented(dst, src []byte, prefix, indent string) []byte {
	margin := append(append(make([]byte, 0, 128), '\n'), prefix...)
	end := 0
	for i := nextToken(src, 0); i < len(src); i = nextToken(src, end) {
		end = tokenEnd(src, i)
		switch c := src[i]; c {
		case '{', '[':
			if next := nextToken(src, end); src[next] == '}' || src[next] == ']' {
				dst, end = append(dst, c, src[next]), next+1
				break
			}
			margin = append(margin, indent...)
			fallthrough
		case ',':
			dst = append(append(dst, c), margin...)
		case '}', ']':
			margin = margin[:len(margin)-len(indent)]
			dst = append(append(dst, margin...), c)
		case ':':
			dst = append(dst, ": "...)
		default:
			dst = append(dst, src[i:end]...)
		}
	}
	return append(dst, src[end:]...)
}

// AppendHTMLEscaped appends src with <, >, &, U+2028 and U+2029 escaped.
func AppendHTMLEscaped(dst, src []byte) []byte {
	done := 0
	for i, c := range src {
		if !scan.HTML.Has(c) {
			continue
		}
		if c == '<' || c == '>' || c == '&' || c == "\u2028"[0] {
			if r, size := utf8.DecodeRune(src[i:]); c < utf8.RuneSelf || r|1 == '\u2029' {
				dst, done = appendEscape(append(dst, src[done:i]...), r), i+size
			}
		}
	}
	return append(dst, src[done:]...)
}
