package head

import (
	"encoding/binary"
	"math"
	"unsafe"

	"github.com/taut/taut/internal/fault"
)

// ReadInt reads, into the signed integer of this size at ptr, any number that it
// holds exactly.
func (r *Reader) ReadInt(ptr unsafe.Pointer, size uintptr) *fault.Fault {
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
func (r *Reader) ReadUint(ptr unsafe.Pointer, size uintptr) *fault.Fault {
	most := uint64(math.MaxUint64) >> ((64 - 8*size) & 63)
	l, word := r.Peek()
	if v := l.Arg(word); l.Kind == Uint && v <= most {
		r.Pos += int(l.Size)
		store(ptr, size, v)
		return nil
	}
	return r.integer(ptr, size, 0, most)
}

func (r *Reader) integer(ptr unsafe.Pointer, size uintptr, least int64, most uint64) *fault.Fault {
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

func store(ptr unsafe.Pointer, size uintptr, v uint64) {
	switch size {
	case 8:
		*(*uint64)(ptr) = v
	case 4:
		*(*uint32)(ptr) = uint32(v)
	case 2:
		*(*uint16)(ptr) = uint16(v)
	default:
		*(*uint8)(ptr) = uint8(v)
	}
}

// The functions below read the elements of an array of numbers with the position in
// a register. A Fault has the element's index in its path.

// peekAt is Peek at a position of the caller's.
func (s *Syntax) peekAt(src []byte, pos int) (*Lead, uint64) {
	if pos < 0 || pos > len(src)-MaxSize {
		return &noLead, 0
	}
	room := (*Room)(src[pos : pos+MaxSize])
	return &s.Leads[room[0]], binary.BigEndian.Uint64(room[1:])
}

// ReadInts fills dst as ReadInt would.
func ReadInts[T Signed](r *Reader, dst []T) *fault.Fault {
	s, src, pos := r.Syntax, r.Src, r.Pos
	for i := range dst {
		l, word := s.peekAt(src, pos)
		if v := int64(l.Arg(word)); l.IsInt64(word) && int64(T(v)) == v {
			dst[i], pos = T(v), pos+int(l.Size)
			continue
		}
		r.Pos = pos
		if f := r.ReadInt(unsafe.Pointer(&dst[i]), unsafe.Sizeof(dst[i])); f != nil {
			return f.Index(i)
		}
		pos = r.Pos
	}
	r.Pos = pos
	return nil
}

// ReadUints fills dst as ReadUint would.
func ReadUints[T Unsigned](r *Reader, dst []T) *fault.Fault {
	s, src, pos := r.Syntax, r.Src, r.Pos
	for i := range dst {
		l, word := s.peekAt(src, pos)
		if v := l.Arg(word); l.Kind == Uint && uint64(T(v)) == v {
			dst[i], pos = T(v), pos+int(l.Size)
			continue
		}
		r.Pos = pos
		if f := r.ReadUint(unsafe.Pointer(&dst[i]), unsafe.Sizeof(dst[i])); f != nil {
			return f.Index(i)
		}
		pos = r.Pos
	}
	r.Pos = pos
	return nil
}

// ReadFloat64s fills dst as ReadFloat64 would.
func (r *Reader) ReadFloat64s(dst []float64) *fault.Fault {
	lead, src := r.Syntax.Float64Lead, r.Src[r.Pos:]
	for i := range dst {
		if len(src) >= 9 && src[0] == lead {
			dst[i], src = math.Float64frombits(binary.BigEndian.Uint64(src[1:])), src[9:]
			continue
		}
		r.Pos = len(r.Src) - len(src)
		if f := r.ReadFloat64(&dst[i]); f != nil {
			return f.Index(i)
		}
		src = r.Src[r.Pos:]
	}
	r.Pos = len(r.Src) - len(src)
	return nil
}

// ReadFloat32s fills dst as ReadFloat32 would.
func (r *Reader) ReadFloat32s(dst []float32) *fault.Fault {
	lead, src := r.Syntax.Float32Lead, r.Src[r.Pos:]
	for i := range dst {
		if len(src) >= 5 && src[0] == lead {
			dst[i], src = math.Float32frombits(binary.BigEndian.Uint32(src[1:])), src[5:]
			continue
		}
		r.Pos = len(r.Src) - len(src)
		if f := r.ReadFloat32(&dst[i]); f != nil {
			return f.Index(i)
		}
		src = r.Src[r.Pos:]
	}
	r.Pos = len(r.Src) - len(src)
	return nil
}
