package head

import (
	"math"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
)

// ReadInt reads, into the signed integer of this size at ptr, any number that it
// holds exactly.
func (r *Reader) ReadInt(ptr memory.Pointer, size uintptr) *fault.Fault {
	most := uint64(math.MaxInt64) >> ((64 - 8*size) & 63)
	l, word := r.Peek()
	if v := l.Arg(word); l.IsInt64(word) && v+most+1 <= 2*most+1 {
		r.Pos += int(l.Size)
		store(ptr, size, v)
		return nil
	}
	return r.integer(ptr, size, ^int64(most), most)
}

// ReadUint is ReadInt for an unsigned integer.
func (r *Reader) ReadUint(ptr memory.Pointer, size uintptr) *fault.Fault {
	most := uint64(math.MaxUint64) >> ((64 - 8*size) & 63)
	l, word := r.Peek()
	if v := l.Arg(word); l.Kind == Uint && v <= most {
		r.Pos += int(l.Size)
		store(ptr, size, v)
		return nil
	}
	return r.integer(ptr, size, 0, most)
}

func (r *Reader) integer(ptr memory.Pointer, size uintptr, least int64, most uint64) *fault.Fault {
	var t Token
	if f := r.Number(&t); f != nil || t.IsNil() {
		return f
	}
	v, f := t.within(least, most)
	if f == nil {
		store(ptr, size, v)
	}
	return f
}

func store(ptr memory.Pointer, size uintptr, v uint64) {
	switch size {
	case 8:
		*ptr.Uint64() = v
	case 4:
		*ptr.Uint32() = uint32(v)
	case 2:
		*ptr.Uint16() = uint16(v)
	default:
		*ptr.Uint8() = uint8(v)
	}
}
