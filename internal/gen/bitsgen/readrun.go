package bitsgen

import (
	"math/bits"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// readRun takes r from the cursor.
func (fn *function) readRun(r *run) {
	if len(r.leaves) == 0 {
		return
	}
	if l := r.leaves[0]; len(r.leaves) == 1 && l.Kind != layout.Array && l.MSB == fn.msb {
		fn.within(step{fixed: l.path}, func() { fn.readNumber(l.Node, l.place) })
		return
	}
	table := fn.table(r)
	if !r.needsBits() {
		fn.failIf(sprintf("_, f := r.Run(&%s); f != nil", table), "f")
		return
	}
	b := fn.get("b", "r.Run(&%s)", table)
	if size := (r.bits + 7) / 8; size > 1 {
		fn.Printf("_ = %s[%d]", b, size-1)
	}
	fn.extract(r, b, sprintf("r.Refuse(&%s, 1)", table))
}

// readRepeated reads the elements of the array or slice at p behind one bounds
// check, and reports whether they allow that.
func (fn *function) readRepeated(elem *layout.Node, p place) bool {
	first, ok := fn.elementRun(elem, p.index(0), numberOrder)
	if !ok || !first.needsBits() {
		return false
	}
	table, size := fn.table(first), elem.Bits/8
	all := fn.get("all", "r.Repeat(&%s, len(%s))", table, p.value())
	fn.loop("for %s := range "+p.value(), func(i string) {
		r, _ := fn.elementRun(elem, p.index(i), numberOrder)
		b := fn.local("b")
		fn.Printf("%s := %s[%s:][:%d]", b, all, times(i, size), size)
		fn.extract(r, b, sprintf("r.Refuse(&%s, len(%s)-%s)", table, p.value(), i))
	})
	return true
}

func (l leaf) isSkipped() bool { return l.Kind == layout.Reserved && !l.HasConst }

// needsBits reports whether r has anything to store or check.
func (r *run) needsBits() bool {
	for _, l := range r.leaves {
		if !l.isSkipped() {
			return true
		}
	}
	return false
}

// readNumber reads a number or reserved bits that are in no run.
func (fn *function) readNumber(n *layout.Node, p place) {
	var lit literal
	describe(&lit, n)
	integer := sprintf("r.Integer(&%s.Field%s)", fn.wire, &lit)
	if lit.String() == "{Bits: 8}" {
		integer = "r.Byte()"
	}
	switch {
	case n.Kind == layout.Reserved && !n.HasConst:
		fn.try("r.Skip(%d)", n.Bits)
	case n.Kind == layout.Reserved:
		fn.failIf("_, f := "+integer+"; f != nil", "f")
	case isConverted(n):
		fn.assign(p, fn.get("y", "r.Float(%s)", fn.float(n)), "float64")
	default:
		fn.store(n, p, fn.get("x", "%s", integer), "uint64")
	}
}

// An extraction takes the leaves of a run out of the bytes that hold it.
type extraction struct {
	*function
	run     *run
	src     string
	refusal string // the fault if a leaf is not valid

	loaded   word // the last one
	variable string
}

func (fn *function) extract(r *run, src, refusal string) {
	e := extraction{function: fn, run: r, src: src, refusal: refusal}
	for i, l := range r.leaves {
		switch {
		case l.isSkipped():
		case l.Kind == layout.Array:
			fn.Printf("%s = [%d]byte(%s[%d:%d])", l.place.value(), l.Len, src, l.offset/8, l.end()/8)
		default:
			x, from := e.bitsOf(i)
			e.checkAndStore(l, x, from)
		}
	}
}

// bitsOf returns an expression for the leaf i, sign-extended, and its type. For
// a bool that has no constant, the bits may stay where they are.
func (e *extraction) bitsOf(i int) (x, from string) {
	l := e.run.leaves[i]
	if l.offset%8 == 0 && l.Bits >= 8 && bits.OnesCount64(uint64(l.Bits)) == 1 {
		x = e.piece(l.offset/8, l.Bits/8, l.MSB)
		if isSigned(l.Node) {
			return sprintf("int%d(%s)", l.Bits, x), sprintf("int%d", l.Bits)
		}
		return x, sprintf("uint%d", l.Bits)
	}

	x, at := e.wordWith(i)
	switch {
	case isSigned(l.Node):
		return shifted("int64("+shifted(x, 64-l.Bits-at)+")", l.Bits-64), "int64"
	case l.Kind == layout.Bool && !l.HasConst:
		return sprintf("%s&%#x", x, mask(l.Bits)<<at), "uint64"
	case at+l.Bits == e.loaded.bits:
		return shifted(x, -at), "uint64"
	}
	return sprintf("%s&%#x", shifted(x, -at), mask(l.Bits)), "uint64"
}

// wordWith returns a variable that holds all of the leaf i, and its position.
func (e *extraction) wordWith(i int) (x string, at int64) {
	l := e.run.leaves[i]
	if l.end() <= e.loaded.offset+e.loaded.bits && l.MSB == e.loaded.msb {
		return e.variable, e.loaded.position(l)
	}

	first, total := l.offset/8, (e.run.bits+7)/8
	var value string
	if (l.end()+7)/8-first > 8 { // no word holds it
		nine := word{offset: first * 8, bits: 72, msb: l.MSB}
		low, high := e.load(first, 8, false), e.load(first+8, 1, false)
		if l.MSB {
			low, high = e.load(first+1, 8, true), e.load(first, 1, true)
		}
		value = shifted(low, -nine.position(l)) + " | " + shifted(high, 64-nine.position(l))
		e.loaded = word{offset: l.offset, bits: 64, msb: l.MSB}
		if l.MSB {
			e.loaded.offset = l.end() - 64
		}
		defer func() { e.loaded.offset = -64 }() // the rest of it is not to be trusted
	} else {
		// Take in the fields up to the next byte boundary, and round up to one load.
		last := l
		for _, next := range e.run.leaves[i+1:] {
			if last.end()%8 == 0 || next.end() > first*8+64 {
				break
			}
			last = next
		}
		size := (last.end()+7)/8 - first
		if round := int64(1) << bits.Len64(uint64(size-1)); round <= total {
			first, size = min(first, total-round), round
		}
		value, e.loaded = e.load(first, size, l.MSB), word{offset: first * 8, bits: size * 8, msb: l.MSB}
	}

	if e.variable == "" {
		e.variable = e.local("x")
		e.Printf("%s := %s", e.variable, value)
	} else {
		e.Printf("%s = %s", e.variable, value)
	}
	return e.variable, e.loaded.position(l)
}

// load returns 1 to 8 bytes as a uint64.
func (e *extraction) load(first, size int64, msb bool) string {
	var terms []string
	for done := int64(0); done < size; {
		n := int64(1) << (bits.Len64(uint64(size-done)) - 1)
		term, below := packed{expr: e.piece(first+done, n, msb), from: sprintf("uint%d", n*8)}, done
		if done += n; msb {
			below = size - done
		}
		terms = append(terms, shifted(term.as("uint64"), below*8))
	}
	return strings.Join(terms, " | ")
}

// piece returns 1, 2, 4 or 8 bytes as an unsigned integer of that size.
func (e *extraction) piece(first, size int64, msb bool) string {
	if size == 1 {
		return sprintf("%s[%d]", e.src, first)
	}
	return sprintf("%s.Uint%d(%s[%d:%d])", e.byteOrder(msb), size*8, e.src, first, first+size)
}

func (e *extraction) checkAndStore(l leaf, x, from string) {
	if isConverted(l.Node) {
		var float string
		e.within(step{fixed: l.path}, func() { float = e.float(l.Node) })
		y := e.local("y")
		e.Printf("%s, ok := %s.Unpack(%s)", y, float, packed{expr: x, from: from}.as("uint64"))
		e.failIf("!ok", e.refusal)
		e.assign(l.place, y, "float64")
		return
	}

	var invalid []string
	if l.HasConst {
		invalid = append(invalid, x+" != "+constantOf(l.Node))
	} else if isInteger(l.Node) && l.Bounded && outside(l.Node, x, int(l.Bits)) != "" {
		invalid = append(invalid, outside(l.Node, x, int(l.Bits)))
	}
	if mayNotFit(l.Node) {
		invalid = append(invalid, sprintf("%s(%s(%s)) != %[3]s", from, l.Type.Kind(), x))
	}
	if invalid != nil {
		e.failIf(strings.Join(invalid, " || "), e.refusal)
	}
	e.store(l.Node, l.place, x, from)
}

// constantOf prints the constant of n as a reader would expect it.
func constantOf(n *layout.Node) string {
	if isSigned(n) || n.Const < 10 {
		return bittoken.Decimal(n.Const, isSigned(n))
	}
	return sprintf("%#x", n.Const)
}
