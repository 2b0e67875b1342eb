package packed

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/token/bittoken"
)

// encodeQuickly runs instructions from in on, with the position in bits of buf. It
// returns the one that stopped it and where that one's op starts, or nil at the end
// of the routine. A step makes more room when buf is full.
//
// The unused bits of the byte at the position are zeros. The bytes after it may be
// anything, and are not touched.
func encodeQuickly(in *instruction, slots memory.Pointer, buf []byte, pos int64) (*instruction, int64) {
	wire, limit := memory.First(buf), 8*int64(len(buf))
	for {
		if pos += in.advance; pos > limit {
			goto stop
		}
		switch from := pos; in.opcode {
		case done:
			return nil, pos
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
		case isSet:
			v := in.target.in(slots)
			in = in.either(!isZeroWords(v, in.constant) && in.node.isSet(v))
			continue
		case set:
			slotAt(slots, in.target.slot).n = in.signed(in.load(slots))*in.factor + in.constant
		case add:
			slotAt(slots, in.target.slot).n += in.signed(in.load(slots)) * in.factor
		case mark:
			slotAt(slots, in.target.slot).n = pos - in.back
		case aligned:
			if pos&7 != 0 {
				goto stop
			}
		case align:
			padding := bittoken.Padding(pos-slotAt(slots, in.variable).n-in.back, in.constant)
			if padding > limit-pos {
				goto stop
			}
			clear(buf[(pos+7)>>3 : (pos+padding+7)>>3])
			pos += padding

		case run:
			slotAt(slots, in.variable).n = pos - in.constant
			if !in.kernel.Pack(byteAt(wire, pos-in.back).Uint8(), in.target.in(slots).Unsafe()) {
				goto stop
			}
		case runOdd:
			slotAt(slots, in.variable).n = pos - in.constant
			phase, first := (pos-in.back)&7, byteAt(wire, pos-in.back).Uint8()
			var earlier byte
			if phase != 0 {
				earlier = *first
			}
			if !in.kernels[phase].Pack(first, in.target.in(slots).Unsafe()) {
				*first = earlier
				goto stop
			}
			*first |= earlier
		case zero:
			for at := (pos - in.back + 7) &^ 7; at < pos; at += 8 {
				*byteAt(wire, at).Uint8() = 0
			}
		case since:
			slotAt(slots, in.target.slot).n = (pos-slotAt(slots, in.variable).n-in.back)>>(in.shift&3)*in.factor + in.constant
			if !in.joins {
				break
			}
			in = in.next
			fallthrough
		case solve:
			x := in.load(slots)*in.factor + in.constant
			if uint64(x)&in.mask != 0 || !in.inRange(x>>(in.shift&63)) {
				goto stop
			}
			if slotAt(slots, in.target.slot).n = x >> (in.shift & 63); !in.joins {
				break
			}
			in = in.next
			fallthrough
		case patch:
			from = slotAt(slots, in.variable).n
			fallthrough
		case put:
			x := in.signed(in.load(slots))*in.factor + in.constant
			if !in.inRange(x) {
				goto stop
			}
			switch to := byteAt(wire, from-in.back); in.shape {
			case oneByte:
				*to.Uint8() = uint8(x)
			case twoBytes:
				if in.swaps {
					x = int64(bits.ReverseBytes16(uint16(x)))
				}
				binary.LittleEndian.PutUint16(memory.As[[2]byte](to)[:], uint16(x))
			case partOfByte:
				*to.Uint8() |= uint8(uint64(x)&in.mask) << (in.shift & 7)
			case fourBytes:
				if in.swaps {
					x = int64(bits.ReverseBytes32(uint32(x)))
				}
				binary.LittleEndian.PutUint32(memory.As[[4]byte](to)[:], uint32(x))
			case eightBytes:
				if in.swaps {
					x = int64(bits.ReverseBytes64(uint64(x)))
				}
				binary.LittleEndian.PutUint64(memory.As[[8]byte](to)[:], uint64(x))
			default:
				bittoken.Store(buf, from-in.back, uint64(x), int(in.width), in.msb)
			}
			if !in.joins {
				break
			}
			in = in.next
			fallthrough
		case write:
			text := *in.target.in(slots).Text() // a slice's header starts like a string's
			if int64(len(text)) > (limit-pos)>>3 {
				goto stop
			}
			copy(buf[pos>>3:], text)
			if pos += 8 * int64(len(text)); in.ends {
				return nil, pos
			}
		case terminated:
			text := *in.target.in(slots).Text()
			if int64(len(text)) >= (limit-pos)>>3 || strings.IndexByte(text, byte(in.constant)) >= 0 {
				goto stop
			}
			buf[int(pos>>3)+copy(buf[pos>>3:], text)] = byte(in.constant)
			pos += 8 * int64(len(text)+1)
		case records:
			end := in.record.encode(in.target.in(slots), buf, int(pos>>3))
			if end < 0 {
				goto stop
			}
			pos = 8 * int64(end)
		case quantized:
			var x float64
			if from := in.source.in(slots); in.size == 4 {
				x = float64(*from.Float32())
			} else {
				x = *from.Float64()
			}
			raw, f := in.node.Quantizer.Pack(x)
			if f != nil {
				goto stop
			}
			bittoken.Store(buf, pos-in.back, raw, int(in.width), in.msb)
		case present:
			bittoken.Store(buf, pos-in.back, uint64(bit(!in.target.in(slots).Load().IsNil())), 1, in.msb)
		case number:
			raw, f := in.node.Pack(uint64(in.signed(in.load(slots))))
			if f != nil {
				goto stop
			}
			bittoken.Store(buf, pos-in.back, raw, int(in.width), in.msb)
		case varint:
			raw, f := in.node.Pack(uint64(in.signed(in.load(slots))))
			if f != nil || limit-pos < 8*binary.MaxVarintLen64 {
				goto stop
			}
			pos = 8 * int64(len(bittoken.AppendVarint(buf[:pos>>3], raw, in.node.Varint)))
		case array:
			bittoken.StoreBytes(buf, pos-in.back, memory.Slice[byte](in.target.in(slots), int(in.width)), in.msb)

		case element:
			e, first, n := slotAt(slots, in.variable), in.target.in(slots), int(in.constant)
			if in.node.Kind == layout.Slice {
				first, n = first.Elements()
			}
			i := e.n + 1
			if i >= int64(n) {
				in = in.other
				continue
			}
			e.p, e.n = first.Add(int(i*in.width)), i
		case elements:
			first, n := in.target.in(slots), in.node.Len
			if in.node.Kind == layout.Slice {
				first, n = first.Elements()
			}
			if !bittoken.Fits(int64(n), in.width, limit-pos) || n > 0 && !in.packAll(buf[pos>>3:], first, n) {
				goto stop
			}
			pos += int64(n) * in.width
		case deref:
			p := in.target.in(slots).Load()
			if p.IsNil() {
				goto stop
			}
			slotAt(slots, in.variable).p = p
		case sum:
			if !in.checksum.put(slots, buf) {
				goto stop
			}
		}
		in = in.next
	}
stop:
	return in, pos - in.rewind
}
