package jsontoken

import (
	"bytes"
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/scan"
)

// ByteOrderMark may precede the first value of an input.
const ByteOrderMark = "\xef\xbb\xbf"

// A Status is the outcome of a scan.
type Status uint8

// The outcomes.
const (
	Complete   Status = iota // the value ends at Pos
	Incomplete               // the input ends first
	Invalid                  // the byte at Pos cannot stand there
	TooDeep                  // the container at Pos is nested too deeply
)

// An expectation is what a Scanner looks for next.
type expectation uint8

const (
	wantValue expectation = iota
	wantFirstElement
	wantFirstKey
	wantKey
	wantColon
	wantSeparator
	inKey
	inString
	inNumber
	inLiteral
	wantEnd
)

// A Scanner checks one value and finds its end. It can be resumed when more of
// the value arrives, and takes linear time however the input is cut up.
type Scanner struct {
	Pos      int // where to go on
	MaxDepth int

	want  expectation
	start int // of the string, number or literal that was cut short or is wrong
	depth int
	kinds uint64   // a bit for each open container, innermost lowest: 1 is an object
	outer []uint64 // the full words of kinds
}

// Scan goes on through b, which must begin with the bytes of any earlier call.
// Final says that no more will come, which is what ends a number at the top.
func (s *Scanner) Scan(b []byte, final bool) Status {
	i, start := s.Pos, s.start
	var (
		status Status
		text   expectation
	)
	switch s.want {
	case wantFirstElement:
		goto firstElement
	case wantFirstKey:
		goto firstKey
	case wantKey:
		goto key
	case wantColon:
		goto colon
	case wantSeparator:
		goto separator
	case inKey, inString:
		text = s.want
		goto characters
	case inNumber:
		// More digits change nothing, except after a leading zero. Any other
		// byte can come only a few times before the number ends.
		if i-start > len("-0") && !final && skipDigits(b, i) == len(b) {
			return s.pause(Incomplete, inNumber, len(b), start)
		}
		i = start
	case inLiteral:
		i = start
	case wantEnd:
		return Complete
	}

value:
	if uint(i) >= uint(len(b)) {
		return s.pause(Incomplete, wantValue, i, i)
	}
	start = i
	switch c := b[i]; c {
	case '"':
		i, text = i+1, inString
		goto characters
	case '{', '[':
		if s.depth >= s.MaxDepth {
			return s.pause(TooDeep, wantValue, i, i)
		}
		s.push(c == '{')
		if i++; c == '{' {
			goto firstKey
		}
		goto firstElement
	case 't', 'f', 'n':
		if i, status = literalEnd(b, i); status != Complete {
			return s.pause(status, inLiteral, i, start)
		}
	case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		i, status = numberEnd(b, i)
		if status == Complete && i == len(b) && !final {
			status = Incomplete
		}
		if status != Complete {
			return s.pause(status, inNumber, i, start)
		}
	case ' ', '\n', '\t', '\r':
		i = SkipSpace(b, i)
		goto value
	default:
		return s.pause(Invalid, wantValue, i, i)
	}

separator:
	if s.depth == 0 {
		return s.pause(Complete, wantEnd, i, i)
	}
	if uint(i) >= uint(len(b)) {
		return s.pause(Incomplete, wantSeparator, i, i)
	}
	switch c := b[i]; {
	case c == ',':
		if i++; s.kinds&1 == 0 {
			goto value
		}
		goto key
	case c == ']'+('}'-']')*byte(s.kinds&1):
		s.pop()
		i++
		goto separator
	case scan.IsSpace(c):
		i = SkipSpace(b, i)
		goto separator
	}
	return s.pause(Invalid, wantSeparator, i, i)

firstElement:
	if i = nextToken(b, i); i == len(b) {
		return s.pause(Incomplete, wantFirstElement, i, i)
	}
	if b[i] == ']' {
		goto separator
	}
	goto value

firstKey:
	if i = nextToken(b, i); i == len(b) {
		return s.pause(Incomplete, wantFirstKey, i, i)
	}
	if b[i] == '}' {
		goto separator
	}

key:
	if i = nextToken(b, i); i == len(b) || b[i] != '"' {
		return s.pause(stuck(b, i), wantKey, i, i)
	}
	i, start, text = i+1, i, inKey

characters:
	if i = shortRun(b, i); i == len(b) || b[i] != '"' {
		if i, status = closingQuote(b, i); status != Complete {
			return s.pause(status, text, i, start)
		}
	}
	if i++; text == inString {
		goto separator
	}

colon:
	if i = nextToken(b, i); i == len(b) || b[i] != ':' {
		return s.pause(stuck(b, i), wantColon, i, i)
	}
	if i++; i < len(b) && b[i] == ' ' {
		i++
	}
	goto value
}

// Forget returns how many bytes at the start of b an Incomplete scan is done
// with. The caller must drop them from the b of later calls. They end where a
// character does.
func (s *Scanner) Forget(b []byte) int {
	n := s.Pos
	if s.want == inNumber || s.want == inLiteral {
		n = s.start
	}
	// One character stays, since Explain looks back at it.
	for last := max(n-utf8.UTFMax, 0); n > last; {
		if n--; utf8.RuneStart(b[n]) {
			break
		}
	}
	s.Pos, s.start = s.Pos-n, s.start-n
	return n
}

func (s *Scanner) pause(status Status, want expectation, pos, start int) Status {
	s.want, s.Pos, s.start = want, pos, start
	return status
}

func (s *Scanner) push(object bool) {
	if s.depth&63 == 0 && s.depth > 0 {
		s.outer = append(s.outer, s.kinds)
	}
	s.kinds = s.kinds<<1 | oneIf(object)
	s.depth++
}

func (s *Scanner) pop() {
	s.kinds >>= 1
	if s.depth--; s.depth&63 == 0 && s.depth > 0 {
		last := len(s.outer) - 1
		s.kinds, s.outer = s.outer[last], s.outer[:last]
	}
}

// stuck tells a wrong byte at b[i] from the end of the input.
func stuck(b []byte, i int) Status {
	if i >= len(b) {
		return Incomplete
	}
	return Invalid
}

// nextToken is SkipSpace for where white space is the exception.
func nextToken(b []byte, i int) int {
	if i < len(b) && b[i] <= ' ' {
		return SkipSpace(b, i)
	}
	return i
}

// SkipSpace returns the index of the first byte from b[i] on that is not white
// space, or len(b).
func SkipSpace(b []byte, i int) int {
	if len(b)-i > 8 && (b[i] == ' ' || b[i] == '\n') {
		// A single space, or a new line with a little indentation.
		if i += 1 + scan.First(load64(b, i+1)^' '*eachByte); i < len(b) && b[i] > ' ' {
			return i
		}
	}
	return i + scan.Space(b[i:])
}

// shortRun skips up to eight ordinary bytes of a string.
func shortRun(b []byte, i int) int {
	if len(b)-i < 8 {
		return i
	}
	return i + scan.First(scan.SyntaxStops(load64(b, i)))
}

// closingQuote goes on from b[i], inside a string. If the input ends within an
// escape, it returns where that starts.
func closingQuote(b []byte, i int) (int, Status) {
	for {
		i += scan.Text(b[i:], scan.Syntax)
		switch {
		case i == len(b) || b[i] < ' ':
			return i, stuck(b, i)
		case b[i] == '"':
			return i, Complete
		}
		_, end, status := escapeAt(b, i)
		switch status {
		case Incomplete:
			return i, status
		case Invalid:
			return end, status
		}
		i = end
	}
}

var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// escapeAt reads the escape whose backslash is b[i].
func escapeAt(b []byte, i int) (r rune, end int, status Status) {
	if i++; i == len(b) || b[i] != 'u' && unescaped[b[i]] == 0 {
		return 0, i, stuck(b, i)
	}
	if b[i] != 'u' {
		return rune(unescaped[b[i]]), i + 1, Complete
	}
	for end = i + 1; end < min(i+5, len(b)); end++ {
		switch c := b[end]; {
		case isDigit(c):
			r = r<<4 | rune(c-'0')
		case c|0x20-'a' < 6:
			r = r<<4 | rune(c|0x20-'a'+10)
		default:
			return 0, end, Invalid
		}
	}
	if end < i+5 {
		return 0, end, Incomplete
	}
	return r, end, Complete
}

// The first four bytes of the literals, and the last four of false.
const (
	wordNull = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	wordTrue = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	wordAlse = 'a' | 'l'<<8 | 's'<<16 | 'e'<<24
)

func literalFor(first byte) string {
	switch first {
	case 't':
		return "true"
	case 'f':
		return "false"
	}
	return "null"
}

func literalEnd(b []byte, i int) (int, Status) {
	if len(b)-i >= 4 {
		if w := load32(b, i); w == wordNull || w == wordTrue {
			return i + 4, Complete
		}
	}
	for _, c := range []byte(literalFor(b[i])) {
		if i == len(b) || b[i] != c {
			return i, stuck(b, i)
		}
		i++
	}
	return i, Complete
}

// Start returns where the first value of src begins.
func Start(src []byte) int {
	if len(src) > 0 && int8(src[0]) > ' ' {
		return 0
	}
	return skipPreamble(src)
}

func skipPreamble(src []byte) int {
	return SkipSpace(src, len(src)-len(bytes.TrimPrefix(src, []byte(ByteOrderMark))))
}

// Valid reports whether src is exactly one value.
func Valid(src []byte, maxDepth int) bool {
	s := Scanner{Pos: Start(src), MaxDepth: maxDepth}
	return s.Scan(src, true) == Complete && nextToken(src, s.Pos) == len(src)
}

// Check is Valid for src[start:], with the reason.
func Check(src []byte, start, maxDepth int) *TokenFault {
	s := Scanner{Pos: start, MaxDepth: maxDepth}
	if status := s.Scan(src, true); status != Complete {
		return s.Explain(src, status)
	}
	return trailing(src, s.Pos)
}
