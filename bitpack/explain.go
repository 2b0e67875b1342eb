package bitpack

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Field is one stretch of a message, as [Explain] found it: a number, a
// string, a []byte, reserved bits, a value that codes itself, or the prefix of
// another slice or of a struct.
type Field struct {
	// Path leads to the field in Go names, as in Players[3].Health. Reserved
	// bits are named _.
	Path string

	// Offset and Width are in bits, from the start of the message. A string or
	// []byte includes its prefix, terminator or padding.
	Offset, Width int64

	// Raw is the bits as an unsigned number, before sign, zigzag or scale. It is
	// 0 for a string or []byte, and for anything wider than 64 bits but a varint.
	Raw uint64

	// Value has the field's Go type. It is a uint64 for a prefix, and nil for
	// reserved bits.
	Value any
}

// Explain is [Unmarshal], and also lists the fields in the order of the wire.
// On an error it returns those that were decoded before it.
func Explain(src []byte, v any) ([]Field, error) { return Config{}.Explain(src, v) }

// Explain is the function [Explain] with the options of c.
func (c Config) Explain(src []byte, v any) ([]Field, error) {
	var t trace
	err := c.unmarshal(src, v, &t)
	return t.fields, err
}

// A trace collects the fields for Explain.
type trace struct {
	path   []byte
	fields []Field
}

// enterField extends the path, and returns what to pass to leave. On a nil
// trace, it and the other steps of the path do nothing.
func (t *trace) enterField(name string) int {
	if t == nil {
		return 0
	}
	outer := len(t.path)
	t.path = append(append(t.path, '.'), name...)
	return outer
}

func (t *trace) enterIndex(i int) int {
	if t == nil {
		return 0
	}
	return t.appendIndex(i)
}

func (t *trace) appendIndex(i int) int {
	outer := len(t.path)
	t.path = append(strconv.AppendInt(append(t.path, '['), int64(i), 10), ']')
	return outer
}

func (t *trace) leave(outer int) {
	if t != nil {
		t.path = t.path[:outer]
	}
}

func (t *trace) add(start, end int64, raw uint64, value any) {
	path := strings.TrimPrefix(string(t.path), ".")
	t.fields = append(t.fields, Field{Path: path, Offset: start, Width: end - start, Raw: raw, Value: value})
}

// isLeaf reports whether Explain shows p as one Field.
func (p *plan) isLeaf() bool {
	if p.Kind == layout.Slice {
		return p.holdsBytes()
	}
	return p.Kind != layout.Struct && p.Kind != layout.Array && p.Kind != layout.Region
}

func (t *trace) leaf(p *plan, r *bittoken.Reader, v, parent address) *fault.Fault {
	before := *r
	if f := p.decode(r, v, parent, nil); f != nil {
		return f
	}
	start, end := before.Position(), r.Position()
	var raw uint64
	switch {
	case p.Varint:
		raw, _ = before.Varint()
	case start < end && end-start <= 64 && p.Kind != layout.String && p.Kind != layout.Slice:
		raw = before.Take(int(end - start))
	}
	var value any
	if p.Kind != layout.Reserved {
		value = snapshot(v.pointer(p.typ).Elem(), p.Kind == layout.Slice)
	}
	if start < end || p.Kind != layout.Reserved {
		t.add(start, end, raw, value)
	}
	return nil
}

// snapshot copies a slice, whose memory the next decoding would reuse.
func snapshot(v reflect.Value, slice bool) any {
	if slice {
		v = reflect.AppendSlice(v.Slice3(0, 0, 0), v)
	}
	return v.Interface()
}
