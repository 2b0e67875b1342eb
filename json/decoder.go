package json

import (
	"bytes"
	"io"
	"strings"

	"github.com/taut/taut/internal/engine"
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

	place  place
	places []place // to go back to, as each container that Token opened ends
}

// NewDecoder returns a Decoder that reads from r, though not yet.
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
// returns [io.EOF] only between outermost values.
func (d *Decoder) Decode(v any) error {
	c, err := d.peek()
	if err == nil && (d.place == afterElement && c == ',' || d.place == afterKey && c == ':') {
		d.passSeparator()
		_, err = d.peek()
	}
	if err != nil {
		return err
	}
	if !d.place.takesValue() {
		return d.unexpected()
	}
	return d.value(v, d.place.afterValue())
}

// value decodes the value on which the stream stands, and moves to next.
func (d *Decoder) value(v any, next place) error {
	value, err := d.await()
	if err != nil {
		return err
	}
	origin := d.at
	d.consume(len(value)) // first, in case a hook panics
	d.place = next
	return d.config.unmarshal(value, v, &origin)
}

// await reads until the stream holds a whole value, and returns its bytes.
func (d *Decoder) await() ([]byte, error) {
	scanner := jsontoken.Scanner{MaxDepth: d.config.settings.MaxDepth() - len(d.places)}
	var status jsontoken.Status
	value, f := d.stream.Await(func(buffered []byte) int {
		if status = scanner.Scan(buffered, false); status == jsontoken.Incomplete {
			return 0
		}
		return max(scanner.Pos, 1)
	})
	switch {
	case f == nil:
	case f.Err == io.EOF:
		value = d.stream.Buffered()
		status = scanner.Scan(value, true)
	case f.Err == fault.ErrLimit:
		return nil, public(f, nil)
	default:
		return nil, f.Err
	}
	if status != jsontoken.Complete {
		buffered := d.stream.Buffered()
		d.err = syntaxError(scanner.Explain(buffered, status), nil, buffered, d.at)
		return nil, d.err
	}
	return value, nil
}

// peek moves to the next token and returns its first byte.
func (d *Decoder) peek() (byte, error) {
	const keptSpace = 4096 // the stream's last white space stays in Buffered, up to this

	for seen := 0; d.err == nil; {
		b := d.stream.Buffered()
		atStart := d.at.Offset == 0 && len(b) > 0 && b[0] == jsontoken.ByteOrderMark[0]
		if atStart && bytes.HasPrefix(b, []byte(jsontoken.ByteOrderMark)) {
			d.consume(len(jsontoken.ByteOrderMark))
			continue
		}
		if !atStart || !strings.HasPrefix(jsontoken.ByteOrderMark, string(b)) {
			if seen = jsontoken.SkipSpace(b, seen); seen < len(b) {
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
		case err == io.EOF && len(d.places) > 0:
			var scanner jsontoken.Scanner
			rest := d.stream.Buffered()
			return 0, syntaxError(scanner.Explain(rest, scanner.Scan(rest, true)), nil, rest, d.at)
		case err != nil:
			return 0, err
		}
	}
	return 0, d.err
}

func (d *Decoder) consume(n int) {
	if n > 0 {
		d.at = d.at.After(d.stream.Buffered()[:n])
		d.stream.Consume(n)
	}
}
