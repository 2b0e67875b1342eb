package layout

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// marker returns the order that a first field _ struct{} gives a struct.
func marker(declared []schema.Field) (msb, ok bool) {
	if len(declared) == 0 || !isEmptyBlank(declared[0]) {
		return false, false
	}
	order, _, _ := lookupTag(declared[0])
	return order == "msb", order == "msb" || order == "lsb"
}

func (b *builder) structure(t schema.Type, msb bool) (*Node, *fault.Fault) {
	declared := t.Fields()
	order, marked := marker(declared)
	if marked {
		msb = order
	}
	outerFields, meaning := b.bind(b.outerNamesOf(t))
	key := structKey{t, msb, meaning}
	if n, ok := b.structs[key]; ok {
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

	n := &Node{Kind: Struct, Type: t, Bits: Variable, MSB: msb, Outer: outerFields}
	b.structs[key], b.unfinished[n] = n, true
	outer := b.scope
	b.scope = &scope{node: n, declared: declared, unfinished: b.unfinished, parent: outer, survey: b.survey}
	defer func() { b.scope = outer }()

	var f *fault.Fault
	if n.Params, f = b.params(n); f != nil {
		return nil, f
	}
	wantsTags := !marked && slices.ContainsFunc(declared, func(f schema.Field) bool {
		_, tagged := f.Tag.Lookup("bits")
		return tagged
	})
	for i, d := range declared {
		if i == 0 && marked || d.Name != "_" && !visible(d) || isParam(d) {
			continue
		}
		b.scope.current = i
		field, f := b.member(d, wantsTags, msb)
		if f != nil {
			if field, f = b.replace(n, i, f); f != nil {
				return nil, f
			}
			wantsTags = wantsTags && (i > 0 || !isEmptyBlank(d)) // it was meant as a marker
		}
		if field != nil {
			field.Index = i
			n.Fields = append(n.Fields, field)
			n.Derives = n.Derives || len(field.Derivations())+len(field.Selectors()) > 0
			n.recursive = n.recursive || field.Node.recursive
		}
	}
	if f := cmp.Or(b.resolveSums(n), b.checkKeys(n)); f != nil {
		return nil, f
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
		if f.IsConditional() || f.Align != 0 || f.Node.Bits == Variable {
			return Variable
		}
		bits += f.Node.Bits
	}
	return bits
}

// member describes a field of a struct. It returns nil for one that is not on
// the wire.
func (b *builder) member(d schema.Field, wantsTag, msb bool) (*Field, *fault.Fault) {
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
	if tg.hasAny("case", "default") {
		f := fault.Unsupported("the field is an arm, and its struct has no selector: add switch=Type to the field that holds this struct")
		return nil, b.survey.excuseArm(f, b.scope)
	}
	field := &Field{Name: d.Name, Key: tg.flag("key")}
	if tg.has("sum") {
		if field.Sum, f = b.checksum(d, tg); f != nil {
			return nil, f
		}
	}
	if f := b.field(field, d.Type, tg, msb); f != nil {
		return nil, f
	}
	if field.Sum != nil {
		return field, field.Sum.check(field)
	}
	return field, nil
}

// field takes the keys that an arm may have too.
func (b *builder) field(field *Field, t schema.Type, tg tag, msb bool) (f *fault.Fault) {
	if text, ok := tg.take("align"); ok {
		align, ok := parseInteger(text, false)
		if !ok || align < 1 || align > maxBits {
			return fault.Unsupported("align=%s is not a number of bits: write one such as align=8", text)
		}
		field.Align = int64(align)
	}
	if text, ok := tg.take("if"); ok {
		if field.If, f = b.scope.condition("if", text); f != nil {
			return f
		}
	}
	field.Optional = tg.flag("optional")
	isArm := field.Default || field.Cases != nil
	if t.Kind() == reflect.Pointer && field.Name != "_" && (field.IsConditional() || isArm) {
		field.Pointer, t = true, t.Elem()
	}
	if field.Optional && !field.Pointer {
		return fault.Unsupported("optional needs a pointer, which is nil when the value is absent: write *%s", t)
	}

	if field.Name == "_" {
		field.Node, f = b.reserved(t, tg, msb)
		return f
	}
	if order := tg["msb"]; order != "" {
		if field.Order, f = b.scope.condition("msb", order); f != nil {
			return f
		}
		delete(tg, "msb")
		other := maps.Clone(tg)
		tg[orderKey], other[orderKey] = "msb", "lsb"
		if field.LSB, f = b.node(t, other, msb); f != nil {
			return f
		}
	}
	if field.Node, f = b.node(t, tg, msb); f != nil {
		return f
	}
	for _, e := range field.Derivations() {
		field.SelfIf = field.SelfIf || field.If.Names(e.Target)
	}
	return nil
}

// checkKeys refuses a key that cannot identify an element.
func (b *builder) checkKeys(n *Node) *fault.Fault {
	var key *Field
	for _, f := range n.Fields {
		var wrong *fault.Fault
		switch {
		case !f.Key:
		case f.Node.Kind != Uint && f.Node.Kind != Int || f.Name == "_" || f.IsConditional() || f.Node.HasConst || f.Node.Equals != nil:
			wrong = fault.Unsupported("key needs a plain integer that is always present: move it to such a field")
		case key != nil:
			wrong = fault.Unsupported("%s is the key already, and a struct has one: keep one", key.Name)
		default:
			key = f
		}
		if stop := b.survey.blame(n.Type, f.Index, wrong); stop != nil {
			return stop
		}
	}
	return nil
}

func (b *builder) reserved(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	if t.Kind() == reflect.Struct && len(t.Fields()) == 0 && tg.has(widthKey) {
		return nil, fault.Unsupported("struct{} holds no bits: reserve them with an integer type, such as _ uint8 `bits:\"5\"`")
	}
	hasConst, hasEquals := tg.has("const"), tg.has("equals")
	n, f := b.node(t, tg, msb)
	switch {
	case f != nil:
		return nil, f
	case n.Equals != nil || n.Magic != "":
		return n, nil
	case n.Bits == Variable:
		return nil, b.survey.excuseWidth(fault.Unsupported("a reserved field needs a fixed width: give it one, or a name"), n)
	case hasConst && !n.HasConst || hasEquals:
		return nil, fault.Unsupported("const or equals on a reserved field needs a single integer: use one as wide as the array, or give the field a name")
	case hasConst:
		raw := (n.Const - n.Offset) & (1<<n.Bits - 1)
		return &Node{Kind: Reserved, Type: t, Bits: n.Bits, MSB: n.MSB, HasConst: true, Const: raw, Pinned: n.Pinned}, nil
	}
	return &Node{Kind: Reserved, Type: t, Bits: n.Bits, MSB: msb}, nil
}
