package layout

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
)

// maxBits keeps every fixed width, in bytes, within a 32-bit int.
const maxBits = 8 * (1<<31 - 1)

type builder struct {
	hooks      Hooks
	survey     *survey // or nil
	structs    map[structKey]*Node
	unfinished map[*Node]bool
	reentered  map[*Node]bool // structs that were met again while unfinished
	scope      *scope         // of the struct whose field is being built
	typeIDs    map[schema.Type]int
	outerNames map[schema.Type][]string
	deferred   []func() *fault.Fault // what needs finished structs
}

func newBuilder(hooks Hooks, s *survey) *builder {
	return &builder{
		hooks: hooks, survey: s, structs: map[structKey]*Node{}, unfinished: map[*Node]bool{}, reentered: map[*Node]bool{},
		typeIDs: map[schema.Type]int{}, outerNames: map[schema.Type][]string{},
	}
}

type structKey struct {
	t     schema.Type
	msb   bool
	outer string // which fields its ^Names mean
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
		n, f = b.number(t, tg, msb)
	case kind == reflect.String:
		n, f = b.text(t, tg, msb)
	case kind == reflect.Array:
		n, f = b.array(t, tg, msb)
	case kind == reflect.Slice:
		n, f = b.slice(t, tg, msb)
	case kind == reflect.Struct:
		if n, f = b.structOrUnion(t, tg, msb); f == nil {
			n, f = b.region(n, tg, msb, t.String())
		}
	case kind == reflect.Pointer:
		f = fault.Unsupported("only an arm or a field with if= or optional may be a pointer: add a condition, or use %s", t.Elem())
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
	n := &Node{Kind: Hook, Type: t, Bits: Variable, MSB: msb}
	n.allowAll()
	return b.region(n, tg, msb, t.String()+", which codes itself")
}

func (b *builder) structOrUnion(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	if order, ok := tg.take(orderKey); ok {
		if _, marked := marker(t.Fields()); marked {
			return nil, fault.Unsupported("%s has its own order, so msb=COND would do nothing: remove its marker", t)
		}
		msb = order == "msb"
	}
	if selector, ok := tg.take("switch"); ok {
		return b.union(t, selector, msb)
	}
	return b.structure(t, msb)
}

// region wraps a struct or hook in the length that tg gives it, if any.
func (b *builder) region(content *Node, tg tag, msb bool, what string) (*Node, *fault.Fault) {
	if !tg.has("size") && !tg.has("prefix") && !tg.has("rest") {
		return content, tg.spent(what)
	}
	n := &Node{Kind: Region, Type: content.Type, Bits: Variable, MSB: msb, Elem: content, recursive: content.recursive}
	n.Short = content.Kind != Hook && tg.flag("short")
	if f := cmp.Or(tg.exclusive("size", "prefix", "rest"), b.takeLength(n, tg), n.takePad(tg), tg.spent(what)); f != nil {
		return nil, f
	}
	if n.Size.Constant() && content.Bits > n.Bits {
		return nil, fault.Unsupported("%s takes %d bits, more than size=%s: raise the size", content.Type, content.Bits, n.Size.Text)
	}
	return n, nil
}

// takeLength takes size, prefix and rest.
func (b *builder) takeLength(n *Node, tg tag) (f *fault.Fault) {
	n.Rest = tg.flag("rest")
	if text, ok := tg.take("size"); ok {
		if n.Size, f = b.scope.length("size", text); f != nil {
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
	n.Prefix = &Node{Kind: Uint, Bits: Variable, MSB: n.MSB, Varint: varints[text]}
	if n.Prefix.Varint == 0 || text == "se" {
		width, _ := strconv.Atoi(text)
		if width < 1 || width > 64 {
			return fault.Unsupported("prefix=%s is not a width: write 1 to 64 bits, or varint, quic, vlq or ue", text)
		}
		n.Prefix.Bits = int64(width)
	}
	_, n.Prefix.Max = n.Prefix.rawLimits()
	n.Prefix.measure()
	return n.Prefix.takeByteOrder(tg)
}

// takePad takes pad, after the length that it goes with.
func (n *Node) takePad(tg tag) *fault.Fault {
	text, ok := tg.take("pad")
	if !ok {
		return nil
	}
	bits, ok := parseInteger(text, false)
	switch {
	case !ok || bits == 0 || bits%8 != 0 || bits > maxBits:
		return fault.Unsupported("pad=%s is not whole bytes: write a number of bits such as pad=32", text)
	case n.Count != nil || n.Prefix == nil && !n.Size.Derives():
		return fault.Unsupported("pad needs a length in bytes that the encoder works out: give size=Len or prefix= alone, or use align on the next field")
	}
	n.Pad = int64(bits / 8)
	return nil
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
