package bitsgen

import (
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// writeBody prints the statements that write the value at v.
func (fn *function) writeBody(n *layout.Node) {
	v := receiver(n.Type)
	if n.Kind != layout.Struct {
		fn.write(n, v, "nil")
		return
	}
	if n.Derives {
		fn.derive(n)
	}
	fn.fields(n, oneOrder, fn.writeRun, func(f *layout.Field) { fn.writeField(f, v) })
}

func (fn *function) writeField(f *layout.Field, parent place) {
	p := fn.member(parent, f)
	present := func() {
		if f.Pointer {
			fn.failIfNil(f, p)
		}
		if f.Align != 0 {
			fn.Printf("w.Align(%d)", f.Align)
		}
		draft := "nil"
		if fn.drafts[f] != "" {
			draft = "&" + fn.drafts[f]
		}
		fn.write(f.Node, p, draft)
	}
	if f.If == nil {
		present()
		return
	}
	set := fn.fieldIsSet(f, p)
	fn.block("if "+fn.condition(f.If, parent), set != "", present)
	if set != "" {
		fn.Printf("} else if %s {\n%s\n}", set, fn.failure(sprintf("%s.SetButAbsent(%q)", fn.wire, f.If.Text)))
	}
}

func (fn *function) failIfNil(f *layout.Field, p place) {
	fn.failIf(p.expr+" == nil", sprintf("%s.NilButPresent(%q)", fn.wire, f.If.Text))
}

// write prints the statements that write the value n at p, which may have a draft.
func (fn *function) write(n *layout.Node, p place, draft string) {
	fn.inOrder(n.MSB, func() {
		if r := (run{msb: n.MSB}); r.add(n, p, "", maxNestedLeaves) {
			fn.writeRun(&r)
			return
		}
		switch n.Kind {
		case layout.Reserved:
			fn.Printf("w.Zeros(%d)", n.Bits)
		case layout.String:
			fn.writeString(n, p)
		case layout.Array:
			fn.writeElements(n, p)
		case layout.Slice:
			fn.writeSlice(n, p, draft)
		case layout.Region:
			fn.writeRegion(n, p, draft)
		case layout.Hook:
			fn.try("w.Hook(%s)", p.method("MarshalBits"))
		case layout.Struct:
			fn.try("%s(w, %s)", fn.functionsFor(n).write, p.address())
		default:
			fn.writeVarint(n, p)
		}
	})
}

func (fn *function) writeVarint(n *layout.Node, p place) {
	v, signed := fn.pack(n, p), isSigned(n)
	x := bittoken.Decimal(v.constant, signed)
	if v.expr != "" {
		x = v.as(widest(signed))
	}
	if signed {
		fn.Printf("w.Varint(%s)", x)
	} else {
		fn.Printf("w.Uvarint(%s)", x)
	}
}

func (fn *function) writeString(n *layout.Node, p place) {
	switch {
	case n.HasTerm:
		fn.try("w.Terminated(%s, %d)", p.as("string"), n.Term)
		return
	case n.Size.Constant():
		fn.try("w.Padded(%s, %d)", p.as("string"), n.Size.Const)
		return
	}
	fn.writePrefix(n, p)
	fn.check(n.Size, lengthOf(p))
	fn.Printf("w.String(%s)", p.as("string"))
}

func (fn *function) writePrefix(n *layout.Node, p place) {
	if n.Prefix != nil {
		fn.try("w.Prefix(len(%s), %d, %s)", p.value(), n.Prefix.Bits, fn.order(n.Prefix.MSB))
	}
}

func lengthOf(p place) string { return "int64(len(" + p.value() + "))" }

// sizeOf returns the bytes of a string, or of a slice or Region whose Elem is
// fixed.
func sizeOf(n *layout.Node, p place) string {
	switch n.Kind {
	case layout.String:
		return lengthOf(p)
	case layout.Region:
		return sprintf("%d", (n.Elem.Bits+7)/8)
	}
	return times(lengthOf(p), n.Elem.Bits/8)
}

// check prints the check that e, which may be nil, gives length.
func (fn *function) check(e *layout.Expr, length string) {
	if e != nil && !fn.solved[e] {
		fn.try("%s.Check(%s)", fn.sum(e, receiver(fn.node.Type), 0), length)
	}
}

func (fn *function) writeSlice(n *layout.Node, p place, draft string) {
	fn.writePrefix(n, p)
	fn.check(n.Count, lengthOf(p))
	if n.Elem.Bits == layout.Variable && (n.Size != nil || n.Rest) {
		fn.writeRegion(n, p, draft)
		return
	}
	fn.writeElements(n, p)
	if n.Size != nil {
		fn.check(n.Size, sizeOf(n, p))
	}
}

func (fn *function) writeElements(n *layout.Node, p place) {
	if n.Kind == layout.Slice && holdsBytes(n) {
		fn.Printf("w.Bytes(%s)", p.value())
		return
	}
	if fn.writeRepeated(n.Elem, p) {
		return
	}
	fn.loop("for %s := range "+p.value(), func(i string) {
		fn.element(n, func() { fn.write(n.Elem, p.index(i), "nil") })
	})
}

// writeContent returns a closure that writes what is in a Region or Slice.
func (fn *function) writeContent(n *layout.Node, p place) string {
	return fn.closure(n.Region().MSB, func() {
		if n.Kind == layout.Slice {
			fn.writeElements(n, p)
		} else {
			fn.write(n.Elem, p, "nil")
		}
	})
}

func (fn *function) writeRegion(n *layout.Node, p place, draft string) {
	content := fn.writeContent(n, p)
	if n.Prefix != nil {
		fn.try("w.PrefixedRegion(%s, %d, %s, %s)", fn.region(n), n.Prefix.Bits, fn.order(n.Prefix.MSB), content)
		return
	}
	call := sprintf("w.Region(%s, %s, %s)", fn.region(n), draft, content)
	switch {
	case n.Rest:
		fn.failIf("_, f := "+call+"; f != nil", "f")
	case n.Kind == layout.Region && n.Size.Constant() && !n.Elem.TakesRest():
		fn.try("w.Pad(%s, %d)", fn.get("size", "%s", call), n.Size.Const)
	default:
		fn.check(n.Size, fn.get("size", "%s", call))
	}
}
