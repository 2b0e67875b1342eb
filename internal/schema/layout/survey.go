package layout

import (
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// A Context says how much is known about where a surveyed type stands.
type Context uint8

const (
	AsMessage Context = iota // as for Of
	InHook                   // as for Within

	// AsDeclared is AsMessage, except that an unseen struct may hold the type, and
	// supply its ^Names or the selector of its arms.
	AsDeclared
)

// A FieldFault says what is wrong with the field Index of Struct. Struct is nil if the
// fault is that of the surveyed type as a whole.
type FieldFault struct {
	Struct schema.Type
	Index  int
	Why    string
}

// A Report is what Survey has found.
type Report struct {
	Faults  []FieldFault  // at most one for each field
	Structs []schema.Type // whose fields were checked
	Hooked  []schema.Type // that code themselves
}

// Survey applies the rules of Of, but goes on after a faulty field. It leaves out
// the faults that may only follow from another.
func Survey(t schema.Type, context Context, hooks Hooks) Report {
	s := &survey{mayBeHeld: context == AsDeclared, standIns: map[*Node]bool{}}
	var start position
	if context == InHook {
		start.at = hooked
	}
	if f := s.add(t, hooks, start); f != nil {
		s.Faults = append(s.Faults, FieldFault{Why: f.Why})
	}

	// A faulty tag no longer says where the struct under it starts, or how it is used.
	s.mayBeHeld = true
	for i := 0; i < len(s.skipped); i++ {
		if t := s.skipped[i]; !slices.Contains(s.Structs, t) {
			_ = s.add(t, hooks, position{hooked, hooked}) // the field that holds t has a fault already
		}
	}
	return s.Report
}

// A survey collects faults for Survey. The builder and the checker have a nil one
// when they work for Of, and then stop at the first fault.
type survey struct {
	Report
	mayBeHeld bool           // see AsDeclared
	standIns  map[*Node]bool // the nodes that take the place of faulty fields
	skipped   []schema.Type  // the tagged structs within faulty fields
	excused   *fault.Fault   // the latest fault that may be no mistake of its field
}

// add surveys t, and returns the fault that belongs to none of its fields.
func (s *survey) add(t schema.Type, hooks Hooks, start position) *fault.Fault {
	root, f := newBuilder(hooks, s).describe(t, false, start)
	root.contains(func(n *Node) bool {
		switch {
		case n.Kind == Struct || n.Kind == Union:
			s.Structs = append(s.Structs, n.Type)
		case n.Kind == Hook && !s.standIns[n]:
			s.Hooked = append(s.Hooked, n.Type)
		}
		return false
	})
	return f
}

// blame lays f, which may be nil, on the field at the index i of the struct t. It
// returns the fault with which to stop, which in a survey is nil.
func (s *survey) blame(t schema.Type, i int, f *fault.Fault) *fault.Fault {
	switch {
	case f == nil:
	case s == nil:
		return f.Field(t.Fields()[i].Name)
	case f != s.excused && !slices.ContainsFunc(s.Faults, func(old FieldFault) bool { return old.Struct == t && old.Index == i }):
		s.Faults = append(s.Faults, FieldFault{t, i, f.Why})
	}
	return nil
}

// replace is blame for a field that could not be built. In a survey it returns a
// stand-in, which is a hook since the rules assume nothing about a hook's bits.
func (b *builder) replace(holder *Node, i int, f *fault.Fault) (*Field, *fault.Fault) {
	s, t := b.survey, holder.Type
	if f := s.blame(t, i, f); f != nil {
		return nil, f
	}
	d := t.Fields()[i]
	n := &Node{Kind: Hook, Type: d.Type, Bits: Variable, MSB: holder.MSB}
	n.allowAll()
	s.standIns[n] = true
	if slices.ContainsFunc(b.fieldsWithin(d.Type, map[schema.Type]bool{}), wantsWire) {
		inner := d.Type
		for inner.Kind() != reflect.Struct {
			inner = inner.Elem()
		}
		s.skipped = append(s.skipped, inner)
	}
	return &Field{Name: d.Name, Index: i, Node: n}, nil
}

// excuseWidth returns f, a fault about the width of n. A survey drops it if that width
// is unknown because of a faulty field.
func (s *survey) excuseWidth(f *fault.Fault, n *Node) *fault.Fault {
	if s != nil && n.contains(func(part *Node) bool { return s.standIns[part] }) {
		s.excused = f
	}
	return f
}

// excuseArm returns f, the fault of an arm that has no selector. A survey drops it if
// an unseen struct may have one.
func (s *survey) excuseArm(f *fault.Fault, within *scope) *fault.Fault {
	if s != nil && s.mayBeHeld && within.parent == nil {
		s.excused = f
	}
	return f
}

// excuseName returns f, the fault of a name or ^name in a tag. A survey drops it if
// the name may lead to a faulty field, or to an unseen struct.
func (s *survey) excuseName(f *fault.Fault, within *scope, token string) *fault.Fault {
	if s == nil {
		return f
	}
	name, outer := strings.CutPrefix(token, "^")
	excused := !outer && s.meetsStandIn(within, name) || outer && s.mayBeHeld && within.parent.nearest(name) == nil
	for around := within.parent; outer && around != nil; around = around.parent {
		excused = excused || s.meetsStandIn(around, name)
	}
	if excused {
		s.excused = f
	}
	return f
}

// meetsStandIn reports whether the search for name reaches a faulty field, or fails
// in a struct that embeds one.
func (s *survey) meetsStandIn(within *scope, name string) bool {
	n, before := within.node, within.current
	for part := range strings.SplitSeq(name, ".") {
		steps := n.findField(part, before)
		if steps == nil {
			return slices.ContainsFunc(n.Fields, func(f *Field) bool { return s.standIns[f.Node] && n.Type.Fields()[f.Index].Embedded })
		}
		if n, before = steps.Node(), maxFactor; s.standIns[n] {
			return true
		}
	}
	return false
}
