// Package specimen holds the types that reflect cannot make at random: those
// with methods, recursion, type parameters or unexported parts.
package specimen

import (
	"errors"
	"math/rand/v2"
	"strings"
)

type (
	// Named forms of the plain kinds.
	Flag   bool
	Level  int16
	Octet  uint8
	Name   string
	Names  []Name
	Octets []Octet
	Ledger map[Name]Level
	Handle *Level
	Object interface{}

	// A Tree is recursive through a slice, a pointer and a map.
	Tree struct {
		Value  any
		Kids   []Tree
		Next   *Tree `json:",omitempty"`
		ByName map[string]*Tree
	}

	// A Pair is generic.
	Pair[A, B any] struct {
		First  A
		Second []B
	}

	// Generic holds instances of Pair.
	Generic struct {
		Plain  Pair[int, string]
		Nested Pair[Pair[Flag, Octet], *Level]
	}

	// Base is embedded by others.
	Base   struct{ X, Y int8 }
	hidden struct{ H string }

	// Derived embeds an unexported struct and a pointer.
	Derived struct {
		hidden
		*Base
		Y uint16 `codec:"why,required" json:"why"`
	}

	// A Row is an array in the binary formats.
	Row struct {
		_ struct{} `codec:",toarray"`
		*Base
		A float32 `codec:",required"`
		B []string
	}

	// Keyed has integers for keys in the binary formats.
	Keyed struct {
		A int  `codec:"1,keyasint"`
		B bool `codec:"-300,keyasint,omitempty"`
		C int  `codec:"1"`
	}
)

// Odd counts as zero when it is odd.
type Odd uint8

// IsZero is the hook of omitzero.
func (o *Odd) IsZero() bool { return *o&1 == 1 }

// Word codes itself as text, and refuses a question.
type Word struct{ text string }

// ErrQuestion is the error of Word's hooks.
var ErrQuestion = errors.New("a question")

func (w *Word) check() error {
	if strings.Contains(w.text, "?") {
		return ErrQuestion
	}
	return nil
}

// Randomize is for modeltest.
func (w *Word) Randomize(r *rand.Rand) {
	w.text = strings.Repeat("ab", r.IntN(40)) + strings.Repeat("?", r.IntN(40)/39)
}

// MarshalText is a hook.
func (w Word) MarshalText() ([]byte, error) { return []byte(w.text), w.check() }

// UnmarshalText is a hook.
func (w *Word) UnmarshalText(text []byte) error { w.text = string(text); return w.check() }

// Blob codes itself as bytes, with pointer methods.
type Blob []byte

// MarshalBinary is a hook.
func (b *Blob) MarshalBinary() ([]byte, error) { return *b, nil }

// UnmarshalBinary is a hook.
func (b *Blob) UnmarshalBinary(data []byte) error { *b = append(Blob{}, data...); return nil }

// Extension is a Blob under a number in each binary format.
type Extension struct{ Blob }

func (Extension) MsgpackExt() int8 { return 7 }
func (Extension) BincExt() int8    { return 7 }
func (Extension) SimpleExt() int8  { return -7 }
func (Extension) CBORTag() uint64  { return 700 }

// Celsius is a slice under a tag in CBOR.
type Celsius []float32

func (Celsius) CBORTag() uint64 { return 40 }

// Digit has each format's own hook, and is one byte in all of them.
type Digit struct{ Value byte }

func (d *Digit) set(data []byte) error { d.Value = data[0]; return nil }

func (d *Digit) MarshalMsgpack() ([]byte, error)    { return []byte{d.Value % 10}, nil }
func (d *Digit) MarshalCBOR() ([]byte, error)       { return []byte{d.Value % 25}, nil } // 24 is cut short
func (d *Digit) MarshalJSON() ([]byte, error)       { return []byte{'0' + d.Value%11}, nil }
func (d *Digit) UnmarshalMsgpack(data []byte) error { return d.set(data) }
func (d *Digit) UnmarshalCBOR(data []byte) error    { return d.set(data) }
func (d *Digit) UnmarshalJSON(data []byte) error    { return d.set(data) }

// Grade is a number that JSON writes in letters, also as a key or in quotes.
type Grade uint8

// MarshalText is a hook.
func (g Grade) MarshalText() ([]byte, error) { return []byte(strings.Repeat("+", int(g))), nil }

// UnmarshalText is a hook.
func (g *Grade) UnmarshalText(text []byte) error { *g = Grade(len(text)); return nil }

// Rank is read by UnmarshalJSON, even as a key.
type Rank int8

// UnmarshalJSON is a hook.
func (r *Rank) UnmarshalJSON(data []byte) error { *r = Rank(len(data)); return nil }

// UnmarshalText is a hook that JSON never calls.
func (*Rank) UnmarshalText([]byte) error { return ErrQuestion }

// These pointer types lack the methods of what they point at.
type (
	WordPointer  *Word
	DigitPointer *Digit
	OddPointer   *Odd
)

// OneWay can be written and not read.
type OneWay struct{ n int }

// MarshalText is a hook.
func (o OneWay) MarshalText() ([]byte, error) { return []byte{'a' + byte(o.n)}, nil }

// Secret can be read and not written.
type Secret struct{ size int }

// UnmarshalText is a hook.
func (s *Secret) UnmarshalText(text []byte) error { s.size = len(text); return nil }

// WordHandle is a pointer type that has none of its element's methods.
type WordHandle *Word
