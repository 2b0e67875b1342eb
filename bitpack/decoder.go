package bitpack

import (
	"bytes"
	"io"
	"reflect"
	"runtime"

	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Decoder reads values from a stream, each padded to a whole byte. It may read
// ahead, but never waits for more than the value needs. Values share no memory with
// it, so [taut.Borrow] has no effect.
type Decoder struct {
	in      input
	options options.Set
	offset  int64 // of the next value in the stream
	err     error // that ended the stream

	// A value that the reader's error interrupts is decoded again from its start.
	// Once that has wasted too much, a scout finds out when all of it is there.
	wasted int
	scout  *scout
}

// NewDecoder returns a Decoder that reads from r.
func NewDecoder(r io.Reader) *Decoder { return Config{}.NewDecoder(r) }

// NewDecoder is the function [NewDecoder] with the options of c.
func (c Config) NewDecoder(r io.Reader) *Decoder {
	c.options.Borrow = false
	return &Decoder{in: input{r: r, maxBytes: c.options.MaxBytes()}, options: c.options}
}

// Decode reads the next value into what v points to. It returns [io.EOF] only between
// values; a stream that ends inside one gives [taut.ErrInsufficientData]. After an
// error of the reader, such as a timeout, call it again. Any other error in the stream
// is final. A rest with no size or prefix around it reads to the end of the stream.
func (d *Decoder) Decode(v any) error {
	m := messageFor(reflect.TypeOf(v), packed.Message)
	at, f := m.target(v)
	switch {
	case f != nil:
		return m.Public(f)
	case d.err != nil:
		return d.err
	case !d.in.begin() && d.in.stall == nil:
		return io.EOF
	}

	var n int
	if d.in.stall == nil && d.scouted(m, at) {
		n, f = d.read(m, at)
	}
	switch {
	case d.in.stall != nil:
		return m.Public(d.inStream(fault.Wrap(d.in.stall, len(d.in.unread))))
	case d.in.tooLong:
		f = fault.New(fault.ErrLimit, 0, "the value takes more than the %d bytes that MaxBytes allows", d.in.maxBytes)
	}
	if f != nil {
		d.err = m.Public(d.inStream(f))
		return d.err
	}
	d.in.unread, d.offset, d.wasted = d.in.unread[n:], d.offset+int64(n), 0
	return nil
}

func (d *Decoder) inStream(f *fault.Fault) *fault.Fault {
	if f.Offset != fault.NoOffset {
		f.Offset += d.offset
	}
	return f
}

func (d *Decoder) read(m *message, v memory.Pointer) (n int, f *fault.Fault) {
	// Generated code takes the end of its input for the end of the stream.
	if m.Generated.Load() != nil && !m.TakesRest && !m.CallsUser && len(d.in.arrived()) >= m.size {
		if n, err := m.Decoder(&d.options).DecodeBest(d.in.arrived(), v, &d.options); err == nil {
			return n, nil
		}
	}
	var r bittoken.Reader
	m.StartReader(&r, d.in.arrived(), 0, &d.options)
	r.SetSource(&d.in)
	if m.CallsUser { // if a hook panics, nothing says where the next value starts
		d.err = errHookPanicked
	}
	n, f = m.ReadMessage(&r, v, nil)
	d.err, d.wasted = nil, d.wasted+len(d.in.unread)
	return n, f
}

var errHookPanicked = fault.New(fault.ErrMismatch, fault.NoOffset, "a hook panicked inside a value, so the next cannot be found").Public("bitpack", "")

// scouted reports whether the value is worth decoding now.
func (d *Decoder) scouted(m *message, v memory.Pointer) bool {
	const allowance = 4 << 10
	if d.scout != nil && d.scout.message != m {
		d.dismissScout()
	}
	if d.scout == nil {
		if d.wasted < allowance || d.wasted/4 < len(d.in.unread) {
			return true
		}
		d.scout = startScout(m, m.Blank(v), d.options)
		d.scout.cleanup = runtime.AddCleanup(d, func(gives chan []byte) { close(gives) }, d.scout.gives)
	}
	if !d.scout.follow(&d.in) {
		return false
	}
	d.dismissScout()
	return true
}

func (d *Decoder) dismissScout() {
	d.scout.cleanup.Stop()
	close(d.scout.gives)
	d.scout = nil
}

// Buffered returns what has been read from the stream and not yet decoded. It is
// valid until the next call of Decode.
func (d *Decoder) Buffered() io.Reader { return bytes.NewReader(d.in.unread) }
