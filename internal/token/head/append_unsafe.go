package head

import (
	"encoding/binary"
	"unsafe"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/inline"
)

// ShortText is the longest string that is copied without a call.
const ShortText = block.MostCopied

// PutData writes a head and text, which is no longer than ShortText, where there is room for
// it and for MaxSize more.
func (h *Heads) PutData(out unsafe.Pointer, text string) int {
	return inline.One(func() int {
		packed := h.small[uint8(len(text))]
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
	return b[:len(b)+s.Strings.PutData(unsafe.Pointer(spare(b)), text)]
}

// extend lengthens b by n bytes, for which the caller has checked that it has room.
func extend(b []byte, n int) []byte { return b[:len(b)+n] }

// The methods below are the Append methods, made to inline for generated code.

// InlineUint appends v.
func (s *Syntax) InlineUint(b []byte, v uint64) []byte {
	return inline.One(func() []byte {
		if cap(b)-len(b) >= MaxSize {
			return extend(b, s.PutUint(spare(b), v))
		}
		return s.Ints[0].appendTight(b, v)
	})
}

// InlineInt appends v.
func (s *Syntax) InlineInt(b []byte, v int64) []byte {
	return inline.One(func() []byte {
		if v >= 0 && cap(b)-len(b) >= MaxSize {
			return extend(b, s.PutUint(spare(b), uint64(v)))
		}
		return s.AppendInt(b, v)
	})
}

// InlineFloat64 appends f.
func (s *Syntax) InlineFloat64(b []byte, f float64) []byte {
	return inline.One(func() []byte {
		if cap(b)-len(b) >= MaxSize && s.PutFloat64(spare(b), f) != 0 {
			return extend(b, MaxSize)
		}
		return s.AppendFloat64(b, f)
	})
}

// spare returns the Room at the end of b. The caller has checked for it.
func spare(b []byte) *Room { return (*Room)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b)), len(b))) }
