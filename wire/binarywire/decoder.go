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
	if n, ok := d.walker.QuickStruct(); ok {
		return n, Fault{}
	}
	n, _, f := d.walker.Struct(false)
	return entered(n, f)
}

// Row enters the array or map that holds a struct tagged toarray.
func (d *Decoder) Row() (n int, isArray bool, f Fault) {
	n, isArray, f.fault = d.walker.Struct(true)
	n, f = entered(n, f.fault)
	return n, isArray, f
}

// Strict reports whether that option is set.
func (d *Decoder) Strict() bool { return d.walker.Strict }

// Repeated returns the Fault for the key at start, which has come before.
func Repeated(start int) Fault { return Fault{head.RepeatedKey(start)} }

// Missing returns the Fault for a required key that the struct at start lacks.
func Missing(start int, key string) Fault { return Fault{head.Missing(start, key)} }
