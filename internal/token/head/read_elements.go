package head

import (
	"encoding/binary"
	"math"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
)

// ReadScalars reads the elements of an array that starts at first, from the index
// done up to n. A Fault has the element's index in its path.
func (r *Reader) ReadScalars(scalar Scalar, first memory.Pointer, done, n int) *fault.Fault {
	switch scalar {
	case Bools:
		return readEach(memory.Slice[bool](first, n), done, func(p *bool) *fault.Fault { return r.ReadBool(p) })
	case Strings:
		return readEach(memory.Slice[string](first, n), done, func(p *string) *fault.Fault { return r.ReadString(p) })
	case Signeds + 1:
		return readIntegers(r, memory.Slice[int8](first, n), done)
	case Signeds + 2:
		return readIntegers(r, memory.Slice[int16](first, n), done)
	case Signeds + 4:
		return readIntegers(r, memory.Slice[int32](first, n), done)
	case Signeds + 8:
		return readIntegers(r, memory.Slice[int64](first, n), done)
	case Unsigneds + 1:
		return readIntegers(r, memory.Slice[uint8](first, n), done)
	case Unsigneds + 2:
		return readIntegers(r, memory.Slice[uint16](first, n), done)
	case Unsigneds + 4:
		return readIntegers(r, memory.Slice[uint32](first, n), done)
	case Unsigneds + 8:
		return readIntegers(r, memory.Slice[uint64](first, n), done)
	case Floats + 4:
		return r.readFloat32s(memory.Slice[float32](first, n), done)
	}
	return r.readFloat64s(memory.Slice[float64](first, n), done)
}

func readIntegers[T Signed | Unsigned](r *Reader, dst []T, done int) (f *fault.Fault) {
	isSigned := ^T(0) < 0
	leads, src, pos := &r.Syntax.Leads, r.Src, r.Pos
	dst = dst[done:]
	for i := range dst {
		if uint(pos) < uint(len(src)) {
			l := &leads[src[pos]]
			if end := pos + int(l.Size); 8 <= end && end <= len(src) {
				word := WordBefore(memory.First(src).Unsafe(), end)
				if v := l.Arg(word); uint64(T(v)) == v && (isSigned && l.IsInt64(word) || !isSigned && l.Kind == Uint) {
					dst[i], pos = T(v), end
					continue
				}
			}
		}
		if r.Pos = pos; isSigned {
			f = r.ReadInt(memory.Of(&dst[i]), memory.SizeOf[T]())
		} else {
			f = r.ReadUint(memory.Of(&dst[i]), memory.SizeOf[T]())
		}
		if f != nil {
			return f.Index(done + i)
		}
		pos = r.Pos
	}
	r.Pos = pos
	return nil
}

func readEach[T any](dst []T, done int, read func(*T) *fault.Fault) *fault.Fault {
	return inline.One(func() *fault.Fault {
		for i := done; i < len(dst); i++ {
			if f := read(&dst[i]); f != nil {
				return f.Index(i)
			}
		}
		return nil
	})
}

func (r *Reader) readFloat32s(dst []float32, done int) *fault.Fault {
	lead := r.Syntax.Float32Lead
	for i := done; i < len(dst); i++ {
		src := r.Src[r.Pos:]
		for ; i < len(dst) && len(src) > 5 && src[0] == lead; i, src = i+1, src[5:] {
			dst[i] = math.Float32frombits(binary.BigEndian.Uint32(src[1:]))
		}
		if r.Pos = len(r.Src) - len(src); i < len(dst) {
			if f := r.ReadFloat32(&dst[i]); f != nil {
				return f.Index(i)
			}
		}
	}
	return nil
}

func (r *Reader) readFloat64s(dst []float64, done int) *fault.Fault {
	for i := done; i < len(dst); i++ {
		if r.QuickFloat64(&dst[i]) {
			continue
		}
		if f := r.ReadFloat64(&dst[i]); f != nil {
			return f.Index(i)
		}
	}
	return nil
}
