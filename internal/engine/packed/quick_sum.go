package packed

import (
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/schema/layout"
	"github.com/taut/taut/internal/schema/program"
	"github.com/taut/taut/internal/token/bittoken"
	"github.com/taut/taut/internal/token/checksum"
)

// A quickSum is a Sum as the quick loops take it: of a built-in kind, with its
// positions as offsets of slots and its pseudo-header sorted out.
type quickSum struct {
	node          *Node
	kind          checksum.Kind
	msb           bool
	from, to, own quickPosition
	found         address // of the field, in decoding

	hasPseudo bool
	constant  uint64
	numbers   []operand
	arrays    []operand // the size of each is its length
}

type quickPosition struct {
	slot uintptr
	bits int64
}

func (p quickPosition) in(slots memory.Pointer) int64 { return slotAt(slots, p.slot).n + p.bits }

func (c *compiler) quickSum(o *op) *quickSum {
	position := func(p program.Position) quickPosition { return quickPosition{slotOffset(p.Mark.Slot), p.Bits} }
	s := &quickSum{
		node: o.node, kind: o.Field.Sum.Kind, msb: o.MSB, found: addressOf(o.place), hasPseudo: o.args != nil,
		from: position(o.From), to: position(o.To), own: position(o.At),
	}
	c.refuseIf(s.kind == checksum.Custom)
	for _, part := range o.args {
		switch number, ok := plainOperand(part); {
		case ok:
			s.numbers = append(s.numbers, number)
		case part.Kind == program.Constant:
			s.constant += checksum.WordsOf(part.Const.Low())
		case part.Kind == program.Load && part.node.Kind == layout.Array:
			s.arrays = append(s.arrays, operand{source: addressOf(part.place), size: uintptr(part.node.Len)})
		default:
			c.refused = true
		}
	}
	return s
}

// over returns the sum, and false if it does not cover whole bytes.
func (s *quickSum) over(slots memory.Pointer, message []byte, written bool) (uint64, bool) {
	span := checksum.Span{From: s.from.in(slots), To: s.to.in(slots), Own: s.own.in(slots), Width: int(s.node.Bits), MSB: s.msb}
	if (span.To-span.From)&7 != 0 {
		return 0, false
	}
	var pseudo uint64
	if s.hasPseudo {
		pseudo = s.constant + uint64(span.To-span.From)>>3
		for i := range s.numbers {
			pseudo += checksum.WordsOf(uint64(s.numbers[i].signed(s.numbers[i].load(slots))))
		}
		for i := range s.arrays {
			pseudo += checksum.Words(memory.Slice[byte](s.arrays[i].source.in(slots), int(s.arrays[i].size)))
		}
	}
	return span.Sum(message, s.kind, pseudo, nil, written) & s.node.rawMask(), true
}

func (s *quickSum) check(slots memory.Pointer, message []byte) bool {
	want, ok := s.over(slots, message, true)
	return ok && s.kind.Passes(s.node.Load(s.found.in(slots))&s.node.rawMask(), want)
}

func (s *quickSum) put(slots memory.Pointer, message []byte) bool {
	sum, ok := s.over(slots, message, false)
	if ok {
		bittoken.Store(message, s.own.in(slots), sum, int(s.node.Bits), s.node.MSB)
	}
	return ok
}
