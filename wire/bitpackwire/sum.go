package bitpackwire

import (
	"github.com/taut/taut/internal/token/checksum"
)

// A Checksum describes one sum of a message. Positions are in bits.
type Checksum struct {
	Kind     uint8 // as package checksum numbers them
	From, To int64 // what it covers, which is whole bytes
	At       int64 // where it is itself
	Width    int
	Order    Order // of the bits that it covers
	Pseudo   uint64
}

func (c *Checksum) span() checksum.Span {
	return checksum.Span{From: c.From, To: c.To, Own: c.At, Width: c.Width, MSB: bool(c.Order)}
}

// Of returns the sum to write, whose own bits are still zeros. If the Kind is 0, custom
// works it out.
func (c *Checksum) Of(message []byte, custom func([]byte) uint64) uint64 {
	return c.span().Sum(message, checksum.Kind(c.Kind), c.Pseudo, custom, false)
}

// Passes reports whether the sum that was found in message is right.
func (c *Checksum) Passes(message []byte, found uint64, custom func([]byte) uint64) bool {
	mask := uint64(1)<<c.Width - 1
	return checksum.Kind(c.Kind).Passes(found&mask, c.span().Sum(message, checksum.Kind(c.Kind), c.Pseudo, custom, true)&mask)
}

// Words adds up the 16-bit words of an address in a pseudo-header.
func Words(address []byte) uint64 { return checksum.Words(address) }

// WordsOf is Words for a number.
func WordsOf(x uint64) uint64 { return checksum.WordsOf(x) }
