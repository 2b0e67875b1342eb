package counted

import (
	"reflect"
	"time"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
)

// This file is where generated code meets the walker. That code keeps its depth in a
// variable, and passes it to the methods whose names end in At.

// RegisterGenerated puts generated code in charge of t: see engine.Planner.Register.
func (f *Format) RegisterGenerated(t reflect.Type, fingerprint string, code *Coder) {
	f.planner.Register(t, fingerprint, code)
}

// RunsGenerated reports whether generated code is in charge of t by default.
func (f *Format) RunsGenerated(t reflect.Type) bool { return f.planner.Plan(t).IsGenerated() }

// Name returns that of the format's package.
func (e *encoder) Name() string { return e.format.Dialect.Name }

// Depth returns how many more containers may open.
func (e *encoder) Depth() int { return e.depth }

// CycleDepth returns the depth at which a container is searched for a cycle.
func (e *encoder) CycleDepth() int { return e.cycleDepth }

// HoldsItself reports whether v leads to a cycle.
func (e *encoder) HoldsItself(v any) bool { return e.planner.AnyHoldsItself(v) }

// DynamicAt appends the value in an interface.
func (e *encoder) DynamicAt(b []byte, v any, depth int) (_ []byte, f *fault.Fault) {
	e.depth, depth = depth, e.depth
	b, f = e.dynamic(b, v)
	e.depth = depth
	return b, f
}

// HookAt appends what the method of v that form names gives.
func (e *encoder) HookAt(b []byte, form model.Form, v any, depth int) (_ []byte, f *fault.Fault) {
	if form == model.BigInt {
		return e.format.AppendBigInt(b, v), nil
	}
	e.depth, depth = depth, e.depth
	b, f = e.hook(b, form, v)
	e.depth = depth
	return b, f
}

// RawAt appends data, having checked that it is one value.
func (e *encoder) RawAt(b, data []byte, depth int) ([]byte, *fault.Fault) {
	return e.syntax.AppendRaw(b, data, depth, e.strict)
}

// Name returns that of the format's package.
func (d *Decoder) Name() string { return d.format.Dialect.Name }

// CountedTime reads a time, and counts the memory of its zone.
func (d *Decoder) CountedTime(t *time.Time) *fault.Fault { return d.time(t) }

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

// LongSlice reads an array that has been entered into the nil slice that v points at,
// which starts with room for some of its n elements.
func (d *Decoder) LongSlice(v any, room, n int) *fault.Fault {
	f := d.longSlice(d.planner.PlanFor(v).Elem, memory.In(v), room, n, d.Pos)
	if f == nil {
		d.Leave()
	}
	return f
}
