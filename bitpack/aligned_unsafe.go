package bitpack

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/taut/taut/internal/kernel"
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

// aligned is what the loops know of a field.
type aligned struct {
	shape   shape
	head    int             // bytes of the run, the number or the prefix
	program *kernel.Program // of a run
	length  *expr           // of a string or []byte with no prefix
	next    *field          // after the field or its run: quicker to follow than an index
}

// findShapes prepares the struct p for the loops.
func (p *plan) findShapes() {
	p.bytewise = p.Kind == layout.Struct && p.Bits == layout.Variable
	for i := 0; i < len(p.fields); i++ {
		f := &p.fields[i]
		switch f.aligned = f.classify(p.MSB); f.shape {
		case otherShape:
			p.bytewise = false
		case textShape:
			p.texts++
		case runShape:
			p.swaps = p.swaps || f.run.swaps()
			i += f.run.span - 1
		}
		f.next = p.fieldAt(i + 1)
	}
}

// fieldAt returns nil after the last field.
func (p *plan) fieldAt(i int) *field {
	if uint(i) >= uint(len(p.fields)) {
		return nil
	}
	return &p.fields[i]
}

func (f *field) classify(msb bool) (a aligned) {
	p := f.plan
	switch {
	case f.run != nil && f.run.bits%8 == 0 && f.run.program(0) != nil:
		return aligned{shape: runShape, head: int(f.run.bits / 8), program: f.run.program(0)}
	case f.run != nil || f.Pointer || f.Align != 0 || p.MSB != msb:
		return aligned{}
	case p.verbatim:
		return aligned{shape: numberShape, head: int(p.size)}
	case p.Kind == layout.String && !p.Size.Constant():
		a.shape = textShape
	case p.Kind == layout.Slice && p.holdsBytes():
		a.shape = bytesShape
	default:
		return aligned{}
	}
	switch {
	case p.Prefix != nil && p.Prefix.MSB == msb && (p.Prefix.Bits == 8 || p.Prefix.Bits == 16 || p.Prefix.Bits == 32):
		a.head = int(p.Prefix.Bits / 8)
	case p.Count != nil && p.Size == nil && p.count.small:
		a.length = p.count
	case p.Count == nil && p.Size != nil && p.byteSize.small:
		a.length = p.byteSize
	default:
		return aligned{}
	}
	return a
}

// encodeAligned appends fields from i on, and returns the first that it did not.
func (p *plan) encodeAligned(out []byte, v address, i int) ([]byte, int) {
	for f := p.fieldAt(i); f != nil; f = f.next {
		if f.If != nil && f.shape != otherShape && !f.holds(v) {
			if f.isSet(v) {
				return out, f.position
			}
			continue
		}
		switch f.shape {
		case otherShape:
			return out, f.position
		case runShape:
			out = slices.Grow(out, f.head)
			if !f.program.Pack(spare(out), v.p) {
				return out, f.position
			}
			out = out[:len(out)+f.head]
		case numberShape:
			out = appendNumber(out, v.plus(f.offset).unsigned(uintptr(f.head)), f.head, p.MSB)
		default:
			if f.length != nil && f.length.value(v) != int64(len(f.text(v))) {
				return out, f.position
			}
			if n := uint64(len(f.text(v))); f.length == nil {
				if n>>(8*f.head&63) != 0 {
					return out, f.position
				}
				out = appendNumber(out, n, f.head, p.MSB)
			}
			out = append(out, f.text(v)...)
		}
	}
	return out, len(p.fields)
}

// text returns a string or []byte field: a slice's header starts like a string's.
func (f *field) text(parent address) string { return parent.plus(f.offset).text() }

// decodeAligned reads fields from i on. It returns the bytes that they took, and
// the first field that it did not read.
func (p *plan) decodeAligned(src []byte, v address, i int, strict, borrow bool) (pos, next int) {
	var shared string // a copy of the end of src
	for f := p.fieldAt(i); f != nil; f = f.next {
		if f.If != nil && f.shape != otherShape && !f.holds(v) {
			f.clear(v.plus(f.offset))
			continue
		}
		end := pos + f.head
		if end > len(src) {
			return pos, f.position
		}
		switch f.shape {
		case otherShape:
			return pos, f.position
		case runShape:
			if strict && f.run.reserved {
				return pos, f.position
			}
			f.program.Unpack(v.p, &src[pos])
			pos = end
		case numberShape:
			v.plus(f.offset).setInteger(f.plan, numberIn(src[pos:end], p.MSB))
			pos = end
		default:
			var n uint64
			if f.length != nil {
				n = uint64(f.length.value(v))
			} else {
				n = numberIn(src[pos:end], p.MSB)
			}
			left := len(src) - end
			if n > uint64(left) {
				return pos, f.position
			}
			pos = end + int(n)
			switch b, at := src[end:pos:pos], v.plus(f.offset); {
			case f.shape == bytesShape:
				at.setBytes(b, borrow)
			case p.texts > 1 && left <= bittoken.MaxSharedText && n > 0 && !borrow:
				if shared == "" {
					shared = string(src[end:])
				}
				at.setString(shared[len(shared)-left:][:n])
			default:
				at.setText(b, borrow)
			}
		}
	}
	return pos, len(p.fields)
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
func numberIn(src []byte, msb bool) (x uint64) {
	switch len(src) {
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
		return bits.ReverseBytes64(x) >> (-8 * len(src) & 63)
	}
	return x
}
