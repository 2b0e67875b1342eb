package json

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/jsontoken"
)

// A Decoder reads values from a stream. It may read beyond the value that it
// returns: see [Decoder.Buffered].
type Decoder struct {
	config Config
	stream engine.Stream
	at     jsontoken.Position // of the stream's unread bytes
	err    error              // a syntax error, after which the stream is of no use
	hidden error              // the error that made More report false, kept until the next call

	state grammarState
	open  []container // outermost first

	// How far the next value has been scanned, so that a call which the reader's error
	// interrupts need not start again.
	scanner  jsontoken.Scanner
	badText  *fault.Fault // what Skip will report under Strict
	skipping bool         // Skip has dropped the start of the value from the buffer
}

// NewDecoder returns a Decoder that reads from r. It reads nothing yet.
func NewDecoder(r io.Reader) *Decoder { return defaults.NewDecoder(r) }

// NewDecoder is [NewDecoder] under c's options, of which it ignores Borrow.
func (c Config) NewDecoder(r io.Reader) *Decoder {
	c.settings.Borrow = false
	return &Decoder{config: c, stream: engine.Stream{Reader: r, MaxBytes: c.settings.MaxBytes()}}
}

// UseNumber makes d store a number in an interface as a [Number], not a float64.
func (d *Decoder) UseNumber() { d.config.settings.UseNumber = true }

// DisallowUnknownFields makes a key that matches no struct field an error.
func (d *Decoder) DisallowUnknownFields() { d.config.settings.RefuseUnknown = true }

// Buffered returns what d has read and not yet used. It is valid until the next
// call on d.
func (d *Decoder) Buffered() io.Reader { return bytes.NewReader(d.stream.Buffered()) }

// InputOffset returns where the last value or token ended in the stream.
func (d *Decoder) InputOffset() int64 { return d.stream.Offset() }

// Decode stores the next value in what v points to, as [Unmarshal] does. It
// returns [io.EOF] only between outermost values, and at the end of an array or
// object that [Decoder.BeginArray] or [Decoder.BeginMap] entered.
func (d *Decoder) Decode(v any) error {
	if d.inBegun() {
		if _, err := d.toPart(); err != nil {
			return err
		}
		return d.value(v)
	}

	// Here, as in encoding/json, a container's end is a syntax error. So is a key, before Go 1.27.
	readsKeys := delimited.JSONv2 && !d.config.settings.LikeGo126
	c, err := d.peek()
	if err == nil && (c == ',' && (d.state == afterElement || d.state == afterMember && readsKeys) || d.state == afterKey && c == ':') {
		d.passSeparator()
		c, err = d.peek()
	}
	if err != nil {
		return err
	}
	if !d.state.takesValue() && (!readsKeys || !d.state.takesKey() || c != '"') {
		return d.unexpected()
	}
	return d.value(v)
}

// value decodes the value or key on which the stream stands.
func (d *Decoder) value(v any) error {
	value, err := d.await()
	if err != nil {
		return err
	}
	origin, isKey := d.at, d.state.takesKey()
	d.pass(len(value)) // first, in case a hook panics
	if isKey && d.inBegun() {
		err = d.key(value, v, origin)
	} else {
		err = d.config.unmarshal(value, v, &origin)
	}
	if err != nil && errors.Is(err, io.EOF) { // a hook's io.EOF, which the caller must not take for the stream's end
		if e, ok := errors.AsType[*taut.Error](err); ok {
			e.Err = fmt.Errorf("%w: %s", fault.ErrMismatch, e.Err.Error())
		}
	}
	return err
}

// await reads until the stream holds a whole value, and returns its bytes.
func (d *Decoder) await() ([]byte, error) {
	d.scanner.MaxDepth = d.config.settings.MaxDepth() - len(d.open)
	var status jsontoken.Status
	skims := 0 // each starts again, so only a value's first two reads get one
	if d.scanner.Pos == 0 {
		skims = 2
	}
	value, f := d.stream.Await(func(buffered []byte) int {
		if skims > 0 {
			if end := jsontoken.ContainerEnd(buffered, d.scanner.MaxDepth); end > 0 {
				status = jsontoken.Complete
				return end
			}
			skims--
		}
		if status = d.scanner.Scan(buffered, false); status == jsontoken.Incomplete {
			return 0
		}
		return max(d.scanner.Pos, 1)
	})
	switch {
	case f == nil:
	case f.Err == io.EOF:
		value = d.stream.Buffered()
		if status = d.scanner.Scan(value, true); status == jsontoken.Complete && d.inBegun() && jsontoken.EndsInDigit(value) {
			status = jsontoken.Incomplete // more digits may have been on their way
		}
	default:
		return nil, readError(f)
	}
	if status != jsontoken.Complete {
		return nil, d.malformed(status)
	}
	return value, nil
}

// readError returns the error for a value whose bytes stopped coming with f.
func readError(f *fault.Fault) error {
	if f.Err == fault.ErrLimit {
		return public(f, nil)
	}
	return f.Err
}

// malformed ends the stream with the reason why the scanner gave this status.
func (d *Decoder) malformed(status jsontoken.Status) error {
	buffered := d.stream.Buffered()
	d.err = syntaxError(d.scanner.Explain(buffered, status), nil, buffered, d.at)
	return d.err
}

// peek moves to the next token and returns its first byte.
func (d *Decoder) peek() (byte, error) {
	const keptSpace = 4096 // the stream's last white space stays in Buffered, up to this

	if d.hidden = nil; d.skipping {
		if err := d.skipRest(); err != nil {
			return 0, err
		}
	}
	for seen := 0; d.err == nil; {
		b := d.stream.Buffered()
		atStart := d.at.Offset == 0 && len(b) > 0 && b[0] == jsontoken.ByteOrderMark[0]
		if atStart && bytes.HasPrefix(b, []byte(jsontoken.ByteOrderMark)) {
			d.consume(len(jsontoken.ByteOrderMark))
			continue
		}
		if len(b) > 0 && (!atStart || !strings.HasPrefix(jsontoken.ByteOrderMark, string(b))) {
			if b[0] <= ' ' {
				seen = jsontoken.SkipSpace(b, seen)
			}
			if seen < len(b) {
				d.consume(seen)
				return b[seen], nil
			}
		}
		if seen > keptSpace {
			d.consume(seen)
			seen = 0
		}
		switch err := d.stream.Fill(); {
		case err == io.EOF && atStart:
			return b[0], nil // half of a byte order mark
		case err == io.EOF && len(d.open) > 0:
			var scanner jsontoken.Scanner
			rest := d.stream.Buffered()
			return 0, syntaxError(scanner.Explain(rest, scanner.Scan(rest, true)), nil, rest, d.at)
		case err != nil:
			return 0, err
		}
	}
	return 0, d.err
}

// pass moves over the last n bytes of a value or key.
func (d *Decoder) pass(n int) {
	d.consume(n)
	d.state, d.scanner = d.state.after(), jsontoken.Scanner{}
}

func (d *Decoder) consume(n int) {
	if n > 0 {
		d.at = d.at.After(d.stream.Buffered()[:n])
		d.stream.Consume(n)
	}
}
