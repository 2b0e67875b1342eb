// Package stdgob enters encoding/gob: a message at a time, each with its type,
// and as a stream that sends a type once.
//
//lab:library encoding/gob
//lab:entries stream
package stdgob

import (
	"bytes"
	"encoding/gob"
	"io"
	"reflect"
	"time"

	"github.com/taut/taut/internal/lab/harness"
	"github.com/taut/taut/internal/lab/suite/codecs"
)

func init() {
	gob.Register(map[string]any{})
	gob.Register([]any{})
	gob.Register(time.Time{})
	codecs.Untyped(message, streaming)
}

// Codecs enters the library for one subject.
func Codecs[T any](s harness.Subject) { codecs.Typed[T](s, message, streaming) }

var message = codecs.Codec{
	Format: codecs.Gob,
	Append: codecs.Appending(func(w io.Writer) func(any) error {
		return func(v any) error { return gob.NewEncoder(w).Encode(v) }
	}),
	Unmarshal: codecs.Reading(func(r io.Reader, v any) error { return gob.NewDecoder(r).Decode(v) }),
}

// A stream is both ends of a connection.
type stream struct {
	out  bytes.Buffer
	in   bytes.Reader
	enc  *gob.Encoder
	dec  *gob.Decoder
	sent map[reflect.Type]bool
	last reflect.Type
}

var streaming = newStream()

func newStream() codecs.Codec {
	s := &stream{sent: map[reflect.Type]bool{}}
	s.enc, s.dec = gob.NewEncoder(&s.out), gob.NewDecoder(&s.in)
	return codecs.Codec{
		Variant:   "stream",
		Format:    codecs.GobStream,
		Note:      "a message can be read only on the stream that sent its type",
		Append:    s.append,
		Unmarshal: s.unmarshal,
	}
}

func (s *stream) append(dst []byte, v any) ([]byte, error) {
	if t := reflect.TypeOf(v); t != s.last {
		if err := s.introduce(t, v); err != nil {
			return dst, err
		}
		s.last = t
	}
	return s.encode(dst, v)
}

// introduce passes the first message of a type, which describes it, down the stream.
func (s *stream) introduce(t reflect.Type, v any) error {
	if s.sent[t] {
		return nil
	}
	first, err := s.encode(nil, v)
	if err != nil {
		return err
	}
	s.sent[t] = true
	return s.unmarshal(first, reflect.New(t.Elem()).Interface())
}

func (s *stream) encode(dst []byte, v any) ([]byte, error) {
	s.out = *bytes.NewBuffer(dst)
	err := s.enc.Encode(v)
	return s.out.Bytes(), err
}

func (s *stream) unmarshal(src []byte, v any) error {
	s.in.Reset(src)
	return s.dec.Decode(v)
}
