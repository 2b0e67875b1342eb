package bitsgen

import (
	"strings"

	"github.com/taut/taut/internal/schema/layout"
)

const (
	maxUnrolled     = 8 // elements of an array; a longer one gets a loop
	maxNestedLeaves = 32
	maxRootLeaves   = 256
	maxReservedBits = 256
	maxCopiedBytes  = 1 << 20 // keeps a width in bits within a 32-bit int
)

// A mixing says what in a run may have another order than the cursor's.
type mixing uint8

const (
	oneOrder    mixing = iota
	numberOrder        // a number with be or le
	anyOrder           // the run is a whole message, so layout has checked the boundaries
)

// A run is consecutive values of fixed width, at known offsets from its start.
type run struct {
	msb    bool
	mixing mixing
	leaves []leaf
	bits   int64
}

// A leaf is a number, reserved bits, or an array of bytes at a whole byte's offset.
type leaf struct {
	*layout.Node
	place  place
	path   string
	offset int64
}

func (l leaf) end() int64 { return l.offset + l.Bits }

// add extends r by all of the value n at p, in no more than limit leaves, or
// reports that it cannot.
func (r *run) add(n *layout.Node, p place, path string, limit int) bool {
	before := *r
	if r.flatten(n, p, path, len(r.leaves)+limit) {
		return true
	}
	*r = before
	return false
}

func (r *run) flatten(n *layout.Node, p place, path string, limit int) bool {
	mayDiffer := r.mixing == anyOrder || r.mixing == numberOrder && isNumber(n) && r.bits%8 == 0
	switch {
	case n.Bits == layout.Variable || len(r.leaves) >= limit || n.MSB != r.msb && !mayDiffer:
		return false
	case n.Kind == layout.Struct:
		for _, f := range n.Fields {
			if !r.flatten(f.Node, p.member(f), path+"."+f.Name, limit) {
				return false
			}
		}
		return true
	case n.Kind == layout.Array && (!holdsBytes(n) || r.bits%8 != 0 || n.Len > maxCopiedBytes):
		for i := range n.Len {
			if i == maxUnrolled || !r.flatten(n.Elem, p.index(i), sprintf("%s[%d]", path, i), limit) {
				return false
			}
		}
		return true
	case isNumber(n), n.Kind == layout.Array, n.Kind == layout.Reserved && n.Bits <= maxReservedBits:
		if n.Bits > 0 {
			r.leaves = append(r.leaves, leaf{n, p, path, r.bits})
			r.bits += n.Bits
		}
		return true
	}
	return false
}

// elementRun returns the element at p as a run, if it is one of whole bytes.
func (fn *function) elementRun(elem *layout.Node, p place, mixing mixing) (*run, bool) {
	r := &run{msb: fn.msb, mixing: mixing}
	return r, elem.Bits > 0 && elem.Bits%8 == 0 && r.add(elem, p, "", maxNestedLeaves)
}

// fields goes through the struct n at v. It gives each run to inRun, and each
// field that is in none to alone.
func (fn *function) fields(n *layout.Node, mixing mixing, inRun func(*run), alone func(*layout.Field)) {
	v := receiver(n.Type)
	for fields := n.Fields; len(fields) > 0; {
		r, span := run{msb: fn.msb, mixing: mixing}, 0
		for _, f := range fields {
			if f.If != nil || f.Align != 0 || !r.add(f.Node, fn.member(v, f), "."+f.Name, maxNestedLeaves) {
				break
			}
			span++
		}
		if span == 0 {
			span = 1
			fn.within(step{fixed: "." + fields[0].Name}, func() { alone(fields[0]) })
		} else {
			inRun(&r)
		}
		fields = fields[span:]
	}
}

// table returns the variable that holds the bitpackwire.Run of r.
func (fn *function) table(r *run) string {
	var fields strings.Builder
	mixed := false
	for _, l := range r.leaves {
		var lit literal
		lit.set(l.path != "", "Path", sprintf("%q", strings.TrimPrefix(l.path, ".")))
		describe(&lit, l.Node)
		lit.set(l.MSB, "Order", fn.order(true))
		lit.flag(l.Kind == layout.Reserved && !l.HasConst, "Reserved")
		lit.flag(l.Kind == layout.Array, "Bytes")
		if isConverted(l.Node) {
			fn.within(step{fixed: l.path}, func() { lit.set(true, "Float", fn.float(l.Node)) })
		}
		fields.WriteString(lit.String() + ",\n")
		mixed = mixed || l.MSB != r.msb
	}
	var lit literal
	lit.set(true, "Bits", r.bits)
	lit.flag(mixed, "Mixed")
	lit.set(true, "Fields", sprintf("[]%s.Field{\n%s}", fn.wire, &fields))
	return fn.variable(sprintf("%s.Run%s", fn.wire, &lit), "bitsRun", fn.subject(""))
}

func (g *generator) byteOrder(msb bool) string {
	if msb {
		return g.Import("encoding/binary") + ".BigEndian"
	}
	return g.Import("encoding/binary") + ".LittleEndian"
}

func times(x string, n int64) string {
	if n == 1 {
		return x
	}
	return sprintf("%s*%d", x, n)
}

// shifted returns x moved left by n bits, or right if n is negative.
func shifted(x string, n int64) string {
	switch {
	case n > 0:
		return sprintf("%s<<%d", x, n)
	case n < 0:
		return sprintf("%s>>%d", x, -n)
	}
	return x
}

// A word is a stretch of a run's bits that is held in one integer.
type word struct {
	offset, bits int64
	msb          bool
}

// position returns the bit of w at which l has its lowest. It is negative if w
// holds only higher ones.
func (w word) position(l leaf) int64 {
	if w.msb {
		return w.offset + w.bits - l.end()
	}
	return l.offset - w.offset
}
