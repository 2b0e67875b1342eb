package delimited

import (
	"reflect"
	"sync"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine"
	"github.com/taut/taut/internal/engine/custom"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/model"
	"github.com/taut/taut/internal/token/jsontoken"
)

// A Decoder is the state of one call. Its methods return no errors: see
// jsontoken.Reader.
type Decoder struct {
	jsontoken.Reader
	planner *engine.Planner
	hops    int // how many more interfaces may be followed

	strict, borrow, useNumber bool // strict is only about repeated keys, so Exact sets it too

	keysChecked int // the end of the last value that checkKeys went through
	searches    custom.Searches

	stringifies bool // see readStringified

	pool   block.Pool
	slices engine.Slices

	// Elements wait in these until their number is known. Only they outlive the
	// call, and they are empty by then.
	words   []uint64
	strings []string
	anys    []any
	pairs   []pair

	noted  *jsontoken.TokenFault // what detail is about
	detail *ValueFault
}

var decoders = sync.Pool{New: func() any { return new(Decoder) }}

// begin returns a Decoder for the value that starts at src[start].
func (s *Settings) begin(src []byte, start int) *Decoder {
	d := decoders.Get().(*Decoder)
	d.Reset(src, start, &s.Set)
	d.RefuseUnknown = s.Strict || s.RefuseUnknown
	d.pool.SetLimit(s.MaxMemory)
	d.planner, d.hops = s.planner(), s.MaxDepth()
	d.strict, d.borrow, d.useNumber, d.stringifies = s.Strict || s.Exact, s.Borrow, s.UseNumber, false
	return d
}

// explain completes f. Root is the plan of the pointer that d decoded through.
func (d *Decoder) explain(f *jsontoken.TokenFault, root *engine.Plan) *ValueFault {
	failure := new(ValueFault)
	if f == d.Fault() {
		failure = d.note(root)
	}
	failure.TokenFault = *f
	return failure
}

func (d *Decoder) release() {
	d.Release()
	d.noted, d.detail, d.keysChecked, d.searches = nil, nil, 0, custom.Searches{}
	d.pool, d.slices = block.Pool{}, engine.Slices{}
	if max(cap(d.words), cap(d.strings), cap(d.anys), cap(d.pairs)) <= keptScratch {
		decoders.Put(d)
	}
}

// note returns the details of the current failure. The first call after one
// says that it happened in a value of p's type.
func (d *Decoder) note(p *engine.Plan) *ValueFault {
	if target := pointee(p); target.Decode != model.TextHook {
		p = target
	}
	return d.noteType(p.Type)
}

// pointee follows pointers. Errors name the type that it ends at, except that
// encoding/json names the declared type where the way leads to UnmarshalText.
func pointee(p *engine.Plan) *engine.Plan {
	for p.Decode == model.Pointer {
		p = p.Elem
	}
	return p
}

func (d *Decoder) noteType(t reflect.Type) *ValueFault {
	if d.noted != d.Fault() {
		d.noted, d.detail = d.Fault(), &ValueFault{Type: t}
	}
	return d.detail
}

// blame is Blame for an element of p's type.
func (d *Decoder) blame(p *engine.Plan) *fault.Fault {
	d.note(p)
	return d.Blame()
}

func (d *Decoder) blameMember(p *engine.Plan, m *engine.Member) {
	detail := d.note(m.Plan)
	if len(detail.Route) == 0 {
		detail.Struct = p.Type.Name()
	}
	detail.Route = append(detail.Route, m.Member.Key)
	for depth := len(m.Index) - 1; depth > 0; depth-- {
		detail.Route = append(detail.Route, p.Type.FieldByIndex(m.Index[:depth]).Name)
	}
	d.Blame().Field(m.Field.Name)
}

// Keep returns text, which was just read, as a string that the caller may keep.
func (d *Decoder) Keep(text []byte) string {
	if d.borrow && d.InInput(text) {
		return block.Borrow(text)
	}
	// Keys and punctuation take about half of what is left.
	kept := d.pool.String(text, d.Left()>>1+len(text))
	d.spend(0)
	return kept
}

// spend counts bytes that are about to be allocated, and reports whether they may be.
// Past MaxMemory it ends the decoding.
func (d *Decoder) spend(bytes uint64) bool {
	return inline.One(func() bool { return d.pool.Spend(bytes) || d.refuseMemory() })
}

func (d *Decoder) refuseMemory() bool {
	if !d.Stopped() {
		d.Abort(d.pool.Check(d.Pos()))
	}
	return false
}

// growStack doubles a full scratch stack, and reports false past MaxMemory. A stack
// that is small enough to be pooled is not counted, or the outcome would depend on
// earlier calls. It only may not hold more than the result has room for.
func growStack[T any](d *Decoder, stack *[]T) bool {
	n := len(*stack)
	if size := uint64(n) * uint64(memory.SizeOf[T]()); (n >= keptScratch || !d.pool.Fits(size)) && !d.spend(2*size) {
		return false
	}
	*stack = append(make([]T, 0, max(2*n, 16)), *stack...)
	return true
}

// Called ends the decoding if the hook for the value at start has failed.
func (d *Decoder) Called(start int, err error) {
	if err != nil {
		d.Abort(fault.Wrap(err, start))
	}
}
