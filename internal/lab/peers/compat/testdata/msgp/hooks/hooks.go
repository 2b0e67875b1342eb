// Package hooks has types whose methods for msgp are written by hand.
package hooks

import (
	"fmt"

	"github.com/tinylib/msgp/msgp"
)

// Money is written as text.
type Money struct{ Cents uint16 }

func (m Money) Msgsize() int { return 16 }

func (m Money) MarshalMsg(b []byte) ([]byte, error) {
	return msgp.AppendString(b, fmt.Sprint(m.Cents, "c")), nil
}

func (m *Money) UnmarshalMsg(b []byte) ([]byte, error) {
	text, rest, err := msgp.ReadStringBytes(b)
	if err == nil {
		_, err = fmt.Sscanf(text, "%dc", &m.Cents)
	}
	return rest, err
}

// Point is an extension.
type Point struct{ X, Y uint8 }

func (p *Point) ExtensionType() int8            { return 20 }
func (p *Point) Len() int                       { return 2 }
func (p *Point) MarshalBinaryTo(b []byte) error { b[0], b[1] = p.X, p.Y; return nil }
func (p *Point) UnmarshalBinary(b []byte) error { p.X, p.Y = b[0], b[1]; return nil }

// Both is an extension only in a field that says so.
type Both struct {
	Money
	Point
}
