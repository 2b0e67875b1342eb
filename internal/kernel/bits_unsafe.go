package kernel

import "unsafe"

// A Program packs and unpacks one Layout. It is safe for concurrent use.
type Program struct {
	layout Layout
	size   int
}

// Compile prepares l.
func Compile(l Layout) *Program {
	bits := 0
	for _, f := range l.Fields {
		bits += f.Width
	}
	return &Program{l, (bits + 7) / 8}
}

// Size returns the bytes that one value takes on the wire.
func (p *Program) Size() int { return p.size }

func (p *Program) place(pos, i, width int) (wire, value int) {
	if p.layout.MSBFirst {
		return (pos + i) ^ 7, width - 1 - i
	}
	return pos + i, i
}

// Unpack fills the value at v from the Size bytes at wire.
func (p *Program) Unpack(v unsafe.Pointer, wire *byte) {
	src, pos := unsafe.Slice(wire, p.size), 0
	for _, f := range p.layout.Fields {
		if f.Kind != Reserved {
			var x uint64
			for i := range f.Width {
				w, b := p.place(pos, i, f.Width)
				x |= uint64(src[w/8]>>(w%8)&1) << b
			}
			if f.Kind == Signed {
				x = uint64(int64(x) << (64 - f.Width) >> (64 - f.Width))
			} else if f.Kind == Bool {
				x = min(x, 1)
			}
			switch at := unsafe.Add(v, f.Offset); f.Size {
			case 1:
				*(*uint8)(at) = uint8(x)
			case 2:
				*(*uint16)(at) = uint16(x)
			case 4:
				*(*uint32)(at) = uint32(x)
			default:
				*(*uint64)(at) = x
			}
		}
		pos += f.Width
	}
}

// Pack overwrites the Size bytes at wire with the value at v, and reports
// whether every field fitted.
func (p *Program) Pack(wire *byte, v unsafe.Pointer) bool {
	dst, pos := unsafe.Slice(wire, p.size), 0
	clear(dst)
	for _, f := range p.layout.Fields {
		if f.Kind != Reserved {
			var x int64
			switch at := unsafe.Add(v, f.Offset); f.Size {
			case 1:
				x = int64(*(*int8)(at))
			case 2:
				x = int64(*(*int16)(at))
			case 4:
				x = int64(*(*int32)(at))
			default:
				x = *(*int64)(at)
			}
			if f.Kind == Signed && x<<(64-f.Width)>>(64-f.Width) != x || f.Kind != Signed && uint64(x)<<(64-8*f.Size)>>(64-8*f.Size)>>f.Width != 0 {
				return false
			}
			for i := range f.Width {
				w, b := p.place(pos, i, f.Width)
				dst[w/8] |= byte(x>>b&1) << (w % 8)
			}
		}
		pos += f.Width
	}
	return true
}

// UnpackSlice fills the n values at vs from the n*Size bytes at wire.
func (p *Program) UnpackSlice(vs unsafe.Pointer, wire *byte, n int) {
	for i := range n {
		p.Unpack(unsafe.Add(vs, uintptr(i)*p.layout.Type.Size()), (*byte)(unsafe.Add(unsafe.Pointer(wire), i*p.size)))
	}
}

// PackSlice overwrites the n*Size bytes at wire with the n values at vs, and
// reports whether every field fitted.
func (p *Program) PackSlice(wire *byte, vs unsafe.Pointer, n int) bool {
	for i := range n {
		if !p.Pack((*byte)(unsafe.Add(unsafe.Pointer(wire), i*p.size)), unsafe.Add(vs, uintptr(i)*p.layout.Type.Size())) {
			return false
		}
	}
	return true
}
