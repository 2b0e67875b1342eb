package layout

import (
	"cmp"
	"maps"
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/bittoken"
)

// maxBits keeps every fixed width, in bytes, within a 32-bit int.
const maxBits = 8 * (1<<31 - 1)

type builder struct {
	hooks      Hooks
	structs    map[structKey]*Node
	unfinished map[*Node]bool
	reentered  map[*Node]bool // structs that were met again while unfinished
	scope      *scope         // of the struct whose field is being built
}

type structKey struct {
	t   schema.Type
	msb bool
}

func (b *builder) hasHook(t schema.Type) bool {
	return t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface &&
		(t.Receiver(b.hooks.Marshaler) != schema.NoReceiver || t.Receiver(b.hooks.Unmarshaler) != schema.NoReceiver)
}

// node describes a value of type t, and takes every key of tg or fails.
func (b *builder) node(t schema.Type, tg tag, msb bool) (n *Node, f *fault.Fault) {
	switch kind := t.Kind(); {
	case b.hasHook(t):
		n, f = b.hook(t, tg, msb)
	case isNumber(t):
		n, f = number(t, tg, msb)
	case kind == reflect.String:
		n, f = b.text(t, tg, msb)
	case kind == reflect.Array:
		n, f = b.array(t, tg, msb)
	case kind == reflect.Slice:
		n, f = b.slice(t, tg, msb)
	case kind == reflect.Struct:
		if n, f = b.structure(t, msb); f == nil {
			n, f = b.region(n, tg, msb, t.String())
		}
	case kind == reflect.Pointer:
		f = fault.Unsupported("only a field with if= may be a pointer: add a condition, or use %s", t.Elem())
	default:
		f = fault.Unsupported("%s has no bit layout: skip it with bits:\"-\", or give its type MarshalBits and UnmarshalBits", t)
	}
	if f == nil && n.Bits > maxBits {
		f = fault.Unsupported("%s takes 2 GiB or more: split it", t)
	}
	return n, f
}

func (b *builder) hook(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	if t.Receiver(b.hooks.Marshaler) == schema.NoReceiver || t.Receiver(b.hooks.Unmarshaler) == schema.NoReceiver {
		return nil, fault.Unsupported("%s has only one of MarshalBits(*bitpack.Writer) error and UnmarshalBits(*bitpack.Reader) error: add the other", t)
	}
	return b.region(&Node{Kind: Hook, Type: t, Bits: Variable, MSB: msb}, tg, msb, t.String()+", which codes itself")
}

// region wraps a struct or hook in the length that tg gives it, if any.
func (b *builder) region(content *Node, tg tag, msb bool, what string) (*Node, *fault.Fault) {
	if !tg.has("size") && !tg.has("prefix") && !tg.has("rest") {
		return content, tg.spent(what)
	}
	n := &Node{Kind: Region, Type: content.Type, Bits: Variable, MSB: msb, Elem: content, recursive: content.recursive}
	if f := cmp.Or(tg.exclusive("size", "prefix", "rest"), b.takeLength(n, tg), tg.spent(what)); f != nil {
		return nil, f
	}
	if n.Size.Constant() && content.Bits > n.Bits {
		return nil, fault.Unsupported("%s takes %d bits, more than size=%s: raise the size", content.Type, content.Bits, n.Size.Text)
	}
	return n, nil
}

func (b *builder) text(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	n := &Node{Kind: String, Type: t, Bits: Variable, MSB: msb}
	if f := cmp.Or(tg.exclusive("size", "prefix", "term", "rest"), b.takeLength(n, tg)); f != nil {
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
	return n, nil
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
	if f := b.element(n, tg); f != nil {
		return nil, f
	}
	n.Bits = repeated(n.Elem.Bits, int64(n.Len))
	return n, nil
}

func (b *builder) slice(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	n := &Node{Kind: Slice, Type: t, Bits: Variable, MSB: msb}
	if !tg.has("count") && !tg.has("size") && !tg.has("prefix") && !tg.has("rest") {
		return nil, fault.Unsupported("a slice needs a length: add count=Len, size=Len, prefix=16 or rest")
	}

	// Beside another length, a prefix belongs to elements that need one.
	var innerPrefix string
	if (tg.has("count") || tg.has("size") || tg.has("rest")) && b.needsLength(t.Elem()) {
		innerPrefix, _ = tg.take("prefix")
	}
	if f := cmp.Or(tg.exclusive("count", "prefix", "rest"), tg.exclusive("size", "prefix", "rest")); f != nil {
		return nil, f
	}
	if text, ok := tg.take("count"); ok {
		var f *fault.Fault
		if n.Count, f = b.scope.expr("count", text); f != nil {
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
	if f := b.element(n, tg); f != nil {
		return nil, f
	}
	if n.Count.Constant() && n.Size == nil {
		n.Bits = repeated(n.Elem.Bits, n.Count.Const)
	}
	return n, nil
}

func (b *builder) element(n *Node, tg tag) (f *fault.Fault) {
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

// takeLength takes size, prefix and rest.
func (b *builder) takeLength(n *Node, tg tag) (f *fault.Fault) {
	n.Rest = tg.flag("rest")
	if text, ok := tg.take("size"); ok {
		if n.Size, f = b.scope.expr("size", text); f != nil {
			return f
		}
		if n.Size.Constant() {
			n.Bits = repeated(8, n.Size.Const)
		}
	}
	text, ok := tg.take("prefix")
	if !ok {
		return nil
	}
	n.Prefix = &Node{Kind: Uint, Bits: Variable, MinBits: 8, MSB: n.MSB, Varint: true}
	width := 64
	if text != "varint" {
		if width, _ = strconv.Atoi(text); width < 1 || width > 64 {
			return fault.Unsupported("prefix=%s is not a width: write 1 to 64 bits, or varint", text)
		}
		n.Prefix.Varint, n.Prefix.Bits, n.Prefix.MinBits = false, int64(width), int64(width)
	}
	_, n.Prefix.Max = bittoken.Limits(width, false)
	return n.Prefix.takeByteOrder(tg)
}

// repeated returns the width of count values, or something above maxBits.
func repeated(bits, count int64) int64 {
	switch {
	case bits == Variable:
		return Variable
	case bits > 0 && count > maxBits/bits:
		return maxBits + 1
	}
	return bits * count
}
