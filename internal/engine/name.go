package engine

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
)

// A Name is the key of a member, or the name of a union's case, however a format
// writes it. One that was just read may share its Text with the input.
type Name struct {
	Text string
	Int  int64
	Kind NameKind
}

// A NameKind says what kind of value a Name is.
type NameKind uint8

const (
	OtherName NameKind = iota // Text is its encoding
	TextName
	BytesName
	IntName
	LargeName // Int holds a uint64 that does not fit an int64
)

// NameOf returns v as a Name, whose Kind is OtherName unless v is a string or an
// integer, or an interface that holds one.
func NameOf(v reflect.Value) Name {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	switch {
	case v.Kind() == reflect.String:
		return Name{Text: v.String(), Kind: TextName}
	case v.CanInt():
		return Name{Int: v.Int(), Kind: IntName}
	case v.CanUint():
		return UnsignedName(v.Uint())
	}
	return Name{}
}

// UnsignedName returns n as a Name.
func UnsignedName(n uint64) Name {
	if n > math.MaxInt64 {
		return Name{Int: int64(n), Kind: LargeName}
	}
	return Name{Int: int64(n), Kind: IntName}
}

// ParseName returns the integer whose Spelling is text, if there is one.
func ParseName(text string) (n Name, ok bool) {
	if signed, err := strconv.ParseInt(text, 10, 64); err == nil {
		n = Name{Int: signed, Kind: IntName}
	} else if unsigned, err := strconv.ParseUint(text, 10, 64); err == nil {
		n = UnsignedName(unsigned)
	}
	return n, n.Kind != OtherName && n.Spelling() == text
}

// AsText returns n with bytes taken for text, as a struct's keys are.
func (n Name) AsText() Name {
	if n.Kind == BytesName {
		n.Kind = TextName
	}
	return n
}

// Spelling returns n as a JSON key, without quotes.
func (n Name) Spelling() string {
	switch n.Kind {
	case IntName:
		return strconv.FormatInt(n.Int, 10)
	case LargeName:
		return strconv.FormatUint(uint64(n.Int), 10)
	}
	return n.Text
}

// String shows n in a message.
func (n Name) String() string {
	text := n.Text[:min(len(n.Text), 64)]
	switch n.Kind {
	case TextName:
		return strconv.Quote(text)
	case BytesName:
		return strconv.Quote(text) + " (as bytes)"
	case OtherName:
		return "that is neither a string nor an integer"
	}
	return n.Spelling()
}

// Step records that f happened inside the member n.
func (n Name) Step(f *fault.Fault) *fault.Fault {
	switch n.Kind {
	case IntName:
		return f.AnyKey(n.Int)
	case LargeName:
		return f.AnyKey(uint64(n.Int))
	case OtherName:
		return f.AnyKey(n)
	}
	return f.Key(n.Text)
}

// Store sets key, a string, an integer or an any, to n. It reports false unless key
// can hold just that.
func (n Name) Store(key reflect.Value) bool {
	switch isAny := key.Kind() == reflect.Interface; {
	case n.Kind == TextName && isAny:
		key.Set(reflect.ValueOf(n.Text))
	case n.Kind == TextName && key.Kind() == reflect.String:
		key.SetString(n.Text)
	case n.Kind == IntName && isAny:
		key.Set(reflect.ValueOf(n.Int))
	case n.Kind == LargeName && isAny:
		key.Set(reflect.ValueOf(uint64(n.Int)))
	case n.Kind == IntName && key.CanInt() && !key.OverflowInt(n.Int):
		key.SetInt(n.Int)
	case (n.Kind == IntName && n.Int >= 0 || n.Kind == LargeName) && key.CanUint() && !key.OverflowUint(uint64(n.Int)):
		key.SetUint(uint64(n.Int))
	default:
		return false
	}
	return true
}

// NotHeld returns the Fault for the key n, at offset, which Store has refused.
func (n Name) NotHeld(offset int, m *Member) *fault.Fault {
	return fault.New(fault.ErrMismatch, offset, "a %s cannot hold the key %s exactly", m.Plan.Type, n)
}

// Taken returns the Fault for an unknown member n that has the key of a field.
func (n Name) Taken() *fault.Fault {
	return fault.New(fault.ErrMismatch, fault.NoOffset, "the key %s belongs to a field or a union, so it cannot be an unknown member too", n)
}

// FindName returns the index of the member that takes the key n, or -1.
func (p *Plan) FindName(n Name) int {
	switch n.Kind {
	case TextName, BytesName:
		if i := p.Find(block.View(n.Text)); i >= 0 || !p.FoldsCase {
			return i
		}
		return p.FindFolded(n.Text)
	case IntName:
		return p.FindInt(n.Int)
	}
	return -1
}

// A NameSet is the keys that a map has had so far. The zero NameSet is empty.
type NameSet struct {
	few  [4]Name
	n    int
	many map[Name]bool
}

// Add reports whether n is new. Its Text must last as long as the set. What that
// takes is counted in pool, for the caller to check.
func (s *NameSet) Add(n Name, pool *block.Pool) bool {
	const nameSize = 32
	switch n = n.AsText(); {
	case slices.Contains(s.few[:s.n], n) || s.many[n]:
		return false
	case s.n < len(s.few):
		s.few[s.n] = n
		s.n++
		return true
	case s.many == nil:
		s.many = map[Name]bool{}
	}
	pool.Spend(block.MapGrowth(len(s.many), nameSize))
	s.many[n] = true
	return true
}
