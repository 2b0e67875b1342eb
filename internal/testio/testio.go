// Package testio makes streams that misbehave at a chosen byte.
package testio

import (
	"errors"
	"io"
	"os"
)

// A Source delivers all its data, in scripted pieces.
type Source struct {
	Timeouts int // how many os.ErrDeadlineExceeded the script holds

	script []piece
	limit  int // on one read
}

// A piece is data, with the error that accompanies its last byte.
type piece struct {
	data []byte
	err  error
}

// Interrupted returns, by name, sources of data that are disturbed after at
// bytes, each in its own way.
func Interrupted(data []byte, at int) map[string]*Source {
	head, tail, timeout := data[:at], data[at:], os.ErrDeadlineExceeded
	return map[string]*Source{
		"split":             {0, []piece{{head, nil}, {tail, nil}}, len(data)},
		"empty reads":       {0, []piece{{head, nil}, {}, {}, {tail, nil}}, len(data)},
		"EOF with data":     {0, []piece{{head, nil}, {tail, io.EOF}}, len(data)},
		"timeout with data": {1, []piece{{head, timeout}, {tail, nil}}, len(data)},
		"two timeouts":      {2, []piece{{head, nil}, {nil, timeout}, {nil, timeout}, {tail, nil}}, len(data)},
		"a byte at a time":  {1, []piece{{head, nil}, {nil, timeout}, {tail, nil}}, 1},
	}
}

func (s *Source) Read(b []byte) (int, error) {
	if len(s.script) == 0 {
		return 0, io.EOF
	}
	p := &s.script[0]
	n := copy(b[:min(len(b), s.limit)], p.data)
	if p.data = p.data[n:]; len(p.data) > 0 {
		return n, nil
	}
	s.script = s.script[1:]
	return n, p.err
}

// Stalled is a source that never gives a byte or an error.
type Stalled struct{}

func (Stalled) Read([]byte) (int, error) { return 0, nil }

// A Sink fails once, and then takes everything, so that a caller who carries on
// leaves a hole in Taken.
type Sink struct {
	Taken []byte

	room int // negative after the failure
	err  error
}

// Failing returns sinks that stop short after at bytes, by the error that their
// caller should report. One of them gives no error of its own.
func Failing(at int) map[error]*Sink {
	full := errors.New("the disk is full")
	return map[error]*Sink{full: {room: at, err: full}, io.ErrShortWrite: {room: at}}
}

func (s *Sink) Write(b []byte) (n int, err error) {
	n = len(b)
	if s.room >= 0 && n > s.room {
		n, err = s.room, s.err
	}
	s.room -= len(b)
	s.Taken = append(s.Taken, b[:n]...)
	return n, err
}
