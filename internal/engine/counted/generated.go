package counted

import (
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
)

// This file is where generated code enters the walker, in the middle of a
// message and under the default options.

// AppendDynamic appends v, which may hold depth more containers.
func (f *Format) AppendDynamic(b []byte, v any, depth int) ([]byte, *fault.Fault) {
	e := encoder{syntax: f.Syntax, format: f, planner: &f.planner, depth: depth, cycleDepth: engine.CycleDepth(options.DefaultMaxDepth)}
	return e.dynamic(b, v)
}

// AppendHook appends what the method of v that form names gives.
func (f *Format) AppendHook(b []byte, form model.Form, v any, depth int) ([]byte, *fault.Fault) {
	e := encoder{syntax: f.Syntax, format: f, depth: depth}
	return e.hook(b, form, v)
}

// Dynamic reads into what v points at, whose type has no FirstTypeFault.
func (d *Decoder) Dynamic(v any) *fault.Fault {
	if p, ok := v.(*any); ok {
		return d.Any(p)
	}
	return d.value(d.planner.PlanFor(v).Elem, memory.In(v))
}

// DynamicKey is Dynamic for a map's key.
func (d *Decoder) DynamicKey(v any) *fault.Fault {
	return d.mapKey(d.planner.PlanFor(v).Elem, memory.In(v))
}

// HoldsItself reports whether v leads to a cycle.
func (f *Format) HoldsItself(v any) bool { return f.planner.AnyHoldsItself(v) }

// LongSlice reads an array that has been entered into the nil slice that v points at,
// which starts with room for some of its n elements.
func (d *Decoder) LongSlice(v any, room, n int) *fault.Fault {
	f := d.longSlice(d.planner.PlanFor(v).Elem, memory.In(v), room, n, d.Pos)
	if f == nil {
		d.Leave()
	}
	return f
}
