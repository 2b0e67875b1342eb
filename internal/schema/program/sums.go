package program

import (
	"slices"

	"github.com/taut/taut/internal/schema/layout"
)

// A sum is a checksum whose struct is being lowered.
type sum struct {
	field         *layout.Field
	index         int // in Fields
	own, from, to Position
}

func (l *lowering) planSums(n *layout.Node) {
	for _, i := range n.Sums() {
		s := &sum{field: n.Fields[i], index: i}
		if s.field.If != nil { // its Mark is made under the condition, and read after it
			s.own.Mark = l.newVar("at", Bit, nil)
			l.emit(Op{Code: Set, Var: s.own.Mark, Value: number(0)})
		}
		l.state.sums = append(l.state.sums, s)
	}
}

// markStart notes the spans that start with f, before any padding that it may have.
func (l *lowering) markStart(f *layout.Field) {
	for _, s := range l.state.sums {
		if l.scope.node.Fields[s.field.Sum.From] == f {
			s.from = l.here()
		}
	}
}

// markSum notes where the value of f starts, if a checksum needs that.
func (l *lowering) markSum(f *layout.Field) {
	for _, s := range l.state.sums {
		c := s.field.Sum
		if c.Over && l.scope.node.Fields[c.From] == f && !f.IsConditional() {
			s.from = l.here()
		}
		switch {
		case s.field != f:
			continue
		case f.If == nil:
			s.own = l.here()
		default:
			l.emit(Op{Code: Mark, Var: s.own.Mark})
		}
		if l.Encode { // the order has to be able to change here, for the patch
			outer := l.MSB
			l.switchTo(f.Node.MSB)
			l.MSB = outer
		}
		if !c.Over {
			s.to = s.own
		}
	}
}

// finishSums works out each checksum that can be, after so many fields.
func (l *lowering) finishSums(done int) {
	st := l.state
	for _, s := range st.sums {
		if s.field.Sum.Over && s.field.Sum.To == done {
			s.to = l.here()
		}
	}
	hasHole := func(c *standIn) bool {
		return c.hole != nil && c.owner == l.scope.node && c.place.within(l.scope.place)
	}
	if slices.ContainsFunc(l.copies, hasHole) {
		return
	}
	blocked := false // an encoder goes in order, since one sum may cover another
	st.sums = slices.DeleteFunc(st.sums, func(s *sum) bool {
		if blocked || done <= s.index || done < s.field.Sum.To {
			blocked = l.Encode
			return false
		}
		l.each([]*layout.Field{s.field}, l.scope.place, func(_ *layout.Field, p Place) { l.sum(s, p) })
		return true
	})
}

func (l *lowering) sum(s *sum, p Place) {
	for _, c := range l.copies {
		if c.hole != nil && c.place.within(l.scope.place) {
			l.notes[note{lengthsEarly, c.owner}] = true
		}
	}
	f := s.field
	op := Op{Code: Sum, Field: f, Node: f.Node, Place: p, At: s.own, From: s.from, To: s.to}
	for _, e := range f.Sum.Pseudo {
		op.Args, op.Why = append(op.Args, l.expr(e)), e.Text
	}
	if f.If == nil {
		l.emit(op)
	} else {
		l.branch(l.condition(f, p), f.If.Text, func() { l.emit(op) }, nil)
	}
}
