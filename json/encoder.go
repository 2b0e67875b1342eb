package json

import (
	"io"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/token/jsontoken"
)

// An Encoder writes values to a stream, each with a newline after it.
type Encoder struct {
	config         Config
	w              io.Writer
	prefix, indent string
	err            error // of the writer, after which the stream is of no use
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// NewEncoder is [NewEncoder] under c's options.
func (c Config) NewEncoder(w io.Writer) *Encoder { return &Encoder{config: c, w: w} }

// SetIndent makes e lay out each value as [Indent] does. Two empty strings turn
// that off.
func (e *Encoder) SetIndent(prefix, indent string) { e.prefix, e.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & are escaped in strings, as they are by
// default.
func (e *Encoder) SetEscapeHTML(on bool) { e.config.settings.EscapeHTML(on) }

// Encode writes v in one call to the writer, or nothing if v cannot be encoded.
func (e *Encoder) Encode(v any) error {
	if e.err != nil {
		return e.err
	}
	buf := engine.GetBuffer()
	out, err := e.config.append(buf.Bytes, v)
	if err == nil {
		start := 0
		if out = append(out, '\n'); e.prefix != "" || e.indent != "" {
			start, out = len(out), jsontoken.AppendIndented(out, out, e.prefix, e.indent)
		}
		e.err = engine.Write(e.w, out[start:])
		err = e.err
	}
	buf.Release(out)
	return err
}
