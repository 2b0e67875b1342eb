package counted

import (
	"bytes"
	"errors"
	"io"
	"reflect"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/typecache"
)

// A StreamEncoder writes one value after another.
type StreamEncoder struct {
	format *Format
	config Config
	writer io.Writer
	broken error // a value may have been cut short, so nothing can follow it
}

// NewEncoder returns a StreamEncoder on w.
func (f *Format) NewEncoder(c Config, w io.Writer) StreamEncoder {
	return StreamEncoder{format: f, config: c, writer: w}
}

// Encode writes v in one call of Write, or nothing if v cannot be encoded.
func (s *StreamEncoder) Encode(v any) error {
	if s.broken != nil {
		return s.broken
	}
	buf := engine.GetBuffer()
	out, err := s.format.Append(&s.config, buf.Bytes, v)
	if err == nil {
		err = engine.Write(s.writer, out)
		s.broken = err
	}
	buf.Release(out)
	return err
}

// A StreamDecoder reads one value after another.
type StreamDecoder struct {
	format  *Format
	config  Config
	stream  engine.Stream
	finder  head.Finder
	symbols head.Symbols
}

// NewDecoder returns a StreamDecoder on r.
func (f *Format) NewDecoder(c Config, r io.Reader) StreamDecoder {
	c.Borrow = false // the buffer is reused
	return StreamDecoder{
		format: f, config: c,
		stream: engine.Stream{Reader: r, MaxBytes: c.MaxBytes()},
		finder: head.Finder{Syntax: f.Syntax, MaxDepth: c.MaxDepth()},
	}
}

// Buffered returns what was read ahead.
func (s *StreamDecoder) Buffered() io.Reader { return bytes.NewReader(s.stream.Buffered()) }

// Decode reads the next value into what v points at.
func (s *StreamDecoder) Decode(v any) error {
	p, f := s.format.target(&s.config, v)
	if f != nil {
		return s.format.public(s.stream.Locate(f), reflect.TypeOf(v))
	}
	src, f := s.stream.Await(s.finder.End)
	switch {
	case f == nil:
	case f.Err == io.EOF && len(s.stream.Buffered()) > 0:
		src = s.stream.Buffered() // decoding it says where it ends
	case f.Err == fault.ErrLimit:
		return s.format.public(f, p.Type)
	default:
		return f.Err
	}

	d := s.decoder(src)
	if f = d.root(p, typecache.PointerIn(v)); f == nil {
		s.stream.Consume(len(src))
		return nil
	}

	// A well-formed value is dropped, so that the next can be read. After any
	// other there is no telling where the next one starts.
	d = s.decoder(src)
	d.Strict = false
	malformed := d.Skip()
	if malformed != nil && malformed.Err != f.Err {
		f = malformed
	}
	if errors.Is(f.Err, io.EOF) { // from a hook; a loop must not take it for the end
		f.Err, f.Why = fault.ErrMismatch, f.Err.Error()
	}
	s.stream.Locate(f)
	if malformed == nil {
		s.stream.Consume(len(src))
	}
	return s.format.public(f, p.Type)
}

func (s *StreamDecoder) decoder(src []byte) (d Decoder) {
	d.Start(s.format, &s.config, src)
	d.Symbols = &s.symbols
	return d
}
