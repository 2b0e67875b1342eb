package engine

import (
	"io"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
)

// A Sink is the writer of an Encoder, with the rules for writing containers in
// parts, which are the same in every format. An Encoder checks a part, writes it
// and only then counts it, so a part that is refused changes nothing.
type Sink struct {
	Nesting

	Writer io.Writer
	Broken error // the writer's; a value may have been cut short, so nothing can follow it
}

// Write sends one part.
func (s *Sink) Write(part []byte) error {
	s.Broken = Write(s.Writer, part)
	return s.Broken
}

// CheckValue refuses a value for which the container has no room.
func (s *Sink) CheckValue() *fault.Fault {
	if c := s.Inner(); c.IsFull() {
		return mismatch("the %s was begun with the length %d, and is full", c.name(), c.Length)
	}
	return nil
}

// CheckOrder refuses a key that does not sort after the last one. If the key
// passes, it must be written.
func (s *Sink) CheckOrder(key []byte) *fault.Fault {
	c := s.Inner()
	if !c.sortsNext(key) {
		return mismatch("under Deterministic, each key must sort after the one before it")
	}
	c.lastKey = append(c.lastKey[:0], key...)
	return nil
}

// CheckBegin refuses a container of this length that cannot start here.
func (s *Sink) CheckBegin(length int, set *options.Set) *fault.Fault {
	switch {
	case length < UnknownLength:
		return mismatch("the length %d is neither a count nor -1", length)
	case s.Depth() >= set.MaxDepth():
		return fault.New(fault.ErrLimit, fault.NoOffset, "the value nests deeper than MaxDepth")
	case set.Deterministic && s.Inner().AtKey():
		return mismatch("under Deterministic, a key must be given whole to Encode, which checks its order")
	}
	return s.CheckValue()
}

// CheckEnd refuses to end a container that lacks values.
func (s *Sink) CheckEnd() *fault.Fault {
	switch c := s.Inner(); {
	case c == nil:
		return NothingToEnd(fault.NoOffset)
	case c.IsMap && !c.AtKey():
		return mismatch("the map's last key has no value")
	case c.Length != UnknownLength && !c.IsFull():
		return mismatch("the %s was begun with the length %d, and has %d", c.name(), c.Length, c.whole())
	}
	return nil
}

func mismatch(format string, args ...any) *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, format, args...)
}
