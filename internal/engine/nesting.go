package engine

import (
	"bytes"

	"github.com/taut/taut/internal/fault"
)

// UnknownLength is the length of a container that ends at a mark of its own.
const UnknownLength = -1

// A Container is an array or map that a stream has begun and not yet ended.
type Container struct {
	IsMap  bool
	Length int    // elements or pairs, or UnknownLength
	Values uint64 // so far; a pair counts as two
	Depth  int    // the levels around its values, its own included

	Keys    KeySet // those decoded, under Strict
	lastKey []byte // the last one encoded, under Deterministic
}

// AtKey reports whether a key comes next. Like IsFull, it takes the nil Container
// for the stream itself.
func (c *Container) AtKey() bool { return c != nil && c.IsMap && c.Values%2 == 0 }

// IsFull reports whether c has all the values that its length declares.
func (c *Container) IsFull() bool {
	return c != nil && c.Length != UnknownLength && c.whole() == uint64(c.Length)
}

// whole returns the number of elements or complete pairs so far.
func (c *Container) whole() uint64 {
	if c.IsMap {
		return c.Values / 2
	}
	return c.Values
}

func (c *Container) name() string {
	if c.IsMap {
		return "map"
	}
	return "array"
}

// sortsNext reports whether key may follow the keys so far.
func (c *Container) sortsNext(key []byte) bool {
	return c.Values == 0 || bytes.Compare(c.lastKey, key) < 0
}

// A Nesting is the containers that a stream stands in. It is a list and no slice, since
// an Encoder must stay comparable.
type Nesting struct {
	inner *level
	spare *level // those that were left, to be used again
}

type level struct {
	Container
	outer *level
}

// Inner returns the innermost container, or nil outside all.
func (n *Nesting) Inner() *Container {
	if n.inner == nil {
		return nil
	}
	return &n.inner.Container
}

// Depth returns how many levels enclose the next value.
func (n *Nesting) Depth() int {
	if n.inner == nil {
		return 0
	}
	return n.inner.Depth
}

// Advance counts one value.
func (n *Nesting) Advance() {
	if n.inner != nil {
		n.inner.Values++
	}
}

// Enter counts a container as one value, and moves into it. It takes up more
// than one level if it has tags.
func (n *Nesting) Enter(isMap bool, length, levels int) {
	if n.Advance(); n.spare == nil {
		n.spare = new(level)
	}
	entered := n.spare
	n.spare = entered.outer
	*entered = level{Container{IsMap: isMap, Length: length, Depth: n.Depth() + levels}, n.inner}
	n.inner = entered
}

// Leave moves out of the innermost container.
func (n *Nesting) Leave() {
	left := n.inner
	n.inner = left.outer
	*left = level{outer: n.spare}
	n.spare = left
}

// NothingToEnd returns the Fault for a call of End outside any container.
func NothingToEnd(offset int64) *fault.Fault {
	return &fault.Fault{Err: fault.ErrMismatch, Offset: offset, Why: "End was called, and no array or map has begun"}
}

// A KeySet is the keys that a Decoder has given out of one map. The zero KeySet
// is empty.
type KeySet struct {
	keys map[string]struct{}
	size int
}

// keyOverhead is about what a Go map takes for one key besides its bytes.
const keyOverhead = 40

// Add records a key, and refuses it if it is repeated or would take the set past
// maxMemory, where zero is no limit. The Fault's offset is that of the key.
func (s *KeySet) Add(key string, maxMemory int) *fault.Fault {
	if _, repeated := s.keys[key]; repeated {
		return fault.New(fault.ErrMismatch, 0, "the key is repeated")
	}
	if maxMemory > 0 && len(key)+keyOverhead > maxMemory-s.size {
		return fault.New(fault.ErrLimit, 0, "the keys that Strict has to remember take more than MaxMemory (%d)", maxMemory)
	}
	if s.keys == nil {
		s.keys = map[string]struct{}{}
	}
	s.keys[key], s.size = struct{}{}, s.size+len(key)+keyOverhead
	return nil
}
