package program

import (
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// value codes the n at p. The lengths in its tag name fields of the current scope.
func (l *lowering) value(n *layout.Node, p Place) {
	outer := l.MSB
	l.switchTo(n.MSB)
	switch n.Kind {
	case layout.Reserved:
		if n.HasConst {
			l.number(n, p)
		} else if n.Bits > 0 {
			l.emit(Op{Code: Zeros, Node: n, Bits: n.Bits})
		}
	case layout.Array:
		l.array(n, p)
	case layout.String, layout.Slice, layout.Region:
		if l.Encode {
			l.writeDelimited(n, p)
		} else {
			l.readDelimited(n, p)
		}
	case layout.Struct, layout.Union:
		l.compound(n, p, false)
	case layout.Hook:
		op := Op{Code: Hook, Node: n, Place: p}
		if l.standInFor(p) != nil {
			op.Value = l.held(n, p)
		}
		l.emit(op)
		l.Phase = Unknown
	default:
		l.number(n, p)
	}
	l.switchTo(outer)
}

// compound codes a struct or union in the current order. If short, the input may
// end before it does.
func (l *lowering) compound(n *layout.Node, p Place, short bool) {
	switch short = short && !l.Encode; {
	case n.Kind == layout.Union:
		l.union(n, p, short)
	case l.isHeavy(n) && !l.standsInWithin(p):
		l.call(routineKey{node: n, short: short}, p)
	default:
		l.structure(n, p, short)
	}
}

func (l *lowering) number(n *layout.Node, p Place) {
	op := Op{Code: Number, Node: n, Place: p}
	if n.Equals != nil {
		op.Why, op.Provisional = n.Equals.Text, n.Equals.LooksOutside()
	}
	switch {
	case !l.Encode:
		op.Value = l.expr(n.Equals)
	case l.leaveRoom(n, p):
		return
	default:
		op.Value = l.source(l.scope, n, p)
	}
	l.emit(op)
	l.passVarint(n)
}

// passVarint moves the Phase past n, if that is a varint.
func (l *lowering) passVarint(n *layout.Node) {
	if n.Varint == bittoken.Golomb {
		l.Phase = Unknown
	}
}

// maxUnrolled is the most numbers in an array that becomes part of a run.
const maxUnrolled = 64

func unrolls(n *layout.Node) bool {
	return n.Kind == layout.Array && !n.HoldsBytes() && n.Bits != layout.Variable && numbersIn(n) <= maxUnrolled
}

// numbersIn counts the values within n, up to a little past maxUnrolled.
func numbersIn(n *layout.Node) (count int) {
	switch n.Kind {
	case layout.Array:
		return min(min(n.Len, maxUnrolled+1)*max(numbersIn(n.Elem), 1), maxUnrolled+1)
	case layout.Slice, layout.Region:
		return maxUnrolled + 1
	case layout.Struct:
		for _, f := range n.Fields {
			if count += numbersIn(f.Node); count > maxUnrolled {
				break
			}
		}
		return count
	}
	return 1
}

func (l *lowering) array(n *layout.Node, p Place) {
	switch {
	case n.Len == 0:
	case n.HoldsBytes():
		op := Op{Code: ByteArray, Node: n, Place: p}
		if l.Encode {
			op.Value = l.source(l.scope, n, p)
		}
		l.emit(op)
	case unrolls(n) && p.Base != nil:
		for i := range n.Len {
			l.within(Path{Index: i}, func() { l.value(n.Elem, p.Element(i)) })
		}
	default:
		l.elements(n, p, nil)
	}
}

// elements codes the elements of an array or slice. A decoder takes count of
// them, if that is not nil, or as many as n says.
func (l *lowering) elements(n *layout.Node, p Place, count *Value) {
	if l.looping[n] {
		l.call(routineKey{node: n, elementsOnly: true}, p)
		return
	}
	l.looping[n] = n.Until != nil
	defer delete(l.looping, n)

	l.block(func() {
		if n.Until != nil && l.Encode {
			l.require(l.length(n, p), "the slice is empty, and "+n.Until.Text+" needs a last element")
		}
		elem := l.newVar("e", Address, n.Elem)
		elem.Of, elem.Loops = p, true
		loop := Op{Code: Loop, Node: n, Place: p, Var: elem, Size: count}
		if !l.Encode && (count != nil || n.Prefix != nil) {
			loop.Count = read(l.newVar("n", Integer, nil))
		}
		if n.Count != nil {
			loop.Why = n.Count.Text
		}
		first := l.emit(loop)
		if !l.Encode && n.Prefix != nil {
			l.passPrefix(n)
		}
		if l.notes[note{shiftsPhase, n}] {
			l.Phase = Unknown
		}

		start, exits := l.Phase, []int{first}
		if n.Last != nil && !l.Encode {
			exits = append(exits, l.emit(Op{Code: Last, Node: n.Last, Var: elem}))
		}
		exits = append(exits, l.emit(Op{Code: Element, Node: n, Place: p, Var: elem, Count: loop.Count}))
		l.within(Path{Loop: elem}, func() { l.block(func() { exits = append(exits, l.element(n, elem)...) }) })
		if l.Phase != start && start != Unknown {
			l.notes[note{shiftsPhase, n}] = true
		}
		end := l.emit(Op{Code: Repeat, Jump: first + 1})
		for _, from := range exits {
			l.jump(from, end)
		}
		l.Phase = start
	})
	switch {
	case n.Last != nil && l.Encode:
		l.value(n.Last, Place{})
	case n.Bits != layout.Variable && n.Size == nil && l.Phase == Unknown:
		// The elements may shift the Phase, but their number is known.
		l.Phase = l.phaseOfLoop().Plus(n.Bits)
	}
}

// phaseOfLoop returns the Phase before the loop that has just ended.
func (l *lowering) phaseOfLoop() Phase { return l.Ops[l.Ops[len(l.Ops)-1].Jump-1].Phase }

// element codes one element of n, and returns the index of its Break, if any.
func (l *lowering) element(n *layout.Node, elem *Var) (breaks []int) {
	p, index := Place{Base: elem}, counted(Value{Kind: Index, Var: elem})
	if l.Encode && n.Elem.TakesRest() {
		l.require(not(apply("&&", index, l.tookRest())), "an earlier element has taken the rest, so this one would be read as part of it")
	}
	if l.Encode && n.Last != nil {
		l.require(apply("!=", l.held(n.Elem, p), l.source(nil, n.Last, Place{})), "the element is the slice's terminator")
	}
	if l.Encode && n.Until != nil {
		l.declareAll(n.Elem.Content(), p)
	}

	var start Position
	mayBeEmpty := n.Kind == layout.Slice && n.Elem.MinBits == 0
	if mayBeEmpty {
		start = l.here()
	}
	l.value(n.Elem, p)
	if mayBeEmpty {
		l.require(counted(Value{Kind: BitsSince, At: start}), bittoken.EmptyElement(0).Why)
	}
	if n.Until == nil {
		return nil
	}

	content := n.Elem.Content()
	isLast := l.exprIn(&scope{node: content, place: p, current: len(content.Type.Fields()), parent: l.scope}, n.Until, nil)
	if !l.Encode {
		return []int{l.emit(Op{Code: Break, Value: isLast, Why: n.Until.Text})}
	}
	more := apply("<", apply("+", index, number(1)), l.length(n, elem.Of))
	l.emit(Op{
		Code: Require, Value: apply("==", not(isLast), more), Provisional: n.Until.LooksOutside(),
		Why: n.Until.Text + " must hold for the last element, and for no other",
	})
	return nil
}

// length returns the length of the string or slice n at p.
func (l *lowering) length(n *layout.Node, p Place) *Value {
	text := l.source(l.scope, n, p)
	if text.Kind == Quoted {
		return number(int64(len(text.Text)))
	}
	return counted(Value{Kind: Length, X: text})
}

func (l *lowering) tookRest() *Value {
	l.notes[note{what: tracksRest}] = true
	return asked(Value{Kind: TookRest})
}

// passPrefix moves the Phase past the prefix of n, which the last Op has read.
func (l *lowering) passPrefix(n *layout.Node) {
	if n.Prefix.MSB != n.MSB {
		l.Phase = 0 // or reading it has failed
	}
	l.Phase = l.Phase.Plus(max(n.Prefix.Bits, 0))
	l.passVarint(n.Prefix)
}

// content codes what is within the size, prefix or rest of a Region or Slice. It
// returns where that starts, if mark is set.
func (l *lowering) content(n *layout.Node, p Place, count *Value, mark bool) (start Position) {
	outer, originPhase := l.Context, l.originPhase
	inner := n.Content()
	l.switchTo(inner.MSB)
	phase := l.Phase
	if mark || !n.Rest && l.Routine.Origin != nil {
		start = l.here()
	}
	if !n.Rest {
		l.Context.Origin, l.originPhase, l.Bounded = start, phase, true
	}
	switch inner.Kind {
	case layout.Slice:
		l.elements(n, p, count)
	case layout.Hook:
		l.value(inner, p)
	default:
		l.compound(inner, p, n.Short)
	}
	l.endContent(n, start, phase)
	l.Context, l.originPhase = outer, originPhase
	l.Phase = phase
	return start
}

// endContent leaves the position a whole number of bytes after start, whose
// Phase is given.
func (l *lowering) endContent(n *layout.Node, start Position, phase Phase) {
	if !l.Encode {
		return
	}
	whole := l.Phase == phase && phase != Unknown
	if !whole && n.Kind == layout.Slice && n.Until == nil {
		bits := counted(Value{Kind: BitsSince, At: start})
		l.require(not(apply("&", bits, number(7))), "the elements do not take whole bytes")
		whole = true
	}
	if n.Pad > 1 || !whole {
		l.emit(Op{Code: Align, At: start, Bits: 8 * max(n.Pad, 1)})
	}
}
