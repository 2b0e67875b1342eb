package model

import (
	"fmt"
	"hash/fnv"
	"io"
)

// Fingerprint sums up how n and every type that it holds are coded, hooks included.
// Generated code records it, and is used only while reflection finds the same. It
// is the same for a Node from reflect as for one from go/types, on any platform.
//
// A change to what it covers turns every generated file off until it is written again.
func (d *Dialect) Fingerprint(n *Node) string {
	sum := fnv.New64a()
	describe(sum, n, map[*Node]int{})
	return fmt.Sprintf("%s:%016x", d.Name, sum.Sum64())
}

// describe writes n and its parts to w. A type with parts is written out once, and
// by its number after that.
func describe(w io.Writer, n *Node, numbers map[*Node]int) {
	if number, seen := numbers[n]; seen {
		_, _ = fmt.Fprintf(w, "#%d;", number)
		return
	}
	parts := n.parts()
	if len(parts) > 0 {
		numbers[n] = len(numbers)
	}
	_, _ = fmt.Fprintln(w, n.Kind(), n.Encode, n.Decode, n.KeyEncode, n.KeyDecode, n.Tagged, n.Positional, len(parts))
	if n.Encode == Array || n.Decode == Array {
		_, _ = fmt.Fprintln(w, n.Len())
	}
	for _, m := range n.Members {
		_, _ = fmt.Fprintf(w, "%s %v %q %q\n", m.Field.Name, m.Index, m.Field.Tag, m.Key)
		_, _ = fmt.Fprintln(w, m.BehindPointer, m.IntKey, m.OmitEmpty, m.OmitZero, m.ZeroHook, m.Required, m.Quoted)
	}
	for _, part := range parts {
		describe(w, part, numbers)
	}
}
