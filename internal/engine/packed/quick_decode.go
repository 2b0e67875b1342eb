package packed

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// decodeQuickly runs instructions from in on, with the position and the limit in
// bits of src. It returns the one that stopped it and where that one's op starts, or
// nil at the end of the routine.
//
// No check here reads past the limit, which is within src. So the input is read
// through a Pointer, with no second check.
func decodeQuickly(in *instruction, slots memory.Pointer, src []byte, pos, limit int64) (_ *instruction, _, _ int64) {
	wire := memory.First(src)
	for {
		if pos += in.advance; pos > limit {
			goto stop
		}
		switch in.opcode {
		case done:
			return nil, pos, limit
		case leave:
			goto stop
		case branch:
			if !in.inRange(in.signed(in.load(slots)) & int64(in.mask)) {
				in = in.other
				continue
			}
		case branchByte:
			if !in.inRange(int64(uint64(*in.source.in(slots).Uint8()) & in.mask)) {
				in = in.other
				continue
			}
		case choose:
			if x := uint64(in.load(slots)); x < uint64(len(in.table)) {
				in = in.table[x]
			} else {
				in = in.other
			}
			continue
		case has:
			in = in.either(in.width <= limit-pos)
			continue
		case set:
			slotAt(slots, in.target.slot).n = in.signed(in.load(slots))*in.factor + in.constant
		case add:
			slotAt(slots, in.target.slot).n += in.signed(in.load(slots)) * in.factor
		case since:
			slotAt(slots, in.target.slot).n = (pos-slotAt(slots, in.variable).n-in.back)>>(in.shift&3)*in.factor + in.constant
		case mark:
			slotAt(slots, in.target.slot).n = pos - in.back
		case aligned:
			if pos&7 != 0 {
				goto stop
			}
		case align:
			padding := bittoken.Padding(pos-slotAt(slots, in.variable).n-in.back, in.constant)
			if padding > limit-pos || padding > 0 && in.strictly {
				goto stop
			}
			pos += padding

		case run:
			slotAt(slots, in.variable).n = pos - in.constant
			in.kernel.Unpack(in.target.in(slots).Unsafe(), byteAt(wire, pos-in.back).Uint8())
			if !in.joins {
				break
			}
			in = in.next
			fallthrough
		case borrowedRest:
			borrowBytes(in.target.in(slots), wire, pos, (limit-pos)>>3)
			if pos += (limit - pos) &^ 7; in.ends {
				return nil, pos, limit
			}
		case runOdd:
			slotAt(slots, in.variable).n = pos - in.constant
			in.kernels[(pos-in.back)&7].Unpack(in.target.in(slots).Unsafe(), byteAt(wire, pos-in.back).Uint8())
		case get8:
			*in.target.in(slots).Uint8() = *byteAt(wire, pos-in.back).Uint8()
		case get16:
			x := binary.LittleEndian.Uint16(memory.As[[2]byte](byteAt(wire, pos-in.back))[:])
			if in.swaps {
				x = bits.ReverseBytes16(x)
			}
			*in.target.in(slots).Uint16() = x
		case get32:
			x := binary.LittleEndian.Uint32(memory.As[[4]byte](byteAt(wire, pos-in.back))[:])
			if in.swaps {
				x = bits.ReverseBytes32(x)
			}
			*in.target.in(slots).Uint32() = x
		case get64:
			x := binary.LittleEndian.Uint64(memory.As[[8]byte](byteAt(wire, pos-in.back))[:])
			if in.swaps {
				x = bits.ReverseBytes64(x)
			}
			*in.target.in(slots).Uint64() = x
		case number:
			if !in.store(slots, bittoken.Load(src, pos-in.back, int(in.width), in.msb)) {
				goto stop
			}
		case quantized:
			raw := bittoken.Load(src, pos-in.back, int(in.width), in.msb)
			if in.node.Signed {
				raw = bittoken.SignExtend(raw, int(in.width))
			}
			x, f := in.node.Quantizer.Unpack(raw, 0)
			if f != nil {
				goto stop
			}
			if to := in.target.in(slots); in.node.Size == 4 {
				*to.Float32() = float32(x)
			} else {
				*to.Float64() = x
			}
		case expect:
			if uint64(*byteAt(wire, pos-in.back).Uint8())&in.mask != in.low {
				goto stop
			}
		case varint:
			raw, n := bittoken.ShortestVarint(src[pos>>3:limit>>3], in.node.Varint)
			if n == 0 || !in.store(slots, raw) {
				goto stop
			}
			pos += 8 * int64(n)
		case zero:
			if !bittoken.AreZeros(src, pos-in.back, in.width, in.msb) {
				goto stop
			}
		case array:
			bittoken.Shifted(memory.Slice[byte](in.target.in(slots), int(in.width))[:0], src, pos-in.back, in.width, in.msb)

		case length:
			if in.shape == oneByte {
				slotAt(slots, in.target.slot).n = int64(*byteAt(wire, pos-in.back).Uint8())
			} else {
				slotAt(slots, in.target.slot).n = int64(bittoken.Load(src, pos-in.back, int(in.width), in.msb))
			}
		case lengthVarint: // the position cannot be taken back after it, so it checks for the next instruction too
			x, n := bittoken.ShortestVarint(src[pos>>3:limit>>3], in.node.Varint)
			if n == 0 || !bittoken.Fits(int64(x), in.factor, limit-pos-8*int64(n)) {
				goto stop
			}
			slotAt(slots, in.target.slot).n = int64(x)
			pos += 8 * int64(n)
		case borrowed:
			for {
				n := in.load(slots)*in.factor + in.constant
				if uint64(n) > uint64(limit-pos)>>3 {
					goto stop
				}
				borrowBytes(in.target.in(slots), wire, pos, n)
				if pos += 8 * n; !in.joins {
					break
				}
				in = in.next
			}
			if in.ends {
				return nil, pos, limit
			}
		case records:
			n, ok := in.bytes(slots, limit-pos)
			if list := in.target.in(slots); ok && n == 0 {
				list.SetLen(0)
			} else if !ok || !in.record.decode(list, src, int(pos>>3), int(pos>>3+n), in.borrows) {
				goto stop
			}
			pos += 8 * n
		case terminated:
			n := bytes.IndexByte(src[pos>>3:limit>>3], byte(in.constant))
			if n < 0 {
				goto stop
			}
			*in.target.in(slots).Text() = in.text(slots, src[pos>>3:], n)
			pos += 8 * int64(n+1)
		case copied:
			n, ok := in.bytes(slots, limit-pos)
			if !ok {
				goto stop
			}
			to := in.target.in(slots).Bytes()
			*to = append((*to)[:0], src[pos>>3:][:n]...)
			pos += 8 * n
		case text:
			n, ok := in.bytes(slots, limit-pos)
			if !ok {
				goto stop
			}
			*in.target.in(slots).Text() = in.text(slots, src[pos>>3:], int(n))
			pos += 8 * n
		case push:
			n, ok := in.bytes(slots, limit-pos)
			if !ok {
				goto stop
			}
			slotAt(slots, in.target.slot).n, limit = limit, pos+8*n
		case pop:
			if pos != limit && in.strictly {
				goto stop
			}
			pos, limit = limit, slotAt(slots, in.target.slot).n
		case hold:
			if in.width > limit-pos {
				goto stop
			}
			slotAt(slots, in.target.slot).n, limit = in.width, limit-in.width
		case release:
			limit += slotAt(slots, in.target.slot).n

		case loop:
			n, slice := in.load(slots)*in.factor+in.constant, in.target.in(slots)
			if in.toLimit {
				n = (limit - pos) / in.width
			}
			if !bittoken.Fits(n, in.width, limit-pos) {
				goto stop
			}
			slotAt(slots, in.variable).n = -1
			if slice.SetLen(0); n > int64(slice.Capacity()) {
				in.node.grow(slice, int(in.node.trusted(n)))
			}
		case element:
			e, first := slotAt(slots, in.variable), in.target.in(slots)
			i := e.n + 1
			if in.toLimit && pos == limit || !in.toLimit && i >= slotAt(slots, in.source.slot).n*in.factor+in.constant {
				in = in.other
				continue
			}
			if in.node.Kind == layout.Slice {
				if i == int64(first.Capacity()) {
					goto stop
				}
				first.SetLen(int(i) + 1)
				first = first.Load()
			}
			e.p, e.n = first.Add(int(i*in.width)), i
		case elements:
			n := in.load(slots)*in.factor + in.constant
			if in.toLimit {
				n = (limit - pos + in.width - 1) / in.width
			}
			if n == 0 && in.node.Kind == layout.Slice {
				in.target.in(slots).SetLen(0)
				break
			}
			if !bittoken.Fits(n, in.width, limit-pos) {
				goto stop
			}
			in.unpackAll(in.target.in(slots), src[pos>>3:], int(n))
			pos += n * in.width
		case deref:
			p := in.target.in(slots).Load()
			if p.IsNil() {
				goto stop
			}
			slotAt(slots, in.variable).p = p
		case clearNumber:
			storeUnsigned(in.target.in(slots), uintptr(in.width), 0)
		case clearSlice:
			*in.target.in(slots).Bytes() = nil
		case clearMemory:
			p := in.target.in(slots)
			if isZeroWords(p, in.constant) { // as it is while a field stays absent
				break
			}
			for _, offset := range in.clears { // the collector has to see these
				p.Field(offset).SetNil()
			}
			clear(memory.Slice[byte](p, int(in.width)))
		case sum:
			if !in.checksum.check(slots, src) {
				goto stop
			}
		}
		in = in.next
	}
stop:
	return in, pos - in.rewind, limit
}

func byteAt(wire memory.Pointer, bit int64) memory.Pointer { return wire.Add(int(bit >> 3)) }

// borrowBytes makes the []byte at to the n bytes of the input from the bit pos.
func borrowBytes(to, wire memory.Pointer, pos, n int64) {
	if n > 0 {
		to.Store(byteAt(wire, pos))
	}
	to.SetExtent(int(n)) // an empty one must keep no capacity in an earlier input
}

// bytes returns the instruction's length, and whether so many are in the bits left.
func (in *instruction) bytes(slots memory.Pointer, left int64) (n int64, ok bool) {
	return inline.Two(func() (int64, bool) {
		if in.toLimit {
			return left >> 3, true
		}
		n := in.load(slots)*in.factor + in.constant
		return n, uint64(n) <= uint64(left>>3)
	})
}

// store puts a raw number in its place, and reports whether it is valid.
func (in *instruction) store(slots memory.Pointer, raw uint64) bool {
	held, f := in.node.Unpack(raw, 0)
	if f == nil && in.op.place.typ != nil {
		in.node.Store(in.target.in(slots), held)
	}
	return f == nil
}

// text returns the first n bytes of rest, which is all that is left of the input.
func (in *instruction) text(slots memory.Pointer, rest []byte, n int) string {
	switch {
	case in.borrows:
		return block.Borrow(rest[:n])
	case !in.shares || n <= 1 || len(rest) > bittoken.MaxSharedText:
		return string(rest[:n])
	}
	shared := slotAt(slots, in.variable)
	if shared.p.IsNil() {
		*shared = textSlot(block.View(string(rest)))
	}
	return block.Borrow(memory.Slice[byte](shared.p.Add(int(shared.n)-len(rest)), n))
}
