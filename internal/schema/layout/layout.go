// Package layout gives `bits` tags their meaning. It turns a Go type into a
// checked description of its bits, which the bitpack codec, the generator and
// the bit diagram all read.
package layout

import (
	"reflect"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/bittoken"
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
	return describe(t, msb, hooks, 0)
}

// Within is Of for a value that a hook codes at an unknown position.
func Within(t schema.Type, msb bool, hooks Hooks) (*Node, *fault.Fault) {
	return describe(t, msb, hooks, hooked)
}

func describe(t schema.Type, msb bool, hooks Hooks, start phase) (*Node, *fault.Fault) {
	b := builder{hooks: hooks, structs: map[structKey]*Node{}, unfinished: map[*Node]bool{}, reentered: map[*Node]bool{}}
	if k := t.Kind(); (k == reflect.Slice || k == reflect.String) && !b.hasHook(t) {
		return nil, fault.Unsupported("%s has no length: make it a tagged field of a struct, or use a Codec's AppendSlice and DecodeSlice", t)
	}
	n, f := b.node(t, tag{}, msb)
	if f != nil {
		return nil, f
	}
	if f := check(n, start); f != nil {
		return nil, f
	}
	return n, nil
}

// A Kind says what a Node puts on the wire.
type Kind uint8

const (
	Bool      Kind = iota + 1 // written as 0 or 1; any other value reads as true
	Uint                      // an unsigned integer
	Int                       // two's complement, or zigzag if Varint
	Float                     // IEEE 754 of 16, 32 or 64 bits
	Quantized                 // a float stored as an integer, by Quantizer
	Reserved                  // a field named _: zeros of any width, or Const
	String                    // delimited by one of Size, Prefix, Term and Rest
	Array                     // Len times Elem
	Slice                     // of Elem, delimited by Count, Size, both, Prefix or Rest
	Struct                    // Fields
	Hook                      // a type that codes itself
	Region                    // a Struct or Hook, Elem, in whole bytes delimited by Size, Prefix or Rest
)

// Variable is the Bits of a Node whose width depends on its value or position.
const Variable = -1

// A Node describes one value. Struct nodes are shared: there is one for each
// type and bit order.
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
	Varint             bool
	HasConst           bool
	Const              uint64
	Bounded            bool    // min or max is given; never set for Quantized, whose Quantizer checks
	Min, Max           uint64  // of Uint and Int: what width and tags allow, Bounded or not
	FloatMin, FloatMax float64 // of a Bounded Float
	Quantizer          *bittoken.Quantizer

	// Lengths.
	Count   *Expr // elements
	Size    *Expr // bytes; a constant one pads a String, or a Region whose Elem takes no rest
	Prefix  *Node // a Uint: elements of a Slice, else bytes
	HasTerm bool
	Term    byte
	Rest    bool

	Elem *Node
	Len  int

	Fields  []*Field // those on the wire
	Derives bool     // some field has Derives or Settle

	recursive bool // holds a type that holds itself
}

// A Field is a struct field that is on the wire.
//
// A struct with Derives is encoded from a shallow copy, in two passes. The
// first goes through the fields of FirstPass that are present. It
// measures each, Count before Size, and stores the solution of each Expr with
// Derives in its first term, unless an earlier field has stored that Slot. The
// second writes every field, and checks each If and each Expr against the copy.
type Field struct {
	Name    string
	Index   int   // among the struct's declared fields
	Node    *Node // what a Pointer points to
	Pointer bool  // only with If
	If      *Cond
	Align   int64 // in bits, or 0; applies only if the field is present

	Derives bool // Node.Count or Node.Size has Derives
	SelfIf  bool // If tests a field that this one derives: in the first pass it is also present if non-zero
	Settle  bool // a later field reads into this struct, which Derives or holds one that does: run its first pass within ours

	// Lead is the least width of the fields before this one, for its Draft.
	Lead int64

	// Trailer is the width of the fields after this one, if it is or holds a
	// rest. A decoder keeps that many bits back while it reads this field.
	Trailer int64
}

// A Ref leads from a struct to an earlier integer or bool field, through nested
// structs and Regions of them, and through no pointer.
type Ref []*Field

// Node returns the node of the field that r names. If that has a constant, its
// value is the constant, whatever the struct holds.
func (r Ref) Node() *Node { return r[len(r)-1].Node }

// String returns r as a Go selector.
func (r Ref) String() string {
	text := r[0].Name
	for _, f := range r[1:] {
		text += "." + f.Name
	}
	return text
}

// An Expr is Const plus the sum of its Terms.
type Expr struct {
	Text    string
	Const   int64
	Terms   []Term
	Derives bool // the encoder works out Terms[0]
	Slot    int  // below 64; the Exprs of a struct that derive the same field share it
}

// A Term is a field times a factor, which is not zero.
type Term struct {
	Ref    Ref
	Factor int64
}

// Constant reports whether e is present and names no field.
func (e *Expr) Constant() bool { return e != nil && len(e.Terms) == 0 }

// A Cond compares a field with a constant. Flag is Flag != 0, and !Flag is
// Flag == 0.
type Cond struct {
	Text  string
	Ref   Ref
	Op    Op
	Value uint64 // sign-extended if the field is an Int
}

// An Op is a comparison, spelled as in Go.
type Op string

const (
	Equal        Op = "=="
	NotEqual     Op = "!="
	Less         Op = "<"
	LessEqual    Op = "<="
	Greater      Op = ">"
	GreaterEqual Op = ">="
	AnyBit       Op = "&"  // field & Value != 0
	NoBit        Op = "!&" // field & Value == 0
)

// Content returns the Elem of a Region, and any other node itself.
func (n *Node) Content() *Node {
	if n.Kind == Region {
		return n.Elem
	}
	return n
}

// NeedsDraft reports whether n has a derived Size that only encoding it can
// tell.
func (n *Node) NeedsDraft() bool {
	derived := n.Size != nil && n.Size.Derives
	return (n.Kind == Region || n.Kind == Slice) && derived && n.Elem.Bits == Variable
}

// Region returns how the cursors are to treat a Region, or a Slice with Size or
// Rest.
func (n *Node) Region() bittoken.Region {
	return bittoken.Region{MSB: n.Content().MSB, Rest: n.Rest, Exact: n.Kind == Slice}
}

// TakesRest reports whether n may read to the end of what encloses it.
func (n *Node) TakesRest() bool { return n.takesRest(map[*Node]bool{}) }
