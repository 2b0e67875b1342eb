package kernel

import (
	"encoding/binary"
	"math/bits"
	"reflect"
)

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

// A placed field knows where on the wire it starts.
type placed struct {
	Field
	pos int // in bits
}

// locate returns the fields that have a Go value, and the bytes on the wire.
func (l Layout) locate() (fields []placed, size int) {
	pos := 0
	for _, f := range l.Fields {
		if f.Kind != Reserved {
			fields = append(fields, placed{f, pos})
		}
		pos += f.Width
	}
	return fields, (pos + 7) / 8
}

// valueBits returns how many of the low bits of the field's Go value may be set.
func (f Field) valueBits() int {
	if f.Kind == Bool {
		return 1
	}
	return f.Width
}

// ones returns a word whose lowest n bits are set.
func ones(n int) uint64 { return 1<<n - 1 }

// A wireWord is eight bytes of a layout, or what is left of it, read as one
// number in the layout's byte order. A short word is padded as if zeros followed.
type wireWord struct {
	offset, size int
	parts        []part // in wire order
}

// A part is the share of one field in one wireWord. A field that straddles two
// words has a part in each, and the same rotation serves both.
type part struct {
	offset   uintptr
	mask     uint64 // the field's bits in this word
	previous uint64 // its bits in the word before
	sign     uint64 // the value's sign bit, if it has one
	limit    uint64 // the largest value that fits, after sign has been added to it
	rotation int    // leftwards, from the value to the word
	width    uint8
	size     uint8
	kind     Kind
	ends     bool // the next word holds nothing of the field
}

// splitWords shares the fields out among the words of the wire.
func splitWords(fields []placed, size int, msbFirst bool) []wireWord {
	words := make([]wireWord, (size+7)/8)
	for i := range words {
		words[i] = wireWord{offset: 8 * i, size: min(8, size-8*i)}
	}
	for _, f := range fields {
		p := part{
			offset: f.Offset, limit: ones(f.valueBits()), rotation: f.pos % 64,
			width: uint8(f.Width), size: uint8(f.Size), kind: f.Kind,
		}
		end := f.pos + f.Width
		if msbFirst {
			p.rotation = -end & 63
		}
		if f.Kind == Signed {
			p.sign = 1 << (f.Width - 1)
		}
		for i := f.pos / 64; !p.ends; i++ {
			p.previous, p.ends = p.mask, end <= 64*(i+1)
			p.mask = ones(min(end-64*i, 64)) &^ ones(max(f.pos-64*i, 0))
			if msbFirst {
				p.mask = bits.Reverse64(p.mask)
			}
			words[i].parts = append(words[i].parts, p)
		}
	}
	return words
}

// load reads the word from the start of b.
func (w *wireWord) load(b []byte, msbFirst bool) (x uint64) {
	switch n := w.size; {
	case len(b) >= 8: // no part looks at bytes past the word's end
		x = binary.LittleEndian.Uint64(b)
	case n >= 4:
		x = uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[n-4:]))<<(8*(n-4)&63)
	default:
		x = uint64(b[0]) | uint64(b[n/2])<<(8*(n/2)&63) | uint64(b[n-1])<<(8*(n-1)&63)
	}
	if msbFirst {
		x = bits.ReverseBytes64(x)
	}
	return x
}

// store writes the word to the start of b.
func (w *wireWord) store(b []byte, x uint64, msbFirst bool) {
	if msbFirst {
		x = bits.ReverseBytes64(x)
	}
	switch n := w.size; {
	case n == 8:
		binary.LittleEndian.PutUint64(b, x)
	case n >= 4:
		binary.LittleEndian.PutUint32(b, uint32(x))
		binary.LittleEndian.PutUint32(b[n-4:], uint32(x>>(8*(n-4)&63)))
	default:
		b[0], b[n/2], b[n-1] = byte(x), byte(x>>(8*(n/2)&63)), byte(x>>(8*(n-1)&63))
	}
}
