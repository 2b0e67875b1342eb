package head

import "unsafe"

// ShortText is the longest string that is copied without a call. Overlapping
// moves make each range of lengths one path, and each function inlines.
const ShortText = 32

// CopyOver16 copies text, of 17 to 32 bytes.
func CopyOver16(to unsafe.Pointer, text string) {
	from, last := unsafe.Pointer(unsafe.StringData(text)), len(text)-16
	*(*[16]byte)(to) = *(*[16]byte)(from)
	*(*[16]byte)(unsafe.Add(to, last)) = *(*[16]byte)(unsafe.Add(from, last))
}

// Copy4To16 copies text, of 4 to 16 bytes. The middle moves matter from 9 on.
func Copy4To16(to unsafe.Pointer, text string) {
	from, last, step := unsafe.Pointer(unsafe.StringData(text)), len(text)-4, (len(text)-1)&8>>1
	*(*[4]byte)(to) = *(*[4]byte)(from)
	*(*[4]byte)(unsafe.Add(to, step)) = *(*[4]byte)(unsafe.Add(from, step))
	*(*[4]byte)(unsafe.Add(to, last-step)) = *(*[4]byte)(unsafe.Add(from, last-step))
	*(*[4]byte)(unsafe.Add(to, last)) = *(*[4]byte)(unsafe.Add(from, last))
}

// CopyUnder4 copies text, of 0 to 3 bytes.
func CopyUnder4(to unsafe.Pointer, text string) {
	for i := range len(text) & 3 {
		*(*byte)(unsafe.Add(to, i)) = text[i]
	}
}

// AppendString appends text.
func (s *Syntax) AppendString(b []byte, text string) []byte {
	n := len(text)
	if n > ShortText || cap(b)-len(b) <= MaxSize+n {
		return append(s.Strings.Append(b, uint64(n)), text...)
	}
	room := spare(b)
	size := s.Strings.Put(room, uint64(n))
	if body := unsafe.Add(unsafe.Pointer(room), size); n > 16 {
		CopyOver16(body, text)
	} else if n >= 4 {
		Copy4To16(body, text)
	} else {
		CopyUnder4(body, text)
	}
	return b[:len(b)+size+n]
}

// spare returns the Room at the end of b. The caller has checked for it.
func spare(b []byte) *Room { return (*Room)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b))) }
