package program

import (
	"strings"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// A scope is a struct whose fields a tag can name. The outermost has no struct,
// but the parameters of the Routine.
type scope struct {
	node    *layout.Node
	place   Place
	current int // the declared index of the field being lowered
	parent  *scope
	params  map[string]*Var
}

// expr returns the Value of e in the current struct, or nil if e is.
func (l *lowering) expr(e *layout.Expr) *Value { return l.exprIn(l.scope, e, nil) }

// exprIn takes the field zeroed, which may be nil, for 0.
func (l *lowering) exprIn(s *scope, e *layout.Expr, zeroed layout.Ref) *Value {
	if e == nil {
		return nil
	}
	var lower func(t *layout.Term) *Value
	lower = func(t *layout.Term) *Value {
		switch {
		case t == nil:
			return nil
		case t.Op != "":
			v := apply(t.Op, lower(t.X), lower(t.Y))
			v.Exact = v.Exact || e.Exact
			return v
		case t.Quoted != nil:
			return &Value{Kind: Quoted, Text: *t.Quoted}
		case t.Outer != "":
			return l.outerField(s.parent, t.Outer)
		case t.Ref == nil:
			return constant(t.Value)
		case t.Ref.Equal(zeroed):
			return number(0)
		}
		return l.named(s, t.Ref)
	}
	return lower(e.Term)
}

// outerField returns the field name of the struct s, or of the nearest around it.
func (l *lowering) outerField(s *scope, name string) *Value {
	for ; s.node != nil; s = s.parent {
		if s.node.Has(name, s.current) {
			return l.named(s, s.node.Find(name, s.current))
		}
	}
	return read(s.params[name])
}

func (l *lowering) named(s *scope, ref layout.Ref) *Value {
	for _, f := range ref[:len(ref)-1] {
		s = &scope{node: f.Node.Content(), place: s.place.Member(f), parent: &scope{s.node, s.place, f.Index, s.parent, nil}}
	}
	last := ref[len(ref)-1]
	return l.source(&scope{s.node, s.place, last.Index, s.parent, nil}, ref.Node(), s.place.Member(last))
}

func (s *scope) placeOf(ref layout.Ref) Place {
	p := s.place
	for _, f := range ref {
		p = p.Member(f)
	}
	return p
}

// source returns what is on the wire for the n at p, a field of s.
func (l *lowering) source(s *scope, n *layout.Node, p Place) *Value {
	switch {
	case n.HasConst:
		return constant(bittoken.Widen(n.Const, n.Kind == layout.Int))
	case n.Magic != "":
		return &Value{Kind: Quoted, Text: n.Magic}
	case n.Equals != nil && l.Encode:
		return l.exprIn(s, n.Equals, nil)
	}
	return l.held(n, p)
}

// held returns the n at p, or what stands in for it.
func (l *lowering) held(n *layout.Node, p Place) *Value {
	c := l.standInFor(p)
	switch {
	case c == nil || c.state == leftOut:
		return holding(Value{Kind: Load, Place: p}, n)
	case c.state == pending:
		l.notes[note{lengthsEarly, c.owner}] = true
	case c.state == expired:
		l.notes[note{lengthsKept, c.owner}] = true
	}
	return read(c.Var)
}

// isSet returns whether leaving out the n at p would lose something.
func (l *lowering) isSet(n *layout.Node, p Place) *Value {
	n = n.Content()
	switch {
	case p.Base == nil || n.Kind == layout.Reserved:
		return number(0)
	case !l.standsInWithin(p):
		return asked(Value{Kind: IsSet, Node: n, Place: p})
	case n.IsText():
		return apply("!=", l.held(n, p), &Value{Kind: Quoted, Text: strings.Repeat("\x00", n.Len)})
	case n.Kind != layout.Struct:
		return apply("!=", l.held(n, p), number(0))
	}
	some := number(0)
	for _, f := range n.Fields {
		some = apply("||", some, l.isSet(f.Node, memberOf(p, f)))
	}
	return some
}

// memberOf is Member, except that a field named _ has no place.
func memberOf(p Place, f *layout.Field) Place {
	if f.Name == "_" {
		return Place{}
	}
	return p.Member(f)
}
