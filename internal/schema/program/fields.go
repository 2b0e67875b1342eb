package program

import (
	"cmp"

	"github.com/taut/taut/internal/schema/layout"
)

// A structure is the state of one struct while its fields are lowered.
type structure struct {
	sums   []*sum // in the order in which they are worked out, less those that are
	trials map[*layout.Field]*Var
	copies int // how many stand-ins there were before it
}

// structure codes the fields of the struct n at p. If short, the input may end
// before they do.
func (l *lowering) structure(n *layout.Node, p Place, short bool) {
	if n.Bits == layout.Variable {
		l.emit(Op{Code: Enter})
		l.Depth++
		l.Levels = max(l.Levels, l.Depth)
		defer func() { l.Depth-- }()
	}
	outer := l.scope
	l.scope = &scope{node: n, place: p, parent: outer}
	outerState := l.state
	l.state = &structure{trials: map[*layout.Field]*Var{}, copies: len(l.copies)}
	l.block(func() {
		if l.Encode {
			l.prepare(n, p)
		}
		l.planSums(n)
		for rest := n.Fields; len(rest) > 0; {
			group := l.neighbours(rest, short)
			l.group(group, p, short)
			rest = rest[len(group):]
			l.finishSums(len(n.Fields) - len(rest))
		}
	})
	l.scope, l.state = outer, outerState
}

// neighbours returns the first of fields, with those after it that can share its
// condition or, in a short struct, its test for the end.
func (l *lowering) neighbours(fields []*layout.Field, short bool) []*layout.Field {
	first, n := fields[0], 1
	for ; n < len(fields) && l.scope.node.Sums() == nil; n++ {
		next := fields[n]
		sameCondition := first.If != nil && next.If != nil && first.If.Text == next.If.Text && !first.If.LooksOutside()
		if !sameCondition && (!short || !isFixed(first) || !isFixed(next)) {
			break
		}
	}
	return fields[:n]
}

func isFixed(f *layout.Field) bool {
	return !f.IsConditional() && f.Align == 0 && f.Node.Bits != layout.Variable
}

// each runs body for each of the fields of the struct at p, on its path.
func (l *lowering) each(fields []*layout.Field, p Place, body func(*layout.Field, Place)) {
	for _, f := range fields {
		if !isArm(f) {
			l.scope.current = f.Index
		}
		l.within(Path{Field: f.Name}, func() { body(f, memberOf(p, f)) })
	}
}

func isArm(f *layout.Field) bool { return f.Default || f.Cases != nil }

// group codes fields that are present together, of the struct or union at p.
func (l *lowering) group(fields []*layout.Field, p Place, short bool) {
	first := fields[0]
	if short && len(fields) > 1 && first.If == nil {
		var bits int64
		for _, f := range fields {
			bits += f.Node.Bits
		}
		l.extended(bits, func() { l.group(fields, p, false) })
		return
	}

	l.markStart(first)
	var local []*standIn
	present := func() {
		local = l.declareLocal(fields)
		l.each(fields, p, func(f *layout.Field, p Place) { l.optional(f, p, short) })
	}
	defer l.patchLengths(fields)
	if first.If == nil {
		present()
		return
	}
	var cond *Value
	l.each(fields[:1], p, func(f *layout.Field, p Place) { cond = l.condition(f, p) })
	from := len(l.Ops)
	l.branch(cond, first.If.Text, present, func() {
		setState(local, leftOut)
		l.each(fields, p, l.absent)
		setState(local, expired)
	})
	l.Ops[from].Path = &Path{Parent: l.Path, Field: first.Name}
}

// condition returns whether f is present. A trial may not know the outer length
// that f depends on, so it goes by whether f is set.
func (l *lowering) condition(f *layout.Field, p Place) *Value {
	cond := l.expr(f.If)
	if l.Encode && f.If.LooksOutside() && (l.MeasureFirst || l.anyEarly()) {
		return apply("||", apply("&&", asked(Value{Kind: OnTrial}), l.isSet(f.Node, p)), cond)
	}
	return cond
}

func (l *lowering) absent(f *layout.Field, p Place) {
	if !l.Encode {
		l.clear(f.Node, p)
	} else if p.Base != nil {
		l.require(not(l.isSet(f.Node, p)), "the field is set but "+f.If.Text+" is false, so its value would be lost")
	}
}

// presenceBit is what an encoder writes for optional.
var presenceBit = &layout.Node{Kind: layout.Uint, Bits: 1, Max: 1}

// optional codes a field whose If holds.
func (l *lowering) optional(f *layout.Field, p Place, short bool) {
	if l.Encode && f.AfterRest {
		l.require(not(l.tookRest()), "an earlier field has taken the rest, so this one would be read as part of it")
	}
	present, absent := func() { l.present(f, p, short) }, func() { l.clear(f.Node, p) }
	switch {
	case f.Optional && l.Encode:
		l.emit(Op{Code: Number, Node: presenceBit, Value: l.isSet(f.Node, p)})
		l.branch(l.isSet(f.Node, p), "", present, nil)
	case f.Optional:
		flagged := func() {
			bit := l.newVar("present", Integer, nil)
			l.emit(Op{Code: Presence, Var: bit})
			l.Phase = l.Phase.Plus(1)
			l.branch(read(bit), "", present, absent)
		}
		if short {
			l.branch(asked(Value{Kind: AtEnd}), "", absent, flagged)
		} else {
			l.block(flagged)
		}
	case short && f.Pointer && f.Node.Bits == layout.Variable && !isArm(f):
		l.branch(asked(Value{Kind: AtEnd}), "", absent, present)
	default:
		present()
	}
}

// present codes a field that is on the wire.
func (l *lowering) present(f *layout.Field, p Place, short bool) {
	value := func() {
		if short {
			l.readShort(f, p)
			return
		}
		l.markSum(f)
		l.pointee(f, p, whyPresent(f), func(p Place) {
			if l.Encode && f.Sum != nil {
				l.emit(Op{Code: Zeros, Node: f.Node, Bits: f.Node.Bits})
				return
			}
			outer := l.field
			l.field = f
			l.inEitherOrder(f, p)
			l.field = outer
		})
	}
	if f.Align != 0 && !short {
		l.align(f.Align)
	}
	if l.Encode || f.Trailer == 0 {
		value()
		return
	}
	held := l.newVar("held", Bit, nil)
	l.emit(Op{Code: Hold, Var: held, Bits: f.Trailer})
	value()
	l.emit(Op{Code: Release, Var: held, Bits: f.Trailer})
}

// whyPresent says what is wrong if f is a nil pointer.
func whyPresent(f *layout.Field) string {
	if f.If != nil {
		return "the pointer is nil but " + f.If.Text + " is true"
	}
	return "the selector picks this arm, and it is nil"
}

// pointee runs body on the value of f, behind its pointer if it has one.
func (l *lowering) pointee(f *layout.Field, p Place, why string, body func(Place)) {
	if !f.Pointer {
		body(p)
		return
	}
	l.block(func() {
		v := l.newVar("p", Address, f.Node)
		v.Of = p
		l.emit(Op{Code: Deref, Node: f.Node, Place: p, Var: v, Why: why})
		body(Place{Base: v})
	})
}

func (l *lowering) inEitherOrder(f *layout.Field, p Place) {
	if f.Order == nil {
		l.value(f.Node, p)
		return
	}
	l.branch(l.expr(f.Order), f.Order.Text, func() { l.value(f.Node, p) }, func() { l.value(f.LSB, p) })
}

func (l *lowering) align(bits int64) {
	if known := l.Phase != Unknown && l.originPhase != Unknown; known && 8%bits == 0 {
		if padding := int64(l.originPhase-l.Phase) & (bits - 1); padding > 0 {
			l.emit(Op{Code: Zeros, Bits: padding})
		}
		return
	}
	l.notes[note{what: needsOrigin}] = true
	l.emit(Op{Code: Align, At: l.Context.Origin, Bits: bits})
	if l.Phase = l.originPhase; bits%8 != 0 {
		l.Phase = Unknown
	}
}

func (l *lowering) union(n *layout.Node, p Place, short bool) {
	l.choose(n, func(arm *layout.Field) {
		if len(n.Fields) > 1 {
			l.emit(Op{Code: Arms, Node: n, Place: p, Field: arm, Why: n.Selector.Text})
		}
		l.group([]*layout.Field{arm}, p, short)
	})
}

// choose emits a Switch with a body for each arm of n.
func (l *lowering) choose(n *layout.Node, body func(arm *layout.Field)) {
	from, start := l.emit(Op{Code: Switch, Node: n, Value: l.expr(n.Selector), Why: n.Selector.Text}), l.Phase
	var cases []int
	var end *Phase
	for _, arm := range n.Fields {
		l.Phase = start
		cases = append(cases, l.emit(Op{Code: Case, Field: arm}))
		l.block(func() { body(arm) })
		end = new(l.Phase.or(*cmp.Or(end, &l.Phase)))
	}
	l.Phase, l.Ops[from].Cases = *end, cases
	last := l.emit(Op{Code: End})
	for _, i := range append(cases, from) {
		l.jump(i, last)
	}
}
