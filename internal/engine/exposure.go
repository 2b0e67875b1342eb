package engine

import (
	"encoding"
	"reflect"

	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/schema/model"
)

// A hook may keep its receiver. So scratch memory whose address has reached the user's
// code is never cleared or used again. This file works out where that can happen.

// An exposure says in which directions user code gets an address inside a value.
type exposure struct{ encode, decode bool }

var (
	binaryMarshaler = reflect.TypeFor[encoding.BinaryMarshaler]()
	textMarshaler   = reflect.TypeFor[encoding.TextMarshaler]()
	zeroer          = reflect.TypeFor[interface{ IsZero() bool }]()
)

// ExposedByEncoding reports whether a hook may keep an address inside a value that
// it has written.
func (p *Plan) ExposedByEncoding() bool { return p.exposed.encode }

// ExposedByDecoding is ExposedByEncoding for a value that has been read.
func (p *Plan) ExposedByDecoding() bool { return p.exposed.decode }

// exposureOf looks at n and at what lies inside it, but not behind a pointer.
func exposureOf(d *model.Dialect, n *model.Node) exposure {
	if n.Trusted && n.InnerNode != nil {
		return exposureOf(d, n.InnerNode)
	} else if n.Trusted {
		return exposure{}
	}
	var inside exposure
	add := func(part exposure) { inside = exposure{inside.encode || part.encode, inside.decode || part.decode} }
	if n.Kind() == reflect.Array && n.ElemNode != nil {
		add(exposureOf(d, n.ElemNode))
	}
	for i, member := range n.MemberNodes {
		if m := &n.Members[i]; !m.BehindPointer {
			add(exposureOf(d, member))
			add(exposure{encode: m.Omit != nil || m.ZeroHook && takesPointer(member, zeroer)})
		}
	}

	own := inside
	switch {
	case n.Encode == model.OwnHook:
		own.encode = takesPointer(n, d.Marshaler)
	case n.Encode == model.BinaryHook || n.Encode == model.ExtHook:
		own.encode = takesPointer(n, binaryMarshaler)
	case n.Encode == model.TextHook:
		own.encode = takesPointer(n, textMarshaler)
	case runsUserCode(n.Encode):
		own.encode = true
	}
	numbered := takesPointer(n, d.TagNumber) || takesPointer(n, d.ExtNumber)
	return exposure{encode: own.encode || numbered, decode: own.decode || numbered || runsUserCode(n.Decode)}
}

// takesPointer reports whether t has the methods of iface only through its address.
// Other methods get a copy.
func takesPointer(t *model.Node, iface reflect.Type) bool {
	return iface != nil && t.Receiver(iface) == schema.PointerReceiver
}

func runsUserCode(form model.Form) bool { return form.IsOpaque() && !form.IsNative() }

// decodesByHook reports whether decoding a zero n may run the user's code. Nothing
// counts what that allocates, and the value must stay where the hook saw it.
func decodesByHook(n *model.Node) bool {
	return n.Reaches(func(part *model.Node) bool {
		return runsUserCode(part.Decode) && !part.Trusted || runsUserCode(part.KeyDecode) || part.Tagged
	})
}
