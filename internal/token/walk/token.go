package walk

import (
	"math/big"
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

// MaxBignum bounds the bytes or digits of an integer that changes its base,
// which takes more than linear time.
const MaxBignum = 4096

// IsBignum reports whether t is the content of a bignum's tag.
func (t *Token) IsBignum() bool {
	return t.Tagged && (t.Tag == head.TagBignum || t.Tag == head.TagNegativeBignum)
}

// Bignum returns the integer of a token that IsBignum, or of a Numeral with no
// fraction or exponent.
func (t *Token) Bignum() (*big.Int, *fault.Fault) {
	v := new(big.Int)
	switch {
	case t.Kind != Numeral && t.Kind != head.Bytes:
		return nil, t.Mismatch("the byte string of a bignum")
	case len(t.Data) > MaxBignum:
		return nil, fault.New(fault.ErrLimit, t.Start, "the integer is longer than %d bytes", MaxBignum)
	case t.Kind == Numeral:
		v.SetString(string(t.Data), 10)
	case t.Tag == head.TagNegativeBignum:
		v.Not(v.SetBytes(t.Data))
	default:
		v.SetBytes(t.Data)
	}
	return v, nil
}
