package delimited

import (
	"bytes"
	"reflect"
	"time"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel/scan"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// This file is where generated code enters the walker, in the middle of a
// message and under the default options. Room is how many more containers may
// open.

var defaults Settings

func midway(room int) encoder {
	return encoder{Settings: &defaults, room: room, hops: options.DefaultMaxDepth, html: true, cycleRoom: engine.CycleDepth(options.DefaultMaxDepth)}
}

// Register puts generated code in charge of t: see engine.Planner.Register. The encoding
// half knows only the default options, and checks the depth only past so many levels.
func Register(t reflect.Type, fingerprint string, levels int,
	write func(b []byte, v memory.Pointer, room int) ([]byte, *ValueFault), read func(*Decoder, memory.Pointer),
) {
	htmlPlanner.Register(t, fingerprint, &Coder{
		Append: func(e *encoder, b []byte, p *engine.Plan, ptr memory.Pointer) ([]byte, *ValueFault) {
			if e.room >= levels && e.MaxDepth() <= options.DefaultMaxDepth {
				out, f := write(b, ptr, e.room)
				if !e.Strict || f == nil && !mayHaveBadText(out[len(b):]) {
					return out, f
				}
			}
			return e.value(b, p.Inner, ptr)
		},
		Read: func(d *Decoder, _ *engine.Plan, ptr memory.Pointer) { read(d, ptr) },
	})
}

// mayHaveBadText reports whether Strict might refuse what gave these bytes without it.
func mayHaveBadText(out []byte) bool {
	return !scan.Valid(out) || bytes.Contains(out, []byte(`\ufffd`))
}

// TooDeep returns the fault of a container of the type t that may not open.
func TooDeep(t reflect.Type) *ValueFault {
	e := midway(0)
	return e.tooDeep(t)
}

// AppendDynamic appends v.
func AppendDynamic(b []byte, v any, room int) ([]byte, *ValueFault) {
	e := midway(room)
	out, f := e.dynamic(b, v)
	return e.finish(b, out, f)
}

// AppendHook appends what the method of v that form names gives.
func AppendHook(b []byte, form model.Form, v any, room int) ([]byte, *ValueFault) {
	e := midway(room)
	b, f := e.hook(b, form, nil, v)
	if f != nil {
		f.Type = reflect.TypeOf(v).Elem()
	}
	return b, f
}

// AppendTime appends *t.
func AppendTime(b []byte, t *time.Time) ([]byte, *ValueFault) {
	e := midway(0)
	return e.time(b, t)
}

// SortedKeys orders the keys of one map. The zero value is ready.
type SortedKeys struct{ sorting }

// Add adds a key.
func (k *SortedKeys) Add(key string) { k.add(key, nil) }

// Sort returns the number of keys.
func (k *SortedKeys) Sort() int { return len(k.sort(0)) }

// Append appends the key that Sort has put in the place i, between a comma and a
// colon, and tells how many were added before it.
func (k *SortedKeys) Append(b []byte, i int) (_ []byte, added int) {
	added = k.ranks[i].place
	return append(jsontoken.AppendString(append(b, ','), k.pairs[added].key, true), ':'), added
}

// Blame adds to f the step for the key in the place i.
func (k *SortedKeys) Blame(f *ValueFault, i int) {
	BlameKey(&f.Fault, k.pairs[k.ranks[i].place].key, len(k.digits) > 0)
}

// Reset empties k, and reports whether it is small enough to keep.
func (k *SortedKeys) Reset() bool {
	k.drop(0)
	k.digits = k.digits[:0]
	return cap(k.pairs) <= keptScratch
}

// Begin returns a Decoder for the first value of src. Call End afterwards.
func Begin(src []byte) *Decoder { return defaults.begin(src, jsontoken.Start(src)) }

// End gives d up, and returns where the value ends.
func (d *Decoder) End() (int, *fault.Fault) {
	n, f := d.Pos(), d.Finish(false)
	d.release()
	if f != nil {
		return 0, &f.Fault
	}
	return n, nil
}

// Dynamic reads into what v points at.
func (d *Decoder) Dynamic(v any) { d.value(d.planner.PlanFor(v).Elem, memory.In(v)) }

// RefusesRepeats reports whether a key may not come twice.
func (d *Decoder) RefusesRepeats() bool { return d.strict }

// Note says that the failure is in a value of the type that v, a nil pointer, would point at.
func (d *Decoder) Note(v any) { d.note(d.planner.PlanFor(v).Elem) }

// NoteKey is Note for the key of a map.
func (d *Decoder) NoteKey(v any) { d.noteType(reflect.TypeOf(v).Elem()) }

// BlameMember adds the step into the member i of the struct that v, a nil pointer, would point at.
func (d *Decoder) BlameMember(v any, i int) {
	p := d.planner.PlanFor(v).Elem
	if p.IsGenerated() {
		p = p.Inner
	}
	d.blameMember(p, &p.Members[i])
}

// Blocks returns the allocator of this call.
func (d *Decoder) Blocks() *block.Pool { return &d.pool }

// Strings reads an array of strings that has been entered, and leaves it.
func (d *Decoder) Strings() []string { return d.freshStrings(d.planner.PlanFor("")) }

// PlanOf returns the plan of what v, a nil pointer, would point at.
func PlanOf(v any) *engine.Plan { return defaults.planner().PlanFor(v).Elem }

// HoldsItself reports whether v leads to a cycle.
func HoldsItself(v any) bool { return defaults.planner().AnyHoldsItself(v) }
