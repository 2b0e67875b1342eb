package layout

import (
	"cmp"
	"math"
	"reflect"
	"strconv"
	"strings"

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

func number(t schema.Type, tg tag, msb bool) (*Node, *fault.Fault) {
	n := &Node{Kind: numbers[t.Kind()].kind, Type: t, MSB: msb}
	if n.Kind == Float && (tg.has("scale") || tg.has("offset") || tg.has("range")) {
		n.Kind = Quantized
	}
	width, f := n.takeWidth(tg)
	if f != nil {
		return nil, f
	}
	if f := n.takeByteOrder(tg); f != nil {
		return nil, f
	}
	switch n.Kind {
	case Float:
		f = n.takeFloatKeys(tg)
	case Quantized:
		f = n.takeQuantizer(tg, width)
	default:
		f = n.takeIntegerKeys(tg, width)
	}
	return n, cmp.Or(f, tg.spent(t.String()))
}

// takeWidth sets n.Bits, and returns how many bits a value may use.
func (n *Node) takeWidth(tg tag) (int, *fault.Fault) {
	if f := tg.exclusive(widthKey, "varint"); f != nil {
		return 0, f
	}
	kind := n.Type.Kind()
	holds := numbers[kind].holds
	text, given := tg.take(widthKey)
	switch {
	case given:
		n.Bits, _ = strconv.ParseInt(text, 10, 64)
		if n.Bits < 1 || n.Bits > holds {
			return 0, fault.Unsupported("%s cannot have %s bits: write a width of 1 to %d", n.Type, text, holds)
		}
	case n.Kind != Bool && n.Kind != Float && tg.flag("varint"):
		n.Varint, n.Bits = true, Variable
		return int(holds), nil
	case kind == reflect.Int || kind == reflect.Uint:
		return 0, fault.Unsupported("the size of %s depends on the machine: give it a width, such as bits:\"32\"", n.Type)
	default:
		n.Bits = holds
	}
	return int(n.Bits), nil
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

func (n *Node) takeIntegerKeys(tg tag, width int) *fault.Fault {
	n.Min, n.Max = bittoken.Limits(width, n.Kind == Int)
	if n.Kind == Bool {
		n.Max = 1
	} else {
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
	}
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

func (n *Node) takeFloatKeys(tg tag) *fault.Fault {
	if n.Bits != 16 && n.Bits != 32 && n.Bits != 64 {
		return fault.Unsupported("there is no IEEE float of %d bits: write 16, 32 or 64, or add scale= or range=", n.Bits)
	}
	n.Bounded = tg.has("min") || tg.has("max")
	lo, hi, f := n.takeFloatBounds(tg)

	// A bound may round outwards on the wire, and must still read back.
	n.FloatMin, n.FloatMax = min(lo, n.rounded(lo)), max(hi, n.rounded(hi))
	return f
}

// rounded returns what v reads back as from the Float n, or v if it does not fit.
func (n *Node) rounded(v float64) float64 {
	raw, f := bittoken.PackFloat(v, int(n.Bits))
	if f != nil {
		return v
	}
	return bittoken.UnpackFloat(raw, int(n.Bits))
}

func (n *Node) takeFloatBounds(tg tag) (lo, hi float64, _ *fault.Fault) {
	holds := int(numbers[n.Type.Kind()].holds)
	lo, loFault := tg.takeFloat("min", math.Inf(-1), holds)
	hi, hiFault := tg.takeFloat("max", math.Inf(1), holds)
	if f := cmp.Or(loFault, hiFault); f != nil || lo <= hi {
		return lo, hi, f
	}
	return 0, 0, fault.Unsupported("min=%v is above max=%v: swap them", lo, hi)
}

func (n *Node) takeQuantizer(tg tag, width int) *fault.Fault {
	single := n.Type.Kind() == reflect.Float32
	if tg.has("range") {
		return n.takeRange(tg, width, single)
	}
	scale, scaleFault := tg.takeFloat("scale", 1, 64)
	offset, offsetFault := tg.takeFloat("offset", 0, 64)
	lo, hi, boundsFault := n.takeFloatBounds(tg)
	if f := cmp.Or(scaleFault, offsetFault, boundsFault); f != nil {
		return f
	}
	if scale == 0 {
		return fault.Unsupported("scale cannot be 0: write the value of one step, such as scale=0.01")
	}
	n.Quantizer = bittoken.NewQuantizer(bittoken.Quantization{
		Width: width, Single: single, Signed: tg.flag("signed"), Scale: scale, Offset: offset, Min: lo, Max: hi,
	})
	if !n.Quantizer.Usable() {
		return fault.Unsupported("with this scale and offset, %d bits give no value from min to max, or one too large for %s: change them", width, n.Type)
	}
	return nil
}

func (n *Node) takeRange(tg tag, width int, single bool) *fault.Fault {
	for _, key := range []string{"scale", "offset", "signed", "min", "max"} {
		if f := tg.exclusive("range", key); f != nil {
			return f
		}
	}
	text, _ := tg.take("range")
	loText, hiText, _ := strings.Cut(text, ":")
	holds := int(numbers[n.Type.Kind()].holds)
	lo, loOK := parseFloat(loText, holds)
	hi, hiOK := parseFloat(hiText, holds)
	switch {
	case !loOK || !hiOK || lo >= hi || math.IsInf(hi-lo, 0):
		return fault.Unsupported("range=%s is not a range of %s: write the low end and then the high one, such as range=-1:1", text, n.Type)
	case n.Varint:
		return fault.Unsupported("range spreads over a width: write one in place of varint")
	case width == 1 && lo == -hi:
		return fault.Unsupported("range=%s needs three values, for its ends and zero: write a width of 2 or more", text)
	}
	n.Quantizer = bittoken.NewQuantizer(bittoken.Quantization{Width: width, Single: single, Min: lo, Max: hi})
	return nil
}

func (t tag) takeFloat(key string, absent float64, size int) (float64, *fault.Fault) {
	text, ok := t.take(key)
	if !ok {
		return absent, nil
	}
	v, ok := parseFloat(text, size)
	if !ok {
		return 0, fault.Unsupported("%s=%s is not a finite float%d: write a number, such as %[1]s=%[4]s", key, text, size, examples[key])
	}
	return v, nil
}

func parseFloat(text string, size int) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), size)
	return v, err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}
