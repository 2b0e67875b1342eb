package layout

import (
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

func (b *builder) structure(t schema.Type, msb bool) (*Node, *fault.Fault) {
	declared := t.Fields()
	marked := false
	if len(declared) > 0 && isEmptyBlank(declared[0]) {
		if order, _, _ := lookupTag(declared[0]); order == "msb" || order == "lsb" {
			marked, msb = true, order == "msb"
		}
	}
	if n, ok := b.structs[structKey{t, msb}]; ok {
		if b.unfinished[n] {
			n.recursive, b.reentered[n] = true, true
		}
		return n, nil
	}
	if !slices.ContainsFunc(declared, visible) && slices.ContainsFunc(declared, func(f schema.Field) bool { return f.Name != "_" }) {
		if slices.ContainsFunc(declared, func(f schema.Field) bool { return f.Name != "_" && wantsWire(f) }) {
			return nil, fault.Unsupported("%s has no exported field, so its value would be lost: start the names of its tagged fields with a capital", t)
		}
		return nil, fault.Unsupported("%s has no exported field, so its value would be lost: skip it with bits:\"-\", or give it MarshalBits and UnmarshalBits", t)
	}

	n := &Node{Kind: Struct, Type: t, Bits: Variable, MSB: msb}
	b.structs[structKey{t, msb}], b.unfinished[n] = n, true
	outer := b.scope
	b.scope = &scope{node: n, declared: declared, unfinished: b.unfinished}
	defer func() { b.scope = outer }()

	wantsTags := !marked && slices.ContainsFunc(declared, func(f schema.Field) bool {
		_, tagged := f.Tag.Lookup("bits")
		return tagged
	})
	for i, d := range declared {
		if i == 0 && marked || d.Name != "_" && !visible(d) {
			continue
		}
		b.scope.current = i
		field, f := b.field(d, wantsTags, msb)
		if f != nil {
			return nil, f.Field(d.Name)
		}
		if field != nil {
			field.Index = i
			n.Fields = append(n.Fields, field)
			n.Derives = n.Derives || field.Derives
			n.recursive = n.recursive || field.Node.recursive
		}
	}
	delete(b.unfinished, n)
	if !b.reentered[n] { // only structs of varying width count towards MaxDepth
		n.Bits = fixedWidth(n.Fields)
	}
	return n, nil
}

// visible includes an embedded struct of an unexported type for the sake of the
// exported fields that it promotes.
func visible(f schema.Field) bool {
	return f.Exported || f.Embedded && f.Type.Kind() == reflect.Struct && slices.ContainsFunc(f.Type.Fields(), visible)
}

func wantsWire(f schema.Field) bool {
	text, tagged := f.Tag.Lookup("bits")
	return tagged && text != "-"
}

func isEmptyBlank(f schema.Field) bool {
	return f.Name == "_" && f.Type.Kind() == reflect.Struct && len(f.Type.Fields()) == 0
}

func fixedWidth(fields []*Field) (bits int64) {
	for _, f := range fields {
		if f.If != nil || f.Align != 0 || f.Node.Bits == Variable {
			return Variable
		}
		bits += f.Node.Bits
	}
	return bits
}

// field returns nil for a field that is not on the wire.
func (b *builder) field(d schema.Field, wantsTag, msb bool) (*Field, *fault.Fault) {
	text, tagged, f := lookupTag(d)
	if f != nil || text == "-" {
		return nil, f
	}
	if wantsTag && !tagged && d.Exported && isNumber(d.Type) && !b.hasHook(d.Type) {
		return nil, fault.Unsupported("the field has no bits tag while others have: write its width, such as bits:\"%d\", or bits:\"-\" to leave it out",
			numbers[d.Type.Kind()].holds)
	}
	tg, f := parseTag(text)
	if f != nil {
		return nil, f
	}

	field, t := &Field{Name: d.Name}, d.Type
	if text, ok := tg.take("align"); ok {
		align, ok := parseInteger(text, false)
		if !ok || align < 1 || align > maxBits {
			return nil, fault.Unsupported("align=%s is not a number of bits: write one such as align=8", text)
		}
		field.Align = int64(align)
	}
	if text, ok := tg.take("if"); ok {
		if field.If, f = b.scope.cond(text); f != nil {
			return nil, f
		}
		if t.Kind() == reflect.Pointer && d.Name != "_" {
			field.Pointer, t = true, t.Elem()
		}
	}
	if d.Name == "_" {
		field.Node, f = b.reserved(t, tg, msb)
		return field, f
	}
	if field.Node, f = b.node(t, tg, msb); f != nil {
		return nil, f
	}
	for _, e := range field.Derivations() {
		field.Derives = true
		field.SelfIf = field.SelfIf || field.If != nil && slices.Equal(field.If.Ref, e.Terms[0].Ref)
	}
	return field, nil
}

func (b *builder) reserved(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	if t.Kind() == reflect.Struct && len(t.Fields()) == 0 && tg.has(widthKey) {
		return nil, fault.Unsupported("struct{} holds no bits: reserve them with an integer type, such as _ uint8 `bits:\"5\"`")
	}
	hasConst := tg.has("const")
	n, f := b.node(t, tg, msb)
	switch {
	case f != nil:
		return nil, f
	case n.Bits == Variable:
		return nil, fault.Unsupported("a reserved field needs a fixed width: give it one, or a name")
	case hasConst && !n.HasConst:
		return nil, fault.Unsupported("const on a reserved field needs a single integer: use one as wide as the array, or give the field a name")
	case hasConst:
		raw := n.Const & (1<<n.Bits - 1)
		return &Node{Kind: Reserved, Type: t, Bits: n.Bits, MSB: n.MSB, HasConst: true, Const: raw, Pinned: n.Pinned}, nil
	}
	return &Node{Kind: Reserved, Type: t, Bits: n.Bits, MSB: msb}, nil
}
