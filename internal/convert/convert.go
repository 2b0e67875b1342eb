// Package convert rewrites a sequence of values in another format.
package convert

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math/big"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/walk"
)

// ErrNeedsLoss matches an error of Sequence that Lossy would get past.
var ErrNeedsLoss = errors.New("the target cannot hold the value")

// Sequence writes each value of in to out. On an error, out has been given
// the values before the one that failed, and no part of that one.
func Sequence(out io.Writer, to *walk.Format, in io.Reader, from *walk.Format) error {
	c := newConverter(out, to, from, &binaryTarget{format: to})
	if to == walk.JSON {
		c.target = new(jsonTarget)
	}
	return walk.Sequence(in, from, c.out, c)
}

// Lossy is Sequence to JSON, with a stand-in for each value that JSON cannot hold.
// It lists what it changed, up to any error.
func Lossy(out io.Writer, in io.Reader, from *walk.Format) ([]Change, error) {
	target := &jsonTarget{lossy: true}
	c := newConverter(out, walk.JSON, from, target)
	err := walk.MendedSequence(in, from, c.out, c)
	return target.changes, err
}

// A target builds one value at a time in its format.
type target interface {
	token(t *walk.Token) *fault.Fault

	// Each of these writes the value that starts with t. After a fault it has
	// written nothing.
	time(t *walk.Token, v time.Time) *fault.Fault
	bignum(t *walk.Token, v *big.Int) *fault.Fault
	fraction(t *walk.Token, number []byte) *fault.Fault

	// refuse is given a tag or a time that none of those could take, and the reason.
	refuse(t *walk.Token, why *fault.Fault) *fault.Fault

	// finish writes the value and starts the next.
	finish(out io.Writer) error
}

// A converter gives tags their meaning, for the targets that have none.
type converter struct {
	from, to *walk.Format
	target   target
	out      *bufio.Writer

	// The content of a tag that was read as a whole is still to come, and ends at
	// this depth.
	isSkipping bool
	skipDepth  int
}

func newConverter(out io.Writer, to, from *walk.Format, t target) *converter {
	return &converter{from: from, to: to, target: t, out: bufio.NewWriterSize(out, 64<<10)}
}

func (c *converter) Token(t *walk.Token) *fault.Fault {
	switch {
	case c.isSkipping:
		c.isSkipping = t.Depth > c.skipDepth || !endsValue(t)
		return nil
	case t.Kind != head.Tag && t.Kind != head.Time || c.from == walk.CBOR && c.to == walk.CBOR:
		return c.target.token(t)
	case t.Kind == head.Tag && t.Arg == head.TagSelfDescribed:
		return nil
	}
	if f := c.meaning(t); f != nil {
		return c.target.refuse(t, f)
	}
	c.isSkipping, c.skipDepth = t.Kind == head.Tag, t.Depth
	return nil
}

func endsValue(t *walk.Token) bool {
	return t.Kind != head.Tag && t.Kind != head.Array && t.Kind != head.Map
}

// meaning writes the time or the number that starts with t.
func (c *converter) meaning(t *walk.Token) *fault.Fault {
	first, r := t.Token, head.Reader{Syntax: c.from.Syntax, Src: t.After}
	switch {
	case t.Kind == head.Time || t.IsTimeTag():
		v, f := r.Time(&first)
		if f != nil {
			return f
		}
		return c.target.time(t, v)
	case t.Arg == head.TagBignum || t.Arg == head.TagNegativeBignum:
		v, f := readBignum(&r, first)
		if f != nil {
			return f
		}
		return c.target.bignum(t, v)
	case t.IsFraction():
		n, f := r.Fraction(&first)
		if f != nil {
			return f
		}
		number, f := r.Syntax.Arithmetic.Text(n)
		if f != nil {
			return f
		}
		if bytes.ContainsRune(number, '/') {
			return cannotHold(c.to, "%.40s, under the tag %d", number, t.Arg)
		}
		return c.target.fraction(t, number)
	}
	return cannotHold(c.to, "the tag %d", t.Arg)
}

func (c *converter) EndValue() error { return c.target.finish(c.out) }

func cannotHold(to *walk.Format, what string, args ...any) *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, to.Title+" cannot hold "+what, args...)
}

func notUnicode(to *walk.Format, text []byte) *fault.Fault {
	return cannotHold(to, "the string %.40q, which is not UTF-8", text)
}
