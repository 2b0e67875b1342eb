// Package shape has the types that the tests of bounds decode into.
package shape

// A Page takes 4 KiB, and as little as one byte of input.
type Page struct {
	N    int
	Room [511]int64 `json:"-" taut:"-"`
}

// A Book nests slices, whose declared lengths add up.
type Book struct {
	Parts []Book
	Page  Page
}

// A Seat is a small struct with pointers in it.
type Seat struct{ Name string }

// Lists has small slices of each kind that may share a block.
type Lists struct {
	Strings [][]string
	Anys    [][]any
	Seats   [][]Seat
	Bytes   [][][]byte
}

// A Token records the receiver of each call of its methods.
type Token struct{ Text string }

// A Sighting is a receiver, and what it held when its method returned.
type Sighting struct {
	Receiver *Token
	Text     string
}

// Sightings is every call so far.
var Sightings []Sighting

func (t *Token) seen() { Sightings = append(Sightings, Sighting{t, t.Text}) }

// MarshalText returns the text.
func (t *Token) MarshalText() ([]byte, error) { t.seen(); return []byte(t.Text), nil }

// UnmarshalText sets the text.
func (t *Token) UnmarshalText(text []byte) error { t.Text = string(text); t.seen(); return nil }

// IsZero is called for omitzero.
func (t *Token) IsZero() bool { t.seen(); return t.Text == "" }

// A Holder has Tokens inside it.
type Holder struct {
	One  Token `json:",omitzero"`
	Pair [2]Token
}

// Tokens has a Token in each place that has no address of its own.
type Tokens struct {
	Values  map[string]Token
	Keys    map[Token]int `json:",omitempty"`
	Holders map[int]Holder
	Lists   map[string][]Token
	Any     any `json:",omitempty"`
}

// A Loop can hold itself in each way.
type Loop struct {
	Text  string
	Next  *Loop
	List  []Loop
	Table map[string]Loop
	Any   any
}
