package bitsgen

import (
	"slices"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
)

// The methods of a type that is all one run. If the run is small, the call would
// cost a third of the time, so they are written to be inlined.

// maxInlineLeaves keeps a method within the budget of bitpackwire.Inline.
const maxInlineLeaves = 12

// isSmall reports whether r is a few leaves, none of which needs a call to code
// it or a check to read it.
func (r *run) isSmall() bool {
	return r.bits > 0 && len(r.leaves) <= maxInlineLeaves && !slices.ContainsFunc(r.leaves, func(l leaf) bool {
		return isConverted(l.Node) || l.HasConst || l.Bounded || mayNotFit(l.Node) || l.Kind == layout.Reserved && l.Bits > 64
	})
}

// inline prints body as the whole of a method whose first result is of this type.
func (fn *function) inline(result string, body func()) {
	fn.Printf("return %s.Inline(func() (%s, error) {", fn.wire, result)
	body()
	fn.Printf("})")
}

func (fn *function) appendWhole(r *run) {
	body := func() { fn.Printf("return %s, nil", fn.appendRun(r, "dst")) }
	if !r.isSmall() {
		body()
		return
	}
	var overflows []overflow
	fn.overflows = &overflows
	code := fn.Capture(body)
	fn.inline("[]byte", func() {
		if len(overflows) > 0 {
			fn.refuseOverflows(overflows)
		}
		fn.Printf("%s", code)
	})
}

// An overflow is a range check that is put off: its condition, and the statement
// that reports it.
type overflow struct{ cond, failure string }

// refuseOverflows prints one test for them all. A function out of line finds which.
func (fn *function) refuseOverflows(overflows []overflow) {
	name := fn.Name("refuseBits", fn.Word(fn.node.Type))
	var conds []string
	for _, o := range overflows {
		conds = append(conds, o.cond)
	}
	fn.Printf("if %s {\nreturn %s(dst, v)\n}", strings.Join(conds, " ||\n"), name)

	fn.pending = append(fn.pending, func() {
		fn.Printf("\nfunc %s(dst []byte, v *%s) ([]byte, error) {", name, fn.node.Type.Name())
		last := len(overflows) - 1
		for _, o := range overflows[:last] {
			fn.Printf("if %s {\n%s\n}", o.cond, o.failure)
		}
		fn.Printf("%s\n}", overflows[last].failure)
	})
}

func (fn *function) decodeWhole(r *run) {
	body := func() {
		size := (r.bits + 7) / 8
		if size > 0 {
			refusal := fn.table(r) + ".Refuse(src)"
			fn.failIf(sprintf("len(src) < %d", size), refusal)
			fn.extract(r, "src", refusal)
		}
		fn.Printf("return %d, nil", size)
	}
	if r.isSmall() {
		fn.inline("int", body)
	} else {
		body()
	}
}
