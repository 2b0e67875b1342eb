package layout

import (
	"reflect"
	"slices"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/checksum"
)

// A Summer is a type that a bare sum may stand on.
type Summer interface{ Checksum(covered []byte) uint64 }

// A Checksum says how a field is worked out from the bytes of others.
type Checksum struct {
	Kind checksum.Kind

	// It covers Fields[From:To] of its struct. Without Over, To is the sum's own
	// index, and the span takes in the padding before it.
	From, To int
	Over     bool
	Pseudo   []*Expr // two addresses and a protocol, or nil

	span string // the value of over, until the struct has all its fields
}

// Covers reports whether the span has the field at the index i of Fields.
func (c *Checksum) Covers(i int) bool { return c.From <= i && i < c.To }

// checksum takes sum, over and pseudo.
func (b *builder) checksum(d schema.Field, tg tag) (*Checksum, *fault.Fault) {
	name, _ := tg.take("sum")
	kind := slices.Index(checksum.Names[:], name)
	switch {
	case kind < 0:
		return nil, fault.Unsupported("sum=%s is unknown: write one of %s, or write sum alone and give the type a Checksum method",
			name, strings.Join(checksum.Names[1:], ", "))
	case name == "" && d.Type.Receiver(reflect.TypeFor[Summer]()) == schema.NoReceiver:
		return nil, fault.Unsupported("%s has no method Checksum(covered []byte) uint64: add it, or name a sum, such as sum=crc32", d.Type)
	}
	c := &Checksum{Kind: checksum.Kind(kind)}
	c.span, c.Over = tg.take("over")

	text, ok := tg.take("pseudo")
	if !ok {
		return c, nil
	}
	parts := split(text, ':')
	if len(parts) != 3 || !c.Kind.IsInet() {
		return nil, fault.Unsupported("pseudo goes with sum=inet or sum=udp, and has two addresses and a protocol: write it as pseudo=^Src:^Dst:6")
	}
	for i, part := range parts {
		e, f := b.scope.parse("pseudo="+text, part)
		switch {
		case f != nil:
			return nil, f
		case i == 2 && e.IsText():
			return nil, fault.Unsupported("the protocol in %s is text: write a number, or name an integer", e.Text)
		case i < 2 && (e.Ref == nil || !e.IsText() && e.Ref.Node().Kind != Uint):
			return nil, fault.Unsupported("%s in %s is not an address: name a byte array, a []byte or an unsigned integer", part, e.Text)
		}
		c.Pseudo = append(c.Pseudo, e)
	}
	return c, nil
}

// check refuses a field that cannot hold the sum.
func (c *Checksum) check(f *Field) *fault.Fault {
	switch n := f.Node; {
	case f.Name == "_":
		return fault.Unsupported("a checksum needs a name, so that KeepSums has a place to keep it: give it one")
	case n.Kind != Uint && n.Kind != Int || !n.IsPlain() || f.Pointer || f.Key:
		return fault.Unsupported("a checksum must be a plain integer of fixed width: use one such as uint16, with no other tag than its width and order")
	case c.Kind != checksum.Custom && n.Bits != c.Kind.Bits():
		return fault.Unsupported("%s has %d bits, and the field %d: use a uint%[2]d", checksum.Names[c.Kind], c.Kind.Bits(), n.Bits)
	}
	return nil
}

// resolveSums finds the spans of the sums of the struct n, which has all its fields.
func (b *builder) resolveSums(n *Node) *fault.Fault {
	for i, field := range n.Fields {
		if field.Sum == nil {
			continue
		}
		if f := n.resolveSpan(field.Sum, i); f != nil {
			if f = b.survey.blame(n.Type, field.Index, f); f != nil {
				return f
			}
			field.Sum = nil // a survey goes on without it
		}
	}
	ordered := n.Sums()
	for i, field := range n.Fields {
		if field.Sum != nil && !slices.Contains(ordered, i) {
			f := fault.Unsupported("this checksum and another cover each other: narrow one with over=")
			if f = b.survey.blame(n.Type, field.Index, f); f != nil {
				return f
			}
		}
	}
	return nil
}

func (n *Node) resolveSpan(c *Checksum, own int) *fault.Fault {
	c.To = own
	if c.Over {
		first, last, ok := strings.Cut(c.span, ":")
		index := func(name string, absent int) int {
			if name = strings.TrimSpace(name); name == "" {
				return absent
			}
			return slices.IndexFunc(n.Fields, func(f *Field) bool { return f.Name == name && name != "_" })
		}
		if c.From, c.To = index(first, 0), index(last, len(n.Fields)-1)+1; !ok || c.From < 0 || c.To <= c.From {
			return fault.Unsupported("over=%s is not a span of this struct: write its first and last field, in order, as in over=Type:Data; an end may be left out", c.span)
		}
	}
	if bits := fixedWidth(n.Fields[c.From:c.To]); bits > 0 && bits%8 != 0 && (c.Over || n.Fields[own].Align == 0) {
		return fault.Unsupported("the checksum covers %d bits, which is not whole bytes: reserve %d bits, or change over=", bits, -bits&7)
	}
	return nil
}

// Sums returns the indexes in Fields of the checksums of the struct n. Each comes
// after those that it covers.
func (n *Node) Sums() (order []int) {
	for added := true; added; {
		added = false
		for i, f := range n.Fields {
			ready := f.Sum != nil && !slices.Contains(order, i)
			for j := 0; ready && j < len(n.Fields); j++ {
				ready = j == i || n.Fields[j].Sum == nil || !f.Sum.Covers(j) || slices.Contains(order, j)
			}
			if ready {
				order, added = append(order, i), true
			}
		}
	}
	return order
}
