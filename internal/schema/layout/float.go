package layout

import (
	"cmp"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/token/bittoken"
)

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
	holds := int(n.TypeBits())
	lo, loFault := tg.takeFloat("min", math.Inf(-1), holds)
	hi, hiFault := tg.takeFloat("max", math.Inf(1), holds)
	if f := cmp.Or(loFault, hiFault); f != nil || lo <= hi {
		return lo, hi, f
	}
	return 0, 0, fault.Unsupported("min=%v is above max=%v: swap them", lo, hi)
}

func (n *Node) takeQuantizer(tg tag) *fault.Fault {
	single, width := n.Type.Kind() == reflect.Float32, int(n.Bits)
	if n.Varint != 0 {
		// The greatest integer of this width must be one that the varint has.
		for width = int(n.TypeBits()); n.Varint.Max() < 1<<width-1; {
			width--
		}
	}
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
		Width: width, Single: single, Signed: n.Signed, Scale: scale, Offset: offset, Min: lo, Max: hi,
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
	holds := int(n.TypeBits())
	lo, loOK := parseFloat(loText, holds)
	hi, hiOK := parseFloat(hiText, holds)
	switch {
	case !loOK || !hiOK || lo >= hi || math.IsInf(hi-lo, 0):
		return fault.Unsupported("range=%s is not a range of %s: write the low end and then the high one, such as range=-1:1", text, n.Type)
	case n.Varint != 0:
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
