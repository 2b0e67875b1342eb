package json

import (
	"io"
	"unicode/utf8"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/jsontoken"
)

// This file lets a Decoder read an array or object in parts.

// BeginArray enters the array that comes next. Later calls read its elements,
// until [Decoder.End]. JSON does not say how many there are, so n is -1.
//
// Any other value, null too, is [taut.ErrMismatch] and stays unread.
func (d *Decoder) BeginArray() (n int, err error) { return d.begin('[') }

// BeginMap is [Decoder.BeginArray] for an object. Later calls read keys and
// values in turn. A key decodes as that of a Go map would, so an integer too
// can receive it.
func (d *Decoder) BeginMap() (n int, err error) { return d.begin('{') }

func (d *Decoder) begin(bracket byte) (int, error) {
	c, err := d.toPart()
	switch {
	case err != nil:
		return 0, err
	case describe(c) == "":
		return 0, d.unexpected()
	case c != bracket:
		f := fault.New(fault.ErrMismatch, 0, "found %s, want %s", describe(c), describe(bracket))
		return 0, public(d.stream.Locate(f), nil)
	case len(d.open) >= d.config.settings.MaxDepth():
		_, err = d.await() // which words the error
		return 0, err
	}
	d.enter(bracket, true)
	return engine.UnknownLength, nil
}

// describe names the kind of value that starts with the byte first, if any does.
func describe(first byte) string {
	switch first {
	case '[':
		return "an array"
	case '{':
		return "an object"
	case '"':
		return "a string"
	case 't', 'f':
		return "a boolean"
	case 'n':
		return "null"
	case '-', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return "a number"
	}
	return ""
}

// toPart is toToken that gives io.EOF at the end of a container.
func (d *Decoder) toPart() (byte, error) {
	c, err := d.toToken()
	if c == ']' || c == '}' {
		return 0, io.EOF
	}
	return c, err
}

// Skip checks the form of the next value or key, and passes over it. It buffers
// nothing, so the value may be longer than [taut.MaxBytes]. At the end of the
// stream, or of any array or object, it returns [io.EOF].
func (d *Decoder) Skip() error {
	if !d.skipping {
		if _, err := d.toPart(); err != nil {
			return err
		}
		d.scanner, d.skipping = jsontoken.Scanner{MaxDepth: d.config.settings.MaxDepth() - len(d.open)}, true
	}
	return d.skipRest()
}

// skipRest finishes what Skip began.
func (d *Decoder) skipRest() error {
	status := d.scanner.Scan(d.stream.Buffered(), false)
	for final := false; status == jsontoken.Incomplete && !final; {
		n := d.scanner.Forget(d.stream.Buffered())
		d.checkSkipped(n)
		d.consume(n)
		f := d.stream.FillToSkip()
		if final = f != nil && f.Err == io.EOF; f != nil && !final {
			return readError(f)
		}
		status = d.scanner.Scan(d.stream.Buffered(), final)
	}
	if d.skipping = false; status != jsontoken.Complete {
		return d.malformed(status)
	}
	d.checkSkipped(d.scanner.Pos)
	d.pass(d.scanner.Pos)
	err := public(d.badText, nil)
	d.badText = nil
	return err
}

// checkSkipped notes whether the next n bytes are the UTF-8 that Strict asks for.
func (d *Decoder) checkSkipped(n int) {
	if d.config.settings.Strict && d.badText == nil && !utf8.Valid(d.stream.Buffered()[:n]) {
		d.badText = d.stream.Locate(notUTF8(0))
	}
}

func notUTF8(offset int) *fault.Fault {
	return fault.New(fault.ErrSyntax, offset, "the value is not valid UTF-8")
}

// End skips what is left of the array or object that was entered last, and
// leaves it.
func (d *Decoder) End() error {
	if len(d.open) == 0 {
		return public(engine.NothingToEnd(d.stream.Offset()), nil)
	}
	err := d.hidden
	for d.hidden = nil; err == nil; {
		err = d.Skip()
	}
	if err != io.EOF {
		return err
	}
	d.leave()
	return nil
}
