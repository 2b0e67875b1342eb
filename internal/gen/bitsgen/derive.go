package bitsgen

import (
	"github.com/taut/taut/internal/gen/emit"
	"github.com/taut/taut/internal/schema/layout"
)

// derive prints the first pass over the struct n at v, which works out its length
// fields. They go into local copies, since encoding never writes to its argument.
func (fn *function) derive(n *layout.Node) {
	v := receiver(n.Type)
	standIn := func(f *layout.Field) {
		if fn.derived[f] != "" {
			return
		}
		original := v.member(f)
		if !fn.CanSelect(n.Type, f.Index) {
			original = v // its promoted fields can be reached only through the whole
		}
		fn.derived[f] = fn.local("derived" + emit.Camel(f.Name))
		fn.Printf("%s := %s", fn.derived[f], original.value())
	}
	for _, f := range n.Fields {
		if f.Settle {
			standIn(f)
		}
		for _, e := range f.Derivations() {
			standIn(e.Terms[0].Ref[0])
		}
		if n.KeepsDraft(f) {
			fn.drafts[f] = fn.local("draft" + f.Name)
			fn.Printf("var %s %s.Draft", fn.drafts[f], fn.wire)
		}
	}
	pass := derivation{function: fn, node: n, parent: v, final: true}
	pass.fields()
}

// A derivation is the first pass over one struct.
type derivation struct {
	*function
	node   *layout.Node
	parent place
	final  bool // the second pass follows in this function

	// Several lengths may name one field, and the first that is present sets it.
	set   map[int]bool   // by Slot: certainly set by now
	flags map[int]string // by Slot: the variable that says so where only the value tells
}

func (d *derivation) fields() {
	d.set, d.flags = map[int]bool{}, map[int]string{}
	first := map[int]*layout.Field{}
	for _, f := range d.node.FirstPass() {
		for _, e := range f.Derivations() {
			if earlier := first[e.Slot]; earlier == nil {
				first[e.Slot] = f
			} else if earlier.If != nil && d.flags[e.Slot] == "" {
				d.flags[e.Slot] = d.local("solved")
				d.Printf("%s := false", d.flags[e.Slot])
			}
		}
	}

	for _, f := range d.node.FirstPass() {
		p := d.member(d.parent, f)
		d.within(step{fixed: "." + f.Name}, func() {
			if f.If == nil {
				d.field(f, p)
				return
			}
			present := d.condition(f.If, d.parent)
			if set := d.fieldIsSet(f, p); f.SelfIf && set != "" {
				present += " || " + set
			}
			d.block("if "+present, false, func() { d.field(f, p) })
		})
	}
}

func (d *derivation) field(f *layout.Field, p place) {
	n := f.Node
	if f.Settle {
		nested := derivation{function: d.function, node: n.Content(), parent: p}
		nested.fields()
	}
	if !f.Derives {
		return
	}
	if f.Pointer {
		d.failIfNil(f, p)
	}
	d.solve(f, n.Count, lengthOf(p))
	if !n.NeedsDraft() {
		if n.Size != nil {
			d.solve(f, n.Size, sizeOf(n, p))
		}
		return
	}

	draft := "nil"
	if d.final && d.drafts[f] != "" {
		draft = "&" + d.drafts[f]
	}
	call := sprintf("w.Draft(%s, %s, %d, %s)", d.region(n), draft, f.Lead, d.writeContent(n, p))
	if d.set[n.Size.Slot] {
		d.failIf("_, f := "+call+"; f != nil", "f")
	} else {
		d.solve(f, n.Size, d.get("size", "%s", call))
	}
}

// solve sets the first field that e names, so that e gives length.
func (d *derivation) solve(f *layout.Field, e *layout.Expr, length string) {
	if e == nil || !e.Derives || d.set[e.Slot] {
		return
	}
	term := e.Terms[0]
	target, solution := term.Ref.Node(), d.follow(d.parent, term.Ref)
	solve := func() {
		d.try("%s.Solve(%s, %d, %s, %s, %d, %d)", d.wire, solution.address(), term.Factor,
			d.sum(e, d.parent, 1), length, int64(target.Min), target.Max)
	}
	if flag := d.flags[e.Slot]; flag != "" {
		d.block("if !"+flag, false, func() {
			solve()
			if !d.isLast(e) {
				d.Printf("%s = true", flag)
			}
		})
		return
	}
	solve()
	if f.If == nil {
		d.set[e.Slot] = true
		if d.final {
			d.inRange[solution.expr] = true
			d.solved[e] = len(e.Terms) == 1 && !f.Node.NeedsDraft() && f.Node.Kind != layout.Region
		}
	}
}

// isLast reports whether no later expression shares the Slot of e.
func (d *derivation) isLast(e *layout.Expr) bool {
	last := e
	for _, f := range d.node.FirstPass() {
		for _, other := range f.Derivations() {
			if other.Slot == e.Slot {
				last = other
			}
		}
	}
	return last == e
}
