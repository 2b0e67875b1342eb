package counted

import (
	"io"
	"reflect"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// A StreamEncoder writes one value after another, whole or in parts.
type StreamEncoder struct {
	format *Format
	config Config
	sink   engine.Sink
	room   head.Room // for a container's head or end
}

// NewEncoder returns a StreamEncoder on w.
func (f *Format) NewEncoder(c Config, w io.Writer) StreamEncoder {
	return StreamEncoder{format: f, config: c, sink: engine.Sink{Writer: w}}
}

// Encode writes v in one call of Write, or nothing if v cannot be encoded.
func (s *StreamEncoder) Encode(v any) error {
	if s.sink.Broken != nil {
		return s.sink.Broken
	}
	buf := engine.GetBuffer()
	out, f := s.append(buf.Bytes, v)
	defer buf.Release(out)
	if f != nil {
		return s.format.public(f, reflect.TypeOf(v))
	}
	s.sink.Advance()
	return s.sink.Write(out)
}

// append appends v to the empty b, if it can stand next.
func (s *StreamEncoder) append(b []byte, v any) ([]byte, *fault.Fault) {
	if f := s.sink.CheckValue(); f != nil {
		return b, f
	}
	var e encoder
	e.Start(s.format, &s.config)
	e.depth -= s.sink.Depth()
	out, f := e.dynamic(b, v)
	if f != nil {
		return b, f
	}
	if f = e.syntax.CheckSize(len(out)); f == nil && s.config.Deterministic && s.sink.Inner().AtKey() {
		f = s.sink.CheckOrder(out)
	}
	return out, f
}

// BeginArray writes the head of an array of n elements.
func (s *StreamEncoder) BeginArray(n int) error {
	return s.begin(head.Array, &s.format.Syntax.Arrays, n)
}

// BeginMap writes the head of a map of n pairs.
func (s *StreamEncoder) BeginMap(n int) error { return s.begin(head.Map, &s.format.Syntax.Maps, n) }

func (s *StreamEncoder) begin(kind head.Kind, heads *head.Heads, n int) error {
	if s.sink.Broken != nil {
		return s.sink.Broken
	}
	size := 1
	f := s.sink.CheckBegin(n, &s.config.Set)
	switch syntax := s.format.Syntax; {
	case f != nil:
	case n == engine.UnknownLength:
		var ok bool
		if s.room[0], ok = syntax.OpenLead(kind); !ok {
			f = fault.Unsupported("this format needs the length of %s beforehand; only JSON and CBOR do without", kind)
		} else if s.config.Deterministic {
			f = fault.Unsupported("Deterministic needs the length of %s beforehand", kind)
		}
	case syntax.CheckSize(n) != nil:
		f = fault.New(fault.ErrFieldOverflow, fault.NoOffset, "the length %d is more than the format can count (%d)", n, syntax.MaxSize)
	default:
		size = heads.Put(&s.room, uint64(n))
	}
	if f != nil {
		return s.format.public(f, nil)
	}
	s.sink.Enter(kind == head.Map, n, 1)
	return s.sink.Write(s.room[:size])
}

// End ends the container that was begun last.
func (s *StreamEncoder) End() error {
	if s.sink.Broken != nil {
		return s.sink.Broken
	}
	if f := s.sink.CheckEnd(); f != nil {
		return s.format.public(f, nil)
	}
	length := s.sink.Inner().Length
	if s.sink.Leave(); length != engine.UnknownLength {
		return nil
	}
	s.room[0], _ = s.format.Syntax.OpenLead(head.Break)
	return s.sink.Write(s.room[:1])
}
