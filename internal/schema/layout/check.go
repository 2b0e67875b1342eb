package layout

import (
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/bittoken"
)

// A phase is a bit position modulo 8, as far as the tags tell.
type phase int8

const (
	varying phase = 8 // depends on the value
	hooked  phase = 9 // depends on a hook, which gets the benefit of the doubt
)

func (p phase) known() bool { return p < varying }

func (p phase) plus(bits int64) phase {
	if !p.known() {
		return p
	}
	return phase((int64(p) + bits) % 8)
}

func (p phase) or(q phase) phase {
	if p == q {
		return p
	}
	return max(p, q, varying)
}

func (p phase) aligned(to int64) phase {
	switch {
	case to%8 == 0:
		return 0
	case !p.known():
		return p
	case 8%to == 0:
		return p.plus((8 - int64(p)) % to)
	}
	return varying
}

// A position counts from the start of the enclosing size or prefix, as align
// does.
type position struct{ origin, at phase }

func (p position) absolute() phase {
	if p.origin.known() && p.at.known() {
		return p.origin.plus(int64(p.at))
	}
	return max(p.origin, p.at)
}

// onBoundary refuses a position that is certainly inside a byte. The cursors
// check the uncertain ones.
func (p position) onBoundary(verb string) *fault.Fault {
	if at := p.absolute(); at.known() && at != 0 {
		return fault.Unsupported("the bit or byte order can change only on a byte boundary, and this %s at bit %d of a byte: add align=8, or reserve %d bits", verb, at, 8-at)
	}
	return nil
}

// A checker applies the rules that need finished nodes or a position.
type checker struct {
	ends   map[visit]phase
	survey *survey // or nil
}

type visit struct {
	n *Node
	position
}

// value returns the phase at which n ends. The order around it is msb.
func (c *checker) value(n *Node, msb bool, p position) (phase, *fault.Fault) {
	switches := n.MSB != msb
	if switches || n.Pinned {
		if f := p.onBoundary("starts"); f != nil {
			return 0, f
		}
	}
	n.measure()
	var f *fault.Fault
	if n.Prefix != nil {
		if p.at, f = c.value(n.Prefix, n.MSB, p); f != nil {
			return 0, f
		}
	}
	switch n.Kind {
	case Struct:
		p.at, f = c.structure(n, p)
	case Union:
		p.at, f = c.union(n, p)
	case Array, Slice:
		p.at, f = c.sequence(n, p)
	case Region:
		f = c.region(n, p)
	case Hook:
		p.at = hooked
	default:
		p.at = p.at.plus(max(n.Bits, 0)) // strings and most varints are whole bytes
		if n.Varint == bittoken.Golomb {
			p.at = max(p.at, varying)
		}
	}
	if f == nil && switches {
		f = p.onBoundary("ends")
	}
	return p.at, f
}

func (c *checker) region(n *Node, p position) *fault.Fault {
	if n.Elem.MSB != n.MSB {
		if f := p.onBoundary("starts"); f != nil {
			return f
		}
	}
	if !n.Rest {
		p = position{origin: p.absolute()}
	}
	_, f := c.value(n.Elem, n.Elem.MSB, p)
	return f
}

func (c *checker) structure(n *Node, p position) (phase, *fault.Fault) {
	key := visit{n, p}
	if end, ok := c.ends[key]; ok {
		return end, nil
	}
	c.ends[key] = p.at // for a struct that holds itself, assume whole bytes

	var lead int64
	for i, field := range n.Fields {
		field.Lead = lead
		if !field.IsConditional() {
			lead += field.Node.measure()
		}
		f := n.checkDerivations(field)
		if f == nil {
			p.at, f = c.field(field, n.MSB, p)
		}
		if f == nil && field.Node.TakesRest() {
			after := n.Fields[i+1:]
			f = c.survey.excuseWidth(field.findTrailer(after), &Node{Fields: after})
		}
		if f != nil {
			if f = c.survey.blame(n.Type, field.Index, f); f != nil {
				return 0, f
			}
			p.at = hooked // a survey goes on from an unknown position
		}
	}
	c.ends[key] = p.at
	return p.at, nil
}

func (c *checker) field(field *Field, msb bool, p position) (phase, *fault.Fault) {
	absent := p.at
	if field.Optional {
		p.at = p.at.plus(1)
	}
	empty := p.at
	if field.Align != 0 {
		p.at = p.at.aligned(field.Align)
	}
	end, f := c.value(field.Node, msb, p)
	if field.LSB != nil && f == nil {
		_, f = c.value(field.LSB, msb, p)
	}
	if field.Optional {
		end = end.or(empty)
	}
	if field.If != nil {
		end = end.or(absent)
	}
	return end, f
}

func (c *checker) union(n *Node, p position) (end phase, _ *fault.Fault) {
	for i, arm := range n.Fields {
		at, f := c.field(arm, n.MSB, p)
		if f != nil {
			if f = c.survey.blame(n.Type, arm.Index, f); f != nil {
				return 0, f
			}
			at = hooked
		}
		if i == 0 {
			end = at
		}
		end = end.or(at)
	}
	return end, nil
}

// findTrailer looks at the fields after f, which may take the rest. Those with a
// condition may follow a rest that is not always taken.
func (f *Field) findTrailer(after []*Field) *fault.Fault {
	if f.IsConditional() || !f.Node.AlwaysTakesRest() {
		after = slices.DeleteFunc(slices.Clone(after), func(g *Field) bool {
			g.AfterRest = g.AfterRest || g.If != nil
			return g.If != nil
		})
	}
	if f.Trailer = fixedWidth(after); f.Trailer == Variable {
		return fault.Unsupported("rest comes before a field of varying size: move it to the end, or give it size= or prefix=")
	}
	return nil
}

func (c *checker) sequence(n *Node, p position) (phase, *fault.Fault) {
	inner := p
	if n.Size != nil {
		inner = position{origin: p.absolute()}
	}
	first, f := c.value(n.Elem, n.MSB, inner)
	if f != nil {
		return 0, f
	}
	second := first
	if n.Kind == Slice || n.Len > 1 {
		if second, f = c.value(n.Elem, n.MSB, position{inner.origin, first}); f != nil {
			return 0, f
		}
	}

	if n.Last != nil {
		n.Last.measure()
	}
	switch {
	case n.Elem.AlwaysTakesRest():
		return 0, fault.Unsupported("the first element would take all of rest: give the elements a size or prefix in its place")
	case n.Kind == Slice && n.Elem.MinBits == 0 && !n.Elem.startsHook():
		return 0, fault.Unsupported("an element of %s may take no bits, so the input would not bound their number: give it a field that is always present", n.Type)
	case n.Until != nil && (n.Size != nil || n.Rest):
		return p.at, nil
	case n.Size != nil || n.Rest:
		if end, _ := c.value(n.Elem, n.Elem.MSB, position{origin: hooked}); end != 0 && end != hooked {
			return 0, fault.Unsupported("size and rest count bytes, and an element of %s may not be whole bytes: use count= or prefix=, or pad the element", n.Type)
		}
		return p.at, nil
	case n.Bits != Variable:
		return p.at.plus(n.Bits), nil
	case n.Kind == Array && n.Len > 0 || n.Until != nil || n.Last != nil:
		return first.or(second), nil
	}
	return p.at.or(first).or(second), nil
}

// measure sets MinBits. It stops at slices and optional fields, so at cycles.
func (n *Node) measure() int64 {
	switch {
	case n.MinBits != 0:
	case n.Bits != Variable:
		n.MinBits = n.Bits
	case n.Prefix != nil:
		n.MinBits = n.Prefix.MinBits
	case n.Varint == bittoken.Golomb:
		n.MinBits = 1
	case n.Varint != 0 || n.HasTerm && n.Size == nil:
		n.MinBits = 8
	case n.Last != nil || n.Until != nil && !n.recursive:
		n.MinBits = n.Elem.measure()
	case n.Kind == Union:
		n.MinBits = maxBits
		for _, arm := range n.Fields {
			n.MinBits = min(n.MinBits, arm.minBits())
		}
	case n.Kind == Array:
		n.MinBits = min(repeated(n.Elem.measure(), int64(n.Len)), maxBits)
	case n.Kind == Slice && n.Count.Constant() && !n.recursive:
		n.MinBits = min(repeated(n.Elem.measure(), n.Count.Const), maxBits)
	case n.Kind == Struct:
		for _, f := range n.Fields {
			n.MinBits += f.minBits()
		}
	}
	return n.MinBits
}

func (f *Field) minBits() int64 {
	switch {
	case f.If != nil:
		return 0
	case f.Optional:
		return 1
	case f.Pointer && f.Node.recursive:
		return 0
	}
	return f.Node.measure()
}

// startsHook reports whether every value of n runs a hook.
func (n *Node) startsHook() bool {
	if n.Kind == Array && n.Len > 0 {
		return n.Elem.startsHook()
	}
	always := func(f *Field) bool { return !f.IsConditional() && !f.Pointer && f.Node.startsHook() }
	return n.Kind == Hook || slices.ContainsFunc(n.Fields, always)
}

// TakesRest reports whether n may read to the end of what encloses it.
func (n *Node) TakesRest() bool { return n.takesRest(map[*Node]bool{}) }

func (n *Node) takesRest(seen map[*Node]bool) bool {
	if n.Rest || n.Bits != Variable || n.Size != nil || n.Kind == Region || seen[n] {
		return n.Rest
	}
	seen[n] = true
	return n.Elem != nil && n.Elem.takesRest(seen) ||
		slices.ContainsFunc(n.Fields, func(f *Field) bool { return f.Node.takesRest(seen) })
}

// AlwaysTakesRest reports whether n does so under no condition and in no arm.
func (n *Node) AlwaysTakesRest() bool {
	return n.Rest || n.Kind == Struct && n.Bits == Variable &&
		slices.ContainsFunc(n.Fields, func(f *Field) bool { return !f.IsConditional() && f.Node.AlwaysTakesRest() })
}
