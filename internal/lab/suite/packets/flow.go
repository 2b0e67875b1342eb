package packets

import (
	"bytes"
	"fmt"
)

// A script is the messages that a case goes round, with their right bytes.
type script[T any] struct {
	values []T
	wires  [][]byte
	bytes  int // in all of wires
}

func newScript[T any](values []T) *script[T] {
	s := &script[T]{values: values}
	for i := range values {
		wire := reference(&values[i])
		s.wires = append(s.wires, wire)
		s.bytes += len(wire)
	}
	return s
}

// verify takes every message both ways, which a timed run has no time to check.
func (s *script[T]) verify(c Codec[T]) error {
	var out T
	for i, want := range s.wires {
		wire, err := c.Append(nil, &s.values[i])
		if err == nil {
			err = compare("wrote", wire, want)
		}
		if err == nil {
			err = c.Decode(wire, &out)
		}
		if err != nil {
			return err
		}
		clear(wire) // shows a value that points into its input
		if err := compare("read", reference(&out), want); err != nil {
			return err
		}
	}
	return nil
}

func compare(verb string, got, want []byte) error {
	if !bytes.Equal(got, want) {
		return fmt.Errorf("%s %d bytes that start %.32x, want %d that start %.32x", verb, len(got), got, len(want), want)
	}
	return nil
}

// cacheLine keeps what one goroutine writes away from what another does.
const cacheLine = 128

// A flow is one goroutine's way round a script.
type flow[T any] struct {
	_ [cacheLine]byte
	*script[T]
	codec Codec[T]

	at          int // the latest message
	buf         []byte
	out         T
	wrote, read bool // whether buf and out hold that message
	err         error
	_           [cacheLine]byte
}

func newFlow[T any](s *script[T], c Codec[T], at int) *flow[T] {
	return &flow[T]{script: s, codec: c, at: at % len(s.values), buf: make([]byte, 0, cacheLine)}
}

func (f *flow[T]) advance() int {
	if f.at++; f.at == len(f.values) {
		f.at = 0
	}
	return f.at
}

func (f *flow[T]) encode(n int) {
	for f.wrote = true; n > 0 && f.err == nil; n-- {
		f.buf, f.err = f.codec.Append(f.buf[:0], &f.values[f.advance()])
	}
}

func (f *flow[T]) encodeFresh(n int) {
	for f.wrote = true; n > 0 && f.err == nil; n-- {
		f.buf, f.err = f.codec.Append(nil, &f.values[f.advance()])
	}
}

func (f *flow[T]) decode(n int) {
	for f.read = true; n > 0 && f.err == nil; n-- {
		f.err = f.codec.Decode(f.wires[f.advance()], &f.out)
	}
}

func (f *flow[T]) roundTrip(n int) {
	for f.wrote, f.read = true, true; n > 0 && f.err == nil; n-- {
		if f.buf, f.err = f.codec.Append(f.buf[:0], &f.values[f.advance()]); f.err == nil {
			f.err = f.codec.Decode(f.buf, &f.out)
		}
	}
}

// send writes n messages to w, and flushes it.
func (f *flow[T]) send(w FrameWriter, n int) {
	for ; n > 0 && f.err == nil; n-- {
		if f.encode(1); f.err == nil {
			f.err = w.WriteFrame(f.buf)
		}
	}
	if f.err == nil {
		f.err = w.Flush()
	}
}

// receive reads n messages from r.
func (f *flow[T]) receive(r FrameReader, n int) {
	for f.read = true; n > 0 && f.err == nil; n-- {
		var wire []byte
		f.advance()
		if wire, f.err = r.Next(); f.err == nil {
			f.err = f.codec.Decode(wire, &f.out)
		}
	}
}

func (f *flow[T]) check() error {
	err := f.err
	if err == nil && f.wrote {
		err = compare("wrote", f.buf, f.wires[f.at])
	}
	if err == nil && f.read {
		err = compare("read", reference(&f.out), f.wires[f.at])
	}
	return err
}
