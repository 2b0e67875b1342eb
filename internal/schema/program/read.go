package program

import "github.com/taut/taut/internal/schema/layout"

// readDelimited decodes a String, Slice or Region.
func (l *lowering) readDelimited(n *layout.Node, p Place) {
	op := Op{Node: n, Place: p, Size: l.expr(n.Size), Count: l.expr(n.Count)}
	switch {
	case n.Kind == layout.String || isByteSlice(n):
		op.Code = Bytes
		if l.emit(op); n.Prefix != nil {
			l.passPrefix(n)
		}
	case n.Kind == layout.Slice && n.Size == nil && !n.Rest:
		l.elements(n, p, op.Count)
		if n.Last != nil {
			l.Phase = l.Phase.Plus(max(n.Last.Bits, 0))
		}
	default:
		l.block(func() {
			op.Code, op.Var = Push, l.newVar("limit", Bit, nil)
			if l.emit(op); n.Prefix != nil {
				l.passPrefix(n)
			}
			pop := Op{Code: Pop, Node: n, Var: op.Var, At: l.content(n, p, op.Count, op.Count != nil)}
			l.pop(pop)
		})
	}
}

// pop emits op in the order and bounds of the content that it ends.
func (l *lowering) pop(op Op) {
	i := l.emit(op)
	l.Ops[i].MSB, l.Ops[i].Phase = op.Node.Content().MSB, Unknown
}

// isByteSlice reports whether n is copied as it is, in one step.
func isByteSlice(n *layout.Node) bool {
	return n.Kind == layout.Slice && n.HoldsBytes() && n.Last == nil
}

// readShort decodes a field that is present, of a struct that may end before it.
func (l *lowering) readShort(f *layout.Field, p Place) {
	atEnd := asked(Value{Kind: AtEnd})
	if f.Align != 0 {
		l.branch(not(atEnd), "", func() { l.align(f.Align) }, nil)
	}
	l.markSum(f)
	l.pointee(f, p, "", func(p Place) {
		switch n := f.Node; {
		case n.Bits != layout.Variable:
			l.extended(n.Bits, func() { l.inEitherOrder(f, p) })
		case n.Kind == layout.Struct && (f.Default || f.Cases != nil) && f.Order == nil && n.MSB == l.MSB:
			l.compound(n, p, true) // the size is the arm's
		default:
			l.branch(atEnd, "", func() { l.clear(n, p) }, func() { l.inEitherOrder(f, p) })
		}
	})
}

// extended runs body, which decodes so many bits, with zeros for those missing.
// After it the Phase is either right, or no input is left.
func (l *lowering) extended(bits int64, body func()) {
	from := l.emit(Op{Code: Extend, Bits: bits})
	l.block(body)
	l.jump(from, l.emit(Op{Code: End}))
}

func (l *lowering) clear(n *layout.Node, p Place) {
	if p.Base != nil {
		l.emit(Op{Code: Clear, Node: n.Content(), Place: p})
	}
}
