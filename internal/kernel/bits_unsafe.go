package kernel

import (
	"math/bits"
	"unsafe"
)

// A Program packs and unpacks one Layout. It is safe for concurrent use.
//
// Its methods trust their caller for the lengths. They touch nothing outside
// the values and the wire bytes named, and write to no field that the Layout
// leaves out.
type Program struct {
	native   nativeProgram
	words    []wireWord
	size     int
	stride   int
	msbFirst bool
}

// Compile prepares l for the processor that it runs on.
func Compile(l Layout) *Program {
	p := CompilePortable(l)
	p.native.compile(l, p)
	return p
}

// CompilePortable is Compile with no assembly.
func CompilePortable(l Layout) *Program {
	fields, size := l.locate()
	return &Program{
		words:    splitWords(fields, size, l.MSBFirst),
		size:     size,
		stride:   int(l.Type.Size()),
		msbFirst: l.MSBFirst,
	}
}

// Size returns the bytes that one value takes on the wire.
func (p *Program) Size() int { return p.size }

// Unpack fills the value at v from the Size bytes at wire.
func (p *Program) Unpack(v unsafe.Pointer, wire *byte) { unpackValue(p, v, wire) }

// Pack overwrites the Size bytes at wire with the value at v, and reports
// whether every field fitted. If not, the bytes mean nothing.
func (p *Program) Pack(wire *byte, v unsafe.Pointer) bool { return packValue(p, wire, v) }

// WordPacker returns a quicker way to do Pack, or nil. Only a layout of eight bytes can
// have one, and only in assembly.
func (p *Program) WordPacker() *WordPacker { return p.native.packAtOnce }

// Pack returns the wire bytes of the value at v as a little-endian number, and
// whether every field fitted.
func (w *WordPacker) Pack(v unsafe.Pointer) (word uint64, fits bool) { return packAtOnce(w, v) }

// WordUnpacker is WordPacker for Unpack.
func (p *Program) WordUnpacker() *WordUnpacker { return p.native.unpackWord }

// Unpack fills the value at v from its wire bytes, given as a little-endian number.
func (w *WordUnpacker) Unpack(v unsafe.Pointer, word uint64) { spreadWord(w, v, word) }

// UnpackSlice fills the n values at vs from the n*Size bytes at wire.
func (p *Program) UnpackSlice(vs unsafe.Pointer, wire *byte, n int) {
	if p.size == 0 {
		return
	}
	src := unsafe.Slice(wire, n*p.size)
	for i := p.unpackBlocks(vs, src, n); i < n; i++ {
		p.Unpack(unsafe.Add(vs, i*p.stride), &src[i*p.size])
	}
}

// PackSlice overwrites the n*Size bytes at wire with the n values at vs, and
// reports whether every field fitted. If not, the bytes mean nothing.
func (p *Program) PackSlice(wire *byte, vs unsafe.Pointer, n int) bool {
	if p.size == 0 {
		return true
	}
	dst := unsafe.Slice(wire, n*p.size)
	i, fits := p.packBlocks(dst, vs, n)
	for ; fits && i < n; i++ {
		fits = p.Pack(&dst[i*p.size], unsafe.Add(vs, i*p.stride))
	}
	return fits
}

func unpackValuePortable(p *Program, v unsafe.Pointer, wire *byte) {
	src := unsafe.Slice(wire, p.size)
	var previous uint64
	for i := range p.words {
		w := &p.words[i]
		word := w.load(src[w.offset:], p.msbFirst)
		unpackWord(w.parts, v, word, previous)
		previous = word
	}
}

// unpackWord stores a field that straddles two words once for each, which is cheaper
// than testing for it. The second store has all of the field's bits.
func unpackWord(parts []part, v unsafe.Pointer, word, previous uint64) {
	for i := range parts {
		f := &parts[i]
		x := f.join(word, previous) ^ f.sign - f.sign
		switch at := unsafe.Add(v, f.offset); {
		case f.kind == Bool:
			*(*bool)(at) = x != 0
		case f.size == 1:
			*(*uint8)(at) = uint8(x)
		case f.size == 2:
			*(*uint16)(at) = uint16(x)
		case f.size == 4:
			*(*uint32)(at) = uint32(x)
		default:
			*(*uint64)(at) = x
		}
	}
}

// join returns the field's bits, zero-extended.
func (f *part) join(word, previous uint64) uint64 {
	return bits.RotateLeft64(word&f.mask|previous&f.previous, -f.rotation)
}

func packValuePortable(p *Program, wire *byte, v unsafe.Pointer) bool {
	dst := unsafe.Slice(wire, p.size)
	for i := range p.words {
		w := &p.words[i]
		word, fits := packWord(w.parts, v)
		if !fits {
			return false
		}
		w.store(dst[w.offset:], word, p.msbFirst)
	}
	return true
}

func packWord(parts []part, v unsafe.Pointer) (word uint64, fits bool) {
	for i := range parts {
		f := &parts[i]
		// Adding the sign bit, in the field's own size, moves a signed range up
		// to start at zero.
		var x uint64
		switch at := unsafe.Add(v, f.offset); f.size {
		case 1:
			x = uint64(*(*uint8)(at) + uint8(f.sign))
		case 2:
			x = uint64(*(*uint16)(at) + uint16(f.sign))
		case 4:
			x = uint64(*(*uint32)(at) + uint32(f.sign))
		default:
			x = *(*uint64)(at) + f.sign
		}
		if x > f.limit {
			return 0, false
		}
		word |= bits.RotateLeft64(x^f.sign, f.rotation) & f.mask
	}
	return word, true
}
