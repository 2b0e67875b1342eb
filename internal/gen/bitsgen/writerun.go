package bitsgen

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
)

// appendRun prints the checks of r, and appends it to the slice dst. It leaves
// the last step to the caller, as the expression that it returns.
func (fn *function) appendRun(r *run, dst string) string {
	last := dst
	then := func(call string) {
		if last != dst {
			fn.Printf("%s = %s", dst, last)
		}
		last = call
	}
	fn.packRun(r, integerBits, func(w word, value packed) {
		x := value.orConstant(sprintf("uint%d", w.bits))
		if w.bits == 8 {
			then(sprintf("append(%s, %s)", dst, x))
		} else {
			then(sprintf("%s.AppendUint%d(%s, %s)", fn.byteOrder(w.msb), w.bits, dst, x))
		}
	}, func(bytes string) {
		then(sprintf("append(%s, %s...)", dst, bytes))
	})
	return last
}

// writeRun gives r to the cursor.
func (fn *function) writeRun(r *run) {
	oneWord := r.bits <= 64 && bits.OnesCount64(uint64(r.bits)) == 1
	if r.bits%8 == 0 && len(r.leaves) > 1 && !oneWord {
		b := fn.local("b")
		fn.Printf("%s := w.Spare(%d)", b, r.bits/8)
		fn.Printf("w.Commit(%s)", fn.appendRun(r, b))
		return
	}
	fn.packRun(r, cursorBits, func(w word, value packed) {
		fn.Printf("w.Put(%s, %d)", value.orConstant("uint64"), w.bits)
	}, func(bytes string) {
		fn.Printf("w.Bytes(%s)", bytes)
	})
}

// writeRepeated writes the elements of the array or slice at p in one step of
// the cursor, and reports whether they allow that.
func (fn *function) writeRepeated(elem *layout.Node, p place) bool {
	if _, ok := fn.elementRun(elem, p.index(0), oneOrder); !ok {
		return false
	}
	b := fn.local("b")
	fn.Printf("%s := w.Spare(%s)", b, times("len("+p.value()+")", elem.Bits/8))
	fn.loop("for %s := range "+p.value(), func(i string) {
		r, _ := fn.elementRun(elem, p.index(i), oneOrder)
		fn.Printf("%s = %s", b, fn.appendRun(r, b))
	})
	fn.Printf("w.Commit(%s)", b)
	return true
}

// integerBits returns the width of the widest integer that takes the bits from
// at on and ends with a leaf, or failing that, of the widest that they fill.
func integerBits(leaves []leaf, at int64) int64 {
	left := leaves[len(leaves)-1].end() - at
	widest := int64(8) << min(bits.Len64(uint64(left+7)/8)-1, 3)
	for width := widest; width >= 8; width /= 2 {
		if width >= left || slices.ContainsFunc(leaves, func(l leaf) bool { return l.end() == at+width }) {
			return width
		}
	}
	return widest
}

// cursorBits returns the width of as many whole leaves from at on as fit a word.
func cursorBits(leaves []leaf, at int64) int64 {
	for _, l := range slices.Backward(leaves) {
		if width := l.end() - at; width > 0 && width <= 64 {
			return width
		}
	}
	return 64 // of reserved bits
}

func (v packed) orConstant(to string) string {
	if v.expr == "" {
		return sprintf("%#x", v.constant)
	}
	return v.as(to)
}

// masked returns the low bits of the signed number n as a uint64. Masking in its own
// width spares the processor an extension of the sign.
func (v packed) masked(n *layout.Node) string {
	if width := typeBits[n.Type.Kind()]; n.Kind == layout.Int && width < 64 {
		return sprintf("uint64(uint%d(%s)&%#x)", width, v.expr, mask(n.Bits))
	}
	return sprintf("(%s&%#x)", v.as("uint64"), mask(n.Bits))
}

// packRun prints the checks of r, and then cuts it into words and byte slices.
// Each word has one order, and the width that wordBits chooses.
func (fn *function) packRun(r *run, wordBits func([]leaf, int64) int64, putWord func(word, packed), putBytes func(string)) {
	values := make([]packed, len(r.leaves))
	for i, l := range r.leaves {
		if l.Kind != layout.Array {
			fn.within(step{fixed: l.path}, func() { values[i] = fn.pack(l.Node, l.place) })
		}
	}
	for leaves := r.leaves; len(leaves) > 0; {
		first := leaves[0]
		n := slices.IndexFunc(leaves, func(l leaf) bool { return l.Kind == layout.Array || l.MSB != first.MSB })
		switch n {
		case 0:
			putBytes(first.place.operand() + "[:]")
			leaves, values = leaves[1:], values[1:]
			continue
		case -1:
			n = len(leaves)
		}
		for at, end := first.offset, leaves[n-1].end(); at < end; {
			w := word{offset: at, bits: wordBits(leaves[:n], at), msb: first.MSB}
			putWord(w, w.join(leaves[:n], values))
			at += w.bits
		}
		leaves, values = leaves[n:], values[n:]
	}
}

// join returns the value of w, with its constants merged. Its bits above the
// word's may hold anything.
func (w word) join(leaves []leaf, values []packed) packed {
	var terms []string
	var constant uint64
	for i, l := range leaves {
		v, at := values[i], w.position(l)
		switch {
		case l.end() <= w.offset || l.offset >= w.offset+w.bits:
		case v.expr == "" && at >= 0:
			constant |= v.constant & mask(l.Bits) << at & mask(w.bits)
		case v.expr == "":
			constant |= v.constant & mask(l.Bits) >> -at & mask(w.bits)
		case at == 0 && l.Bits == w.bits:
			return v
		case isSigned(l.Node) && at+l.Bits < w.bits && l.Bits < 64:
			terms = append(terms, shifted(v.masked(l.Node), at))
		default:
			terms = append(terms, shifted(v.as("uint64"), at))
		}
	}
	if terms == nil {
		return packed{constant: constant}
	}
	if constant != 0 {
		terms = slices.Insert(terms, 0, sprintf("%#x", constant))
	}
	separator := " | "
	if len(terms) > 2 {
		separator = " |\n"
	}
	return packed{expr: strings.Join(terms, separator), from: "uint64"}
}
