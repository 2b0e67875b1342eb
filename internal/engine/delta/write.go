package delta

import (
	"bytes"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// A writer writes the changes from a base to a value that is known to encode.
type writer struct {
	bittoken.Writer
	tables  *stack
	options *options.Set
	lead    int64 // the least bits that come before the current part in a message

	repeated *fault.Fault // a key comes twice in the base
	failed   bool         // a hook cannot be coded outside its message
}

func (w *writer) count(n int) { w.Varint(uint64(n), bittoken.Golomb) }

// takeBack drops the bits from the position on.
func (w *writer) takeBack(position int64) {
	if w.Move(position); position&7 != 0 {
		w.Buffer()[position>>3] &= ^byte(0xff >> (position & 7))
	}
}

// flagged writes a 1 and the changes from a to b, or else a 0.
func (w *writer) flagged(p *part, a, b memory.Pointer) bool {
	start := w.Tell()
	if w.Put(1, 1); w.changes(p, a, b) {
		return true
	}
	w.takeBack(start)
	w.Put(0, 1)
	return false
}

// changes writes how b differs from a, and reports whether it does. If not, the
// caller takes back what was written.
func (w *writer) changes(p *part, a, b memory.Pointer) bool {
	switch {
	case p.isIdentical(a, b):
		return false
	case p.kind == number:
		return w.number(p.node, p.node.Load(a), p.node.Load(b))
	case p.kind == structure:
		return w.structure(p, a, b)
	case p.isKeyed():
		return w.keyed(p, a, b)
	case p.kind == array || p.kind == slice:
		return w.positional(p, a, b)
	case p.kind == hook:
		old, oldBits := w.marshal(p, a)
		if now, bits := w.marshal(p, b); bits == oldBits && bytes.Equal(now, old) {
			return false
		}
	case p.kind == pointer || p.kind == conditional:
		a, b = p.held(a), p.held(b)
		switch p = p.elem; {
		case b.IsNil():
			w.Put(0, 1)
			return !a.IsNil()
		case !a.IsNil():
			w.Put(1, 1)
			return w.changes(p, a, b)
		}
	}
	w.whole(p, b)
	return true
}

func (w *writer) number(n *packed.Node, a, b uint64) bool {
	from, invalid := rawOf(n, a)
	to, _ := rawOf(n, b)
	if invalid == nil && from == to {
		return false
	}
	if n.Step != 0 {
		if step, fits := stepBetween(n, from, to); fits && invalid == nil {
			w.Put(1, 1)
			w.Put(step, n.Step)
			return true
		}
		w.Put(0, 1)
	}
	n.WriteRaw(&w.Writer, to)
	return true
}

func (w *writer) structure(p *part, a, b memory.Pointer) (changed bool) {
	for _, m := range p.members {
		if m.kind != number {
			w.lead += m.lead
			changed = w.flagged(m.part, a.Field(m.offset), b.Field(m.offset)) || changed
			if w.lead -= m.lead; w.repeated != nil {
				w.repeated.Field(m.name)
				return true
			}
			continue
		}
		if from, to := m.value(a), m.value(b); from != to {
			start := w.Tell()
			if w.Put(1, 1); w.number(m.node, from, to) {
				changed = true
				continue
			}
			w.takeBack(start)
		}
		w.Put(0, 1)
	}
	return changed
}

// positional compares the elements that have the same index.
func (w *writer) positional(p *part, a, b memory.Pointer) (changed bool) {
	old, had := p.elements(a)
	now, has := p.elements(b)
	if changed = has != had; p.kind == slice {
		w.Varint(bittoken.Golomb.Fold(uint64(has-had)), bittoken.Golomb)
	}
	e, next := p.elem, 0
	for i := range min(had, has) {
		from, to := e.at(old, i), e.at(now, i)
		if e.isIdentical(from, to) {
			continue
		}
		start := w.Tell()
		if w.count(i - next + 1); !w.changes(e, from, to) {
			w.takeBack(start)
			continue
		}
		if changed, next = true, i+1; w.repeated != nil {
			w.repeated.Index(i)
			return true
		}
	}
	w.count(0)
	for i := had; i < has; i++ {
		w.element(e, e.at(now, i))
	}
	return changed
}

// The edits of a slice with keys. Each follows a count of elements that are kept.
const (
	editChange = iota // the base's next element changes
	editJump          // go on from another place in the base
	editInsert        // a new element
	editEnd
	editBits = 2
)

// keyed compares the elements that have the same key.
func (w *writer) keyed(p *part, a, b memory.Pointer) (changed bool) {
	x, f := w.tables.index(p, a)
	defer w.tables.pop(x.slots)
	if w.repeated = f; f != nil {
		return true
	}
	old, had := a.Elements()
	now, has := b.Elements()
	e, next, kept := p.elem, 0, 0
	edit := func(code uint64) {
		w.count(kept)
		w.Put(code, editBits)
	}
	for i := range has {
		to := e.at(now, i)
		if next < had && e.isIdentical(e.at(old, next), to) {
			next, kept = next+1, kept+1
			continue
		}
		found := x.find(e.keyAt(now, i))
		if found < 0 {
			edit(editInsert)
			w.element(e, to)
			changed, kept = true, 0
			continue
		}
		if found != next {
			edit(editJump)
			w.Varint(bittoken.Golomb.Fold(uint64(found-next)), bittoken.Golomb)
			changed, kept = true, 0
		}
		start := w.Tell()
		if edit(editChange); w.changes(e, e.at(old, found), to) {
			changed, kept = true, 0
		} else {
			w.takeBack(start)
			kept++
		}
		if next = found + 1; w.repeated != nil {
			w.repeated.Index(found)
			return true
		}
	}
	edit(editEnd)
	return changed || has != had
}

// whole writes a value that has no base.
func (w *writer) whole(p *part, v memory.Pointer) {
	switch p.kind {
	case number:
		raw, _ := rawOf(p.node, p.node.Load(v))
		p.node.WriteRaw(&w.Writer, raw)
	case text:
		w.count(len(*v.Text()))
		w.Bytes(block.View(*v.Text()))
	case array, slice:
		first, n := p.elements(v)
		if p.kind == slice {
			w.count(n)
		}
		for i := range n {
			w.element(p.elem, p.elem.at(first, i))
		}
	case structure:
		for _, m := range p.members {
			if w.lead += m.lead; m.counts != nil {
				raw, _ := rawOf(m.node, m.value(v))
				m.node.WriteRaw(&w.Writer, raw)
			} else {
				w.whole(m.part, v.Field(m.offset))
			}
			w.lead -= m.lead
		}
	case pointer, conditional:
		if v = p.held(v); v.IsNil() {
			w.Put(0, 1)
		} else {
			w.Put(1, 1)
			w.whole(p.elem, v)
		}
	case hook:
		wire, bits := w.marshal(p, v)
		w.count(bits)
		w.Bytes(wire)
	}
}

// element writes at least a bit, so that no count can ask for elements for free.
func (w *writer) element(p *part, v memory.Pointer) {
	start := w.Tell()
	if w.whole(p, v); w.Tell() == start {
		w.Put(0, 1)
	}
}

// marshal returns what a hook writes. It sees zeros for the fields before it, as it
// does when it is measured.
func (w *writer) marshal(p *part, v memory.Pointer) (wire []byte, bits int) {
	alone, lead := bittoken.NewWriter(nil, p.node.MSB, w.options.MaxDepth()), leadBytes(w.lead)
	alone.Zeros(8 * int64(lead))
	if alone.Hook(func(to *bittoken.Writer) error { return packed.Hooks.Marshal(p.node.PointerTo(v), to) }) != nil {
		w.failed = true
		return nil, 0
	}
	return alone.Buffer()[lead:], int(alone.Tell()) - 8*lead
}

func leadBytes(bits int64) int { return int((bits + 7) >> 3) }
