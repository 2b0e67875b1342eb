package delta

import (
	"cmp"
	"slices"

	"github.com/taut/taut/internal/memory"
)

// A span is the addresses of what a slice or a pointer refers to.
type span struct{ start, end uintptr }

// An unsharer drops from a target the memory that decoding must not write to. After
// v := *base, that is every slice and pointer of v.
type unsharer struct {
	spans    []span        // the base's, sorted and apart
	claimed  map[span]bool // the target's, below its outermost slices and pointers
	borrowed bool          // a []byte may be part of an earlier input
	room     int           // the levels of nesting that are left
}

// unshare reports false if base is nested too deeply. The base may be nil.
func (u *unsharer) unshare(p *part, base, v memory.Pointer) bool {
	if u.spans = u.spans[:0]; !base.IsNil() {
		u.spans = append(u.spans, span{base.Address(), base.Address() + p.size})
		if !u.note(p, base) {
			return false
		}
		u.merge()
	}
	clear(u.claimed)
	u.drop(p, v, false)
	return true
}

// referent returns what the slice or pointer at v refers to, with all of its capacity.
func (p *part) referent(v memory.Pointer) span {
	start, n := v.Load().Address(), 1
	if p.kind == slice {
		n = v.Capacity()
	}
	return span{start, start + uintptr(n)*p.elem.size}
}

// note adds the memory that v refers to.
func (u *unsharer) note(p *part, v memory.Pointer) bool {
	first, n := v, 1
	switch {
	case !p.refers:
		return true
	case p.kind == hook:
		for _, offset := range p.opaque {
			if at := v.Field(offset).Load().Address(); at != 0 {
				u.spans = append(u.spans, span{at, at + 1})
			}
		}
		return true
	case p.kind == structure:
		if u.room -= p.levels(); u.room < 0 {
			return false
		}
		noted := !slices.ContainsFunc(p.others, func(m *member) bool { return !u.note(m.part, v.Field(m.offset)) })
		u.room += p.levels()
		return noted
	case p.kind == array || p.kind == slice:
		first, n = p.elements(v)
	case p.kind == pointer:
		first = v.Load()
	}
	if first.IsNil() {
		return true
	}
	if p.kind == slice || p.kind == pointer {
		u.spans = append(u.spans, p.referent(v))
	}
	for i := 0; i < n && p.elem.refers; i++ {
		if !u.note(p.elem, p.elem.at(first, i)) {
			return false
		}
	}
	return true
}

func (u *unsharer) merge() {
	slices.SortFunc(u.spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	merged := u.spans[:1]
	for _, s := range u.spans[1:] {
		if last := &merged[len(merged)-1]; s.start < last.end {
			last.end = max(last.end, s.end)
		} else {
			merged = append(merged, s)
		}
	}
	u.spans = merged
}

func (u *unsharer) isInBase(s span) bool {
	i, _ := slices.BinarySearchFunc(u.spans, s.start+1, func(s span, at uintptr) int { return cmp.Compare(s.end, at) })
	return i < len(u.spans) && u.spans[i].start < s.end
}

// claim reports whether the target has not referred to s before. Deleting from a slice
// with append leaves two elements that refer to the same.
func (u *unsharer) claim(s span) bool {
	if u.claimed == nil {
		u.claimed = map[span]bool{}
	}
	before := len(u.claimed)
	u.claimed[s] = true
	return len(u.claimed) > before
}

// drop zeroes each reference in v that decoding may not reuse. Inner says that a slice
// or a pointer has led to v.
func (u *unsharer) drop(p *part, v memory.Pointer, inner bool) {
	first, n := v, 1
	switch {
	case !p.refers:
		return
	case p.kind == hook:
		for _, offset := range p.opaque {
			if at := v.Field(offset).Load().Address(); at != 0 && u.isInBase(span{at, at + 1}) {
				p.node.ValueAt(v).SetZero()
			}
		}
		return
	case p.kind == structure:
		u.room -= p.levels()
		for _, m := range p.others {
			u.drop(m.part, v.Field(m.offset), inner)
		}
		u.room += p.levels()
		return
	case p.kind == array:
		n = p.node.Len
	case p.kind == conditional:
	case v.Load().IsNil():
		return
	default:
		if first, n = u.keep(p, v, inner); first.IsNil() {
			return
		}
		inner = true
	}
	for i := 0; i < n && p.elem.refers; i++ {
		u.drop(p.elem, p.elem.at(first, i), inner)
	}
}

// keep returns the values that decoding may reuse behind the slice or pointer at v, or
// else makes that nil.
func (u *unsharer) keep(p *part, v memory.Pointer, inner bool) (first memory.Pointer, n int) {
	s := p.referent(v)
	isFree := u.room >= 0 && !u.isInBase(s) && (!inner || u.claim(s)) && (!u.borrowed || p.kind != slice || !p.node.HoldsBytes())
	switch {
	case p.kind == pointer && isFree:
		return v.Load(), 1
	case p.kind == pointer:
		v.SetNil()
		return first, 0
	case !isFree:
		v.SetElements(first, 0)
		return first, 0
	}
	// Spare capacity is reused too. It may be the rest of an arena, so only some is kept.
	first, n = v.Elements()
	if spare := 2*n + 16; inner && p.elem.refers && v.Capacity() > spare {
		v.SetElements(first, spare)
		v.SetLen(n)
	}
	return first, v.Capacity()
}
