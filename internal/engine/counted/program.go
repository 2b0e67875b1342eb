package counted

import (
	"slices"

	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/head"
)

// A program writes a struct as one flat list of steps. The structs and short
// arrays inside it are unrolled, and their heads and keys are ready-made.
type program struct {
	steps    []step // nil if more members may be left out than omitBit can tell apart
	depth    int    // of the deepest container whose head a step writes
	isFlat   bool   // it has only numbers, booleans and strings, and leaves none out
	members  []engine.Member
	optional []optionalMember // if there are any, the head is not among the steps
	sorted   *program         // for Deterministic
}

type optionalMember struct {
	member *engine.Member
	bit    uint64 // the omitBit of its steps
}

// A step is the bytes that come before a value, and where to find that value.
type step struct {
	prefix    [prefixSize]byte
	prefixLen uint8
	form      model.Form // what putSteps is to do; Unsupported makes it stop
	pointee   model.Form // the form behind a Pointer
	element   model.Form // the form in a Slice of numbers, booleans or strings
	last      bool       // this step only ends the program
	offset    uintptr
	omitBit   uint64 // of the outermost member, if it may be left out

	plan *engine.Plan
	path []*engine.Member // from the outside in
}

const (
	prefixSize = 16           // one vector store
	prefixOnly = model.Struct // the form of a step with no value

	// Unrolling stops at these sizes, so that a program stays small.
	mostSteps    = 256
	mostElements = 8
)

// compileProgram is the planner's Prepare.
func (f *Format) compileProgram(p *engine.Plan) any {
	declared := newProgram(f.Syntax, p, false)
	if declared.sorted = declared; f.SortsMembers {
		declared.sorted = newProgram(f.Syntax, p, true)
	}
	return declared
}

// An assembler builds one program.
type assembler struct {
	program
	syntax  *head.Syntax
	sorts   bool
	pending []byte // bytes that no step has taken yet
	omitBit uint64
}

func newProgram(s *head.Syntax, p *engine.Plan, sorts bool) *program {
	a := assembler{syntax: s, sorts: sorts}
	a.members, a.depth = a.order(p), 1
	counts := p.Optional && !p.Positional
	if !counts {
		a.addHead(p)
	}
	for i := range a.members {
		m := &a.members[i]
		if !counts || !m.Optional {
			a.addMember(m, 0, nil)
			continue
		}
		if len(a.optional) == 64 {
			return &program{members: a.members}
		}
		a.flush(0)
		a.omitBit = 1 << len(a.optional)
		a.optional = append(a.optional, optionalMember{m, a.omitBit})
		a.addMember(m, 0, nil)
		a.flush(0)
		a.omitBit = 0
	}
	a.flush(0)
	a.isFlat = a.optional == nil && !slices.ContainsFunc(a.steps, func(st step) bool { return st.form != prefixOnly && !st.form.IsScalar() })
	a.steps = append(a.steps, step{last: true})
	return &a.program
}

func (a *assembler) order(p *engine.Plan) []engine.Member {
	if a.sorts && !p.Positional {
		return p.Sorted
	}
	return p.Members
}

func (a *assembler) addHead(p *engine.Plan) {
	a.pending = headsOf(a.syntax, p).Append(a.pending, uint64(len(p.Members)))
}

// headsOf returns the heads that start the struct p.
func headsOf(s *head.Syntax, p *engine.Plan) *head.Heads {
	if p.Positional {
		return &s.Arrays
	}
	return &s.Maps
}

func (a *assembler) addMember(m *engine.Member, base uintptr, outer []*engine.Member) {
	a.pending = append(a.pending, m.Key.Text...)
	p, path := m.Plan, append(slices.Clip(outer), m)
	st := step{offset: base + m.Offset, plan: p, path: path}
	unrolls := len(a.steps)+len(a.pending)/prefixSize < mostSteps

	switch form := m.Encode; {
	case form == model.Struct && unrolls && !p.Optional:
		a.addHead(p)
		a.depth = max(a.depth, len(path)+1)
		for i, members := 0, a.order(p); i < len(members); i++ {
			a.addMember(&members[i], st.offset, path)
		}
		return
	case form == model.Array && unrolls && p.Len <= mostElements && writtenLeaf(p.Elem) != model.Unsupported:
		a.pending = a.syntax.Arrays.Append(a.pending, uint64(p.Len))
		a.depth = max(a.depth, len(path)+1)
		st.form, st.plan = writtenLeaf(p.Elem), p.Elem
		for range p.Len {
			a.add(st)
			st.offset += p.Elem.Size
		}
		return
	case form == model.Slice:
		st.element = writtenLeaf(p.Elem)
		a.depth = max(a.depth, len(path)+1)
	case form == model.Pointer:
		st.form, st.pointee = model.Pointer, writtenLeaf(p.Elem)
	case form == model.Unsupported:
		st.offset = base // from which the member finds its own way
	case form.IsScalar() || form == model.Bytes:
		st.form = form
	}
	a.add(st)
}

// writtenLeaf returns the form of p if it is written as a plain boolean, number or
// string, and else Unsupported.
func writtenLeaf(p *engine.Plan) model.Form {
	if !p.Encode.IsScalar() || p.Tagged {
		return model.Unsupported
	}
	return p.Encode
}

// add appends st, with the pending bytes as its prefix.
func (a *assembler) add(st step) {
	a.flush(prefixSize)
	a.take(st)
}

// flush gives the pending bytes steps of their own, until at most keep are left.
func (a *assembler) flush(keep int) {
	for len(a.pending) > keep {
		a.take(step{form: prefixOnly})
	}
}

func (a *assembler) take(st step) {
	n := copy(st.prefix[:], a.pending)
	st.prefixLen, st.omitBit = uint8(n), a.omitBit
	a.steps, a.pending = append(a.steps, st), a.pending[n:]
}

// locate adds the path of st to f.
func (st *step) locate(f *fault.Fault) *fault.Fault {
	for _, m := range slices.Backward(st.path) {
		f = f.Field(m.Field.Name)
	}
	return f
}
