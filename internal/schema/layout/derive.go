package layout

import (
	"slices"

	"github.com/taut/taut/internal/fault"
)

// FirstPass returns the fields of a struct that have Derivations or DerivesEarly, in the
// order in which the encoder takes them. That is their own, except that a Region
// is measured after the fields that derive something in it, if they can wait.
func (n *Node) FirstPass() []*Field {
	pass := slices.DeleteFunc(slices.Clone(n.Fields), func(f *Field) bool { return f.Derivations() == nil && !f.DerivesEarly })
	for _, f := range slices.Clone(pass) {
		if !f.Node.NeedsMeasuring() || f.DerivesEarly {
			continue
		}
		from := slices.Index(pass, f)
		to := lastToDeriveInto(f, pass)
		if to > from && !slices.ContainsFunc(pass[from+1:to+1], func(g *Field) bool { return g.names(f.Node.Size.Target) }) {
			pass = slices.Insert(slices.Delete(pass, from, from+1), to, f)
		}
	}
	return pass
}

// NeedsMeasuring reports whether n has a derived Size that only encoding it can
// tell.
func (n *Node) NeedsMeasuring() bool {
	return (n.Kind == Region || n.Kind == Slice) && n.Size.Derives() && n.Elem.Bits == Variable
}

// KeepsSize reports whether nothing in f changes after the first pass has
// measured it.
func (n *Node) KeepsSize(f *Field) bool {
	pass := n.FirstPass()
	return lastToDeriveInto(f, pass) < slices.Index(pass, f)
}

// lastToDeriveInto returns an index of pass, or -1.
func lastToDeriveInto(f *Field, pass []*Field) int {
	for i, g := range slices.Backward(pass) {
		if slices.ContainsFunc(g.Derivations(), func(e *Expr) bool { return e.Target[0] == f }) {
			return i
		}
	}
	return -1
}

// Derivations returns the lengths of f, and of its arms, that the encoder solves.
func (f *Field) Derivations() (solved []*Expr) {
	for _, e := range []*Expr{f.Node.Count, f.Node.Size} {
		if e.Derives() {
			solved = append(solved, e)
		}
	}
	for _, arm := range f.Arms() {
		solved = append(solved, arm.Derivations()...)
	}
	return solved
}

// Selectors returns the selectors of f, and of its arms, that a set arm writes.
func (f *Field) Selectors() (written []*Expr) {
	if e := f.Node.Content().Selector; e.Derives() {
		written = append(written, e)
	}
	for _, arm := range f.Arms() {
		written = append(written, arm.Selectors()...)
	}
	return written
}

// Arms returns the arms of f, if it is a union.
func (f *Field) Arms() []*Field {
	if n := f.Node.Content(); n.Kind == Union {
		return n.Fields
	}
	return nil
}

// refs returns the fields of its own struct that the tags of f and its arms name.
func (f *Field) refs() (refs []Ref) {
	for _, e := range []*Expr{f.If, f.Order, f.Node.Count, f.Node.Size, f.Node.Content().Selector} {
		refs = append(refs, e.Refs()...)
	}
	for _, arm := range f.Arms() {
		refs = append(refs, arm.refs()...)
	}
	return refs
}

func (f *Field) names(r Ref) bool { return slices.ContainsFunc(f.refs(), r.Equal) }

// derivedWithin reports whether a nested struct on the way to r works r out
// itself.
func derivedWithin(r Ref) bool {
	for i, step := range r[:len(r)-1] {
		for _, f := range step.Node.Content().Fields {
			if slices.ContainsFunc(f.Derivations(), func(e *Expr) bool { return e.Target.Equal(r[i+1:]) }) {
				return true
			}
		}
	}
	return false
}

// steersWithin reports whether what a nested struct on the way to r derives may
// depend on r.
func steersWithin(r Ref) bool {
	for i, step := range r[:len(r)-1] {
		for _, f := range step.Node.Content().FirstPass() {
			if f.names(r[i+1:]) || f == r[i+1] && f.Node.NeedsMeasuring() {
				return true
			}
		}
	}
	return false
}

// checkDerivations refuses the lengths of f that one pass over the struct n
// cannot work out, or only in exponential time.
func (n *Node) checkDerivations(f *Field) *fault.Fault {
	for _, e := range f.Derivations() {
		target := e.Target
		holder := target[0]
		if holder.Node.recursive && holder.Node.NeedsMeasuring() && !n.KeepsSize(holder) {
			return fault.Unsupported("%s sets a field of %s, which is recursive: move %s out of it", e.Text, holder.Name, target)
		}
		if !steersWithin(target) {
			continue
		}
		for _, other := range n.Fields {
			for _, r := range other.refs() {
				if r[0] == holder && derivedWithin(r) {
					return fault.Unsupported("%s sets %s, on which %s may depend, and the tag of %s names that: move the fields of %s into this struct",
						e.Text, target, r, other.Name, holder.Name)
				}
			}
		}
	}
	return nil
}
