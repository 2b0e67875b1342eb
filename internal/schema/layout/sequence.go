package layout

import (
	"cmp"
	"maps"
	"reflect"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

func (b *builder) text(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	n := &Node{Kind: String, Type: t, Bits: Variable, MSB: msb}
	if f := n.takeMagic(tg); f != nil {
		return nil, f
	}
	if n.Magic != "" && !tg.hasAny("size", "prefix", "term", "rest") {
		tg["size"] = strconv.Itoa(len(n.Magic))
	}
	if f := cmp.Or(tg.exclusive("size", "prefix", "rest"), tg.exclusive("prefix", "term", "rest"), b.takeLength(n, tg), n.takePad(tg)); f != nil {
		return nil, f
	}
	if text, ok := tg.take("term"); ok {
		term, ok := parseInteger(text, false)
		if !ok || term > 0xff {
			return nil, fault.Unsupported("term=%s is not a byte: write 0 to 255", text)
		}
		n.HasTerm, n.Term = true, byte(term)
	}
	if f := tg.spent("string"); f != nil {
		return nil, f
	}
	if n.Size == nil && n.Prefix == nil && !n.HasTerm && !n.Rest {
		return nil, fault.Unsupported("a string needs a length: add prefix=16, size=Len, term=0 or rest")
	}
	if n.Size.Constant() && int64(len(n.Magic)) > n.Size.Const {
		return nil, fault.Unsupported("the constant has %d bytes, more than %s: remove the size", len(n.Magic), n.Size.Text)
	}
	if n.Size.Constant() && !n.HasTerm && strings.HasSuffix(n.Magic, "\x00") {
		return nil, fault.Unsupported("a string drops the zeros at its end: use an array of bytes for this constant")
	}
	return n, nil
}

// takeMagic takes a const in quotes.
func (n *Node) takeMagic(tg tag) *fault.Fault {
	text, given := tg["const"]
	magic, ok := unquote(text)
	switch {
	case ok && magic != "":
		n.Magic = magic
		delete(tg, "const")
	case given && (n.Kind == String || text[0] == '\''):
		return fault.Unsupported("const=%s is not text: write one or more bytes in quotes, such as const='RIFF'", text)
	}
	return nil
}

func (b *builder) array(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	// A length on an array of structs could mean each or all.
	if !b.needsLength(t.Elem()) {
		for _, key := range []string{"count", "size", "prefix", "rest"} {
			if tg.has(key) {
				return nil, fault.Unsupported("%s does not apply to an array, which has its own length: remove it, or use a slice", key)
			}
		}
	}
	n := &Node{Kind: Array, Type: t, Bits: Variable, MSB: msb, Len: t.Len()}
	if t.Elem().Kind() == reflect.Uint8 {
		if f := n.takeMagic(tg); f != nil {
			return nil, f
		}
	}
	if f := b.element(n, tg); f != nil {
		return nil, f
	}
	if n.Magic != "" && (len(n.Magic) != n.Len || !n.HoldsBytes()) {
		return nil, fault.Unsupported("the constant has %d bytes: make the field a [%[1]d]byte with no other tag", len(n.Magic))
	}
	n.Bits = repeated(n.Elem.Bits, int64(n.Len))
	return n, nil
}

func (b *builder) slice(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	n := &Node{Kind: Slice, Type: t, Bits: Variable, MSB: msb}
	if !tg.hasAny("count", "size", "prefix", "rest", "until") {
		if tg.has("term") && isNumber(t.Elem()) && !b.hasHook(t.Elem()) {
			return n, b.terminated(n, tg)
		}
		return nil, fault.Unsupported("a slice needs a length: add count=Len, size=Len, prefix=16, until=Kind==0 or rest")
	}

	// Beside another length, a prefix belongs to elements that need one.
	var innerPrefix string
	if (tg.has("count") || tg.has("size") || tg.has("rest")) && b.needsLength(t.Elem()) {
		innerPrefix, _ = tg.take("prefix")
	}
	if f := cmp.Or(tg.exclusive("count", "prefix", "rest"), tg.exclusive("size", "prefix", "rest"), tg.exclusive("count", "prefix", "until")); f != nil {
		return nil, f
	}
	until, hasUntil := tg.take("until")
	if text, ok := tg.take("count"); ok {
		var f *fault.Fault
		if n.Count, f = b.scope.length("count", text); f != nil {
			return nil, f
		}
	}

	// A byte order is for the numbers, and for a prefix that can have one too.
	lengthKeys := tg
	if b.holdsWideNumbers(t) {
		lengthKeys = maps.Clone(tg)
		if width, _ := strconv.Atoi(tg["prefix"]); width == 0 || width%8 != 0 {
			delete(lengthKeys, "be")
			delete(lengthKeys, "le")
		}
		delete(tg, "size")
		delete(tg, "prefix")
		delete(tg, "rest")
	}
	if f := b.takeLength(n, lengthKeys); f != nil {
		return nil, f
	}
	if innerPrefix != "" {
		tg["prefix"] = innerPrefix
	}
	if f := cmp.Or(n.takePad(tg), b.element(n, tg)); f != nil {
		return nil, f
	}
	switch bits := n.Elem.Bits; {
	case n.Pad == 0:
	case n.Prefix != nil && bits != 8:
		f := fault.Unsupported("pad needs a length in bytes, and this prefix counts elements: use size=Len, or put the slice in a struct with the prefix")
		return nil, b.survey.excuseWidth(f, n)
	case bits > 0 && 8*n.Pad%bits != 0 && bits%(8*n.Pad) != 0:
		return nil, fault.Unsupported("pad=%d would leave part of an element of %d bits: write a multiple of that", 8*n.Pad, bits)
	}
	if hasUntil {
		return n, b.until(n, until)
	}
	if n.Count.Constant() && n.Size == nil {
		n.Bits = repeated(n.Elem.Bits, n.Count.Const)
	}
	return n, nil
}

// terminated describes a slice of integers that ends at a constant, which need
// not be a valid element.
func (b *builder) terminated(n *Node, tg tag) (f *fault.Fault) {
	term, _ := tg.take("term")
	last := maps.Clone(tg)
	if f := b.element(n, tg); f != nil {
		return f
	}
	if n.Elem.Kind != Int && n.Elem.Kind != Uint || n.Elem.HasConst || n.Elem.Equals != nil || n.Elem.Clamp {
		return fault.Unsupported("term ends a string or a slice of plain integers: use count=, prefix= or size=")
	}
	delete(last, "min")
	delete(last, "max")
	if n.Last, f = b.number(n.Type.Elem(), last, n.MSB); f == nil {
		n.Last.HasConst = true
		n.Last.Const, f = n.Last.literal("term="+term, term)
	}
	return f
}

// until reads the condition of the slice n, once its elements are finished.
func (b *builder) until(n *Node, text string) *fault.Fault {
	elem, holder := n.Elem.Content(), *b.scope
	if elem.Kind != Struct {
		return fault.Unsupported("until names the fields of an element, and %s is not a plain struct: use term= for integers", n.Elem.Type)
	}
	n.Outer, _ = b.bind(append(outerNamesIn(text), b.outerNamesOf(elem.Type)...))
	finish := func() (f *fault.Fault) {
		declared := elem.Type.Fields()
		s := scope{node: elem, declared: declared, current: len(declared), unfinished: b.unfinished, parent: &holder, survey: b.survey}
		n.Until, f = s.condition("until", text)
		return f
	}
	if n.Until = (&Expr{}); !b.unfinished[elem] {
		return finish()
	}
	b.deferred = append(b.deferred, func() *fault.Fault { return b.survey.blame(holder.node.Type, holder.current, finish()) })
	return nil
}

func (b *builder) element(n *Node, tg tag) (f *fault.Fault) {
	if s := b.scope; s != nil && !s.inElement {
		s.inElement = true
		defer func() { s.inElement = false }()
	}
	if n.Elem, f = b.node(n.Type.Elem(), tg, n.MSB); f != nil {
		return f
	}
	for _, e := range []*Expr{n.Elem.Count, n.Elem.Size} {
		if e != nil && !e.Constant() {
			return fault.Unsupported("%s cannot give the length of each element: write a constant, or use prefix=", e.Text)
		}
	}
	n.recursive = n.Elem.recursive
	return nil
}

// needsLength reports whether t is a string or slice, or an array of them.
func (b *builder) needsLength(t schema.Type) bool {
	for t.Kind() == reflect.Array && !b.hasHook(t) {
		t = t.Elem()
	}
	return (t.Kind() == reflect.String || t.Kind() == reflect.Slice) && !b.hasHook(t)
}

func (b *builder) holdsWideNumbers(slice schema.Type) bool {
	t := slice.Elem()
	for t.Kind() == reflect.Array && !b.hasHook(t) {
		t = t.Elem()
	}
	return numbers[t.Kind()].holds > 8 && !b.hasHook(t)
}
