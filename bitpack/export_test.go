package bitpack

import "reflect"

// AppendOneAtATime is Append without any short cut.
func AppendOneAtATime(dst []byte, v any) ([]byte, error) {
	m := newMessage(reflect.TypeOf(v), top)
	dropShortCuts(m.plan, map[*plan]bool{})
	dst, f := m.append(dst, addressIn(reflect.ValueOf(v)), &new(Config).options)
	return dst, m.public(f)
}

func dropShortCuts(p *plan, seen map[*plan]bool) {
	if p == nil || seen[p] {
		return
	}
	seen[p], p.whole, p.verbatim, p.bytewise = true, nil, false, false
	dropShortCuts(p.elem, seen)
	for i := range p.fields {
		p.fields[i].run, p.fields[i].shape, p.fields[i].number = nil, otherShape, false
		dropShortCuts(p.fields[i].plan, seen)
	}
}
