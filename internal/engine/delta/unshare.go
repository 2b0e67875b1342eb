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
	spans    []span // the base's, sorted and apart
	borrowed bool   // a []byte may be part of an earlier input
	room     int    // the levels of nesting that are left
}

// unshare reports false if base or v is nested too deeply. The base may be nil.
func (u *unsharer) unshare(p *part, base, v memory.Pointer) bool {
	if u.spans = u.spans[:0]; !base.IsNil() {
		u.spans = append(u.spans, span{base.Address(), base.Address() + p.size})
		if !u.walk(p, base, u.note) {
			return false
		}
		u.merge()
	}
	return u.walk(p, v, u.isFree)
}

func (u *unsharer) note(_ *part, s span) bool {
	u.spans = append(u.spans, s)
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

func (u *unsharer) isFree(p *part, s span) bool {
	if u.borrowed && p.kind == slice && p.node.HoldsBytes() {
		return false
	}
	i, _ := slices.BinarySearchFunc(u.spans, s.start+1, func(s span, at uintptr) int { return cmp.Compare(s.end, at) })
	return i == len(u.spans) || u.spans[i].start >= s.end
}

// walk calls keep for each reference in v, and zeroes those that it does not keep.
func (u *unsharer) walk(p *part, v memory.Pointer, keep func(*part, span) bool) bool {
	first, n := v, 1
	switch p.kind {
	case number, text:
		return true
	case hook:
		for _, offset := range p.opaque {
			if at := v.Field(offset).Load().Address(); at != 0 && !keep(p, span{at, at + 1}) {
				p.node.ValueAt(v).SetZero()
			}
		}
		return true
	case structure:
		return u.walkStructure(p, v, keep)
	case array:
		n = p.node.Len
	case slice, pointer:
		if first = v.Load(); p.kind == slice {
			n = v.Capacity() // decoding reuses all of it
		}
		if first.IsNil() {
			return true
		}
		if !keep(p, span{first.Address(), first.Address() + uintptr(n)*p.elem.size}) {
			if p.kind == slice {
				v.SetElements(memory.Pointer{}, 0)
			} else {
				v.SetNil()
			}
			return true
		}
	}
	for i := 0; i < n && !p.elem.flat; i++ {
		if !u.walk(p.elem, p.elem.at(first, i), keep) {
			return false
		}
	}
	return true
}

func (u *unsharer) walkStructure(p *part, v memory.Pointer, keep func(*part, span) bool) bool {
	if !p.nests() {
		return true
	}
	if u.room--; u.room < 0 {
		return false
	}
	for _, m := range p.others {
		if !u.walk(m.part, v.Field(m.offset), keep) {
			return false
		}
	}
	u.room++
	return true
}
