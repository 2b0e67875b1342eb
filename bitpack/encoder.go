package bitpack

import (
	"io"

	"github.com/taut/taut/internal/fault"
)

// maxKeptBuffer keeps one huge value from leaving a stream with a huge buffer.
const maxKeptBuffer = 1 << 20

// An Encoder writes values to a stream, each padded to a whole byte.
type Encoder struct {
	w      io.Writer
	config Config
	buf    []byte
	err    error
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return Config{}.NewEncoder(w) }

// NewEncoder is the function [NewEncoder] with the options of c.
func (c Config) NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, config: c} }

// Encode writes v with one call of Write. It writes nothing of a value that cannot be
// encoded. An error of the writer is final, since part of a value may have gone out.
func (e *Encoder) Encode(v any) error {
	if e.err != nil {
		return e.err
	}
	out, err := e.config.Append(e.buf[:0], v)
	if err != nil {
		return err
	}
	if cap(out) <= maxKeptBuffer {
		e.buf = out
	}
	n, err := e.w.Write(out)
	if err == nil && n < len(out) {
		err = io.ErrShortWrite
	}
	if err != nil {
		e.err = fault.Wrap(err, fault.NoOffset).Public("bitpack", "")
	}
	return e.err
}
