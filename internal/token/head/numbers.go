package head

import (
	"encoding/binary"
	"math"

	"github.com/taut/taut/internal/fault"
)

// These functions read the elements of an array of numbers with the position in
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
		if f := ReadInt(r, &dst[i]); f != nil {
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
		if f := ReadUint(r, &dst[i]); f != nil {
			return f.Index(i)
		}
		pos = r.Pos
	}
	r.Pos = pos
	return nil
}

// ReadFloat64s fills dst as ReadFloat64 would.
func ReadFloat64s[T ~float64](r *Reader, dst []T) *fault.Fault {
	lead, src := r.Syntax.Float64Lead, r.Src[r.Pos:]
	for i := range dst {
		if len(src) >= 9 && src[0] == lead {
			dst[i], src = T(math.Float64frombits(binary.BigEndian.Uint64(src[1:]))), src[9:]
			continue
		}
		r.Pos = len(r.Src) - len(src)
		if f := ReadFloat64(r, &dst[i]); f != nil {
			return f.Index(i)
		}
		src = r.Src[r.Pos:]
	}
	r.Pos = len(r.Src) - len(src)
	return nil
}

// ReadFloat32s fills dst as ReadFloat32 would.
func ReadFloat32s[T ~float32](r *Reader, dst []T) *fault.Fault {
	lead, src := r.Syntax.Float32Lead, r.Src[r.Pos:]
	for i := range dst {
		if len(src) >= 5 && src[0] == lead {
			dst[i], src = T(math.Float32frombits(binary.BigEndian.Uint32(src[1:]))), src[5:]
			continue
		}
		r.Pos = len(r.Src) - len(src)
		if f := ReadFloat32(r, &dst[i]); f != nil {
			return f.Index(i)
		}
		src = r.Src[r.Pos:]
	}
	r.Pos = len(r.Src) - len(src)
	return nil
}
