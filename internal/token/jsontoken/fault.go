package jsontoken

import (
	"bytes"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel/scan"
)

// A TokenFault is a fault with what the error types of encoding/json tell besides.
type TokenFault struct {
	fault.Fault

	Kind  FaultKind
	Found string // for WrongType, as in "array" or "number 1.5"; for UnknownKey, the key
	At    int    // for Malformed, the offending byte, or the length of an input cut short
	Read  int    // how many bytes encoding/json would say that it had read
}

// A FaultKind says which error type of encoding/json stands for a TokenFault.
type FaultKind uint8

// The kinds.
const (
	Other FaultKind = iota
	Malformed
	WrongType
	UnknownKey
	UnsupportedType
	UnsupportedValue
	HookFailed
)

func malformed(sentinel error, start, at int, why string) *TokenFault {
	return &TokenFault{Fault: fault.Fault{Err: sentinel, Offset: int64(start), Why: why}, Kind: Malformed, At: at, Read: at + 1}
}

// Explain says why Scan returned status for b.
func (s *Scanner) Explain(b []byte, status Status) *TokenFault {
	switch status {
	case TooDeep:
		return malformed(fault.ErrLimit, s.Pos, s.Pos, "exceeded max depth (see taut.MaxDepth)")
	case Incomplete:
		f := malformed(fault.ErrInsufficientData, s.start, len(b), "unexpected end of JSON input")
		f.Read = len(b)
		return f
	}
	return malformed(fault.ErrSyntax, s.start, s.Pos, invalid(b, s.Pos, s.context(b), s.cause(b)))
}

// Where in the grammar a wrong byte stands, in the words of encoding/json.
const (
	BeforeValue  = "looking for beginning of value"
	BeforeKey    = "looking for beginning of object key string"
	AfterKey     = "after object key"
	AfterMember  = "after object key:value pair"
	AfterElement = "after array element"
)

const trailingComma = "JSON allows no trailing comma"

// Unexpected returns the TokenFault for a token, at the start of b, that cannot
// stand there.
func Unexpected(b []byte, context string, afterComma bool) *TokenFault {
	cause := foreignSyntax(b)
	if afterComma && (b[0] == ']' || b[0] == '}') {
		cause = trailingComma
	}
	return malformed(fault.ErrSyntax, 0, 0, invalid(b, 0, context, cause))
}

// trailing returns a TokenFault if anything but white space follows b[:i].
func trailing(b []byte, i int) *TokenFault {
	if i = nextToken(b, i); i == len(b) {
		return nil
	}
	cause := foreignSyntax(b[i:])
	if b[i] == '{' || b[i] == '[' {
		cause = "use a Decoder to read one value after another"
	}
	return malformed(fault.ErrTrailingData, i, i, invalid(b, i, "after top-level value", cause))
}

func invalid(b []byte, i int, context, cause string) string {
	r, size := utf8.DecodeRune(b[i:])
	char := strconv.QuoteRune(r)
	if r == utf8.RuneError && size == 1 {
		char = fmt.Sprintf(`'\x%02x'`, b[i])
	}
	if looksWide(b) && (b[i] == 0 || b[i] >= 0xfe) {
		cause = "the input looks like UTF-16 or UTF-32; JSON must be UTF-8"
	}
	if cause != "" {
		context += " (" + cause + ")"
	}
	return "invalid character " + char + " " + context
}

func (s *Scanner) context(b []byte) string {
	switch s.want {
	case wantKey:
		return BeforeKey
	case wantColon:
		return AfterKey
	case wantSeparator:
		if s.kinds&1 == 1 {
			return AfterMember
		}
		return AfterElement
	case inKey, inString:
		return "in string literal"
	case inNumber:
		return "in numeric literal"
	case inLiteral:
		return "in literal " + literalFor(b[s.start])
	}
	return BeforeValue
}

// cause names the usual reason for the error at s.Pos, if there is one.
func (s *Scanner) cause(b []byte) string {
	c := b[s.Pos]
	switch {
	case s.want == inKey || s.want == inString:
		if c < ' ' {
			return "a control character must be escaped"
		}
		return `an escape is one of \" \\ \/ \b \f \n \r \t, or \u and four hex digits`
	case (c == ']' || c == '}') && bytes.HasSuffix(bytes.TrimRight(b[:s.Pos], " \t\r\n"), []byte(",")):
		return trailingComma
	}
	if cause := foreignSyntax(b[s.start:]); cause != "" {
		return cause
	}
	switch {
	case s.want == wantKey && c|0x20-'a' < 26:
		return "a key needs double quotes"
	case s.want == wantSeparator && isDigit(c) && b[s.Pos-1] == '0':
		return "a number cannot have a leading zero"
	case s.want == wantSeparator && (c == '"' || c == '{' || c == '[' || scan.IsSpace(b[s.Pos-1]) && isDigit(c)):
		return "a comma may be missing"
	}
	return ""
}

func looksWide(b []byte) bool {
	return len(b) >= 2 && (b[0] == 0 || b[1] == 0 || b[0] >= 0xfe && b[0]^b[1] == 1)
}

var foreignTokens = [...]struct {
	prefixes []string
	cause    string
}{
	{[]string{"/", "#"}, "JSON has no comments"},
	{[]string{"'"}, "JSON strings take double quotes, not single quotes"},
	{[]string{"“", "”", "‘", "’"}, "JSON strings take plain double quotes, not typographic ones"},
	{[]string{"NaN", "nan", "Inf", "inf", "-Inf", "-inf", "+Inf"}, "JSON has no NaN or Infinity"},
	{[]string{"True", "False", "None", "NULL", "nil", "undefined"}, "the literals are true, false and null"},
	{[]string{"<"}, "the input looks like HTML or XML"},
	{[]string{"```"}, "the input has a Markdown code fence"},
	{[]string{"\x1f\x8b"}, "the input looks compressed with gzip"},
	{[]string{ByteOrderMark}, "a byte order mark may only begin the input"},
}

// foreignSyntax recognizes what other languages allow at the start of b.
func foreignSyntax(b []byte) string {
	for _, token := range &foreignTokens {
		for _, prefix := range token.prefixes {
			if bytes.HasPrefix(b, []byte(prefix)) {
				return token.cause
			}
		}
	}
	return ""
}

// A Position is a place in an input. Its fields count from zero, in bytes.
type Position struct {
	Offset, Line, Column int64
}

// After returns the position that follows the bytes b, which start at p.
func (p Position) After(b []byte) Position {
	p.Offset += int64(len(b))
	if lines := bytes.Count(b, []byte("\n")); lines > 0 {
		p.Line += int64(lines)
		p.Column, b = 0, b[bytes.LastIndexByte(b, '\n')+1:]
	}
	p.Column += int64(len(b))
	return p
}
