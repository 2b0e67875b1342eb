package bitpack

import (
	"encoding/binary"

	"github.com/taut/taut/bulk"
	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/token/bittoken"
)

// The functions of this file report whether they did the work. If not, the
// cursor is where it was.

func (r *run) pack(w *bittoken.Writer, v address) bool {
	phase := w.Phase()
	program := r.program(phase)
	if program == nil {
		return false
	}
	wire := w.Extend(r.bits)
	var earlier byte
	if phase != 0 {
		earlier = wire[0]
	}
	if !program.Pack(&wire[0], v.p) {
		wire[0] = earlier
		w.Retract(r.bits)
		return false
	}
	wire[0] |= earlier
	if r.swaps() {
		w.NeedBoundary()
	}
	return true
}

func (r *run) unpack(in *bittoken.Reader, v address) bool {
	program := r.program(in.Phase())
	if program == nil || r.bits > in.Left() || r.reserved && in.Strict() {
		return false
	}
	program.Unpack(v.p, &in.Window(r.bits)[0])
	return true
}

// sliceProgram returns the kernel for consecutive values of p, or nil.
func (p *plan) sliceProgram() *kernel.Program {
	if p.whole == nil || p.Bits%8 != 0 {
		return nil
	}
	return p.whole.program(0)
}

// packAll writes n > 0 values of p at once.
func (p *plan) packAll(w *bittoken.Writer, first address, n int) bool {
	bits := p.Bits * int64(n)
	switch {
	case p.verbatim && p.size == 1 && p.MSB == w.MSB():
		w.Bytes(numbersAt[byte](first, n))
		return true
	case p.whole == nil || w.Phase() != 0:
		return false
	case p.MSB != w.MSB() || p.whole.swaps():
		w.NeedBoundary()
	}
	if p.verbatim {
		switch wire, order := w.Extend(bits)[:0], p.byteOrder(); p.size {
		case 1:
			bulk.Append(wire, numbersAt[uint8](first, n), order)
		case 2:
			bulk.Append(wire, numbersAt[uint16](first, n), order)
		case 4:
			bulk.Append(wire, numbersAt[uint32](first, n), order)
		default:
			bulk.Append(wire, numbersAt[uint64](first, n), order)
		}
		return true
	}
	program := p.sliceProgram()
	if program == nil {
		return false
	}
	if !program.PackSlice(&w.Extend(bits)[0], first.p, n) {
		w.Retract(bits)
		return false
	}
	return true
}

// unpackAll reads n > 0 values of p at once.
func (p *plan) unpackAll(r *bittoken.Reader, first address, n int) bool {
	bits := p.Bits * int64(n)
	switch {
	case p.whole == nil || bits > r.Left():
		return false
	case p.verbatim && p.size == 1 && (p.MSB == r.MSB() || r.Phase() == 0):
		r.Fill(numbersAt[byte](first, n))
		return true
	case r.Phase() != 0 || p.whole.reserved && r.Strict():
		return false
	case p.verbatim:
		var err error
		switch wire, order := r.Window(bits), p.byteOrder(); p.size {
		case 2:
			_, err = bulk.Decode(numbersAt[uint16](first, n), wire, order)
		case 4:
			_, err = bulk.Decode(numbersAt[uint32](first, n), wire, order)
		default:
			_, err = bulk.Decode(numbersAt[uint64](first, n), wire, order)
		}
		return err == nil
	}
	program := p.sliceProgram()
	if program != nil {
		program.UnpackSlice(first.p, &r.Window(bits)[0], n)
	}
	return program != nil
}

func (p *plan) byteOrder() binary.ByteOrder {
	if p.MSB {
		return binary.BigEndian
	}
	return binary.LittleEndian
}
