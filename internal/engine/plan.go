// Package engine knows Go types and no format. It compiles each type to a Plan,
// and gives typed access to the memory that a Plan describes.
//
// Two walkers stand on it, one for each way of marking where a container ends:
// counted (MessagePack, CBOR, Binc and Simple) and delimited (JSON).
package engine

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
)

// A Plan says how one Go type is coded. It never changes once it is published.
type Plan struct {
	// Neither form is ever model.Int or model.Uint: a sized one stands in.
	Encode, Decode model.Form

	Tagged      bool // see model.Coding
	Positional  bool // see model.Fields
	HasPointers bool
	IsAny       bool // an interface with no methods
	Optional    bool // some member may be left out
	Required    bool // some member must be there
	NilZeroes   bool // see model.Coding

	IsPlainPointer bool // a root that has no FirstTypeFault, and that only stands for its Elem

	FoldsCase, FirstKeyWins bool // see model.Fields

	Size uintptr
	Len  int   // of an array
	Elem *Plan // of an array, map, pointer or slice
	Key  *Plan // of a map

	Content *Plan // of a Tagged type: the same, without its tag

	KeyEncode, KeyDecode model.Form // see model.Coding
	Prepared             any        // what the planner's Prepare made of a struct

	FoldOrder []int // see model.Fields

	Members []Member
	Sorted  []Member // Members in the order of their encoded keys
	Type    reflect.Type

	// TypeFault is the reason why a form is Unsupported, and FirstTypeFault the first
	// TypeFault that a root plan can reach. Clone either before adding to its path.
	TypeFault, FirstTypeFault *fault.Fault

	// Coder is the walker's *Coder for a form that is Custom. Inner is the plan to
	// which it may hand a value: see model.Coding.
	Coder any
	Inner *Plan
	Cases []*Plan // of a union

	Unknown *Member // the map of an OpenStruct

	id           int
	kind         reflect.Kind
	byKey        keyTable
	byIntKey     map[int64]int
	mapAccess    mapAccess
	exposed      exposure
	reflects     bool      // the Inner of a plan whose Coder is generated code
	sharesBlocks bool      // a slice of pointers that may be cut from a block
	spare        sync.Pool // of *Entries for a map
	boxes        sync.Pool // of *Box
}

// A Member is a struct field that is on the wire. What the walkers read for
// every field comes first.
type Member struct {
	// Encode and Decode are the forms of Plan, or Unsupported where a walker
	// must take its general path: behind an embedded pointer, and for a type
	// that is Tagged or a member that is Quoted.
	Encode, Decode model.Form

	Bit      uint64  // 1 << Ordinal, which is 0 from the 65th on
	Optional bool    // omitempty, omitzero, or behind an embedded pointer
	Offset   uintptr // in the struct; 0 behind an embedded pointer
	telltale int     // see findTelltale
	Plan     *Plan
	Key      Literal // as the format encodes it; empty in a Positional struct

	Ordinal int // in Plan.Members
	*model.Member
	via  []embeddedPointer
	last uintptr // the offset after via
	kind reflect.Kind
}

// An embeddedPointer is one step on the way to a promoted field.
type embeddedPointer struct {
	offset   uintptr
	elem     reflect.Type
	exported bool
}

// FindFolded returns the index of the first member whose key differs from this one
// in letter case at most, or -1.
func (p *Plan) FindFolded(key string) int {
	return slices.IndexFunc(p.Members, func(m Member) bool {
		return !m.IntKey && len(m.Member.Key) == len(key) && strings.EqualFold(m.Member.Key, key)
	})
}

// FindInt is Find for a member tagged keyasint.
func (p *Plan) FindInt(key int64) int { return p.byIntKey[key] - 1 }

// EndsInInterface reports whether p is a chain of pointers to an interface.
// Such values can form a cycle with no container in it, so they count as depth.
func (p *Plan) EndsInInterface() bool {
	for p.Encode == model.Pointer {
		p = p.Elem
	}
	return p.Encode == model.Interface
}
