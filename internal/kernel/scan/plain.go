package scan

import (
	"encoding/binary"
	"unicode/utf8"
)

func plainWords(b []byte, class Class) int {
	i := 0
	for {
		i += textWords(b[i:], class)
		if i == len(b) || b[i] < utf8.RuneSelf {
			return i
		}
		// Stay here over the spaces and punctuation between words of other scripts.
		for ascii := 0; ascii < 4; {
			if i == len(b) {
				return i
			}
			c := b[i]
			switch {
			case c < utf8.RuneSelf:
				if class.Has(c) {
					return i
				}
				i++
				ascii++
				continue
			case c-0xc2 < 0xe0-0xc2 && i+1 < len(b) && b[i+1]&0xc0 == 0x80:
				i += 2
			case c-0xe3 < 0xed-0xe3 && len(b)-i >= 4 && binary.LittleEndian.Uint32(b[i:])&0xc0c000 == 0x808000:
				i += 3
			default:
				r, size := utf8.DecodeRune(b[i:])
				if size == 1 || r|1 == '\u2029' {
					return i
				}
				i += size
			}
			ascii = 0
		}
	}
}
