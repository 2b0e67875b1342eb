// Package nibble has tags that are another library's.
package nibble

type Packet struct {
	Version uint8 `bits:"4"`
	Skipped uint8
}
