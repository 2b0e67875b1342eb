package packed

import (
	"math"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// A number has two forms here. Held, it is the bits that are in memory, with a
// signed integer sign-extended. Raw, it is the unsigned number on the wire.

// Load returns the held form of the number at p.
func (n *Node) Load(p memory.Pointer) uint64 { return loadUnsigned(p, n.Size) ^ n.sign - n.sign }

func loadUnsigned(p memory.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*p.Uint8())
	case 2:
		return uint64(*p.Uint16())
	case 4:
		return uint64(*p.Uint32())
	}
	return *p.Uint64()
}

// Store undoes Load.
func (n *Node) Store(p memory.Pointer, held uint64) { storeUnsigned(p, n.Size, held) }

func storeUnsigned(p memory.Pointer, size uintptr, x uint64) {
	switch size {
	case 1:
		*p.Uint8() = uint8(x)
	case 2:
		*p.Uint16() = uint16(x)
	case 4:
		*p.Uint32() = uint32(x)
	default:
		*p.Uint64() = x
	}
}

func (n *Node) float(held uint64) float64 {
	if n.Size == 4 {
		return float64(math.Float32frombits(uint32(held)))
	}
	return math.Float64frombits(held)
}

func (n *Node) hold(x float64) uint64 {
	if n.Size == 4 {
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

// Unpack checks a raw number that was read at the byte at, and returns its held form.
func (n *Node) Unpack(raw uint64, at int) (uint64, *fault.Fault) {
	switch {
	case !n.Signed:
	case n.Varint != 0:
		raw = n.Varint.Unfold(raw)
	default:
		raw = bittoken.SignExtend(raw, int(n.Bits))
	}
	switch x := raw + n.Offset; {
	case n.Kind == layout.Quantized:
		v, f := n.Quantizer.Unpack(raw, at)
		return n.hold(v), f
	case n.Kind == layout.Float:
		return n.unpackFloat(raw, at)
	case n.HasConst && x != n.Const:
		return 0, bittoken.WrongConst(x, n.Const, n.Kind == layout.Int, at)
	case n.Kind == layout.Bool || n.Kind == layout.Reserved:
		return min(x, 1), nil
	case !bittoken.Within(x, n.Min, n.Max):
		return 0, n.overflow(x, at)
	case memory.WordSize == 4 && n.Size == 4 && (x+n.sign)>>32 != 0: // an int holds less than its layout allows
		lo, hi := bittoken.Limits(32, n.sign != 0)
		return 0, bittoken.Overflow(x, lo, hi, n.sign != 0, 0, at)
	default:
		return x, nil
	}
}

func (n *Node) unpackFloat(raw uint64, at int) (held uint64, f *fault.Fault) {
	x := bittoken.UnpackFloat(raw, int(n.Bits))
	if n.Bounded {
		f = bittoken.CheckFloat(x, n.FloatMin, n.FloatMax, at)
	}
	if n.Bits == 8*int64(n.Size) {
		return raw, f // a conversion could change a NaN
	}
	return n.hold(x), f
}

// Pack checks a held number, and returns its raw form. Above the field's width
// that may have any bits.
func (n *Node) Pack(held uint64) (raw uint64, f *fault.Fault) {
	switch {
	case n.Kind == layout.Float:
		return n.packFloat(held)
	case n.Kind == layout.Quantized:
		x := n.float(held)
		if n.Clamp {
			x = n.Quantizer.Clamp(x)
		}
		raw, f = n.Quantizer.Pack(x)
	case n.HasConst:
		raw = n.Const - n.Offset
	case bittoken.Within(held, n.Min, n.Max):
		raw = held - n.Offset
	case !n.Clamp:
		return 0, n.overflow(held, fault.NoOffset)
	case n.sign != 0 && int64(held) < int64(n.Min), n.sign == 0 && held < n.Min:
		raw = n.Min - n.Offset
	default:
		raw = n.Max - n.Offset
	}
	if n.Signed && n.Varint != 0 {
		raw = n.Varint.Fold(raw)
	}
	return raw, f
}

// Round gives the quantized float at p what Pack and Unpack would make of it. It reports
// false, and changes nothing, for any other number and where Quantizer.Round declines.
func (n *Node) Round(p memory.Pointer) bool {
	if n.Kind != layout.Quantized {
		return false
	}
	v, ok := n.Quantizer.Round(n.float(n.Load(p)))
	if ok {
		n.Store(p, n.hold(v))
	}
	return ok
}

func (n *Node) packFloat(held uint64) (uint64, *fault.Fault) {
	x := n.float(held)
	if n.Clamp {
		x = bittoken.ClampFloat(x, n.FloatMin, n.FloatMax, int(n.Bits))
		held = n.hold(x)
	}
	if n.Bounded || n.Clamp {
		if f := bittoken.CheckFloat(x, n.FloatMin, n.FloatMax, fault.NoOffset); f != nil {
			return 0, f
		}
	}
	if n.Bits == 8*int64(n.Size) {
		return held, nil
	}
	return bittoken.PackFloat(x, int(n.Bits))
}

func (n *Node) overflow(x uint64, offset int) *fault.Fault {
	width := int(n.Bits)
	switch {
	case n.Type == nil:
		return bittoken.PrefixOverflow(int64(x), width)
	case n.Bounded || n.Offset != 0:
		width = 0
	}
	return bittoken.Overflow(x, n.Min, n.Max, n.Kind == layout.Int, width, offset)
}

// ReadRaw reads the raw form of a number.
func (n *Node) ReadRaw(r *bittoken.Reader) (uint64, *fault.Fault) {
	if n.Varint != 0 {
		return r.Varint(n.Varint)
	}
	return r.Bits(int(n.Bits))
}

// WriteRaw undoes ReadRaw.
func (n *Node) WriteRaw(w *bittoken.Writer, raw uint64) {
	if n.Varint != 0 {
		w.Varint(raw, n.Varint)
	} else {
		w.Put(raw, int(n.Bits))
	}
}

// isPlain reports whether a kernel can code the number n.
func (n *Node) isPlain() bool { return n.IsPlain() && n.Bits <= 8*int64(n.Size) }

// isVerbatim reports whether the bytes of n on the wire are those in memory, in
// one order or the other.
func (n *Node) isVerbatim() bool {
	return n.IsPlain() && n.Kind != layout.Bool && n.Bits == 8*int64(n.Size)
}
