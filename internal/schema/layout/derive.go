package layout

import (
	"slices"

	"github.com/taut/taut/internal/fault"
)

// FirstPass returns the fields of a struct that have Derives or Settle, in the
// order in which the encoder takes them. That is their own, except that a Region
// is measured after the fields that derive something in it, if they can wait.
func (n *Node) FirstPass() []*Field {
	pass := slices.DeleteFunc(slices.Clone(n.Fields), func(f *Field) bool { return !f.Derives && !f.Settle })
	for _, f := range slices.Clone(pass) {
		if !f.Node.NeedsDraft() || f.Settle {
			continue
		}
		from := slices.Index(pass, f)
		to := lastToDeriveInto(f, pass)
		if to > from && !slices.ContainsFunc(pass[from+1:to+1], func(g *Field) bool { return g.names(f.Node.Size.Terms[0].Ref) }) {
			pass = slices.Insert(slices.Delete(pass, from, from+1), to, f)
		}
	}
	return pass
}

// KeepsDraft reports whether the second pass may use what the first encoded to
// measure f: there is such a draft, and nothing in it changes afterwards.
func (n *Node) KeepsDraft(f *Field) bool {
	if !f.Derives || !f.Node.NeedsDraft() {
		return false
	}
	pass := n.FirstPass()
	return lastToDeriveInto(f, pass) < slices.Index(pass, f)
}

// lastToDeriveInto returns an index of pass, or -1.
func lastToDeriveInto(f *Field, pass []*Field) int {
	for i, g := range slices.Backward(pass) {
		if slices.ContainsFunc(g.Derivations(), func(e *Expr) bool { return e.Terms[0].Ref[0] == f }) {
			return i
		}
	}
	return -1
}

// Derivations returns the expressions of f that the encoder solves.
func (f *Field) Derivations() []*Expr {
	return slices.DeleteFunc([]*Expr{f.Node.Count, f.Node.Size}, func(e *Expr) bool { return e == nil || !e.Derives })
}

// refs returns the fields that the tag of f names.
func (f *Field) refs() (refs []Ref) {
	if f.If != nil {
		refs = append(refs, f.If.Ref)
	}
	for _, e := range []*Expr{f.Node.Count, f.Node.Size} {
		if e != nil {
			for _, term := range e.Terms {
				refs = append(refs, term.Ref)
			}
		}
	}
	return refs
}

func (f *Field) names(r Ref) bool {
	return slices.ContainsFunc(f.refs(), func(other Ref) bool { return slices.Equal(other, r) })
}

// derivedWithin reports whether a nested struct on the way to r works r out
// itself.
func derivedWithin(r Ref) bool {
	for i, step := range r[:len(r)-1] {
		for _, f := range step.Node.Content().Fields {
			if slices.ContainsFunc(f.Derivations(), func(e *Expr) bool { return slices.Equal(e.Terms[0].Ref, r[i+1:]) }) {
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
			if f.names(r[i+1:]) || f == r[i+1] && f.Node.NeedsDraft() {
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
		target := e.Terms[0].Ref
		holder := target[0]
		if holder.Node.recursive && holder.Node.NeedsDraft() && !n.KeepsDraft(holder) {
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
