package layout

import (
	"cmp"
	"reflect"
	"strconv"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/schema"
	"github.com/taut/taut/internal/token/bittoken"
)

// numbers gives each scalar's kind and the bits that it holds. An int counts as
// 64 bits everywhere, so that a layout means the same on every machine.
var numbers = map[reflect.Kind]struct {
	kind  Kind
	holds int64
}{
	reflect.Bool: {Bool, 8},
	reflect.Int:  {Int, 64}, reflect.Int8: {Int, 8}, reflect.Int16: {Int, 16}, reflect.Int32: {Int, 32}, reflect.Int64: {Int, 64},
	reflect.Uint: {Uint, 64}, reflect.Uint8: {Uint, 8}, reflect.Uint16: {Uint, 16}, reflect.Uint32: {Uint, 32}, reflect.Uint64: {Uint, 64},
	reflect.Float32: {Float, 32}, reflect.Float64: {Float, 64},
}

func isNumber(t schema.Type) bool { return numbers[t.Kind()].kind != 0 }

// varints has the values of varint= and prefix= that are not widths.
var varints = map[string]bittoken.Varint{
	"varint": bittoken.LEB128, "quic": bittoken.QUIC, "vlq": bittoken.VLQ, "ue": bittoken.Golomb, "se": bittoken.Golomb,
}

func (b *builder) number(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	n := &Node{Kind: numbers[t.Kind()].kind, Type: t, MSB: msb}
	if n.Kind == Float && tg.hasAny("scale", "offset", "range") {
		n.Kind = Quantized
	}
	if f := cmp.Or(tg.exclusive("const", "equals", "clamp"), n.takeWidth(tg)); f != nil {
		return nil, f
	}
	if f := n.takeByteOrder(tg); f != nil {
		return nil, f
	}
	n.Clamp = n.Kind != Bool && tg.flag("clamp")
	var f *fault.Fault
	switch n.Kind {
	case Float:
		f = n.takeFloatKeys(tg)
	case Quantized:
		f = cmp.Or(n.takeQuantizer(tg), n.takeStep(tg))
	case Bool:
		n.Max = 1
		f = n.takeConst(tg)
	default:
		f = cmp.Or(n.takeOffset(tg), n.takeBounds(tg), n.takeConst(tg), n.takeStep(tg))
		if text, ok := tg.take("equals"); ok && f == nil {
			n.Equals, f = b.scope.condition("equals", text)
		}
	}
	return n, cmp.Or(f, tg.spent(t.String()))
}

// takeWidth sets Bits or Varint, and Signed.
func (n *Node) takeWidth(tg tag) *fault.Fault {
	if f := tg.exclusive(widthKey, "varint"); f != nil {
		return f
	}
	n.Signed = n.Kind == Int
	if n.Kind != Bool && tg.hasAny("scale", "offset") {
		n.Signed = tg.flag("signed")
	}
	text, given := tg.take(widthKey)
	switch kind := n.Type.Kind(); {
	case given:
		n.Bits, _ = strconv.ParseInt(text, 10, 64)
		if n.Bits < 1 || n.Bits > n.TypeBits() {
			return fault.Unsupported("%s cannot have %s bits: write a width of 1 to %d", n.Type, text, n.TypeBits())
		}
	case n.Kind != Bool && n.Kind != Float && tg.has("varint"):
		return n.takeVarint(tg)
	case kind == reflect.Int || kind == reflect.Uint:
		return fault.Unsupported("the size of %s depends on the machine: give it a width, such as bits:\"32\"", n.Type)
	default:
		n.Bits = n.TypeBits()
	}
	return nil
}

func (n *Node) takeVarint(tg tag) *fault.Fault {
	form, _ := tg.take("varint")
	n.Bits, n.Varint = Variable, varints[cmp.Or(form, "varint")]
	switch {
	case n.Varint == 0 || form == "varint":
		return fault.Unsupported("varint=%s is unknown: write it alone for LEB128, or write quic, vlq, ue or se", form)
	case form == "se" && n.Kind == Uint && !tg.has("offset"):
		return fault.Unsupported("varint=se is signed, and %s is not: write varint=ue, or use a signed type", n.Type)
	case form != "" && form != "se" && n.Signed && tg.hasAny("scale", "offset"):
		return fault.Unsupported("varint=%s cannot be signed: write varint alone, or varint=se", form)
	case form != "":
		n.Signed = form == "se"
	}
	return nil
}

// rawLimits returns the least and greatest integer that the wire can hold.
func (n *Node) rawLimits() (lo, hi uint64) {
	switch {
	case n.Varint == 0:
		return bittoken.Limits(int(n.Bits), n.Signed)
	case !n.Signed:
		return 0, n.Varint.Max()
	}
	if lo, hi = bittoken.Limits(64, true); n.Varint == bittoken.Golomb {
		lo++
	}
	return lo, hi
}

// allowAll gives a bool or integer the range of its type.
func (n *Node) allowAll() {
	if n.IsInteger() {
		n.Min, n.Max = bittoken.Limits(int(n.TypeBits()), n.IsSigned())
	} else {
		n.Max = 1
	}
}

func (n *Node) takeStep(tg tag) *fault.Fault {
	text, ok := tg.take("step")
	if n.Step, _ = strconv.Atoi(text); ok && (n.Step < 1 || n.Step > 64) {
		return fault.Unsupported("step=%s is not a width: write 1 to 64 bits", text)
	}
	return nil
}

func (n *Node) takeByteOrder(tg tag) *fault.Fault {
	if !tg.has("be") && !tg.has("le") {
		return nil
	}
	if f := tg.exclusive("be", "le"); f != nil {
		return f
	}
	if n.Bits%8 != 0 {
		return fault.Unsupported("be and le need a fixed width of whole bytes: change the width, or set the struct's order with _ struct{} `bits:\"msb\"`")
	}
	n.Pinned, n.MSB = true, tg.flag("be")
	delete(tg, "le")
	return nil
}

// takeOffset sets Min and Max to the values that both the wire and the type hold.
func (n *Node) takeOffset(tg tag) *fault.Fault {
	var offset bittoken.Wide
	text, given := tg.take("offset")
	if given {
		var ok bool
		if offset, ok = parseWide(text); !ok {
			return fault.Unsupported("offset=%s is not a whole number: write one such as offset=1000, or use a float", text)
		}
	}
	n.allowAll()
	least, most := bittoken.Widen(n.Min, n.IsSigned()), bittoken.Widen(n.Max, n.IsSigned())
	rawMin, rawMax := n.rawLimits()
	lo, _ := bittoken.Apply("+", bittoken.Widen(rawMin, n.Signed), offset)
	hi, _ := bittoken.Apply("+", bittoken.Widen(rawMax, n.Signed), offset)
	if lo.Compare(most) > 0 || hi.Compare(least) < 0 {
		return fault.Unsupported("with offset=%s, no value fits in %s: use a wider or a signed type", text, n.Type)
	}
	if lo.Compare(least) > 0 {
		n.Min = lo.Low()
	}
	if hi.Compare(most) < 0 {
		n.Max = hi.Low()
	}
	n.Offset, n.Bounded = offset.Low(), given && n.Max-n.Min != rawMax-rawMin
	return nil
}

func (n *Node) takeBounds(tg tag) *fault.Fault {
	for _, bound := range []struct {
		key string
		to  *uint64
	}{{"min", &n.Min}, {"max", &n.Max}} {
		if text, ok := tg.take(bound.key); ok {
			v, f := n.literal(bound.key+"="+text, text)
			if f != nil {
				return f
			}
			n.Bounded, *bound.to = true, v
		}
	}
	return nil
}

func (n *Node) takeConst(tg tag) *fault.Fault {
	text, ok := tg.take("const")
	if !ok {
		return nil
	}
	var f *fault.Fault
	n.HasConst = true
	n.Const, f = n.literal("const="+text, text)
	return f
}

// literal reads a value of the integer or bool n.
func (n *Node) literal(item, text string) (uint64, *fault.Fault) {
	v, ok := n.parse(text)
	if !ok || v-n.Min > n.Max-n.Min {
		signed := n.Kind == Int
		return 0, fault.Unsupported("%s does not fit the field: write a whole number from %s to %s",
			item, bittoken.Decimal(n.Min, signed), bittoken.Decimal(n.Max, signed))
	}
	return v, nil
}

func (n *Node) parse(text string) (uint64, bool) {
	switch {
	case n.Kind == Bool && text == "true":
		return 1, true
	case n.Kind == Bool && text == "false":
		return 0, true
	}
	return parseInteger(text, n.Kind == Int)
}
