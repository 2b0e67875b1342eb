package bulk

import (
	"encoding/binary"

	"github.com/taut/taut/internal/kernel"
)

// A layout says how the bytes of a number on the wire lie in memory.
type layout struct {
	size int

	// The wire's and the machine's byte order, each as the number that it reads from
	// probe. Byte k of that number, counted from the least significant, is the index at
	// which the order keeps byte k.
	wire, memory uint64
}

// probe shows a byte order's arrangement, since each of its bytes is its own index. As a
// local variable it would escape to the heap through the interface call.
var probe = [8]byte{0, 1, 2, 3, 4, 5, 6, 7}

// layoutOf calls order rather than comparing it, since binary.NativeEndian and
// users' own orders equal neither LittleEndian nor BigEndian.
func layoutOf(order binary.ByteOrder, size int) layout {
	own := binary.NativeEndian
	switch size {
	case 2:
		return layout{size, uint64(order.Uint16(probe[:2])), uint64(own.Uint16(probe[:]))}
	case 4:
		return layout{size, uint64(order.Uint32(probe[:4])), uint64(own.Uint32(probe[:]))}
	case 8:
		return layout{size, order.Uint64(probe[:]), own.Uint64(probe[:])}
	}
	return layout{size: size}
}

func (l layout) native() bool { return l.wire == l.memory }

// reversed reports whether the wire order is the machine's backwards. Each byte's two
// indexes then add up to size-1.
func (l layout) reversed() bool {
	ones := uint64(0x0101010101010101) >> (64 - 8*uint(l.size))
	return l.wire+l.memory == ones*uint64(l.size-1)
}

func (l layout) encode(wire, memory []byte) {
	layout{l.size, l.memory, l.wire}.decode(wire, memory)
}

// decode converts whole numbers between two slices, which may overlap.
func (l layout) decode(memory, wire []byte) {
	if l.native() {
		move(memory, wire)
		return
	}
	if overlapsShifted(memory, wire) {
		move(memory, wire)
		wire = memory
	}
	if l.reversed() {
		kernel.Swap(memory, wire, l.size)
		return
	}
	var number [8]byte
	for i := 0; i < len(wire); i += l.size {
		copy(number[:], wire[i:i+l.size])
		for shift := 0; shift < 8*l.size; shift += 8 {
			memory[i+int(byte(l.memory>>shift))] = number[byte(l.wire>>shift)]
		}
	}
}

// move copies between slices of one length, which may overlap.
func move(dst, src []byte) {
	if len(src) <= kernel.PieceSize {
		copy(dst, src)
		return
	}
	kernel.Copy(dst, src, overlapsShifted(dst, src) && addressOf(dst) > addressOf(src))
}
