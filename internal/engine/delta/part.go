package delta

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
)

// A kind says how a part's changes are written.
type kind uint8

const (
	number kind = iota
	text
	array
	slice
	structure   // a union too: each arm is a pointer or a conditional
	pointer     // to elem, or nil
	conditional // an elem that is zero when it is absent
	hook
)

// A part is a node of a layout as a delta sees it. Order, padding and the ways of
// writing a length are gone, since they do not change a decoded value.
type part struct {
	kind kind
	node *packed.Node // of what a pointer points to
	size uintptr
	elem *part

	members []*member
	key     *member

	// The members of a struct, grouped so that neighbours are compared and copied at once.
	stretches []stretch
	others    []*member // those that are in no stretch
	rounded   []*member // those in a stretch that have rounds
	counters  []*member // those that have counts

	flat     bool      // it has no pointer and nothing that is off the wire
	rounds   bool      // it is flat, and the wire may change a number in it
	hasKeys  bool      // it may hold a slice with keys
	refers   bool      // it may hold a slice, a pointer, or a hook that has one
	hasState bool      // it may hold a param or a hook
	opaque   []uintptr // the offsets of the pointers in a hook
}

// A member is a field of a struct, or an arm of a union.
type member struct {
	*part
	name   string
	offset uintptr
	lead   int64   // see layout.Field.Lead
	counts *member // the encoder replaces this number with that member's length
}

// A stretch is the memory of neighbouring flat members.
type stretch struct{ offset, size uintptr }

// A builder makes the parts of one layout.
type builder struct {
	structs map[*packed.Node]*part

	// indirect is set if the decoded value cannot be told from each field alone, as
	// when an expression ties two together.
	indirect bool

	hasState bool // some part is a hook, or has a param
}

func (b *builder) part(n *packed.Node) *part {
	hasLength := n.Count != nil || n.Node.Size != nil && (n.Kind != layout.String || !n.Node.Size.Constant())
	if hasLength || n.Rest || n.Pad != 0 || n.Until != nil || n.Last != nil || n.Equals != nil || n.Magic != "" {
		b.indirect = true
	}
	return b.content(n)
}

// content is part for a node whose length has been seen to.
func (b *builder) content(n *packed.Node) *part {
	p := &part{node: n, size: n.Size}
	switch n.Kind {
	case layout.Region:
		b.indirect = true
		return b.part(n.Elem)
	case layout.Struct, layout.Union:
		return b.structure(p)
	case layout.String:
		p.kind = text
		b.indirect = b.indirect || n.Prefix == nil && n.Node.Size == nil || n.HasTerm
	case layout.Array:
		p.kind, p.elem = array, b.part(n.Elem)
		p.flat, p.rounds = p.elem.flat, p.elem.rounds
		p.inherit(p.elem)
	case layout.Slice:
		p.kind, p.elem = slice, b.part(n.Elem)
		p.hasKeys, p.refers = p.elem.key != nil, true
		p.inherit(p.elem)
	case layout.Hook:
		p.kind, p.opaque, b.indirect = hook, packed.AppendPointers(nil, n.Type, 0), true
		p.refers, p.hasState, b.hasState = p.opaque != nil, true, true
	default:
		p.flat = true
		p.rounds = n.Kind == layout.Quantized || n.HasConst || n.Clamp || n.Kind == layout.Float && n.Bits < n.TypeBits()
	}
	return p
}

// inherit notes that p holds inner.
func (p *part) inherit(inner *part) {
	p.hasKeys, p.refers, p.hasState = p.hasKeys || inner.hasKeys, p.refers || inner.refers, p.hasState || inner.hasState
}

// behind returns the pointer or conditional that leads to p.
func (p *part) behind(k kind, size uintptr) *part {
	outer := &part{kind: k, node: p.node, size: size, elem: p, refers: k == pointer}
	outer.inherit(p)
	return outer
}

func (b *builder) structure(p *part) *part {
	n := p.node
	if known := b.structs[n]; known != nil {
		return known
	}
	b.structs[n] = p
	p.kind = structure
	p.hasKeys, p.refers, p.hasState = true, true, true // until a part that holds itself has been seen whole
	b.hasState = b.hasState || n.Params != nil
	b.indirect = b.indirect || n.Kind == layout.Union || n.Params != nil

	byIndex := map[int]*member{}
	for _, f := range n.Members {
		b.indirect = b.indirect || f.If != nil || f.Order != nil || f.Node.Equals != nil
		if f.Name == "_" {
			continue
		}
		m := &member{name: f.Name, offset: f.Offset, lead: f.Lead}
		if counter := byIndex[counterOf(f)]; counter != nil && counter.isSpareCounter(p) {
			m.part, counter.counts = b.content(f.Node), m
			p.counters = append(p.counters, counter)
		} else {
			m.part = b.part(f.Node)
		}
		switch {
		case f.Pointer:
			m.part = m.behind(pointer, memory.WordSize)
		case f.If != nil || n.Kind == layout.Union:
			m.part = m.behind(conditional, m.size)
		case f.Key:
			p.key, b.indirect = m, b.indirect || m.rounds
		case m.key != nil && p.key == nil && n.Type.Field(f.Index).Anonymous:
			p.key = &member{part: m.key.part, name: m.name + "." + m.key.name, offset: m.offset + m.key.offset}
		}
		p.members, byIndex[f.Index] = append(p.members, m), m
	}
	own := part{hasState: n.Params != nil}
	for _, m := range p.members {
		own.inherit(m.part)
	}
	p.hasKeys, p.refers, p.hasState = own.hasKeys, own.refers, own.hasState
	p.group(byIndex)
	return p
}

// counterOf returns the index of the field that is simply the length of f, or -1.
func counterOf(f packed.Member) int {
	n := f.Field.Node
	e := n.Count
	if e == nil && (n.Kind == layout.String || n.HoldsBytes()) {
		e = n.Size
	}
	if !e.Derives() || e.Op != "" || len(e.Target) != 1 || n.Count != nil && n.Size != nil || n.Pad != 0 || f.IsConditional() {
		return -1
	}
	return e.Target[0].Index
}

func (m *member) isSpareCounter(parent *part) bool {
	return m.kind == number && !m.rounds && m.counts == nil && m != parent.key
}

// group divides the members of a struct into stretches and others.
func (p *part) group(byIndex map[int]*member) {
	joins := false
	p.flat = true
	for i := range p.node.Type.NumField() {
		field, m := p.node.Type.Field(i), byIndex[i]
		switch {
		case m == nil && (field.Type.Size() == 0 || field.Name == "_" && field.Type.Kind() <= reflect.Float64):
			continue
		case m == nil || !m.flat:
			if p.flat, joins = false, false; m != nil {
				p.others = append(p.others, m)
			}
			continue
		case !joins:
			p.stretches, joins = append(p.stretches, stretch{offset: m.offset}), true
		}
		last := &p.stretches[len(p.stretches)-1]
		if last.size = m.offset + m.size - last.offset; m.rounds {
			p.rounded = append(p.rounded, m)
		}
	}
	p.rounds = p.flat && p.rounded != nil
}

// levels returns what the struct p counts towards MaxDepth.
func (p *part) levels() int {
	if p.node.Bits == layout.Variable {
		return 1
	}
	return 0
}

// elements returns the first element and the length of the array or slice at v.
func (p *part) elements(v memory.Pointer) (memory.Pointer, int) {
	if p.kind == array {
		return v, p.node.Len
	}
	return v.Elements()
}

// at returns the value with the index i, among values of p from first on.
func (p *part) at(first memory.Pointer, i int) memory.Pointer {
	return first.Field(uintptr(i) * p.size)
}

// held returns the value of the pointer or conditional at v, or nil if it is absent.
func (p *part) held(v memory.Pointer) memory.Pointer {
	switch {
	case p.kind == pointer:
		return v.Load()
	case p.elem.isZero(v):
		return memory.Pointer{}
	}
	return v
}

// isZero tells negative zero from zero, and does not tell an empty slice from nil.
func (p *part) isZero(v memory.Pointer) bool {
	switch p.kind {
	case number:
		return p.node.Load(v) == 0
	case text, slice:
		return len(*v.Text()) == 0 // their headers start alike
	case pointer, conditional:
		return p.held(v).IsNil()
	case hook:
		return !slices.ContainsFunc(bytesAt(v, p.size), func(b byte) bool { return b != 0 })
	case array:
		for i := range p.node.Len {
			if !p.elem.isZero(p.elem.at(v, i)) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(p.members, func(m *member) bool { return !m.isZero(v.Field(m.offset)) })
}

// isIdentical is a quick test that two values are the same. It may miss that they are.
func (p *part) isIdentical(a, b memory.Pointer) bool {
	switch {
	case p.flat:
		return bytes.Equal(bytesAt(a, p.size), bytesAt(b, p.size))
	case p.kind == text:
		return *a.Text() == *b.Text()
	case p.kind == slice || p.kind == pointer:
		return p.isZero(a) && p.isZero(b)
	case p.kind != structure:
		return false
	}
	for _, s := range p.stretches {
		if !bytes.Equal(bytesAt(a.Field(s.offset), s.size), bytesAt(b.Field(s.offset), s.size)) {
			return false
		}
	}
	for _, m := range p.others {
		if !m.isIdentical(a.Field(m.offset), b.Field(m.offset)) {
			return false
		}
	}
	return true
}

func bytesAt(v memory.Pointer, n uintptr) []byte { return memory.Slice[byte](v, int(n)) }

// value returns the number that the encoder takes m to hold in the struct at v.
func (m *member) value(v memory.Pointer) uint64 {
	if m.counts != nil {
		return uint64(len(*v.Field(m.counts.offset).Text()))
	}
	return m.node.Load(v.Field(m.offset))
}
