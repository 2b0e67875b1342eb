package packed

import (
	"encoding/binary"

	"github.com/taut/taut/bulk"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
)

// The instruction elements codes all of an array or slice at once: numbers through
// package bulk, and structs through a kernel. The caller has checked the lengths.

func (in *instruction) order() binary.ByteOrder {
	if in.msb {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// unpackAll decodes n elements from src into the array or slice at first.
func (in *instruction) unpackAll(first memory.Pointer, src []byte, n int) {
	if in.node.Kind == layout.Slice {
		if n > first.Capacity() {
			in.node.grow(first, n)
		}
		first.SetLen(n)
		first = first.Load()
	}
	switch size := in.node.Elem.Size; {
	case n == 0:
	case in.kernel != nil:
		in.kernel.UnpackSlice(first.Unsafe(), &src[0], n)
	case size == 1:
		copy(memory.Slice[uint8](first, n), src)
	case size == 2:
		_, _ = bulk.Decode(memory.Slice[uint16](first, n), src, in.order())
	case size == 4:
		_, _ = bulk.Decode(memory.Slice[uint32](first, n), src, in.order())
	default:
		_, _ = bulk.Decode(memory.Slice[uint64](first, n), src, in.order())
	}
}

// packAll encodes the n elements from first on, and reports whether they all fit
// their widths.
func (in *instruction) packAll(dst []byte, first memory.Pointer, n int) bool {
	switch size := in.node.Elem.Size; {
	case in.kernel != nil:
		return in.kernel.PackSlice(&dst[0], first.Unsafe(), n)
	case size == 1:
		copy(dst, memory.Slice[uint8](first, n))
	case size == 2:
		bulk.Append(dst[:0], memory.Slice[uint16](first, n), in.order())
	case size == 4:
		bulk.Append(dst[:0], memory.Slice[uint32](first, n), in.order())
	default:
		bulk.Append(dst[:0], memory.Slice[uint64](first, n), in.order())
	}
	return true
}
