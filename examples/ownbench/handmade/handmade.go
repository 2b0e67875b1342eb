// Package handmade is a hand-written codec to try "taut bench --peer" on.
package handmade

import (
	"encoding/binary"
	"io"

	"github.com/taut/taut/examples/ownbench/shop"
)

// Append writes an order after dst.
func Append(dst []byte, o *shop.Order) ([]byte, error) {
	dst = binary.AppendUvarint(dst, o.ID)
	return append(dst, o.Customer...), nil
}

// Unmarshal reads what Append wrote.
func Unmarshal(src []byte, o *shop.Order) error {
	id, n := binary.Uvarint(src)
	if n <= 0 {
		return io.ErrUnexpectedEOF
	}
	o.ID, o.Customer = id, string(src[n:])
	return nil
}
