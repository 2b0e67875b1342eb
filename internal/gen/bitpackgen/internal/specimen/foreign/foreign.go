// Package foreign has types that the specimens take from another package.
package foreign

// A Pair is two of anything.
type Pair[T any] struct{ First, Second T }

type origin struct{ Host, Port uint8 }

// A Stamp promotes the fields of a type that no other package can name.
type Stamp struct {
	origin
	Ticks uint16
}
