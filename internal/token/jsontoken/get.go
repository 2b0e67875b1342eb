package jsontoken

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/taut/taut/internal/kernel/scan"
	"github.com/taut/taut/internal/lookup"
)

// Get returns where the value at path starts and ends in src. It checks that value
// and all before it, and nothing after it. Without such a value, end is 0, and
// malformed says whether the input is to blame.
func Get(src []byte, path []any, maxDepth int) (start, end int, malformed bool) {
	s := seeker{src: src, pos: Start(src), room: maxDepth, slow: !scan.SkimIsFast}
	for _, element := range path {
		if !s.step(lookup.StepOf(element)) {
			return 0, 0, s.malformed
		}
	}
	if start = s.pos; s.atContainer() {
		s.seek(&goal{index: math.MaxUint64})
		s.pos++
	} else {
		s.skip()
	}
	if s.malformed || len(path) > 0 && s.pos == len(src) && EndsInDigit(src) {
		return 0, 0, true
	}
	return start, s.pos, false
}

// EndsInDigit reports whether b, which is not empty, may end inside a number.
func EndsInDigit(b []byte) bool { return isDigit(b[len(b)-1]) }

// A seeker follows a path. Between steps it stands on the first byte of a value.
type seeker struct {
	src       []byte
	pos       int
	room      int  // how many more containers may open
	slow      bool // it may not skim
	malformed bool
}

// A goal is one value of a container.
type goal struct {
	index  uint64
	name   string // its key, if byName
	byName bool
}

// step moves to the value that step names in the current one, if there is one.
func (s *seeker) step(step lookup.Step) bool {
	var digits [len("-9223372036854775808")]byte
	switch first := s.peek(); {
	case first == '[':
		return step.Kind == lookup.Natural && s.seek(&goal{index: step.Int})
	case first != '{':
		s.skip() // to tell a scalar from rubbish
		return false
	case step.Kind == lookup.Natural:
		step.Text = stringOf(strconv.AppendUint(digits[:0], step.Int, 10))
	case step.Kind == lookup.Negative:
		step.Text = stringOf(strconv.AppendInt(digits[:0], int64(step.Int), 10))
	case step.Kind == lookup.Unusable:
		return false
	}
	return s.seek(&goal{name: step.Text, byName: true})
}

// ContainerEnd returns where the array or object that starts b ends. It is quicker than
// a Scanner, but returns 0 in any doubt, and cannot carry on later.
func ContainerEnd(b []byte, maxDepth int) int {
	s := seeker{src: b, room: maxDepth}
	if !scan.SkimIsFast || len(b) < scan.BlockSize || !s.atContainer() || s.seek(&goal{index: math.MaxUint64}) || s.malformed {
		return 0
	}
	return s.pos + 1
}

// fewScalars is how many scalars take about as long to pass as it takes to start a skim.
const fewScalars = 4

// seek moves from the start of a container to g, or else to its closing bracket.
func (s *seeker) seek(g *goal) (found bool) {
	closer := s.peek() + (']' - '[') // which is '}' - '{' too
	if s.room--; s.room < 0 {
		return s.fail()
	}
	if s.advance(); s.peek() == closer {
		return false
	}
	for passed := uint64(0); ; passed++ {
		if found = passed == g.index; closer == '}' {
			found = s.key(g)
		}
		if found || s.malformed {
			return !s.malformed
		}
		if !s.slow && (s.atContainer() || passed >= fewScalars) && s.skim(closer, g, passed) {
			passed = g.index - 1
		} else if !s.skip() {
			return false
		}
		if s.pos = nextToken(s.src, s.pos); s.peek() != ',' {
			s.malformed = s.peek() != closer
			return false
		}
		s.advance()
	}
}

// key moves over a key and its colon, and reports whether it is that of g.
func (s *seeker) key(g *goal) bool {
	b, first := s.src, s.pos+1
	if s.peek() != '"' {
		return s.fail()
	}
	plain := plainEnd(b, first)
	if !s.finishString(plain) {
		return false
	}
	if s.pos = nextToken(b, s.pos); s.peek() != ':' {
		return s.fail()
	}
	s.advance()
	return g.byName && keyIs(b, first, plain, g.name)
}

// plainEnd returns the index of the first quote, backslash or control character
// from b[i] on, or len(b).
func plainEnd(b []byte, i int) int {
	for limit := min(len(b)-8, i+24); i <= limit; i += 8 {
		if stops := scan.SyntaxStops(load64(b, i)); stops != 0 {
			return i + scan.First(stops)
		}
	}
	return i + scan.Text(b[i:], scan.Syntax)
}

// keyIs reports whether the key whose characters start at b[first], and are plain
// up to b[i], spells name.
func keyIs(b []byte, first, i int, name string) bool {
	if i < len(b) && b[i] == '"' {
		return string(b[first:i]) == name
	}
	r := Reader{src: b}
	for i = first; i < len(b) && b[i] != '"'; {
		var room [utf8.UTFMax]byte
		spelled, end := b[i:i+1], i+1
		if b[i] == '\\' {
			var char rune
			char, end = r.special(i)
			spelled = utf8.AppendRune(room[:0], char) // U+FFFD for half of a surrogate pair
		}
		if end == 0 || !strings.HasPrefix(name, stringOf(spelled)) {
			return false
		}
		i, name = end, name[len(spelled):]
	}
	return name == ""
}

// finishString moves over the string whose plain characters end at src[i].
func (s *seeker) finishString(i int) bool {
	status := Complete
	if i == len(s.src) || s.src[i] != '"' {
		i, status = closingQuote(s.src, i)
	}
	s.pos = i + 1
	return status == Complete || s.fail()
}

// skip moves to the end of the current value, and reports whether it has one.
func (s *seeker) skip() bool {
	var status Status
	switch first := s.peek(); {
	case first == '"':
		return s.finishString(plainEnd(s.src, s.pos+1))
	case first == '-' || isDigit(first):
		s.pos, status = numberEnd(s.src, s.pos)
	default:
		scanner := Scanner{Pos: s.pos, MaxDepth: s.room}
		status = scanner.Scan(s.src, true)
		s.pos = scanner.Pos
	}
	return status == Complete || s.fail()
}

// advance moves over one byte of punctuation, and the white space after it.
func (s *seeker) advance() { s.pos = afterSpace(s.src, s.pos+1) }

// afterSpace is SkipSpace with no call, for the little that stands between members.
func afterSpace(b []byte, i int) int {
	for ; uint(i) < uint(len(b)) && b[i] <= ' ' && scan.IsSpace(b[i]); i++ {
		if len(b)-i > 8 { // indentation follows
			i += scan.First(load64(b, i+1) ^ ' '*eachByte)
		}
	}
	return i
}

func (s *seeker) atContainer() bool { return s.peek()|('{'-'[') == '{' }

func (s *seeker) peek() byte {
	if uint(s.pos) < uint(len(s.src)) {
		return s.src[s.pos]
	}
	return 0
}

func (s *seeker) fail() bool {
	s.malformed = true
	return false
}
