package bitsgen

import (
	"cmp"

	"github.com/taut/taut/internal/schema/layout"
)

// readBody prints the statements that read the value at v.
func (fn *function) readBody(n *layout.Node) {
	v := receiver(n.Type)
	if n.Kind != layout.Struct {
		fn.read(n, v)
		return
	}
	fn.fields(n, numberOrder, fn.readRun, func(f *layout.Field) { fn.readField(f, v) })
}

func (fn *function) readField(f *layout.Field, parent place) {
	p := parent.member(f)
	present := func() {
		if f.Align != 0 {
			fn.try("r.Align(%d)", f.Align)
		}
		if f.Pointer {
			fn.Printf("if %s == nil {\n%[1]s = new(%s)\n}", p.expr, fn.Type(p.t))
		}
		if f.Trailer == 0 {
			fn.read(f.Node, p)
			return
		}
		held := fn.local("held")
		fn.Printf("%s := r.Hold(%d)", held, f.Trailer)
		fn.read(f.Node, p)
		fn.Printf("r.Release(%s)", held)
	}
	if f.If == nil {
		present()
		return
	}
	stored := f.Node.Kind != layout.Reserved
	fn.block("if "+fn.condition(f.If, parent), stored, present)
	if f.Pointer {
		fn.Printf("} else {\n%s = nil\n}", p.expr)
	} else if stored {
		fn.Printf("} else {\n%s = %s\n}", p.value(), fn.zero(p.t))
	}
}

// read prints the statements that read the value n into p.
func (fn *function) read(n *layout.Node, p place) {
	fn.inOrder(n.MSB, func() {
		if r := (run{msb: n.MSB, mixing: numberOrder}); r.add(n, p, "", maxNestedLeaves) {
			fn.readRun(&r)
			return
		}
		switch n.Kind {
		case layout.String:
			fn.readString(n, p)
		case layout.Array:
			fn.readElements(n, p)
		case layout.Slice:
			fn.readSlice(n, p)
		case layout.Region:
			fn.readRegion(n, func() { fn.read(n.Elem, p) })
		case layout.Hook:
			fn.try("r.Hook(%s)", p.method("UnmarshalBits"))
		case layout.Struct:
			fn.try("%s(r, %s)", fn.functionsFor(n).read, p.address())
		default:
			fn.readNumber(n, p)
		}
	})
}

// length returns the bitpackwire.Length that e gives n, or else its prefix or rest.
func (fn *function) length(n *layout.Node, e *layout.Expr) string {
	switch {
	case e != nil:
		return sprintf("r.Length(%s)", fn.sum(e, receiver(fn.node.Type), 0))
	case n.Prefix != nil:
		return sprintf("r.Prefix(%d, %s)", n.Prefix.Bits, fn.order(n.Prefix.MSB))
	}
	return "r.Rest()"
}

func (fn *function) readString(n *layout.Node, p place) {
	switch s := p.addressAs("string"); {
	case n.HasTerm:
		fn.try("r.Terminated(%s, %d)", s, n.Term)
	case n.Size.Constant():
		fn.try("r.Padded(%s, %d)", s, n.Size.Const)
	case sizedStrings(fn.node) > 1:
		fn.try("r.SharedString(%s, %s)", s, fn.length(n, n.Size))
	default:
		fn.try("r.String(%s, %s)", s, fn.length(n, n.Size))
	}
}

// sizedStrings counts the fields of n that are strings whose size the input gives.
func sizedStrings(n *layout.Node) (count int) {
	for _, f := range n.Fields {
		if f.Node.Kind == layout.String && !f.Node.HasTerm && !f.Node.Size.Constant() {
			count++
		}
	}
	return count
}

func (fn *function) readRegion(n *layout.Node, content func()) {
	fn.try("r.Region(%s, %s, %s)", fn.region(n), fn.length(n, n.Size), fn.closure(n.Region().MSB, content))
}

func (fn *function) readSlice(n *layout.Node, p place) {
	switch {
	case n.Count != nil && n.Size != nil:
		count := fn.local("count")
		fn.Printf("%s := %s", count, fn.length(n, n.Count))
		fn.failIf(count+".Fault != nil", count+".Fault")
		fn.readRegion(n, func() { fn.fillSlice(n, p, count) })
	case holdsBytes(n):
		fn.try("r.Bytes(%s, %s)", p.addressAs("[]byte"), fn.length(n, cmp.Or(n.Count, n.Size)))
	case n.Size != nil || n.Rest:
		fn.readRegion(n, func() { fn.fillSlice(n, p, "") })
	default:
		fn.fillSlice(n, p, fn.length(n, n.Count))
	}
}

// fillSlice reads as many elements as the Length count says, or if that is empty,
// as many as are left.
func (fn *function) fillSlice(n *layout.Node, p place, count string) {
	if count != "" {
		count = fn.get("n", "r.Count(%s, %d)", count, n.Elem.MinBits)
	}
	if bits := n.Elem.Bits; bits != layout.Variable {
		// A partial element at the end fails in its turn.
		count = cmp.Or(count, sprintf("int((r.Left() + %d) / %d)", bits-1, bits))
		fn.Printf("%s = %s.Resize(%[1]s, %[3]s)", p.value(), fn.wire, count)
		fn.readElements(n, p)
		return
	}

	head := "for %s := range " + count
	if count == "" {
		head, count = "for %s := 0; r.Left() > 0; %s++", "1"
	}
	fn.Printf("%s = %s[:0]", p.value(), p.operand())
	fn.loop(head, func(i string) {
		fn.Printf("%s = %s.Extend(%[1]s, %[3]s)", p.value(), fn.wire, count)
		fn.element(n, func() { fn.read(n.Elem, p.index(i)) })
	})
}

func (fn *function) readElements(n *layout.Node, p place) {
	if !fn.readRepeated(n.Elem, p) {
		fn.loop("for %s := range "+p.value(), func(i string) { fn.read(n.Elem, p.index(i)) })
	}
}
