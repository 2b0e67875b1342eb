// Package layout gives `bits` tags their meaning. It turns a Go type into a
// checked description of its bits, which the bitpack codec, the generator and
// the bit diagram all read.
package layout

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/bittoken"
	"github.com/taut/taut/internal/token/checksum"
)

// Hooks holds the two interfaces of a type that codes itself, whose methods
// name types that this package cannot import.
type Hooks struct {
	Marshaler   reflect.Type // MarshalBits(*bitpack.Writer) error
	Unmarshaler reflect.Type // UnmarshalBits(*bitpack.Reader) error
}

// Of describes t. The order msb is what t inherits: false for a whole message.
// The result has cycles if t is recursive, and must not be changed.
func Of(t schema.Type, msb bool, hooks Hooks) (*Node, *fault.Fault) {
	return newBuilder(hooks, nil).describe(t, msb, position{})
}

// Within is Of for a value that a hook codes at an unknown position.
func Within(t schema.Type, msb bool, hooks Hooks) (*Node, *fault.Fault) {
	return newBuilder(hooks, nil).describe(t, msb, position{at: hooked})
}

func (b *builder) describe(t schema.Type, msb bool, start position) (*Node, *fault.Fault) {
	if k := t.Kind(); (k == reflect.Slice || k == reflect.String) && !b.hasHook(t) {
		return nil, fault.Unsupported("%s has no length: make it a tagged field of a struct, or use a Codec's AppendSlice and DecodeSlice", t)
	}
	n, f := b.node(t, tag{}, msb)
	if f != nil {
		return nil, f
	}
	for _, finish := range b.deferred {
		if f := finish(); f != nil {
			return nil, f
		}
	}
	c := checker{ends: map[visit]phase{}, survey: b.survey}
	if _, f := c.value(n, n.MSB, start); f != nil {
		return nil, f
	}
	return n, nil
}

// A Kind says what a Node puts on the wire.
type Kind uint8

const (
	Bool      Kind = iota + 1 // written as 0 or 1; any other value reads as true
	Uint                      // an integer of an unsigned Go type
	Int                       // an integer of a signed Go type
	Float                     // IEEE 754 of 16, 32 or 64 bits
	Quantized                 // a float stored as an integer, by Quantizer
	Reserved                  // a field named _: zeros of any width, or Const
	String                    // delimited by Size, Prefix, Term or Rest, or by Size and Term
	Array                     // Len times Elem
	Slice                     // of Elem, delimited by Count, Prefix, Until or Term, by Size or Rest, or by both
	Struct                    // Fields
	Union                     // the one of Fields that Selector picks
	Hook                      // a type that codes itself
	Region                    // a Struct, Union or Hook, Elem, in whole bytes delimited by Size, Prefix or Rest
)

// Variable is the Bits of a Node whose width depends on its value or position.
const Variable = -1

// A Node describes one value. Struct nodes are shared: there is one for each
// type, bit order and meaning of its Outer names.
type Node struct {
	Kind    Kind
	Type    schema.Type // nil for a Prefix
	Bits    int64       // the width, or Variable
	MinBits int64       // no value is narrower

	// MSB is the bit order. Where it differs from the parent's, the cursor
	// switches before the value and back after it, both on a byte boundary.
	// That is all that be and le do. A Region switches for its Elem, padding
	// included.
	MSB    bool
	Pinned bool // by be or le

	// Numbers. Integers are held in a uint64, sign-extended for Int.
	Varint             bittoken.Varint // 0 for a fixed width
	Signed             bool            // the integer on the wire is, whatever the Go type
	Offset             uint64          // an integer's value is the one on the wire plus this
	HasConst           bool
	Const              uint64
	Equals             *Expr
	Bounded            bool    // the tags allow less than the width does; never set for Quantized, whose Quantizer checks
	Min, Max           uint64  // of an integer, a Hook's too: what type, width and tags allow, Bounded or not
	FloatMin, FloatMax float64 // of a Bounded Float
	Clamp              bool
	Quantizer          *bittoken.Quantizer
	Step               int // the width of a small change in a delta, or 0

	Magic string // the constant of a String or of an Array of bytes, or empty

	// Lengths.
	Count   *Expr // elements
	Size    *Expr // bytes; a constant one pads a String, or a Region whose Elem takes no rest
	Prefix  *Node // a Uint: elements of a Slice, else bytes
	HasTerm bool  // of a String
	Term    byte
	Last    *Node // the constant that ends a Slice of integers
	Until   *Expr // holds for the last element of a Slice, and names its fields
	Rest    bool
	Pad     int64 // the encoder rounds the length up to a multiple of this many bytes
	Short   bool  // a Region may end before its Elem does

	Elem *Node
	Len  int

	Fields   []*Field // those on the wire
	Params   []*Field // those that only expressions read
	Selector *Expr    // of a Union
	Derives  bool     // the encoder works out some field of this Struct, or one has DerivesEarly
	Outer    []Outer  // what ^Name means within a Struct, or within the elements of a Slice with Until

	recursive bool // holds a type that holds itself
}

// An Outer is a field of an enclosing struct that a tag names as ^Name.
type Outer struct {
	Name string
	Node *Node
}

// A Field is a struct field, or an arm of a Union.
//
// The encoder works out some fields from others, and never changes its argument.
// The bytes are as if it did this to a copy of the struct. First, set arms store
// their selectors. Then it goes through the fields of FirstPass that are present,
// measures each, Count before Size, and stores the solution of each Expr with a
// Target, unless an earlier field has stored that. Last it writes every field,
// and checks each If and each Expr against the copy.
type Field struct {
	Name     string
	Index    int   // among the struct's declared fields
	Node     *Node // what a Pointer points to
	Pointer  bool  // only with If or Optional, or in an arm
	If       *Expr
	Optional bool  // a bit comes first, and says whether the Pointer is there
	Align    int64 // in bits, or 0; applies only if the field is present

	// With an Order, Node holds when that does, and LSB otherwise.
	Order *Expr
	LSB   *Node

	Cases   []Case // of an arm
	Default bool
	Sum     *Checksum
	Key     bool // it identifies an element in a delta

	SelfIf       bool // If tests a field that this one derives: in the first pass it is also present if non-zero
	DerivesEarly bool // a later tag reads into this struct, which Derives or holds one that does: run its first pass within ours

	// Lead is the least width of the fields before this one, which a hook sees
	// as zeros while this one is measured.
	Lead int64

	// Trailer is the width of the fields that always come after this one, if it
	// may take the rest. A decoder keeps that many bits back while it reads this
	// field.
	Trailer   int64
	AfterRest bool // it cannot be present if an earlier field took the rest
}

// A Case is the selectors from Min to Max, or one Text.
type Case struct {
	Min, Max bittoken.Wide
	Text     string
}

// Content returns the Elem of a Region, and any other node itself.
func (n *Node) Content() *Node {
	if n.Kind == Region {
		return n.Elem
	}
	return n
}

// IsNumber reports whether n is a bool, an integer or a float that has no hook.
func (n *Node) IsNumber() bool {
	return n.Kind == Bool || n.Kind == Uint || n.Kind == Int || n.Kind == Float || n.Kind == Quantized
}

// IsInteger reports whether n has an integer type, which may code itself.
func (n *Node) IsInteger() bool {
	if n.Type == nil {
		return true
	}
	kind := numbers[n.Type.Kind()].kind
	return n.Kind != Reserved && (kind == Int || kind == Uint)
}

// IsSigned reports whether n has a signed integer type.
func (n *Node) IsSigned() bool { return n.Type != nil && numbers[n.Type.Kind()].kind == Int }

// IsText reports whether n is a string, or an array or slice of bytes.
func (n *Node) IsText() bool {
	return n.Kind == String || (n.Kind == Array || n.Kind == Slice) && n.Elem.Kind == Uint && n.Elem.TypeBits() == 8
}

// TypeBits returns how many bits the Go type of the number n holds. An int
// counts as 64.
func (n *Node) TypeBits() int64 { return numbers[n.Type.Kind()].holds }

// IsPlain reports whether n is a number that needs nothing but its bits moved and
// its width checked.
func (n *Node) IsPlain() bool {
	if n.Kind == Float {
		return !n.Bounded && n.Bits == n.TypeBits()
	}
	return n.IsNumber() && n.Kind != Quantized && n.Varint == 0 && n.Offset == 0 && n.Signed == (n.Kind == Int) &&
		!n.HasConst && n.Equals == nil && !n.Bounded && !n.Clamp
}

// HoldsBytes reports whether n is an array or slice whose bytes on the wire are
// those in memory.
func (n *Node) HoldsBytes() bool {
	e := n.Elem
	return (n.Kind == Array || n.Kind == Slice) && e.IsPlain() && e.Kind != Bool && e.Bits == 8 && e.TypeBits() == 8 && e.MSB == n.MSB
}

// Width returns the width of a Prefix as the cursors take it.
func (n *Node) Width() int {
	if n.Varint != 0 {
		return int(n.Varint)
	}
	return int(n.Bits)
}

// IsConditional reports whether f may be absent.
func (f *Field) IsConditional() bool { return f.If != nil || f.Optional }

// CallsUser reports whether a type within n codes itself, or works out a checksum.
func (n *Node) CallsUser() bool {
	hasCustomSum := func(f *Field) bool { return f.Sum != nil && f.Sum.Kind == checksum.Custom }
	return n.contains(func(part *Node) bool { return part.Kind == Hook || slices.ContainsFunc(part.Fields, hasCustomSum) })
}

// HasSum reports whether a field within n is a checksum.
func (n *Node) HasSum() bool {
	isSum := func(f *Field) bool { return f.Sum != nil }
	return n.contains(func(part *Node) bool { return slices.ContainsFunc(part.Fields, isSum) })
}

// contains reports whether match holds for n or for a node within it.
func (n *Node) contains(match func(*Node) bool) bool {
	seen := map[*Node]bool{nil: true}
	var search func(*Node) bool
	search = func(n *Node) bool {
		if seen[n] {
			return false
		}
		seen[n] = true
		return match(n) || search(n.Elem) || slices.ContainsFunc(n.Fields, func(f *Field) bool { return search(f.Node) })
	}
	return search(n)
}
