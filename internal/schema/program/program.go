// Package program lowers a layout to a flat list of operations, one for decoding
// and one for encoding. Every step of bitpack is stated here, once. Package
// engine/packed runs or traces a Program, and the generator prints it as Go.
//
// Lowering settles all that the tags decide: the bit of a byte at which each
// value starts, the bit order, the path for an error, which lengths can be
// patched in afterwards, and which neighbours share a condition. It knows nothing
// of memory, since the generator has no addresses.
package program

import (
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/layout"
)

// A Program codes one layout in one direction.
type Program struct {
	Routines []*Routine // the first is for the whole value

	HasHooks   bool
	Measures   bool // it has a Trial
	TracksRest bool // it asks whether a rest was taken
}

// A Routine codes a value that is recursive, or too large to spell out wherever
// it stands.
type Routine struct {
	Node   *layout.Node
	Self   *Var   // the address of the value
	Origin *Var   // what align counts from, or nil if nothing does
	Params []*Var // the values of Node.Outer
	Ops    []Op

	Slots      int // how many variables are in use at once
	Levels     int // the greatest Depth of its Ops
	Start, End Phase
}

// SharesText reports whether one call of r may decode several strings. It then pays to
// cut those near the end of the input from one copy.
func (r *Routine) SharesText() bool {
	count := 0
	for _, op := range r.Ops {
		if op.Code == Bytes && op.Node.Kind == layout.String {
			if count++; count > 1 || op.Place.Base != nil && op.Place.Base.Loops {
				return true
			}
		}
	}
	return false
}

// Written returns the number that a Number, Prefix or Patch of an encoder writes.
func (op *Op) Written() *Value {
	if op.Code == Prefix {
		return op.Size
	}
	return op.Value
}

// A Phase is how many bits of the current byte are used, 0 to 7.
type Phase int8

// Unknown is the Phase that depends on the message.
const Unknown Phase = -1

// Plus returns the Phase after so many more bits.
func (p Phase) Plus(bits int64) Phase {
	if p == Unknown {
		return p
	}
	return Phase((int64(p) + bits) & 7)
}

func (p Phase) or(q Phase) Phase {
	if p != q {
		return Unknown
	}
	return p
}

// A Code says what an Op does. Blocks nest properly, and each has the index of
// its end in Jump.
type Code uint8

const (
	// Values. A decoder stores at Place, which has no Base for a field named _.
	// An encoder writes Value.
	Number    Code = iota + 1 // Node; in decoding it must equal Value, if there is one
	Zeros                     // Bits that are reserved, or will be patched; Node is nil for padding
	ByteArray                 // Node
	Bytes                     // a string or []byte. A decoder reads the length too: Size, or as Node says
	Text                      // encoding: a string with a terminator, or in Size bytes
	Hook                      // Node
	Call                      // Routine for Place, with Args

	// The position.
	Align    // zeros up to a multiple of Bits from At
	Boundary // the order changes here, so a byte must start
	Enter    // one more level of nesting
	Mark     // Var is the position

	// Control.
	Set     // Var is Value
	Require // Value must hold, or it is a mismatch for the reason Why
	If      // unless Value holds, go on after Jump: an Else or an End
	Else
	Switch // go on after the Case, in Cases, of the arm of Node that Value picks
	Case
	End
	Loop    // starts on the elements of Place; a decoder reads their number into Count, if they have one
	Element // moves Var to the next, or goes on after Jump, a Repeat
	Break   // if Value holds, go on after Jump, a Repeat
	Last    // decoding: if Node comes next, take it and go on after Jump, a Repeat
	Repeat  // go back to Jump
	Deref   // Var is what Place points to. A decoder allocates it, and an encoder fails for Why
	Arms    // of the union Node at Place, all but Field are zero: a decoder makes them so
	Sum     // the checksum Field, which is At, covers From to To

	// Decoding.
	Clear    // Place, a Node or a pointer to one, becomes zero
	Presence // Var is the next bit
	Push     // limit the input to Size bytes, or as Node says; Var keeps the old limit
	Pop      // skip to the limit, and restore Var
	Hold     // keep up to Bits back from the limit, and Var says how many
	Release  // give Var back
	Extend   // until Jump, an End, Bits are read, and those past the limit are zeros

	// Encoding.
	Select      // if an arm of the union Node at Place is set and has one case, Var is that
	Solve       // Var is the value for which Var*Factor + Rest is Size
	Check       // Value must equal Size
	Prefix      // write Size as the prefix Node
	Patch       // write Value over the zeros At, as the number or prefix Node
	Fill        // zeros until Size bytes have been written since At
	SetRest     // Value says whether a rest was taken
	Trial       // until Jump, an EndTrial, write only to measure; Var is the handle
	EndTrial    // Var
	Measured    // until Jump, an EndMeasured, write what Var has measured
	EndMeasured // Var
)

// An Op is one step. Its Code says which fields it uses.
type Op struct {
	Code  Code
	Node  *layout.Node
	Field *layout.Field
	Place Place
	Var   *Var
	Bits  int64

	Value, Size, Count *Value
	Rest               *Value
	Factor             int64
	Args               []*Value // of a Call, or the pseudo-header of a Sum
	Routine            *Routine
	At, From, To       Position
	Why                string // the tag item or the reason, for a message

	Jump  int
	Cases []int

	// Provisional is set if the Op reads an outer field, which in a trial may be
	// the very length that is being measured.
	Provisional bool

	Context
}

// A Context is what is known where an Op starts.
type Context struct {
	Path    *Path
	Phase   Phase
	MSB     bool
	Bounded bool     // it is within a size or prefix of this Routine
	Depth   int      // the levels of nesting within this Routine
	Origin  Position // what align counts from, if the Routine has an Origin
}

// A Path leads from a Routine's value to a part of it. It is nil for the value.
type Path struct {
	Parent *Path
	Field  string // or else an index: that of Element, or the constant Index
	Loop   *Var
	Index  int
}

// A Position is so many Bits after a Mark.
type Position struct {
	Mark *Var
	Bits int64
}

// A Var is a variable of a Routine.
type Var struct {
	Name string
	Slot int // no other Var that is in use has it
	Role Role
	Node *layout.Node // of an Address or a Copy

	Of    Place // what an Address is an element of, or the pointer that it came from
	Loops bool  // it is an element, and has an index too
}

// A Role is what a Var holds.
type Role uint8

const (
	Address Role = iota
	Copy         // stands in for a field, and has its type
	Integer
	Bit // a position, or a limit
)

// A Place is a part of the value at an address.
type Place struct {
	Base  *Var
	Steps []Step
}

// A Step leads to a field or, if that is nil, to an element of an array.
type Step struct {
	Field *layout.Field
	Index int
}

// Member returns the Place of a field of p: of the pointer, if it is one.
func (p Place) Member(f *layout.Field) Place { return p.then(Step{Field: f, Index: f.Index}) }

// Element returns the Place of an element of the array p.
func (p Place) Element(i int) Place { return p.then(Step{Index: i}) }

func (p Place) then(s Step) Place {
	if p.Base == nil {
		return p
	}
	return Place{p.Base, append(p.Steps[:len(p.Steps):len(p.Steps)], s)}
}

// IsPointer reports whether p is a field with Pointer.
func (p Place) IsPointer() bool {
	return len(p.Steps) > 0 && p.Steps[len(p.Steps)-1].Field != nil && p.Steps[len(p.Steps)-1].Field.Pointer
}

// Type returns the type of p as declared.
func (p Place) Type() schema.Type {
	t := p.Base.Node.Type
	for _, s := range p.Steps {
		if s.Field == nil {
			t = t.Elem()
		} else {
			t = t.Fields()[s.Index].Type
		}
	}
	return t
}

// within reports whether p is outer, or a part of it.
func (p Place) within(outer Place) bool {
	if p.Base != outer.Base || len(p.Steps) < len(outer.Steps) {
		return false
	}
	for i, s := range outer.Steps {
		if s.Index != p.Steps[i].Index {
			return false
		}
	}
	return true
}

// Width returns the bits that op always takes, and whether it is such an Op. A
// stretch of them is a run: one bounds check serves it all.
func (op *Op) Width() (bits int64, fixed bool) {
	switch op.Code {
	case Number, ByteArray, Prefix:
		return op.Node.Bits, op.Node.Bits != layout.Variable
	case Zeros:
		return op.Bits, true
	}
	return 0, op.Code == Mark || op.Code == Enter
}

// RunAt returns the index after the run that starts at ops[from], and its width.
// No jump leads into a run.
func RunAt(ops []Op, from int) (end int, bits int64) {
	for end = from; end < len(ops); end++ {
		width, fixed := ops[end].Width()
		if !fixed || end > from && bits+width > maxRunBits {
			break
		}
		bits += width
	}
	return end, bits
}

// maxRunBits bounds the tables of a kernel, and keeps offsets within 32 bits.
const maxRunBits = 8 << 10
