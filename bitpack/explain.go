package bitpack

import "github.com/taut/taut/internal/engine/packed"

// A Field is one stretch of a message, as [Explain] found it: a number, a
// string, a []byte, reserved bits, a value that codes itself, the prefix of
// another slice or of a struct, a slice's terminator, or the bit of an optional field.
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

	// Value has the field's Go type. It is a uint64 for a prefix, a bool for the
	// bit of an optional field, and nil for reserved bits and a terminator.
	Value any
}

// Explain is [Unmarshal], and also lists the fields in the order of the wire.
// On an error it returns those that were decoded before it.
func Explain(src []byte, v any) ([]Field, error) { return Config{}.Explain(src, v) }

// Explain is the function [Explain] with the options of c.
func (c Config) Explain(src []byte, v any) ([]Field, error) {
	var t packed.Trace
	err := c.unmarshal(src, v, &t)
	var fields []Field
	for _, f := range t.Fields {
		fields = append(fields, f)
	}
	return fields, err
}
