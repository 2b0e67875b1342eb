package jsontoken

import (
	"bytes"
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel/scan"
	"github.com/taut/taut/internal/options"
)

// A Reader takes values out of a complete input. Between calls it stands on the
// first byte of a value, or just after one.
//
// No method returns an error. A typed read that meets null skips it and reports
// false. One that meets another type does the same and records the failure, if
// it is the first, so that decoding carries on as in encoding/json. After a
// syntax error or [Reader.Abort], every read reports false and every container
// ends. [Reader.Finish] returns the outcome.
//
// The caller supplies the path: after each member or element it asks
// [Reader.Failed], and if so adds a step to [Reader.Blame].
type Reader struct {
	src []byte
	pos int

	depth    int // how many containers are open
	maxDepth int
	blamed   int // the depth whose container owes fault a step, or 0
	fault    *TokenFault
	stopped  bool

	start    int // of the outermost value
	keyStart int // of the last key
	scratch  []byte
	maxText  int // the most that scratch may hold, or 0 for no limit

	strict      bool
	apostrophes bool // \' is an escape

	// RefuseUnknown makes a key that matches no member a failure.
	RefuseUnknown bool

	// RefuseNull makes null a failure for a typed read, as Exact asks.
	RefuseNull bool
}

// Reset makes r read the value that starts at src[start].
func (r *Reader) Reset(src []byte, start int, opts *options.Set) {
	r.src, r.pos, r.start = src, start, start
	r.depth, r.maxDepth, r.blamed, r.fault, r.stopped = 0, opts.MaxDepth(), 0, nil, false
	r.maxText = opts.MaxMemory
	r.strict, r.RefuseUnknown, r.RefuseNull = opts.Strict, opts.Strict, opts.Exact
}

// Release drops the input, and scratch space that is too large to keep.
func (r *Reader) Release() {
	r.src, r.fault = nil, nil
	if cap(r.scratch) > 64<<10 {
		r.scratch = nil
	}
}

// Pos returns how many bytes have been read.
func (r *Reader) Pos() int { return r.pos }

// Left returns how many bytes remain.
func (r *Reader) Left() int { return len(r.src) - r.pos }

// Peek returns the first byte of the next value, or 0 at the end of the input.
func (r *Reader) Peek() byte {
	if uint(r.pos) < uint(len(r.src)) {
		return r.src[r.pos]
	}
	return 0
}

// Finish returns the failure, if any, once the outermost value has been read.
// With whole, nothing but white space may follow that value. Malformed input
// outranks every other failure, wherever it comes.
func (r *Reader) Finish(whole bool) *TokenFault {
	if !r.stopped && (!whole || r.pos == len(r.src)) {
		return r.fault
	}
	end := r.pos
	if r.stopped {
		s := Scanner{Pos: r.start, MaxDepth: r.maxDepth}
		if status := s.Scan(r.src, true); status != Complete {
			f := s.Explain(r.src, status)
			if r.fault.Err == nil { // it holds the path to this very error
				r.fault.Err, r.fault.Offset, r.fault.Why = f.Err, f.Offset, f.Why
				f.Fault = r.fault.Fault
			}
			return f
		}
		end = s.Pos
	}
	if f := trailing(r.src, end); f != nil && whole {
		return f
	}
	return r.fault
}

// Fault returns what has been recorded so far, which may be incomplete.
func (r *Reader) Fault() *TokenFault { return r.fault }

// Failed reports whether the failure is in the member or element just read.
func (r *Reader) Failed() bool { return r.blamed == r.depth }

// Blame returns the fault to which the caller must add one step, after Failed.
func (r *Reader) Blame() *fault.Fault {
	r.blamed--
	return &r.fault.Fault
}

// Stopped reports whether reading has ended early.
func (r *Reader) Stopped() bool { return r.stopped }

// Refuse records a failure after which reading goes on. Only the first is kept.
func (r *Reader) Refuse(sentinel error, start int, format string, args ...any) {
	if r.fault == nil {
		r.record(&TokenFault{Fault: *fault.New(sentinel, start, format, args...)})
	}
}

// Abort ends reading with f, in place of any failure that let it go on.
func (r *Reader) Abort(f *fault.Fault) { r.stop(TokenFault{Fault: *f}) }

// malformed ends reading, and leaves it to Finish to say why.
func (r *Reader) malformed() { r.stop(TokenFault{}) }

func (r *Reader) stop(f TokenFault) {
	if !r.stopped {
		r.record(new(f))
	}
	r.stopped, r.pos = true, len(r.src)
}

func (r *Reader) record(f *TokenFault) { r.fault, r.blamed = f, r.depth }

// Mismatch skips a value that is not what the caller wants, such as "a string".
// Null is no failure, unless under RefuseNull.
func (r *Reader) Mismatch(want string) {
	start, first := r.pos, r.Peek()
	r.Skip()
	found, read := "number", r.pos
	switch first {
	case 'n':
		if found = "null"; !r.RefuseNull {
			return
		}
	case '{':
		found, read = "object", start+1
	case '[':
		found, read = "array", start+1
	case '"':
		found = "string"
	case 't', 'f':
		found = "bool"
	}
	r.wrongType(fault.ErrMismatch, start, read, found, nil, want)
}

func (r *Reader) wrongType(sentinel error, start, read int, found string, number []byte, want string) {
	if r.fault == nil {
		found += string(number)
		r.record(&TokenFault{Fault: *fault.New(sentinel, start, "found %.60s, want %s", found, want), Kind: WrongType, Found: found, Read: read})
	}
}

// Skip checks the next value and returns its bytes, or nil if it is malformed.
func (r *Reader) Skip() []byte {
	start := r.pos
	if r.Peek() == '"' { // most often a time, which needs no Scanner
		if last := start + 1 + scan.Text(r.src[start+1:], scan.ASCII); last < len(r.src) && r.src[last] == '"' {
			r.pos = last + 1
			return r.src[start:r.pos:r.pos]
		}
	}
	s := Scanner{Pos: start, MaxDepth: r.maxDepth - r.depth}
	if s.Scan(r.src, true) != Complete {
		r.malformed()
		return nil
	}
	r.pos = s.Pos
	raw := r.src[start:s.Pos:s.Pos]
	if r.strict && !utf8.Valid(raw) {
		r.Refuse(fault.ErrSyntax, start, "the value is not valid UTF-8")
	}
	return raw
}

// Null skips the next value and reports true if it is null.
func (r *Reader) Null() bool {
	if len(r.src)-r.pos >= 4 && load32(r.src, r.pos) == wordNull {
		r.pos += 4
		return true
	}
	return false
}

// Bool reads true or false.
func (r *Reader) Bool() (v, ok bool) {
	b, i := r.src, r.pos
	switch {
	case len(b)-i >= 4 && load32(b, i) == wordTrue:
		r.pos = i + 4
		return true, true
	case len(b)-i >= 5 && load32(b, i+1) == wordAlse && b[i] == 'f':
		r.pos = i + 5
		return false, true
	}
	r.Mismatch("true or false")
	return false, false
}

// Object enters an object. If it reports true, the caller must call
// [Reader.Member] or [Reader.Key] until the object ends.
func (r *Reader) Object() bool {
	if r.Peek() != '{' || r.depth >= r.maxDepth {
		r.Mismatch("an object")
		return false
	}
	r.depth++
	return true
}

// Array enters an array. More says that r stands on its first element; if so,
// the caller must call [Reader.Element] after each until the array ends.
func (r *Reader) Array() (more, ok bool) {
	if r.Peek() != '[' || r.depth >= r.maxDepth {
		r.Mismatch("an array")
		return false, false
	}
	if r.pos = nextToken(r.src, r.pos+1); r.Peek() == ']' {
		r.pos++
		return false, true
	}
	r.depth++
	return true, true
}

// Count returns how many elements the array just entered has, if they are numbers
// or literals. Otherwise it is a guess, of at most the array's length in bytes.
func (r *Reader) Count() int {
	rest := r.src[r.pos:]
	return 1 + bytes.Count(rest[:max(0, bytes.IndexByte(rest, ']'))], []byte(","))
}

// Comma is the usual case of Element, small enough to inline. If it reports
// false, Element has still to be called.
func (r *Reader) Comma() bool {
	if i := r.pos + 1; i < len(r.src) && r.src[i-1] == ',' && r.src[i] > ' ' {
		r.pos = i
		return true
	}
	return false
}

// Element moves to the next element, or leaves the array and reports false.
func (r *Reader) Element() bool { return r.separator(']') }

// separator moves past a comma, or leaves the container that closer ends.
func (r *Reader) separator(closer byte) bool {
	r.pos = nextToken(r.src, r.pos)
	switch r.Peek() {
	case ',':
		r.pos = nextToken(r.src, r.pos+1)
		return true
	case closer:
		r.pos++
		r.depth--
	default:
		r.breakOut()
	}
	return false
}

// breakOut leaves a container whose own punctuation is malformed.
func (r *Reader) breakOut() {
	r.depth--
	r.malformed()
}
