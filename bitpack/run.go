package bitpack

import (
	"encoding/binary"
	"reflect"
	"sync/atomic"

	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/schema/layout"
)

// maxRunFields bounds the masks of one run. A longer array goes by element.
const maxRunFields = 256

var hostIsBigEndian = binary.NativeEndian.Uint16([]byte{0, 1}) == 1

// A run is a stretch of fixed-width fields that one kernel call codes. It is
// only ever a short cut: on any failure the fields are coded one at a time,
// which finds the culprit.
type run struct {
	typ      reflect.Type
	msb      bool
	leaves   []kernel.Field
	bits     int64
	span     int   // how many of the struct's fields it covers
	reserved bool  // it skips bits that Strict would check
	phases   uint8 // bit i is set if be and le fall on boundaries when it starts at bit i

	programs [8]atomic.Pointer[kernel.Program] // by starting bit, compiled on first use
}

func (p *plan) newRun() *run { return &run{typ: p.typ, msb: p.MSB, phases: 0xff} }

func (p *plan) findRuns() {
	if whole := p.newRun(); whole.add(p, 0) && whole.bits > 0 {
		whole.span, p.whole = len(p.fields), whole
	}
	for i := 0; i < len(p.fields); {
		r := p.newRun()
		for i+r.span < len(p.fields) && r.addField(&p.fields[i+r.span], 0) {
			r.span++
		}
		if len(r.leaves) > 1 && r.bits > 0 {
			p.fields[i].run = r
		}
		i += max(r.span, 1)
	}
}

// addField extends r by all of f, or not at all.
func (r *run) addField(f *field, base uintptr) bool {
	leaves, bits, reserved, phases := len(r.leaves), r.bits, r.reserved, r.phases
	if f.If == nil && f.Align == 0 && r.add(f.plan, base+f.offset) {
		return true
	}
	r.leaves, r.bits, r.reserved, r.phases = r.leaves[:leaves], bits, reserved, phases
	return false
}

func (r *run) add(p *plan, offset uintptr) bool {
	switch {
	case p.Bits == layout.Variable || len(r.leaves) >= maxRunFields:
		return false
	case p.Bits == 0 && p.size == 0:
		return true
	case p.MSB != r.msb:
		if p.verbatim {
			r.addReversed(p, offset)
		}
		return p.verbatim
	case p.Kind == layout.Struct:
		for i := range p.fields {
			if !r.addField(&p.fields[i], offset) {
				return false
			}
		}
		return true
	case p.Kind == layout.Array:
		for i := range uintptr(p.Len) {
			if !r.add(p.elem, offset+i*p.elem.size) {
				return false
			}
		}
		return true
	case p.Kind == layout.Reserved && !p.HasConst && p.Bits <= 8*maxRunFields:
		r.reserved = true
		if p.Bits > 0 {
			r.addLeaf(kernel.Field{Width: int(p.Bits), Kind: kernel.Reserved})
		}
		return true
	case !p.plainNumber():
		return false
	}
	leaf := kernel.Field{Offset: offset, Size: int(p.size), Width: int(p.Bits)}
	switch p.Kind {
	case layout.Int:
		leaf.Kind = kernel.Signed
	case layout.Bool:
		leaf.Kind = kernel.Bool
	}
	r.addLeaf(leaf)
	return true
}

// addReversed adds a number of the other byte order, as single bytes.
func (r *run) addReversed(p *plan, offset uintptr) {
	r.phases &= 1 << (-r.bits & 7)
	for i := range p.size {
		if p.MSB != hostIsBigEndian {
			i = p.size - 1 - i
		}
		r.addLeaf(kernel.Field{Offset: offset + i, Size: 1, Width: 8})
	}
}

// swaps reports whether r has a number of the other byte order.
func (r *run) swaps() bool { return r.phases != 0xff }

func (r *run) addLeaf(leaf kernel.Field) {
	r.leaves = append(r.leaves, leaf)
	r.bits += int64(leaf.Width)
}

// program returns the kernel for a start at this bit of a byte, or nil.
func (r *run) program(phase int) *kernel.Program {
	if p := r.programs[phase&7].Load(); p != nil {
		return p
	}
	return r.compile(phase)
}

func (r *run) compile(phase int) *kernel.Program {
	if r.phases>>phase&1 == 0 {
		return nil
	}
	leaves := r.leaves
	if phase > 0 {
		leaves = append([]kernel.Field{{Width: phase, Kind: kernel.Reserved}}, leaves...)
	}
	p := kernel.Compile(kernel.Layout{Type: r.typ, Fields: leaves, MSBFirst: r.msb})
	r.programs[phase].Store(p)
	return p
}
