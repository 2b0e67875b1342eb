package head

import "github.com/taut/taut/internal/memory"

// AppendScalars appends an array of the n elements from first onward.
func (s *Syntax) AppendScalars(b []byte, scalar Scalar, first memory.Pointer, n int) []byte {
	if cap(b)-len(b) >= MaxSize {
		b = b[:len(b)+s.Arrays.Put(spare(b), uint64(n))]
	} else {
		b = s.Arrays.appendTight(b, uint64(n))
	}
	switch scalar {
	case Bools:
		for _, v := range memory.Slice[bool](first, n) {
			b = s.AppendBool(b, v)
		}
	case Strings:
		var others []string
		b, others = s.putStrings(b, memory.Slice[string](first, n))
		for _, text := range others {
			b = s.AppendString(b, text)
		}
	case Signeds + 1:
		return appendIntegers(s, b, memory.Slice[int8](first, n))
	case Signeds + 2:
		return appendIntegers(s, b, memory.Slice[int16](first, n))
	case Signeds + 4:
		return appendIntegers(s, b, memory.Slice[int32](first, n))
	case Signeds + 8:
		return appendIntegers(s, b, memory.Slice[int64](first, n))
	case Unsigneds + 1:
		return appendIntegers(s, b, memory.Slice[uint8](first, n))
	case Unsigneds + 2:
		return appendIntegers(s, b, memory.Slice[uint16](first, n))
	case Unsigneds + 4:
		return appendIntegers(s, b, memory.Slice[uint32](first, n))
	case Unsigneds + 8:
		return appendIntegers(s, b, memory.Slice[uint64](first, n))
	case Floats + 4:
		for _, v := range memory.Slice[float32](first, n) {
			if cap(b)-len(b) >= MaxSize && s.PutFloat32(spare(b), v) != 0 {
				b = b[:len(b)+5]
			} else {
				b = s.AppendFloat32(b, v)
			}
		}
	default:
		for _, v := range memory.Slice[float64](first, n) {
			if cap(b)-len(b) >= MaxSize && s.PutFloat64(spare(b), v) != 0 {
				b = b[:len(b)+9]
			} else {
				b = s.AppendFloat64(b, v)
			}
		}
	}
	return b
}

func appendIntegers[T Signed | Unsigned](s *Syntax, b []byte, vs []T) []byte {
	isSigned := ^T(0) < 0
	for _, v := range vs {
		switch hasRoom := cap(b)-len(b) >= MaxSize; {
		case hasRoom && isSigned:
			b = b[:len(b)+s.putIntEvenly(spare(b), int64(v))]
		case hasRoom:
			b = b[:len(b)+s.putUintEvenly(spare(b), uint64(v))]
		case isSigned:
			b = s.AppendInt(b, int64(v))
		default:
			b = s.AppendUint(b, uint64(v))
		}
	}
	return b
}

// putStrings appends texts for as long as they are short and have room, and returns
// the others. It calls nothing, so its state stays in registers.
func (s *Syntax) putStrings(b []byte, texts []string) ([]byte, []string) {
	out, size := memory.First(b), len(b)
	for i, text := range texts {
		if len(text) > ShortText || size+len(text)+MaxSize >= cap(b) {
			return b[:size], texts[i:]
		}
		size += s.Strings.PutData(out.Add(size).Unsafe(), text)
	}
	return b[:size], nil
}
