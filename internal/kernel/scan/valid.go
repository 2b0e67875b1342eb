package scan

import "unicode/utf8"

// Valid is utf8.Valid, which it outruns on long text that is not ASCII.
func Valid(b []byte) bool {
	for len(b) >= 64 {
		plain := Plain(b, ASCII)
		if plain < 16 { // too many stops for the vector code to pay
			plain = 48
			for i := 1; i < utf8.UTFMax && !utf8.RuneStart(b[plain]); i++ {
				plain++
			}
			if !utf8.Valid(b[:plain]) {
				return false
			}
		} else if plain < len(b) && b[plain] < utf8.RuneSelf {
			plain++
		}
		b = b[plain:]
	}
	return utf8.Valid(b)
}
