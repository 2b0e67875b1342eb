package bitpack

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// Most fields of real protocols are whole bytes on a byte boundary. The two loops
// of this file code those on a plain slice, with no cursor and few calls. Each
// stops at the first field that is of another shape or would fail, and leaves it
// to the general code.

// A shape is how those loops code a field.
type shape uint8

const (
	otherShape  shape = iota
	runShape          // starts a run of whole bytes
	numberShape       // a verbatim number
	textShape         // a string, with a short prefix or a small expression
	bytesShape        // a []byte, likewise
)

// shapeIn classifies f, a field of the struct parent.
func (f *field) shapeIn(parent *plan) shape {
	p := f.plan
	if f.run != nil {
		if f.run.bits%8 == 0 && f.run.phases&1 != 0 {
			return runShape
		}
		return otherShape
	}
	if f.Pointer || f.Align != 0 || p.MSB != parent.MSB {
		return otherShape
	}
	if p.verbatim {
		return numberShape
	}

	switch {
	case p.Prefix != nil && p.Prefix.MSB == p.MSB && (p.Prefix.Bits == 8 || p.Prefix.Bits == 16 || p.Prefix.Bits == 32):
		f.prefixSize = int(p.Prefix.Bits / 8)
	case p.Count != nil && p.Size == nil && p.count.small:
		f.length = p.count
	case p.Count == nil && p.Size != nil && p.byteSize.small:
		f.length = p.byteSize
	default:
		return otherShape
	}
	switch {
	case p.Kind == layout.String && !p.Size.Constant():
		return textShape
	case p.Kind == layout.Slice && p.holdsBytes():
		return bytesShape
	}
	return otherShape
}

// encodeAligned writes fields from i on, and returns the first that it did not.
func (p *plan) encodeAligned(w *bittoken.Writer, v address, i int) int {
	out, fields := w.Buffer(), p.fields
loop:
	for ; i < len(fields); i++ {
		f := &fields[i]
		if f.shape == otherShape {
			break
		}
		at := v.plus(f.offset)
		if f.If != nil && !f.holds(v) {
			if f.plan.isSet(at) {
				break
			}
			continue
		}
		switch f.shape {
		case runShape:
			size := int(f.run.bits >> 3)
			longer := slices.Grow(out, size)[:len(out)+size]
			if !f.run.program(0).Pack(&longer[len(out)], v.p) {
				break loop
			}
			if f.run.swaps() {
				w.NeedBoundary()
			}
			out, i = longer, i+f.run.span-1
		case numberShape:
			out = appendNumber(out, at.unsigned(f.plan.size), int(f.plan.size), p.MSB)
		default:
			text := at.text() // a slice's header starts like a string's
			if f.length == nil {
				if uint64(len(text))>>(8*f.prefixSize&63) != 0 {
					break loop
				}
				out = appendNumber(out, uint64(len(text)), f.prefixSize, p.MSB)
			} else if f.length.value(v) != int64(len(text)) {
				break loop
			}
			out = append(out, text...)
		}
	}
	w.SetBuffer(out)
	return i
}

// decodeAligned reads fields from i on, and returns the first that it did not.
func (p *plan) decodeAligned(r *bittoken.Reader, v address, i int) int {
	src, fields := r.Ahead(), p.fields
	before := len(src)
loop:
	for ; i < len(fields); i++ {
		f := &fields[i]
		if f.shape == otherShape {
			break
		}
		at := v.plus(f.offset)
		if f.If != nil && !f.holds(v) {
			f.clear(at)
			continue
		}
		switch f.shape {
		case runShape:
			size := int(f.run.bits >> 3)
			if size > len(src) || f.run.reserved && r.Strict() {
				break loop
			}
			f.run.program(0).Unpack(v.p, &src[0])
			src, i = src[size:], i+f.run.span-1
		case numberShape:
			size := int(f.plan.size)
			if size > len(src) {
				break loop
			}
			at.setInteger(f.plan, numberIn(src, size, p.MSB))
			src = src[size:]
		default:
			var n uint64
			switch {
			case f.length != nil:
				n = uint64(f.length.value(v))
			case f.prefixSize > len(src):
				break loop
			default:
				n = numberIn(src, f.prefixSize, p.MSB)
			}
			rest := src[f.prefixSize:]
			if n > uint64(len(rest)) {
				break loop
			}
			if src = rest[n:]; f.shape == textShape {
				at.setText(rest[:n], r.Borrows())
			} else {
				at.setBytes(rest[:n:n], r.Borrows())
			}
		}
	}
	r.Skip(before - len(src))
	return i
}

// appendNumber appends the low 1, 2, 4 or 8 bytes of x.
func appendNumber(out []byte, x uint64, size int, msb bool) []byte {
	if msb {
		x = bits.ReverseBytes64(x << (-8 * size & 63))
	}
	switch size {
	case 1:
		return append(out, byte(x))
	case 2:
		return append(out, byte(x), byte(x>>8))
	case 4:
		return binary.LittleEndian.AppendUint32(out, uint32(x))
	}
	return binary.LittleEndian.AppendUint64(out, x)
}

// numberIn undoes appendNumber.
func numberIn(src []byte, size int, msb bool) (x uint64) {
	switch size {
	case 1:
		return uint64(src[0])
	case 2:
		x = uint64(binary.LittleEndian.Uint16(src))
	case 4:
		x = uint64(binary.LittleEndian.Uint32(src))
	default:
		x = binary.LittleEndian.Uint64(src)
	}
	if msb {
		return bits.ReverseBytes64(x) >> (-8 * size & 63)
	}
	return x
}
