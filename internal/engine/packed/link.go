package packed

import (
	"reflect"
	"sync/atomic"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
)

// A routine is a program's Routine with offsets for its places.
type routine struct {
	*program.Routine
	layout  *Layout
	program *program.Program
	encodes bool
	ops     []op

	// The slots that follow those of the Routine's variables.
	origin  int // or else a slot that nothing reads
	scratch int // for a value on its way from one instruction to the next
	shared  int // a copy of the end of the input, which strings share
	slots   int // how many there are in all

	codes [modes]atomic.Pointer[Code]
}

// An op is a program's Op with offsets for its places.
type op struct {
	*program.Op
	node                     *Node
	place                    place
	value, size, count, rest *value
	args                     []*value
	callee                   *routine
}

// A place is an offset from the address in a slot.
type place struct {
	slot   int
	offset uintptr
	typ    reflect.Type // nil for a field named _, which has no place
}

type linker struct {
	*Layout
	source   *program.Program
	encodes  bool
	routines map[*program.Routine]*routine
}

// link returns the first routine of p.
func (l *Layout) link(p *program.Program, encodes bool) *routine {
	return (&linker{l, p, encodes, map[*program.Routine]*routine{}}).routine(p.Routines[0])
}

func (k *linker) routine(from *program.Routine) *routine {
	if r, ok := k.routines[from]; ok || from == nil {
		return r
	}
	r := &routine{Routine: from, layout: k.Layout, program: k.source, encodes: k.encodes, ops: make([]op, len(from.Ops))}
	r.scratch, r.shared, r.slots = from.Slots, from.Slots+1, from.Slots+2
	if r.origin = r.scratch; from.Origin != nil {
		r.origin = from.Origin.Slot
	}
	k.routines[from] = r
	for i := range r.ops {
		o := &from.Ops[i]
		r.ops[i] = op{
			Op: o, node: k.nodes.link(o.Node), place: linkPlace(o.Place), callee: k.routine(o.Routine),
			value: k.value(o.Value), size: k.value(o.Size), count: k.value(o.Count), rest: k.value(o.Rest),
		}
		for _, arg := range o.Args {
			r.ops[i].args = append(r.ops[i].args, k.value(arg))
		}
	}
	return r
}

func (k *linker) value(v *program.Value) *value {
	if v == nil {
		return nil
	}
	return &value{Value: v, x: k.value(v.X), y: k.value(v.Y), node: k.nodes.link(v.Node), place: linkPlace(v.Place)}
}

func linkPlace(from program.Place) place {
	if from.Base == nil {
		return place{}
	}
	p := place{slot: from.Base.Slot, typ: schema.Reflect(from.Base.Node.Type)}
	for _, step := range from.Steps {
		if step.Field == nil {
			p.typ = p.typ.Elem()
			p.offset += uintptr(step.Index) * p.typ.Size()
		} else {
			field := p.typ.Field(step.Index)
			p.typ, p.offset = field.Type, p.offset+field.Offset
		}
	}
	return p
}

// A slot holds one variable: an address, a number, an element's address and index,
// or a text's address and length.
type slot struct {
	p memory.Pointer
	n int64
}

// The slots of a routine are on the stack, up to manySlots. A message pays for
// clearing them, so one that can do with fewSlots gets no more.
const (
	fewSlots  = 12
	manySlots = 24
)

// An activation is one call of a routine.
type activation struct {
	*routine
	vars  []slot
	outer bittoken.Context // of the caller
	r     *bittoken.Reader // or else w
	w     *bittoken.Writer
	err   int // the index in arithmeticErrors of the first that a value met
}

func (a *activation) address(p place) memory.Pointer { return a.vars[p.slot].p.Field(p.offset) }

func (a *activation) position(p program.Position) int64 { return a.vars[p.Mark.Slot].n + p.Bits }

// context returns what the cursor must know for o.
func (a *activation) context(o *op) bittoken.Context {
	c := bittoken.Context{Origin: a.outer.Origin, Depth: a.outer.Depth + o.Depth, Bounded: a.outer.Bounded || o.Bounded, MSB: o.MSB}
	if o.Origin.Mark != nil {
		c.Origin = a.position(o.Origin)
	}
	return c
}

// start fills the slots that a routine is called with.
func (a *activation) start(v memory.Pointer, args []slot) {
	a.vars[0].p, a.vars[a.origin].n = v, a.outer.Origin
	for i, param := range a.Params {
		a.vars[param.Slot] = args[i]
	}
}

// locate adds to f the path from the routine's value to o.
func (a *activation) locate(f *fault.Fault, o *op) *fault.Fault {
	for step := o.Path; step != nil; step = step.Parent {
		if step.Field != "" {
			f.Field(step.Field)
		} else {
			f.Index(a.index(step))
		}
	}
	return f
}

func (a *activation) index(step *program.Path) int {
	if step.Loop != nil {
		return int(a.vars[step.Loop.Slot].n)
	}
	return step.Index
}
