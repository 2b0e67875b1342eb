// Package hextext reads bytes that are written in hex, as people paste them.
package hextext

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/taut/taut/internal/textfile"
)

// NewReader returns the bytes that the text of r spells. Digits may be in any
// case, and in groups that white space, colons, commas or hyphens part. A group
// may start with 0x or \x, and then one digit alone is a byte too.
func NewReader(r io.Reader) io.Reader {
	return &reader{in: bufio.NewReader(textfile.NewReader(r)), line: 1}
}

type reader struct {
	in           *bufio.Reader
	line, column int
	err          error

	ready     []byte
	lineStart int // in ready

	// The group being read.
	prefixed bool
	digits   int
	high     byte // the first digit of a pair
}

func (r *reader) Read(p []byte) (int, error) {
	for r.err == nil && (len(r.ready) == 0 || len(r.ready) < len(p) && r.in.Buffered() > 0) {
		r.err = r.step()
	}
	if len(r.ready) == 0 {
		return 0, r.err
	}
	n := copy(p, r.ready)
	r.ready, r.lineStart = append(r.ready[:0], r.ready[n:]...), max(r.lineStart-n, 0)
	return n, nil
}

// step reads one character.
func (r *reader) step() error {
	c, _, err := r.in.ReadRune()
	r.column++
	if errors.Is(err, io.EOF) {
		if err := r.endGroup(); err != nil {
			return err
		}
	}
	if err != nil {
		return err
	}

	switch digit := strings.IndexRune("0123456789abcdef", unicode.ToLower(c)); {
	case digit >= 0:
		if r.digits++; r.digits%2 == 0 {
			r.ready = append(r.ready, r.high<<4|byte(digit))
		}
		r.high = byte(digit)
	case (c == 'x' || c == 'X') && r.digits%2 == 1 && r.high == 0:
		r.prefixed, r.digits = true, 0
	case c == '\\' && r.follows('x'):
		err = r.endGroup()
		r.prefixed = true
	case c == ':' && r.digits >= 4 && r.digits == r.column-1 && r.follows(' '):
		return r.refuse("the line starts with an offset: give only the bytes, as xxd -p prints them")
	case unicode.IsSpace(c) || strings.ContainsRune(":,-", c):
		if err = r.endGroup(); c == '\n' {
			r.line, r.column, r.lineStart = r.line+1, 0, len(r.ready)
		}
	default:
		return r.refuse("%q is not a hex digit: give only the bytes, as xxd -p prints them", c)
	}
	return err
}

// follows consumes the next character if it is c.
func (r *reader) follows(c byte) bool {
	if next, _ := r.in.Peek(1); len(next) == 0 || next[0] != c {
		return false
	}
	_, _ = r.in.Discard(1) // it is in the buffer
	r.column++
	return true
}

func (r *reader) endGroup() error {
	switch {
	case r.prefixed && r.digits == 0:
		return r.refuse("no digit follows the x")
	case r.prefixed && r.digits == 1:
		r.ready = append(r.ready, r.high)
	case r.digits%2 == 1:
		return r.refuse("the group that ends here has an odd number of digits, and a byte takes two")
	}
	r.prefixed, r.digits = false, 0
	return nil
}

// refuse takes back what it can of the line, whose digits may not be data at all.
func (r *reader) refuse(format string, args ...any) error {
	r.ready = r.ready[:r.lineStart]
	return fmt.Errorf("line %d, column %d of the hex: %s", r.line, r.column, fmt.Sprintf(format, args...))
}
