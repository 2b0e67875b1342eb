package binarywire

import (
	"slices"
	"strconv"

	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// A Decoder is the state of one call. A method that enters a container returns
// its length, which is negative for nil, for a failure, and if it has read the whole
// container itself. After any other
// length, read the elements and call Leave.
type Decoder struct {
	walker counted.Decoder
	name   string
	intKey [len(",-9223372036854775808")]byte
}

var defaults counted.Config

// Start readies a zero Decoder for src.
func (d *Decoder) Start(w *Format, src []byte) {
	d.name = w.format.Dialect.Name
	d.walker.Start(w.format, &defaults, src)
	d.walker.SkipSelfDescribed()
}

// Finish returns what a Decode method of the type root should.
func (d *Decoder) Finish(f Fault, root string) (n int, err error) {
	if f.Failed() {
		return 0, f.fault.Public(d.name, root)
	}
	return d.walker.Pos, nil
}

// Offset returns the number of bytes read.
func (d *Decoder) Offset() int { return d.walker.Pos }

// Nil consumes the next value if it is nil, and reports whether it was.
func (d *Decoder) Nil() bool { return d.walker.Nil() }

// Skip passes over one value.
func (d *Decoder) Skip() Fault { return Fault{d.walker.Skip()} }

// Tag reads the head of a value with this tag.
func (d *Decoder) Tag(number uint64) Fault { return Fault{d.walker.ExpectTag(number)} }

// Leave ends the container that was entered last.
func (d *Decoder) Leave() { d.walker.Leave() }

func entered(n int, f *fault.Fault) (int, Fault) {
	if f != nil {
		return head.IsNil, Fault{f}
	}
	return n, Fault{}
}

// Array enters an array for a Go array of the given length.
func (d *Decoder) Array(length int) (int, Fault) {
	start := d.walker.Pos
	n, f := d.walker.Array(0)
	if n > length {
		f = head.TooLong(start, n, length)
	}
	return entered(n, f)
}

// Struct enters the map that holds a struct.
func (d *Decoder) Struct() (int, Fault) {
	n, _, f := d.walker.Struct(false)
	return entered(n, f)
}

// Row enters the array or map that holds a struct tagged toarray.
func (d *Decoder) Row() (n int, isArray bool, f Fault) {
	n, isArray, f.fault = d.walker.Struct(true)
	n, f = entered(n, f.fault)
	return n, isArray, f
}

// Key reads the key of a struct's member. An integer comes back in decimal after
// a comma, which no name has, and a key that no member can have as nothing.
func (d *Decoder) Key() ([]byte, Fault) {
	if text, ok := d.walker.PlainString(); ok {
		return textKey(text), Fault{}
	}
	var key head.Key
	switch f := d.walker.Key(&key); {
	case f != nil:
		return nil, Fault{f}
	case key.IsInt:
		return strconv.AppendInt(append(d.intKey[:0], ','), key.Int, 10), Fault{}
	}
	return textKey(key.Text), Fault{}
}

func textKey(text []byte) []byte {
	if len(text) > 0 && text[0] == ',' {
		return nil
	}
	return text
}

// Find reads a key as Key does, and returns its index in keys, or -1.
func (d *Decoder) Find(keys ...string) (int, Fault) {
	key, f := d.Key()
	matches := func(k string) bool { return k == string(key) }
	i := slices.IndexFunc(keys, matches)
	if i < 0 && len(key) > 0 && key[0] == ',' { // an integer may stand for a name such as "404"
		key = key[1:]
		i = slices.IndexFunc(keys, matches)
	}
	return i, f
}

// Next reads the encoded key if it comes next. It counts it off the *n pairs
// that are left, of which one is the current.
func (d *Decoder) Next(n *int, key string) bool {
	src := d.walker.Src[d.walker.Pos:]
	if *n < 2 || len(src) < len(key) || string(src[:len(key)]) != key {
		return false
	}
	*n--
	d.walker.Pos += len(key)
	return true
}

// Missing returns the Fault for a required key that the struct at start lacks.
func Missing(start int, key string) Fault { return Fault{head.Missing(start, key)} }
