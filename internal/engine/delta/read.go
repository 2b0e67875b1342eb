package delta

import (
	"math"
	"reflect"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// A reader builds a value from a base and what a writer wrote. It only reads the
// base, which shares no memory with the value.
type reader struct {
	bittoken.Reader
	tables  *stack
	options *options.Set
	lead    int64 // as in writer
	depth   int
	rounds  bool // the base may be more exact than the wire
}

func (r *reader) damaged(what string) *fault.Fault {
	return fault.New(fault.ErrMismatch, r.Offset(), "%s: the delta is damaged, or was made from another base", what)
}

// count reads a number that is at most limit.
func (r *reader) count(limit int) (int, *fault.Fault) {
	n, f := r.Varint(bittoken.Golomb)
	if f == nil && n > uint64(limit) {
		return 0, r.damaged("a count is too large")
	}
	return int(n), f
}

// moved reads a change to n that leaves it from 0 to limit.
func (r *reader) moved(n, limit int) (int, *fault.Fault) {
	raw, f := r.Varint(bittoken.Golomb)
	to := uint64(n) + bittoken.Golomb.Unfold(raw)
	if f == nil && to > uint64(limit) {
		return 0, r.damaged("a length or position is out of range")
	}
	return int(to), f
}

// flagged reads a bit that says whether changes follow.
func (r *reader) flagged(p *part, base, v memory.Pointer) *fault.Fault {
	changed, f := r.Bits(1)
	switch {
	case f != nil:
		return f
	case changed == 0:
		return r.copy(p, base, v)
	}
	return r.changes(p, base, v)
}

func (r *reader) changes(p *part, base, v memory.Pointer) *fault.Fault {
	switch {
	case p.kind == number:
		return r.number(p.node, p.node.Load(base), v)
	case p.kind == structure:
		return r.structure(p, base, v)
	case p.isKeyed():
		return r.keyed(p, base, v)
	case p.kind == array || p.kind == slice:
		return r.positional(p, base, v)
	case p.kind == text || p.kind == hook:
		return r.whole(p, v)
	}
	if base = p.held(base); base.IsNil() {
		return r.fill(p, v, true, r.whole)
	}
	stays, f := r.Bits(1)
	if f != nil {
		return f
	}
	return r.fill(p, v, stays == 1, func(elem *part, v memory.Pointer) *fault.Fault { return r.changes(elem, base, v) })
}

// fill makes the pointer or conditional at v absent, or has read fill it.
func (r *reader) fill(p *part, v memory.Pointer, present bool, read func(*part, memory.Pointer) *fault.Fault) *fault.Fault {
	switch {
	case p.kind == conditional && present:
		return read(p.elem, v)
	case p.kind == conditional:
		p.node.ValueAt(v).SetZero()
		return nil
	case !present:
		v.SetNil()
		return nil
	case v.Load().IsNil():
		if f := r.Spend(1, p.elem.size, r.Offset()); f != nil {
			return f
		}
		v.Store(memory.OfValue(reflect.New(p.node.Type)))
	}
	return read(p.elem, v.Load())
}

func (r *reader) number(n *packed.Node, base uint64, v memory.Pointer) *fault.Fault {
	if n.Step == 0 {
		return r.raw(n, v)
	}
	isStep, f := r.Bits(1)
	if f != nil {
		return f
	} else if isStep == 0 {
		return r.raw(n, v)
	}
	step, f := r.Bits(n.Step)
	if f != nil {
		return f
	}
	from, f := rawOf(n, base)
	if f != nil {
		return r.damaged("the base is out of range")
	}
	return r.store(n, afterStep(n, from, bittoken.SignExtend(step, n.Step)), v)
}

func (r *reader) raw(n *packed.Node, v memory.Pointer) *fault.Fault {
	raw, f := n.ReadRaw(&r.Reader)
	if f != nil {
		return f
	}
	return r.store(n, raw, v)
}

func (r *reader) store(n *packed.Node, raw uint64, v memory.Pointer) *fault.Fault {
	held, f := n.Unpack(raw, r.Offset())
	n.Store(v, held)
	return f
}

// structure reads a whole struct if base is nil.
func (r *reader) structure(p *part, base, v memory.Pointer) *fault.Fault {
	if f := r.enter(p); f != nil {
		return f
	}
	for _, m := range p.members {
		var f *fault.Fault
		switch r.lead += m.lead; {
		case base.IsNil():
			f = r.whole(m.part, v.Field(m.offset))
		case m.counts != nil:
			var changed uint64
			m.node.Store(v.Field(m.offset), m.value(base))
			if changed, f = r.Bits(1); changed == 1 {
				f = r.number(m.node, m.value(base), v.Field(m.offset))
			}
		default:
			f = r.flagged(m.part, base.Field(m.offset), v.Field(m.offset))
		}
		if r.lead -= m.lead; f != nil {
			return f.Field(m.name)
		}
	}
	for _, m := range p.counters {
		if m.node.Load(v.Field(m.offset)) != m.value(v) {
			return r.damaged("it is not the length of " + m.counts.name).Field(m.name)
		}
	}
	r.leave(p)
	return nil
}

func (r *reader) enter(p *part) *fault.Fault {
	if r.depth += p.levels(); !r.CanEnter(r.depth) {
		return tooDeep(r.Offset(), r.options)
	}
	return nil
}

func (r *reader) leave(p *part) { r.depth -= p.levels() }

func tooDeep(offset int, o *options.Set) *fault.Fault {
	return fault.New(fault.ErrLimit, offset, "the value or its base is nested more than %d levels deep", o.MaxDepth())
}

// longest returns the greatest length that the wire allows a slice or string.
func longest(n *packed.Node) int {
	most := uint64(math.MaxInt)
	switch {
	case n.Prefix != nil:
		most = min(most, n.Prefix.Max)
	case n.Kind == layout.String && n.Node.Size.Constant():
		most = min(most, uint64(n.Node.Size.Const))
	}
	return int(most)
}

func (r *reader) positional(p *part, base, v memory.Pointer) (f *fault.Fault) {
	old, had := p.elements(base)
	has := had
	if p.kind == slice {
		if has, f = r.moved(had, longest(p.node)); f != nil {
			return f
		}
	}
	e, common := p.elem, min(had, has)
	now, f := r.resize(p, v, common)
	for next := 0; f == nil; next++ {
		var gap int
		if gap, f = r.count(common - next); f != nil {
			break
		} else if gap == 0 {
			if f = r.copyElements(e, old, next, now, next, common-next); f != nil {
				break
			}
			return r.newElements(p, v, common, has)
		}
		if f = r.copyElements(e, old, next, now, next, gap-1); f != nil {
			break
		}
		next += gap - 1
		if f = r.changes(e, e.at(old, next), e.at(now, next)); f != nil {
			f.Index(next)
		}
	}
	return f
}

func (r *reader) keyed(p *part, base, v memory.Pointer) *fault.Fault {
	old, had := base.Elements()
	used := r.tables.push(had) // a short delta must not copy an element over and over
	defer r.tables.pop(used)
	for e, next, has := p.elem, 0, 0; ; {
		kept, f := r.count(had - next)
		if f != nil {
			return f
		}
		edit, f := r.Bits(editBits)
		if f != nil {
			return f
		}
		taken := kept
		if edit == editChange {
			taken++
		}
		for i := next; i < next+taken; i++ {
			if i == had || used[i] != 0 {
				return r.damaged("an element is missing, or comes twice")
			}
			used[i] = 1
		}
		now, f := r.resize(p, v, has+taken)
		if f != nil {
			return f
		}
		if f = r.copyElements(e, old, next, now, has, kept); f != nil {
			return f
		}
		switch next, has = next+taken, has+taken; edit {
		case editChange:
			if f = r.changes(e, e.at(old, next-1), e.at(now, has-1)); f != nil {
				f.Index(has - 1)
			}
		case editJump:
			next, f = r.moved(next, had)
		case editInsert:
			f, has = r.newElements(p, v, has, has+1), has+1
		default:
			if has > longest(p.node) {
				return r.damaged("the slice is too long for its prefix")
			}
			return nil
		}
		if f != nil {
			return f
		}
	}
}

// newElements reads the elements from one index up to another. The slice grows as
// they arrive.
func (r *reader) newElements(p *part, v memory.Pointer, from, to int) *fault.Fault {
	for i := from; i < to; i++ {
		start := r.Tell()
		first, f := r.resize(p, v, i+1)
		if f == nil {
			f = r.whole(p.elem, p.elem.at(first, i))
		}
		if f == nil && r.Tell() == start {
			f = r.Zeros(1)
		}
		if f != nil {
			return f.Index(i)
		}
	}
	return nil
}

// resize gives the slice at v n elements, and returns the first. An array stays as it is.
func (r *reader) resize(p *part, v memory.Pointer, n int) (memory.Pointer, *fault.Fault) {
	if p.kind == array {
		return v, nil
	}
	if n > v.Capacity() {
		want := int(r.Affordable(int64(max(n, 2*v.Capacity())), p.elem.size))
		want = max(want, n)
		if f := r.Spend(int64(want), p.elem.size, r.Offset()); f != nil {
			return memory.Pointer{}, f
		}
		s := p.node.ValueAt(v)
		s.Grow(want - s.Len())
	}
	v.SetLen(n)
	return v.Load(), nil
}

func (r *reader) whole(p *part, v memory.Pointer) *fault.Fault {
	switch p.kind {
	case number:
		return r.raw(p.node, v)
	case text:
		return r.text(p.node, v)
	case array:
		return r.newElements(p, v, 0, p.node.Len)
	case slice:
		n, f := r.count(longest(p.node))
		if f != nil {
			return f
		}
		v.SetLen(0)
		return r.newElements(p, v, 0, n)
	case structure:
		return r.structure(p, memory.Pointer{}, v)
	case hook:
		return r.hook(p, v)
	}
	present, f := r.Bits(1)
	if f != nil {
		return f
	}
	return r.fill(p, v, present == 1, r.whole)
}

// bytes reads n bytes into new memory, after lead zeros.
func (r *reader) bytes(lead, n int) ([]byte, *fault.Fault) {
	if int64(n) > r.Left()>>3 {
		return nil, fault.New(fault.ErrInsufficientData, r.Offset(), "need %d bytes", n)
	}
	if f := r.Spend(int64(n), 1, r.Offset()); f != nil {
		return nil, f
	}
	b := make([]byte, lead+n)
	r.Fill(b[lead:])
	return b, nil
}

func (r *reader) text(n *packed.Node, v memory.Pointer) *fault.Fault {
	length, f := r.count(longest(n))
	if f != nil {
		return f
	}
	b, f := r.bytes(0, length)
	if len(b) > 0 && b[length-1] == 0 && n.Node.Size.Constant() && !n.HasTerm {
		return r.damaged("the string ends in padding")
	}
	*v.Text() = block.Borrow(b)
	return f
}

func (r *reader) hook(p *part, v memory.Pointer) *fault.Fault {
	at := r.Offset()
	bits, f := r.count(math.MaxInt - 7)
	if f != nil {
		return f
	}
	lead := leadBytes(r.lead)
	wire, f := r.bytes(lead, (bits+7)>>3)
	if f != nil {
		return f
	}
	alone := bittoken.NewReader(wire, 0, p.node.MSB, r.options.MaxDepth())
	alone.LimitMemory(r.options.MaxMemory)
	alone.Move(8*int64(lead), 8*int64(lead)+int64(bits))
	if f = alone.Hook(func(from *bittoken.Reader) error { return packed.Hooks.Unmarshal(p.node.PointerTo(v), from) }); f != nil {
		f.Offset = int64(at)
	}
	return f
}
