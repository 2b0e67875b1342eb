package counted

import (
	"io"
	"strconv"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/lookup"
	"github.com/taut/taut/internal/token/head"
)

// This file reads a part of a message, from bytes and from a stream.

// Get returns the value at path in src.
func (f *Format) Get(c *Config, src []byte, path []any) ([]byte, error) {
	r := head.Reader{Strict: c.Strict}
	r.Reset(f.Syntax, src, c.MaxDepth())
	for _, element := range path {
		if found, fail := r.Seek(lookup.StepOf(element)); !found {
			return nil, lookup.Failed(f.Dialect.Name, path, f.public(fail, nil))
		}
	}
	raw, fail := r.Raw()
	if fail != nil {
		return nil, f.public(fail, nil)
	}
	return raw[:len(raw):len(raw)], nil
}

// BeginArray enters the array that comes next, and returns its length.
func (s *StreamDecoder) BeginArray() (int, error) { return s.begin(head.Array) }

// BeginMap enters the map that comes next, and returns its number of pairs.
func (s *StreamDecoder) BeginMap() (int, error) { return s.begin(head.Map) }

func (s *StreamDecoder) begin(kind head.Kind) (int, error) {
	if err := s.toValue(); err != nil {
		return 0, err
	}
	for {
		var arrived bool
		if s.firstHead, arrived = s.format.Syntax.FirstHead(s.stream.Buffered(), s.firstHead); arrived {
			break
		}
		if f := s.stream.FillToSkip(); f != nil {
			return 0, s.readError(f, nil)
		}
	}
	var d Decoder
	s.start(&d, s.stream.Buffered())
	depth := d.Depth
	n, f := d.Begin(kind, s.firstHead)
	if f != nil {
		return 0, s.format.public(s.stream.Locate(f), nil)
	}
	s.nesting.Enter(kind == head.Map, n, depth-d.Depth)
	s.consume(d.Pos)
	return n, nil
}

// Skip passes over the next value, and drops its bytes as they arrive.
func (s *StreamDecoder) Skip() error {
	if !s.skipping {
		if err := s.toValue(); err != nil {
			return err
		}
		s.consume(0) // a Decode may have looked at part of the value
		s.skipping = true
	}
	return s.skipRest()
}

// skipRest finishes what Skip began.
func (s *StreamDecoder) skipRest() error {
	for {
		r := head.Reader{Strict: s.config.Strict && s.badText == nil, Symbols: &s.symbols}
		r.Reset(s.format.Syntax, s.stream.Buffered(), 0)
		ended, badText := s.finder.Pass(&r)
		if badText != nil {
			s.badText = s.stream.Locate(badText)
		}
		switch {
		case s.finder.Malformed != nil:
			s.skipping, s.err = false, s.format.public(s.stream.Locate(s.finder.Malformed), nil)
			return s.err
		case ended:
			err := s.format.public(s.badText, nil)
			s.pass(r.Pos)
			return err
		}
		if s.stream.Consume(r.Pos); badText == nil {
			if f := s.stream.FillToSkip(); f != nil {
				return s.readError(f, nil)
			}
		}
	}
}

// End skips what is left of the container that was begun last, and leaves it.
func (s *StreamDecoder) End() error {
	if s.nesting.Inner() == nil {
		return s.format.public(engine.NothingToEnd(s.stream.Offset()), nil)
	}
	var err error
	for err == nil {
		err = s.Skip()
	}
	if err != io.EOF {
		return err
	}
	breaks := 0
	if s.nesting.Inner().Length == engine.UnknownLength {
		breaks = 1
	}
	s.nesting.Leave()
	s.consume(breaks)
	return nil
}

// addKey refuses the key src if the map has had it. Text and integers are the same
// key however they are written.
func (s *StreamDecoder) addKey(src []byte) *fault.Fault {
	var (
		d   Decoder
		key head.Key
	)
	s.start(&d, src)
	d.Strict = false // the key's own decoding sees to that
	name := "?" + string(src)
	switch f := d.Key(&key); {
	case f != nil:
	case key.IsText:
		name = `"` + string(key.Text)
	case key.IsInt:
		name = strconv.FormatInt(key.Int, 10)
	}
	return s.nesting.Inner().Keys.Add(name, s.config.MaxMemory)
}
