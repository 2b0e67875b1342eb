package scan

import (
	"encoding/binary"
	"unsafe"
)

// copyWords ends with a word that overlaps the one before it.
func copyWords(to *byte, s string) bool {
	le, n := binary.LittleEndian, len(s)
	dst, src := unsafe.Slice(to, n), unsafe.Slice(unsafe.StringData(s), n)
	var stops uint64
	switch {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			w := le.Uint64(src[i:])
			le.PutUint64(dst[i:], w)
			stops |= htmlStops(w)
		}
		w := le.Uint64(src[n-8:])
		le.PutUint64(dst[n-8:], w)
		stops |= htmlStops(w)
	case n >= 4:
		head, tail := le.Uint32(src), le.Uint32(src[n-4:])
		le.PutUint32(dst, head)
		le.PutUint32(dst[n-4:], tail)
		stops = htmlStops(uint64(head) | uint64(tail)<<32)
	default:
		for i, c := range src {
			dst[i] = c
			stops |= uint64(classes[c] >> HTML)
		}
	}
	return stops == 0
}
