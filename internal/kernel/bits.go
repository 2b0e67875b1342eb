package kernel

import "reflect"

// Kind says how a field's bits relate to its Go value.
type Kind uint8

const (
	// Unsigned fields are zero-extended. A float at its own width is one.
	Unsigned Kind = iota
	// Signed fields are two's complement.
	Signed
	// Bool fields are written as 0 or 1, and are true if any bit is set.
	Bool
	// Reserved fields have no Go value: zeros when packing, skipped when unpacking.
	Reserved
)

// A Field is a fixed number of bits on the wire and their place in a Go value.
type Field struct {
	Offset uintptr // from the start of the value
	Size   int     // bytes in memory: 1, 2, 4 or 8
	Width  int     // bits on the wire: 1 to 8*Size; up to 64 for a Bool, any number if Reserved
	Kind   Kind
}

// A Layout is a run of fields that follow each other on the wire with no gap.
type Layout struct {
	// Type is the Go type that holds the fields. It gives the stride of a slice
	// and tells padding, which unpacking may overwrite, from other fields.
	Type     reflect.Type
	Fields   []Field
	MSBFirst bool
}
