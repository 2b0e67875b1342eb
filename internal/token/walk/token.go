package walk

import (
	"bytes"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/head"
)

// Numeral is the kind of a JSON number. Its Raw is left as it was written, since
// no Go type holds them all.
const Numeral head.Kind = 255

// A Role is what a value is to its container.
type Role uint8

// The roles. A value at the top is an Element with the Index 0.
const (
	Element Role = iota
	Key
	Value
)

// A Place is where in its document a value stands.
type Place struct {
	Role  Role
	Depth int
	Index uint64 // of the element or the pair

	// Tagged says that the previous token was a tag on this value.
	Tagged bool
	Tag    uint64
}

// A Token is a scalar, a tag, or the start or end of a container. Every
// container ends in a Break whose Arg is its count, whether the input has bytes
// for that or not.
type Token struct {
	head.Token
	Place
	Closes head.Kind // of a Break: Array or Map
	Format *Format
	Offset int64  // in the input
	Raw    []byte // as the input has it
	After  []byte // the rest of the value of the sequence that it is in
}

// WasMended reports whether t is a string in which MendedSequence put U+FFFD.
func (t *Token) WasMended() bool {
	if t.Format != JSON || !bytes.ContainsRune(t.Data, '\ufffd') {
		return false
	}
	_, end := stringAt(t.Raw, 0)
	return end == 0
}

// IsTime reports whether t is a format's own time, or the content of a time's tag.
func (t *Token) IsTime() bool { return t.Kind == head.Time || t.Tagged && t.Tag <= head.TagTimeEpoch }

// Time returns the time of a token that IsTime.
func (t *Token) Time() (time.Time, *fault.Fault) {
	if t.Tagged && (t.Kind == head.Tag || (t.Tag == head.TagTimeText) != (t.Kind == head.String)) {
		return time.Time{}, t.Mismatch("the content of a time's tag")
	}
	r := head.Reader{Syntax: t.Format.Syntax}
	return r.Time(&t.Token)
}
