// Package bitpack converts between Go structs and bit-exact layouts that struct
// tags describe.
//
//	type Packet struct {
//		Alive  bool   `bits:"1"`
//		Weapon uint8  `bits:"4"`
//		X, Y   int16  `bits:"12"`
//		Name   string `bits:"prefix=8"`
//	}
//
// Fields follow each other with no gap, nested structs too, and the last byte is
// padded with zeros. The default order is least significant bit first,
// little-endian. A value that does not fit is an error, never cut short. Every
// error is a [*taut.Error].
//
// # Tags
//
// A tag is a comma-separated list. The page docs/bitpack.md has the details.
//
//	12                     the width in bits; of each element, on an array or slice
//	-                      not on the wire, like an unexported field
//	msb, lsb               on a first field _ struct{}: the struct's bit order
//	be, le                 the byte order of one whole-byte field
//	varint                 LEB128, zigzag if signed
//	const=0x47             always this value
//	min=1,max=100          the valid values
//	scale=0.01,offset=-40  a float stored as an integer; add signed if that is
//	range=-1:1             a float spread over the width
//	count=Len              a slice of this many elements
//	size=IHL*4-20          a string, slice or struct of this many bytes
//	prefix=16              the length comes first; or prefix=varint
//	term=0                 a string that ends at this byte
//	rest                   what is left of the input
//	if=Flags&0x80          present only when the condition holds
//	align=8                zeros first, up to a multiple of this many bits
//
// A field named _ is reserved: written as zeros and skipped on reading. The
// encoder works out the first field that a count or size names.
//
// # Types that code themselves
//
// A type with both of these methods is coded by them, wherever it stands:
//
//	MarshalBits(*bitpack.Writer) error
//	UnmarshalBits(*bitpack.Reader) error
//
// Under a size or prefix, MarshalBits may be called more than once for a value.
package bitpack
