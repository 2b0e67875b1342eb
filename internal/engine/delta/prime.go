package delta

import (
	"reflect"

	"github.com/taut/taut/internal/memory"
)

// A primer gives a scratch value what decoding would find in the caller's target, and
// would not overwrite: the params, and whatever a hook keeps besides its bits.
type primer struct {
	room int // the levels of nesting that are left

	// afterwards is set once the scratch value is filled. Only params are copied then, and
	// nothing is made to hold them.
	afterwards bool
}

func (pr *primer) prime(p *part, to, from memory.Pointer) {
	switch p.kind {
	case hook:
		if p.opaque == nil && !pr.afterwards { // a pointer would let the copy change the original
			copy(bytesAt(to, p.size), bytesAt(from, p.size))
		}
	case structure:
		for _, param := range p.node.Params {
			p.node.ValueAt(to).Field(param.Index).Set(p.node.ValueAt(from).Field(param.Index))
		}
		pr.room -= p.levels()
		for i := 0; i < len(p.others) && pr.room >= 0; i++ {
			m := p.others[i]
			pr.prime(m.part, to.Field(m.offset), from.Field(m.offset))
		}
		if pr.room >= 0 { // or else it ends here, as from may hold itself
			pr.room += p.levels()
		}
	case conditional:
		pr.prime(p.elem, to, from)
	case pointer:
		if !p.elem.hasState || from.Load().IsNil() || pr.afterwards && to.Load().IsNil() {
			return
		}
		if to.Load().IsNil() {
			to.Store(memory.OfValue(reflect.New(p.node.Type)))
		}
		pr.prime(p.elem, to.Load(), from.Load())
	case array, slice:
		if !p.elem.hasState {
			return
		}
		old, n := p.elements(from)
		if p.kind == slice && !pr.afterwards {
			p.node.ValueAt(to).Set(reflect.MakeSlice(p.node.Type, n, n))
		}
		now, has := p.elements(to)
		for i := range min(n, has) {
			pr.prime(p.elem, p.elem.at(now, i), p.elem.at(old, i))
		}
	}
}
