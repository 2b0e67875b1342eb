// Package b64 is base64.StdEncoding, 24 bytes at a time with AVX2.
package b64

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
)

// Append appends the encoding of src to dst.
func Append(dst, src []byte) []byte {
	dst = slices.Grow(dst, base64.StdEncoding.EncodedLen(len(src)))
	n := encodeVectors(dst[len(dst):cap(dst)], src)
	dst, src = dst[:len(dst)+n/3*4], src[n:]
	for ; len(src) >= 8; src = src[6:] {
		dst = binary.LittleEndian.AppendUint64(dst, encodeWord(binary.BigEndian.Uint64(src)))
	}
	return base64.StdEncoding.AppendEncode(dst, src)
}

// encodeWord encodes the top six bytes of w as eight characters, all at once.
func encodeWord(w uint64) uint64 {
	const each = 0x0101010101010101
	w = w>>40 | w>>16&0xffffff<<32
	w = w>>12&0x00000fff00000fff | w&0x00000fff00000fff<<16
	w = w>>6&0x003f003f003f003f | w&0x003f003f003f003f<<8

	// Each range of the alphabet adds its distance from the one before.
	from := func(first uint64) uint64 { return (w + (0x80-first)*each) >> 7 & each }
	return w + 'A'*each + from(26)*('a'-'Z'-1) + from(63)*('/'-'+'-1) - from(52)*('z'+1-'0') - from(62)*('9'+1-'+')
}

// Decode is base64.StdEncoding.Decode.
func Decode(dst, src []byte) (int, error) {
	done := decodeVectors(dst, src)
	n, err := base64.StdEncoding.Decode(dst[done/4*3:], src[done:])
	if offset, isCorrupt := err.(base64.CorruptInputError); isCorrupt {
		err = offset + base64.CorruptInputError(done)
	}
	return done/4*3 + n, err
}
