package counted

import (
	"bytes"
	"errors"
	"io"
	"reflect"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/head"
)

// A StreamDecoder reads one value after another, whole or in parts.
type StreamDecoder struct {
	format  *Format
	config  Config
	stream  engine.Stream
	symbols head.Symbols
	nesting engine.Nesting
	err     error // about a malformed value, after which the next cannot be found

	// What is known of the next value, so that a call which the reader
	// interrupts does not start again.
	finder    head.Finder
	firstHead int          // where its tags end
	badText   *fault.Fault // what Skip will report under Strict
	skipping  bool         // its start has been dropped
	cut       bool         // the stream has once ended inside it
}

// NewDecoder returns a StreamDecoder on r.
func (f *Format) NewDecoder(c Config, r io.Reader) (s StreamDecoder) {
	s.format, s.config, s.finder.Syntax = f, c, f.Syntax
	s.config.Borrow = false // the buffer is reused
	s.stream.Reader, s.stream.MaxBytes, s.symbols.MaxBytes = r, c.MaxBytes(), c.MaxBytes()
	s.finder.Reset(c.MaxDepth())
	return s
}

// Buffered returns what was read ahead.
func (s *StreamDecoder) Buffered() io.Reader { return bytes.NewReader(s.stream.Buffered()) }

// Decode reads the next value into what v points at.
func (s *StreamDecoder) Decode(v any) error {
	p, f := s.format.target(&s.config, v)
	if f != nil {
		return s.format.public(s.stream.Locate(f), reflect.TypeOf(v))
	}
	if err := s.toValue(); err != nil {
		return err
	}
	src, f := s.stream.Await(s.finder.End)
	switch {
	case f == nil:
		return s.decode(src, p, v)
	case f.Err != io.EOF || s.cut:
		return s.readError(f, p.Type)
	}

	// Decoding what there is tells the path at which it ends. That is done once,
	// as a file that is still growing may end many times inside one value.
	s.cut = true
	var d Decoder
	s.start(&d, s.stream.Buffered())
	d.Symbols = s.symbols.Clone() // the value will be read again if more of it comes
	if short := d.outermost(p, memory.In(v)); short != nil && short.Err == fault.ErrInsufficientData {
		return s.format.public(s.stream.Locate(short), p.Type)
	}
	return s.readError(f, p.Type)
}

// decode reads src, which the finder has delimited, and moves past it.
func (s *StreamDecoder) decode(src []byte, p *engine.Plan, v any) (err error) {
	var f *fault.Fault
	returned := false
	defer func() { // so that the stream moves on even if a hook panics
		if returned && f == nil && s.finder.Malformed == nil {
			s.pass(len(src))
		} else {
			err = s.drop(src, f, p.Type)
		}
	}()

	if (s.config.Strict || s.config.Exact) && s.nesting.Inner().AtKey() {
		f = s.addKey(src)
	}
	if f == nil {
		var d Decoder
		s.start(&d, src)
		f = d.outermost(p, memory.In(v))
	}
	returned = true
	return nil
}

// drop moves past the value src, whose decoding as a t ended in f, and returns
// the error. After a malformed value there is no telling where the next starts.
func (s *StreamDecoder) drop(src []byte, f *fault.Fault, t reflect.Type) error {
	if s.format.Syntax.HasSymbols() { // later values may use those that were not reached
		var d Decoder
		s.start(&d, src)
		d.Strict = false
		s.finder.Reset(d.Depth)
		_, _ = s.finder.Pass(&d.Reader) // which leaves its verdict in Malformed
	}
	malformed := s.finder.Malformed
	if malformed != nil && (f == nil || f.Err != malformed.Err) {
		f = malformed
	}
	if f != nil && errors.Is(f.Err, io.EOF) { // from a hook; a loop must not take it for the end
		f.Err, f.Why = fault.ErrMismatch, f.Err.Error()
	}
	err := s.format.public(s.stream.Locate(f), t)
	if malformed != nil {
		s.err = err
	} else {
		s.pass(len(src))
	}
	return err
}

// start readies a zero Decoder for src, which is the start of what is buffered.
func (s *StreamDecoder) start(d *Decoder, src []byte) {
	d.Start(s.format, &s.config, src)
	d.Depth -= s.nesting.Depth()
	d.Symbols = s.symbols.At(s.stream.Offset())
}

// toValue reads until the next value has started. It returns io.EOF at the end of
// the container, or of a stream that stands in none.
func (s *StreamDecoder) toValue() error {
	if s.skipping {
		if err := s.skipRest(); err != nil {
			return err
		}
	}
	in := s.nesting.Inner()
	switch {
	case s.err != nil:
		return s.err
	case in.IsFull():
		return io.EOF
	case len(s.stream.Buffered()) == 0:
		if err := s.stream.Fill(); err == io.EOF && in != nil {
			return s.cutShort(nil)
		} else if err != nil {
			return err
		}
	}
	if in != nil && in.Length == engine.UnknownLength && in.IsMap == in.AtKey() && s.format.Syntax.IsBreak(s.stream.Buffered()[0]) {
		return io.EOF
	}
	return nil
}

// pass moves over the last n bytes of a value.
func (s *StreamDecoder) pass(n int) {
	s.nesting.Advance()
	s.consume(n)
}

// consume moves over n bytes, to where a value may start.
func (s *StreamDecoder) consume(n int) {
	s.stream.Consume(n)
	s.finder.Reset(s.config.MaxDepth() - s.nesting.Depth())
	s.firstHead, s.badText, s.skipping, s.cut = 0, nil, false, false
}

// readError returns the error for a value of the type t, or nil, whose bytes
// stopped coming with f.
func (s *StreamDecoder) readError(f *fault.Fault, t reflect.Type) error {
	switch f.Err {
	case io.EOF:
		return s.cutShort(t)
	case fault.ErrLimit:
		return s.format.public(f, t)
	}
	return f.Err
}

func (s *StreamDecoder) cutShort(t reflect.Type) error {
	f := fault.New(fault.ErrInsufficientData, 0, "the stream ends inside a value")
	return s.format.public(s.stream.Locate(f), t)
}
