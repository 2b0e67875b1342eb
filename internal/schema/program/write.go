package program

import (
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// writeDelimited encodes a String, Slice or Region.
func (l *lowering) writeDelimited(n *layout.Node, p Place) {
	switch {
	case n.Kind == layout.String && (n.HasTerm || n.Size.Constant()):
		l.writeText(n, p)
	case n.Kind == layout.String || isByteSlice(n):
		l.writeBytes(n, p)
	case n.Kind == layout.Slice:
		l.writeSlice(n, p)
	default:
		l.writeSized(n, p)
	}
	if n.Rest && l.TracksRest {
		l.emit(Op{Code: SetRest, Value: number(1)})
	}
}

func (l *lowering) writeText(n *layout.Node, p Place) {
	op := Op{Code: Text, Node: n, Value: l.source(l.scope, n, p)}
	if n.Size != nil {
		if n.Size.Derives() {
			l.matchLength(n.Size, l.plainSize(n, p), false)
		}
		op.Size, op.Why, op.Provisional = l.expr(n.Size), n.Size.Text, n.Size.LooksOutside()
	}
	l.emit(op)
}

func (l *lowering) writeBytes(n *layout.Node, p Place) {
	length, size := l.length(n, p), l.plainSize(n, p)
	l.matchLength(n.Count, length, true)
	l.matchLength(n.Size, size, true)
	if n.Prefix != nil {
		l.writePrefix(n, size)
	}
	var start Position
	if n.Pad > 1 {
		start = l.here()
	}
	l.emit(Op{Code: Bytes, Node: n, Value: l.source(l.scope, n, p)})
	if n.Pad > 1 {
		phase := l.Phase
		l.emit(Op{Code: Align, At: start, Bits: 8 * n.Pad})
		l.Phase = phase
	}
}

func (l *lowering) writeSlice(n *layout.Node, p Place) {
	l.matchLength(n.Count, l.length(n, p), true)
	switch {
	case n.Size != nil || n.Rest:
		l.writeSized(n, p)
	case n.Pad > 1: // its elements are bytes, so the prefix counts those
		l.writePrefix(n, l.plainSize(n, p))
		start, phase := l.here(), l.Phase
		l.elements(n, p, nil)
		l.endContent(n, start, phase)
	case n.Prefix != nil:
		l.writePrefix(n, l.length(n, p))
		fallthrough
	default:
		l.elements(n, p, nil)
	}
}

// plainSize returns the bytes of a value that needs no trial to tell them.
func (l *lowering) plainSize(n *layout.Node, p Place) (size *Value) {
	switch bits := int64(8); {
	case n.Kind == layout.Region:
		size = number((n.Elem.Bits + 7) / 8)
	case n.HasTerm:
		size = apply("+", l.length(n, p), number(1))
	default:
		if n.Kind == layout.Slice {
			bits = n.Elem.Bits
		}
		if size = apply("*", l.length(n, p), number(bits/8)); bits%8 != 0 {
			size = apply("/", apply("+", apply("*", l.length(n, p), number(bits)), number(7)), number(8))
		}
	}
	if n.Pad > 1 {
		size = apply("*", apply("/", apply("+", size, number(n.Pad-1)), number(n.Pad)), number(n.Pad))
	}
	return size
}

func (l *lowering) writePrefix(n *layout.Node, length *Value) {
	outer := l.MSB
	l.switchTo(n.Prefix.MSB)
	l.emit(Op{Code: Prefix, Node: n.Prefix, Size: length})
	l.passVarint(n.Prefix)
	l.MSB = outer
}

// writeSized encodes a Region, or a Slice with a size or rest.
func (l *lowering) writeSized(n *layout.Node, p Place) {
	l.block(func() {
		var handle, tookRest *Var
		var room Op
		switch {
		case n.Prefix == nil:
			if l.field != nil && (l.field.Node == n || l.field.LSB == n) {
				handle = l.state.trials[l.field]
			}
		case n.Elem.Bits != layout.Variable && !l.hasHooks(n):
			l.writePrefix(n, l.plainSize(n, p))
		case n.Prefix.Varint != 0 || l.hasHooks(n):
			handle = l.newVar("size", Integer, nil)
			l.trial(n, p, handle, max(n.Prefix.Bits, 8))
			l.writePrefix(n, counted(Value{Kind: SizeOf, Var: handle}))
		default:
			outer := l.MSB
			l.switchTo(n.Prefix.MSB)
			room = l.hole(n.Prefix)
			l.MSB = outer
		}
		if l.TracksRest && !n.Rest {
			tookRest = l.set("tookRest", asked(Value{Kind: TookRest}))
			l.emit(Op{Code: SetRest, Value: number(0)})
		}

		var start Position
		if handle == nil {
			start = l.content(n, p, nil, true)
		} else {
			start = l.measured(n, p, handle)
		}
		size := counted(Value{Kind: BytesSince, At: start})
		if room.Code == Patch {
			room.Value = size
			l.patch(room)
		}
		l.checkSize(n, start, size)
		if tookRest != nil {
			l.emit(Op{Code: SetRest, Value: read(tookRest)})
		}
	})
}

// checkSize follows content of size bytes from start, and pads it to a constant
// size where the zeros would not be read as data.
func (l *lowering) checkSize(n *layout.Node, start Position, size *Value) {
	check := func() { l.matchLength(n.Size, size, true) }
	fill := func() { l.emit(Op{Code: Fill, At: start, Size: number(n.Size.Const)}) }
	switch {
	case !n.Size.Constant() || n.Kind == layout.Slice && n.Until == nil || n.Elem.AlwaysTakesRest():
		check()
	case n.Elem.TakesRest():
		l.branch(l.tookRest(), "", check, fill)
	default:
		fill()
	}
}

// trial measures the content of n, after lead bits that stand in for other fields.
func (l *lowering) trial(n *layout.Node, p Place, handle *Var, lead int64) {
	l.Measures = true
	phase, guesses := l.Phase, len(n.Elem.Content().Outer) > 0 || n.Elem.Kind == layout.Union || n.Outer != nil
	from := l.emit(Op{Code: Trial, Var: handle, Bits: lead, Provisional: guesses})
	l.Phase = 0
	l.block(func() { l.content(n, p, nil, true) })
	l.jump(from, l.emit(Op{Code: EndTrial, Var: handle}))
	l.Phase = phase
}

// measured is content for a value that has had its trial.
func (l *lowering) measured(n *layout.Node, p Place, handle *Var) Position {
	start := l.here()
	from := l.emit(Op{Code: Measured, Var: handle})
	phase := l.Phase
	l.anchor = start
	l.block(func() { l.content(n, p, nil, true) })
	l.jump(from, l.emit(Op{Code: EndMeasured, Var: handle}))
	l.Phase = phase
	return start
}

// hole leaves zeros for the number n, and returns the Patch that will fill them.
func (l *lowering) hole(n *layout.Node) Op {
	op := Op{Code: Patch, Node: n, At: l.here(), Context: l.Context}
	l.emit(Op{Code: Zeros, Node: n, Bits: n.Bits})
	return op
}

// patch emits op, which keeps the path and the Phase of its hole.
func (l *lowering) patch(op Op) {
	i := l.emit(op)
	l.Ops[i].Path, l.Ops[i].Phase = op.Path, op.Phase
}

var noHandle = number(bittoken.NotMeasured)
