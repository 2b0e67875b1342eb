package head

import (
	"encoding/binary"
	"unsafe"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/inline"
)

// ShortText is the longest string that is copied without a call.
const ShortText = block.MostCopied

// PutString writes text, which is no longer than ShortText, where there is room for
// it and for MaxSize more.
func (s *Syntax) PutString(out unsafe.Pointer, text string) int {
	return inline.One(func() int {
		packed := s.Strings.small[uint8(len(text))]
		binary.LittleEndian.PutUint32((*[4]byte)(out)[:], packed)
		block.Copy(unsafe.Add(out, packed>>24), unsafe.Pointer(unsafe.StringData(text)), len(text))
		return int(packed>>24) + len(text)
	})
}

// AppendString appends text.
func (s *Syntax) AppendString(b []byte, text string) []byte {
	if len(text) > ShortText || cap(b)-len(b) <= MaxSize+len(text) {
		return append(s.Strings.Append(b, uint64(len(text))), text...)
	}
	return b[:len(b)+s.PutString(unsafe.Pointer(spare(b)), text)]
}

// spare returns the Room at the end of b. The caller has checked for it.
func spare(b []byte) *Room { return (*Room)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b))) }
