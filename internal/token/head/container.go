package head

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/taut/taut/internal/fault"
)

// IsNil is the count of a container that is nil. Such a one is not entered.
const IsNil = -1

// Array enters an array and returns its length, or IsNil. Call Leave after its
// elements. Make room for them, of the given size, as SliceRoom says.
func (r *Reader) Array(elemSize uintptr) (int, *fault.Fault) {
	if l, n := r.peekShort(); l.Short == Array && r.claimShort(l, n, elemSize) {
		return n, nil
	}
	return r.collection(Array, elemSize)
}

// Map is Array for a map, and counts pairs. An empty array will do, since that
// is how PHP and Lua write an empty dictionary.
func (r *Reader) Map(entrySize uintptr) (int, *fault.Fault) {
	if l, n := r.peekShort(); l.Short == Map && r.claimShort(l, 2*n, entrySize) {
		return n, nil
	}
	return r.collection(Map, entrySize)
}

// claimShort is Claim for a Short head, and does nothing where that might fail.
func (r *Reader) claimShort(l *Lead, values int, elemSize uintptr) bool {
	body := r.Pos + int(l.Size)
	if values > len(r.Src)-body || values > r.unclaimed || elemSize > 1<<16 || r.Depth <= 0 {
		return false
	}
	r.Pos = body
	r.Depth--
	r.unclaimed -= values
	return true
}

func (r *Reader) collection(want Kind, elemSize uintptr) (int, *fault.Fault) {
	var t Token
	if f := r.untagged(&t); f != nil {
		return 0, f
	}
	switch {
	case t.IsNil():
		return IsNil, nil
	case t.Kind == want || want == Map && r.isEmptyArray(&t):
		return r.Claim(&t, elemSize)
	}
	return 0, t.Mismatch(want.String())
}

func (r *Reader) isEmptyArray(t *Token) bool {
	return t.Kind == Array && t.Arg == 0 && (!t.Open || r.atBreak())
}

// Claim enters the container t, having checked that the input can fill it.
func (r *Reader) Claim(t *Token, elemSize uintptr) (int, *fault.Fault) {
	n, f := r.enter(t)
	if f != nil {
		return 0, f
	}
	perElement := 1
	if t.Kind == Map {
		perElement = 2
	}
	if n > min(r.Rest(), r.unclaimed)/perElement {
		return 0, fault.New(fault.ErrInsufficientData, t.Start, "the input is too short for %s of length %d", t.Kind.String(), t.Arg)
	}
	if overflow, size := bits.Mul64(uint64(n), uint64(elemSize)); overflow != 0 || size > maxAllocation {
		return 0, fault.New(fault.ErrLimit, t.Start, "%d elements of %d bytes do not fit in memory", n, elemSize)
	}
	r.unclaimed -= perElement * n
	return n, nil
}

// maxAllocation is below the size at which make panics.
const maxAllocation = min(math.MaxInt/2, 1<<40)

// Struct enters the map that holds a struct and returns its number of pairs, or
// IsNil. If positional it takes an array too, and says so.
func (r *Reader) Struct(positional bool) (n int, isArray bool, f *fault.Fault) {
	if l, n := r.peekShort(); (l.Short == Map || l.Short == Array && positional) && r.Depth > 0 {
		r.Pos += int(l.Size)
		r.Depth--
		return n, l.Short == Array, nil
	}
	return r.anyStruct(positional)
}

func (r *Reader) anyStruct(positional bool) (n int, isArray bool, f *fault.Fault) {
	var t Token
	if f := r.untagged(&t); f != nil {
		return 0, false, f
	}
	switch {
	case t.IsNil():
		return IsNil, false, nil
	case t.Kind == Map || r.isEmptyArray(&t) || t.Kind == Array && positional:
		n, f = r.enter(&t)
		return n, t.Kind == Array && positional, f
	case positional:
		return 0, false, t.Mismatch("an array")
	case t.Kind == Array:
		return 0, false, t.Mismatch("a map; to read the fields by position, give the struct a field _ with the tag option toarray")
	}
	return 0, false, t.Mismatch("a map")
}

func (r *Reader) enter(t *Token) (int, *fault.Fault) {
	if r.Depth <= 0 {
		return 0, TooDeep(t.Start)
	}
	if t.Open {
		if f := r.enterOpen(t); f != nil {
			return 0, f
		}
	}
	r.Depth--
	return int(min(t.Arg, math.MaxInt)), nil
}

// Leave ends the container that was entered last.
func (r *Reader) Leave() {
	if r.Depth++; r.Depth == r.breakDepth {
		r.leaveOpen()
	}
}

// A Key is that of a struct's member. If it is neither text nor an integer, no
// member has it.
type Key struct {
	Text          []byte
	Int           int64
	IsText, IsInt bool
}

// String shows k in a message.
func (k *Key) String() string {
	switch {
	case k.IsText:
		return strconv.Quote(string(k.Text[:min(len(k.Text), 64)]))
	case k.IsInt:
		return strconv.FormatInt(k.Int, 10)
	}
	return "here"
}

// Key reads the key of one pair of a struct into k.
func (r *Reader) Key(k *Key) *fault.Fault {
	if text, ok := r.PlainString(); ok {
		*k = Key{Text: text, IsText: true}
		return nil
	}
	var t Token
	if f := r.untagged(&t); f != nil {
		return f
	}
	*k = Key{}
	switch {
	case t.Kind == String || t.Kind == Bytes:
		k.Text, k.IsText = t.Data, true
	case t.Kind == Uint && t.Arg <= math.MaxInt64:
		k.Int, k.IsInt = int64(t.Arg), true
	case t.Kind == Negative && t.Arg <= math.MaxInt64:
		k.Int, k.IsInt = int64(^t.Arg), true
	default:
		return r.skipRest(&t)
	}
	return nil
}

// Missing returns the Fault for a required member that the struct at start lacks.
func Missing(start int, key string) *fault.Fault {
	return fault.New(fault.ErrMismatch, start, "the required key %q is missing", key)
}

// UnknownKey returns the Fault for a key at start that no member of a struct has.
func UnknownKey(start int, structType string, key *Key) *fault.Fault {
	return fault.New(fault.ErrMismatch, start, "%s has no field for the key %s", structType, key.String())
}

// RepeatedKey returns the Fault for the key at start, which has come before.
func RepeatedKey(start int) *fault.Fault {
	return fault.New(fault.ErrMismatch, start, "the key is repeated")
}

// TooLong returns the Fault for n elements that are to go into a Go array.
func TooLong(start, n, length int) *fault.Fault {
	return fault.New(fault.ErrMismatch, start, "found %d elements, want at most %d", n, length)
}
