package jsontoken

import "github.com/taut/taut/internal/fault"

// A Quoted is the value of a member with the tag option "string": a scalar
// written inside a string. Which of its failures end the reading, and which do
// not, follows encoding/json.
type Quoted struct {
	r     *Reader
	start int

	// Content is never empty. It is "null" for a bare null too.
	Content []byte
}

const misquoted = "invalid use of ,string struct tag: found %.60q, want %s inside a string"

// Quoted reads the string around a scalar.
func (r *Reader) Quoted() (Quoted, bool) {
	q := Quoted{r: r, start: r.pos}
	switch r.Peek() {
	case '"':
		if q.Content, _ = r.Text(); len(q.Content) == 0 {
			q.refuse("a value")
			return q, false
		}
	case 'n':
		q.Content = r.Skip()
	default:
		q.Content = r.Skip()
		q.refuse("a value")
		return q, false
	}
	return q, !r.stopped
}

// Start returns the offset of the string.
func (q *Quoted) Start() int { return q.start }

func (q *Quoted) refuse(want string) {
	if q.r.fault == nil {
		q.r.Refuse(fault.ErrMismatch, q.start, misquoted, q.Content, want)
	}
}

func (q *Quoted) abort(want string) {
	q.r.Abort(fault.New(fault.ErrMismatch, q.start, misquoted, q.Content, want))
}

// Null reports whether the content is meant as null, and whether it is that.
func (q *Quoted) Null() (meant, ok bool) {
	meant, ok = q.Content[0] == 'n', string(q.Content) == "null"
	if meant && !ok {
		q.refuse("null")
	}
	return meant, ok
}

// mismatch deals with content that is not what the caller wants.
func (q *Quoted) mismatch(want string) {
	switch q.Content[0] {
	case 'n':
		q.Null()
	case 't', 'f':
		q.refuse(want)
	case '"':
		if _, ok := q.Text(); ok {
			q.r.wrongType(fault.ErrMismatch, q.start, q.r.pos, "string", nil, want)
		}
	default:
		q.abort(want)
	}
}

// Bool reads true or false.
func (q *Quoted) Bool() (v, ok bool) {
	if v = string(q.Content) == "true"; v || string(q.Content) == "false" {
		return v, true
	}
	q.mismatch("true or false")
	return false, false
}

// Numeral takes the content as a number.
func (q *Quoted) Numeral() Numeral {
	if c := q.Content[0]; c != '-' && !isDigit(c) {
		q.mismatch("a number")
		return Numeral{}
	}
	return Numeral{q.r, q.Content, q.start, q.r.pos}
}

// Number is [Reader.Number] for the content.
func (q *Quoted) Number() ([]byte, bool) {
	if q.Content[0] == '"' {
		text, ok := q.Text()
		return text, ok && q.r.holdsNumber(text, q.start)
	}
	n := q.Numeral()
	return n.text, n.r != nil
}

// Text reads a string inside the string.
func (q *Quoted) Text() ([]byte, bool) {
	if q.Content[0] != '"' {
		q.mismatch("a string")
		return nil, false
	}
	inner := Reader{src: q.Content, apostrophes: true}
	text, ok := inner.Text()
	if !ok || inner.Left() > 0 {
		q.abort("a string")
		return nil, false
	}
	return text, true
}

// HookText is Text for a type that has UnmarshalText.
func (q *Quoted) HookText() ([]byte, bool) {
	if c := q.Content[0]; c != '"' && c != 'n' {
		q.refuse("a string")
		return nil, false
	}
	return q.Text()
}
