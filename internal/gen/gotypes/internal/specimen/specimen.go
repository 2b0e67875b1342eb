// Package specimen declares types for a test that reads them both from source
// and through reflect.
package specimen

import (
	"math/big"
	"net/netip"
	"time"
)

type (
	Level       uint8
	Duration    = time.Duration
	List[T any] = []T

	Box[T any] struct {
		Value T
		Next  *Box[T]
	}

	// Stamped has the methods of time.Time.
	Stamped struct{ time.Time }

	// Ambiguous has two MarshalText at one depth, and so has none.
	Ambiguous struct {
		time.Time
		netip.Addr
	}

	// Impostor has a hook's name but not its signature.
	Impostor struct{}

	// All holds one of everything.
	All struct {
		Level `other:"4" json:"level,omitempty"`
		*Stamped

		Bytes    []byte
		Runes    [3]rune
		Wait     Duration
		Levels   List[Level]
		Boxes    map[string]Box[int]
		Any      any
		Err      error
		Big      big.Int
		Both     Ambiguous
		Impostor Impostor
		Self     *All
		_        uint16
	}
)

func (Impostor) MarshalText() (string, error) { return "", nil }
