package json

import (
	"io"
	"reflect"
	"strings"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/token/jsontoken"
)

// An Encoder writes values to a stream, each with a newline after it.
type Encoder struct {
	config         Config
	sink           engine.Sink
	prefix, indent string
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return defaults.NewEncoder(w) }

// NewEncoder is [NewEncoder] under c's options.
func (c Config) NewEncoder(w io.Writer) *Encoder {
	return &Encoder{config: c, sink: engine.Sink{Writer: w}}
}

// SetIndent makes e lay out each value as [Indent] does. Two empty strings turn
// that off.
func (e *Encoder) SetIndent(prefix, indent string) { e.prefix, e.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are escaped in strings, as they are by
// default.
func (e *Encoder) SetEscapeHTML(on bool) { e.config.settings.EscapeHTML(on) }

// Encode writes v in one call to the writer, or nothing if v cannot be encoded.
//
// Where an object that [Encoder.BeginMap] began needs a key, v may be whatever
// can be the key of a Go map that [Marshal] takes.
func (e *Encoder) Encode(v any) error {
	if e.sink.Broken != nil {
		return e.sink.Broken
	}
	if f := e.sink.CheckValue(); f != nil {
		return public(f, reflect.TypeOf(v))
	}
	encode := e.appendValue
	if e.sink.Inner().AtKey() {
		encode = e.appendKey
	}
	buf := engine.GetBuffer()
	out, err := encode(e.appendSeparator(buf.Bytes), v)
	if err == nil {
		out = e.appendLineEnd(out)
		e.sink.Advance()
		err = e.sink.Write(out)
	}
	buf.Release(out)
	return err
}

// BeginArray starts an array of n elements, which later calls write and
// [Encoder.End] ends. If the length is not known, n is -1.
func (e *Encoder) BeginArray(n int) error { return e.begin('[', n) }

// BeginMap is [Encoder.BeginArray] for an object of n members. Later calls write
// keys and values in turn, in the order given. Under [taut.Deterministic] that
// must be the order in which [Marshal] sorts them.
func (e *Encoder) BeginMap(n int) error { return e.begin('{', n) }

func (e *Encoder) begin(bracket byte, n int) error {
	if e.sink.Broken != nil {
		return e.sink.Broken
	}
	if e.sink.Inner().AtKey() {
		return notAKey(bracket, nil)
	}
	if f := e.sink.CheckBegin(n, &e.config.settings.Set); f != nil {
		return public(f, nil)
	}
	buf := engine.GetBuffer()
	defer buf.Release(nil)
	marks := append(e.appendSeparator(buf.Bytes), bracket)
	e.sink.Enter(bracket == '{', n, 1)
	return e.sink.Write(marks)
}

// End ends the array or object that was begun last. One value too few is
// [taut.ErrMismatch] here, and one too many where it is written. Like any call
// that is refused, that writes nothing and leaves the container open.
func (e *Encoder) End() error {
	if e.sink.Broken != nil {
		return e.sink.Broken
	}
	if f := e.sink.CheckEnd(); f != nil {
		return public(f, nil)
	}
	ended, bracket := *e.sink.Inner(), byte(']')
	if ended.IsMap {
		bracket = '}'
	}
	e.sink.Leave()
	buf := engine.GetBuffer()
	defer buf.Release(nil)
	marks := buf.Bytes
	if ended.Values > 0 {
		marks = e.appendMargin(marks)
	}
	return e.sink.Write(e.appendLineEnd(append(marks, bracket)))
}

func (e *Encoder) indents() bool { return e.prefix != "" || e.indent != "" }

// appendValue appends v, laid out for the depth at which it stands.
func (e *Encoder) appendValue(b []byte, v any) ([]byte, error) {
	start := len(b)
	b, f := e.config.settings.AppendWithin(e.sink.Depth(), b, v)
	if f != nil {
		return b, encodeError(f, reflect.TypeOf(v))
	}
	if !e.indents() {
		return b, nil
	}
	end := len(b)
	b = jsontoken.AppendIndented(b, b[start:end], e.prefix+strings.Repeat(e.indent, e.sink.Depth()), e.indent)
	return append(b[:start], b[end:]...), nil
}

// appendSeparator appends what stands before the next key or value.
func (e *Encoder) appendSeparator(b []byte) []byte {
	switch in := e.sink.Inner(); {
	case in == nil:
		return b
	case in.IsMap && !in.AtKey():
		if b = append(b, ':'); e.indents() {
			b = append(b, ' ')
		}
		return b
	case in.Values > 0:
		b = append(b, ',')
	}
	return e.appendMargin(b)
}

// appendMargin starts a new line at the current depth, if e indents.
func (e *Encoder) appendMargin(b []byte) []byte {
	if e.indents() {
		b = append(append(b, '\n'), e.prefix...)
		for range e.sink.Depth() {
			b = append(b, e.indent...)
		}
	}
	return b
}

// appendLineEnd appends the newline that follows an outermost value.
func (e *Encoder) appendLineEnd(b []byte) []byte {
	if e.sink.Depth() == 0 {
		return append(b, '\n')
	}
	return b
}
