package bitsgen

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/taut/taut/internal/schema/layout"
)

// appendRun prints the body of an AppendBits for which r is the whole message.
func (fn *function) appendRun(r *run) {
	var appends []string
	padded := func(left int64) int64 { return 8 << min(bits.Len64(uint64(left+7)/8)-1, 3) }
	fn.packRun(r, padded, func(w word, value packed) {
		if w.bits == 8 {
			appends = append(appends, sprintf("append(dst, %s)", value.orConstant("uint8")))
		} else {
			appends = append(appends, sprintf("%s.AppendUint%d(dst, %s)", fn.byteOrder(w.msb), w.bits, value.orConstant(sprintf("uint%d", w.bits))))
		}
	}, func(bytes string) {
		appends = append(appends, sprintf("append(dst, %s...)", bytes))
	})
	last := "dst"
	for i, call := range appends {
		if last = call; i < len(appends)-1 {
			fn.Printf("dst = %s", call)
		}
	}
	fn.Printf("return %s, nil", last)
}

// writeRun gives r to the cursor.
func (fn *function) writeRun(r *run) {
	fn.packRun(r, func(left int64) int64 { return min(left, 64) }, func(w word, value packed) {
		fn.Printf("w.Put(%s, %d)", value.orConstant("uint64"), w.bits)
	}, func(bytes string) {
		fn.Printf("w.Bytes(%s)", bytes)
	})
}

func (v packed) orConstant(to string) string {
	if v.expr == "" {
		return sprintf("%#x", v.constant)
	}
	return v.as(to)
}

// packRun prints the checks of r, and then cuts it into words and byte slices.
// A word takes as many of the bits that are left in one order as wordBits says.
func (fn *function) packRun(r *run, wordBits func(left int64) int64, putWord func(word, packed), putBytes func(string)) {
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
			w := word{offset: at, bits: wordBits(end - at), msb: first.MSB}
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
			terms = append(terms, shifted(sprintf("(%s&%#x)", v.as("uint64"), mask(l.Bits)), at))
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
