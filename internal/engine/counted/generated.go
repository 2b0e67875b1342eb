package counted

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
)

// This file is where generated code enters the walker, in the middle of a
// message and under the default options.

// AppendDynamic appends v, which may hold depth more containers.
func (f *Format) AppendDynamic(b []byte, v any, depth int) ([]byte, *fault.Fault) {
	e := encoder{syntax: f.Syntax, format: f, planner: &f.planner, depth: depth}
	return e.dynamic(b, v)
}

// AppendHook appends what the method of v that form names gives.
func (f *Format) AppendHook(b []byte, form model.Form, v any, depth int) ([]byte, *fault.Fault) {
	e := encoder{syntax: f.Syntax, format: f, depth: depth}
	return e.hook(b, form, v)
}

// Dynamic reads into what v points at, whose type has no Flaw.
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
