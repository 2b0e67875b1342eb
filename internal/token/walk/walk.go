// Package walk reads a sequence of values in any self-describing format as
// tokens of one shape. No Go value stands in between, so the order of keys,
// repeated keys and the width of numbers all survive.
package walk

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/textfile"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/jsontoken"
)

// A Visitor is given every token up to the first fault.
type Visitor interface {
	// Token must not keep t or its bytes.
	Token(t *Token) *fault.Fault

	// EndValue follows the last token of each value of the sequence.
	EndValue() error
}

// ErrEmpty means that the input holds no value. It is an error since an empty
// pipe usually stands for a program that failed.
var ErrEmpty = errors.New("the input is empty")

// An Error is a fault in the input, or one that a Visitor found with a token.
type Error struct {
	fault.Fault
	Value        int64  // of the sequence, from 1
	Line, Column int64  // in JSON, from 1
	Bytes        []byte // the first few from Offset on
}

func (e *Error) Error() string {
	where := fmt.Sprintf("byte %d", e.Offset)
	if e.Line > 0 {
		where = fmt.Sprintf("line %d, column %d", e.Line, e.Column)
	} else if e.Value > 1 {
		where += fmt.Sprintf(", in value %d", e.Value)
	}
	if path := e.Path(); path != "" {
		where += ", at " + path
	}
	return where + ": " + e.Why
}

func (e *Error) Unwrap() error { return e.Err }

const (
	bufferSize = 64 << 10
	errorBytes = 8
)

// Sequence visits the values of in, holding one of them in memory at a time.
// It flushes out, where the visitor writes, before it waits for input and at the
// end. JSON may be in any encoding that package textfile reads.
func Sequence(in io.Reader, format *Format, out *bufio.Writer, v Visitor) error {
	return sequence(in, format, out, v, &strict)
}

// MendedSequence is Sequence, but puts U+FFFD where a JSON string is not Unicode.
func MendedSequence(in io.Reader, format *Format, out *bufio.Writer, v Visitor) error {
	return sequence(in, format, out, v, new(options.Set))
}

func sequence(in io.Reader, format *Format, out *bufio.Writer, v Visitor, jsonOptions *options.Set) error {
	in = bufio.NewReaderSize(flushFirst{in, out}, bufferSize)
	w := &walker{visitor: v, token: Token{Format: format}, jsonOptions: jsonOptions}
	next := w.nextBinary
	if format == JSON {
		in, next = textfile.NewReader(in), w.nextJSON
	}
	w.stream = engine.Stream{Reader: in, MaxBytes: options.DefaultMaxBytes}
	w.finder = head.Finder{Syntax: format.Syntax}
	w.symbols.MaxBytes = options.DefaultMaxBytes

	for {
		err := next()
		if err == nil {
			w.values++
			err = v.EndValue()
		}
		switch {
		case err == nil:
			continue
		case !errors.Is(err, io.EOF):
			_ = out.Flush() // the first error is the one to report
			return err
		case w.values == 0:
			return ErrEmpty
		}
		return out.Flush()
	}
}

// flushFirst keeps the output of a live stream up to date.
type flushFirst struct {
	in  io.Reader
	out *bufio.Writer
}

func (r flushFirst) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.in.Read(p)
}

type walker struct {
	visitor Visitor
	stream  engine.Stream
	src     []byte // the value being walked
	token   Token
	values  int64

	binary  head.Reader
	finder  head.Finder
	symbols head.Symbols

	json        jsontoken.Reader
	jsonOptions *options.Set
	position    jsontoken.Position // of the stream's unread bytes
	wantGap     bool               // the last value was a number or a literal
}

// await sets src to the next value. If the input ends or fails first, src is
// all that came, and the error says why no more did.
func (w *walker) await(end func([]byte) int) error {
	src, f := w.stream.Await(end)
	if f == nil {
		w.src = src
		return nil
	}
	if w.src = w.stream.Buffered(); f.Why != "" {
		return fmt.Errorf("byte %d: %w: one value is longer than %d bytes", f.Offset, f.Err, w.stream.MaxBytes)
	}
	return f.Err
}

// outcome is the error for a walk of src that ended in f, after await returned cut.
func (w *walker) outcome(f *fault.Fault, cut error) error {
	if cut != nil && !errors.Is(cut, io.EOF) && (f == nil || errors.Is(f.Err, fault.ErrInsufficientData)) {
		return cut
	}
	if f == nil {
		return nil
	}
	at := int(f.Offset)
	e := &Error{Fault: *w.stream.Locate(f), Value: w.values + 1, Bytes: bytes.Clone(w.src[at:min(at+errorBytes, len(w.src))])}
	if w.token.Format == JSON {
		p := w.position.After(w.src[:at])
		e.Line, e.Column = p.Line+1, p.Column+1
	}
	return e
}

// visit hands on a token that ends at src[end].
func (w *walker) visit(t head.Token, place Place, end int) *fault.Fault {
	w.token.Token, w.token.Place = t, place
	w.token.Offset, w.token.Raw = w.stream.Offset()+int64(t.Start), w.src[t.Start:end]
	w.token.After = w.src[end:]
	f := w.visitor.Token(&w.token)
	if f != nil {
		f.Offset = int64(t.Start)
	}
	return f
}

// visitEnd hands on the end of a container, whose bytes are src[start:end].
func (w *walker) visitEnd(kind head.Kind, count uint64, depth, start, end int) *fault.Fault {
	w.token.Closes = kind
	return w.visit(head.Token{Kind: head.Break, Arg: count, Start: start}, Place{Depth: depth}, end)
}
