package binarywire

import (
	"github.com/taut/taut/internal/engine/counted"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// A Decoder is the state of one call. A method that enters a container returns
// its length, which is negative for nil, for a failure, and if it has read the whole
// container itself. After any other
// length, read the elements and call Leave.
type Decoder struct{ walker counted.Decoder }

var defaults counted.Config

// Start readies a zero Decoder for src.
func (d *Decoder) Start(w *Format, src []byte) {
	d.walker.Start(w.format, &defaults, src)
	d.walker.SkipSelfDescribed()
}

// Finish returns what a Decode method of the type root should.
func (d *Decoder) Finish(f Fault, root string) (n int, err error) {
	if f.Failed() {
		return 0, f.fault.Public(d.walker.Name(), root)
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

// Take reads these bytes, an encoded key, if they come next.
func (d *Decoder) Take(key string) bool { return d.walker.Take(key) }

// Members describes a struct, for the keys that do not come in their declared order.
type Members struct {
	Type   string   // as reflect prints it
	Fields []string // the name of each member in Go

	// These return the index of the member with this key, or -1. Either may be nil.
	Text func(key []byte) int
	Int  func(key int64) int
}

// Member reads a key, and returns the index of its member or -1. Strict refuses one
// that is unknown, or whose member has been seen.
func (d *Decoder) Member(m *Members, seen []bool) (int, Fault) {
	start, i := d.walker.Pos, -1
	var key head.Key
	if key.Text, key.IsText = d.walker.PlainString(); !key.IsText {
		if f := d.walker.Key(&key); f != nil {
			return i, Fault{f}
		}
	}
	if key.IsText && m.Text != nil {
		i = m.Text(key.Text)
	} else if key.IsInt && m.Int != nil {
		i = m.Int(key.Int)
	}
	switch {
	case !d.Strict():
	case i < 0:
		return i, Fault{head.UnknownKey(start, m.Type, &key)}
	case seen[i]:
		return i, Repeated(start).Field(m.Fields[i])
	}
	return i, Fault{}
}

// Strict reports whether that option is set.
func (d *Decoder) Strict() bool { return d.walker.Strict }

// Repeated returns the Fault for the key at start, which has come before.
func Repeated(start int) Fault { return Fault{head.RepeatedKey(start)} }

// Missing returns the Fault for a required key that the struct at start lacks.
func Missing(start int, key string) Fault { return Fault{head.Missing(start, key)} }
