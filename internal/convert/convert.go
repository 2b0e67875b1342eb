// Package convert rewrites a sequence of values in another format.
package convert

import (
	"bufio"
	"io"
	"math/big"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/walk"
)

// Sequence writes each value of in to out. On an error, out has been given
// the values before the one that failed, and no part of that one.
func Sequence(out io.Writer, to *walk.Format, in io.Reader, from *walk.Format) error {
	c := converter{from: from, to: to, out: bufio.NewWriterSize(out, 64<<10)}
	if to == walk.JSON {
		c.target = new(jsonTarget)
	} else {
		c.target = &binaryTarget{format: to}
	}
	return walk.Sequence(in, from, c.out, &c)
}

// A target builds one value at a time in its format.
type target interface {
	token(t *walk.Token) *fault.Fault
	time(t *walk.Token, v time.Time) *fault.Fault
	bignum(t *walk.Token, v *big.Int) *fault.Fault

	// finish writes the value and starts the next.
	finish(out io.Writer) error
}

// A converter gives tags their meaning, for the targets that have none.
type converter struct {
	from, to *walk.Format
	target   target
	out      *bufio.Writer
}

func (c *converter) Token(t *walk.Token) *fault.Fault {
	switch {
	case c.from == walk.CBOR && c.to == walk.CBOR:
	case t.IsTime():
		v, f := t.Time()
		if f != nil {
			return f
		}
		return c.target.time(t, v)
	case t.IsBignum():
		v, f := t.Bignum()
		if f != nil {
			return f
		}
		return c.target.bignum(t, v)
	case t.Kind == head.Tag && (t.Arg <= head.TagNegativeBignum || t.Arg == head.TagSelfDescribed):
		return nil
	case t.Kind == head.Tag:
		return cannotHold(c.to, "the tag %d", t.Arg)
	case t.Kind == head.Simple:
		return cannotHold(c.to, "the simple value %d", t.Arg)
	}
	return c.target.token(t)
}

func (c *converter) EndValue() error { return c.target.finish(c.out) }

func cannotHold(to *walk.Format, what string, args ...any) *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, to.Title+" cannot hold "+what, args...)
}

func notUnicode(to *walk.Format, text []byte) *fault.Fault {
	return cannotHold(to, "the string %.40q, which is not UTF-8", text)
}
