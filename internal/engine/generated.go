package engine

import (
	"reflect"
	"sync/atomic"

	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// generatedCode is what a file from taut gen has registered for one type.
type generatedCode struct {
	fingerprint string
	coder       any
}

// Register puts coder, the walker's *Coder for generated code, in charge of the type
// t wherever t has this fingerprint. Planners that derive from pl do not use it.
//
// Package variables are set before init runs, so there may be plans already. They
// stay correct for whoever is running one, and are compiled again for the next call.
func (pl *Planner) Register(t reflect.Type, fingerprint string, coder any) {
	pl.mu.Lock()
	defer pl.mu.Unlock()
	if pl.generated == nil {
		pl.generated = map[reflect.Type]generatedCode{}
	}
	pl.generated[t] = generatedCode{fingerprint, coder}
	if pl.plans == nil {
		return
	}
	pl.plans = nil
	pl.roots.Clear()
	for _, h := range pl.handles {
		h.plan.Store(nil)
	}
}

// generatedCoder returns the Coder that is registered for n, or nil if there is none
// or it is stale. The walkers have their own ways with a value that is no container,
// as a map key for one, so such a value never has a Coder.
func (pl *Planner) generatedCoder(n *model.Node) any {
	code, ok := pl.generated[schema.Reflect(n.Type)]
	if !ok || !n.Encode.IsContainer() || !n.Decode.IsContainer() || code.fingerprint != pl.Dialect.Fingerprint(n) {
		return nil
	}
	return code.coder
}

// IsGenerated reports whether p's Coder is generated code. It codes a value as p.Inner would.
func (p *Plan) IsGenerated() bool { return p.Inner != nil && p.Inner.reflects }

// A Handle keeps the plan of one type at hand, and follows Register.
type Handle struct {
	plan    atomic.Pointer[Plan]
	planner *Planner
	pointer reflect.Type
}

// Handle returns the Handle for the pointer type t.
func (pl *Planner) Handle(t reflect.Type) *Handle {
	pl.mu.Lock()
	defer pl.mu.Unlock()
	if pl.handles == nil {
		pl.handles = map[reflect.Type]*Handle{}
	}
	if pl.handles[t] == nil {
		pl.handles[t] = &Handle{planner: pl, pointer: t}
	}
	return pl.handles[t]
}

// Plan returns the current plan.
func (h *Handle) Plan() *Plan {
	if p := h.plan.Load(); p != nil {
		return p
	}
	return h.refresh()
}

func (h *Handle) refresh() *Plan {
	h.planner.mu.Lock()
	defer h.planner.mu.Unlock()
	p := h.planner.root(h.pointer)
	h.plan.Store(p)
	return p
}
