package head

import "unsafe"

// ShortText is the longest string that is copied without a call. Overlapping
// moves make each range of lengths one path, and each function inlines.
const ShortText = 32

// CopyOver16 copies text, of 17 to 32 bytes.
func CopyOver16(room *[ShortText]byte, text string) {
	to, from, last := unsafe.Pointer(room), unsafe.Pointer(unsafe.StringData(text)), len(text)-16
	*(*[16]byte)(to) = *(*[16]byte)(from)
	*(*[16]byte)(unsafe.Add(to, last)) = *(*[16]byte)(unsafe.Add(from, last))
}

// Copy4To16 copies text, of 4 to 16 bytes.
func Copy4To16(room *[ShortText]byte, text string) {
	to, from, last, step := unsafe.Pointer(room), unsafe.Pointer(unsafe.StringData(text)), len(text)-4, (len(text)-1)&8>>1
	*(*[4]byte)(to) = *(*[4]byte)(from)
	*(*[4]byte)(unsafe.Add(to, step)) = *(*[4]byte)(unsafe.Add(from, step))
	*(*[4]byte)(unsafe.Add(to, last-step)) = *(*[4]byte)(unsafe.Add(from, last-step))
	*(*[4]byte)(unsafe.Add(to, last)) = *(*[4]byte)(unsafe.Add(from, last))
}

// CopyUnder4 copies text, of 0 to 3 bytes.
func CopyUnder4(room *[ShortText]byte, text string) {
	for i := range len(text) & 3 {
		room[i] = text[i]
	}
}
