package delta

import (
	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/bittoken"
)

// rawOf returns the bits that the wire would have for a number in memory.
func rawOf(n *packed.Node, held uint64) (uint64, *fault.Fault) {
	raw, f := n.Pack(held)
	return raw & mask(n), f
}

func mask(n *packed.Node) uint64 { return ^uint64(0) >> (64 - width(n)) }

func width(n *packed.Node) int {
	if n.Varint != 0 {
		return 64
	}
	return int(n.Bits)
}

// stepBetween returns the change from one raw number to another, and whether its
// step can hold that. The change wraps, so an angle that passes zero is a small one.
func stepBetween(n *packed.Node, from, to uint64) (step uint64, fits bool) {
	if n.Signed && n.Varint != 0 {
		from, to = n.Varint.Unfold(from), n.Varint.Unfold(to)
	}
	step = bittoken.SignExtend((to-from)&mask(n), width(n))
	return step, bittoken.SignExtend(step&(^uint64(0)>>(64-n.Step)), n.Step) == step
}

// afterStep undoes stepBetween.
func afterStep(n *packed.Node, from, step uint64) uint64 {
	if n.Signed && n.Varint != 0 {
		return n.Varint.Fold(n.Varint.Unfold(from) + step)
	}
	return (from + step) & mask(n)
}

// round gives the numbers in n flat values what they would be after a trip over the
// wire, so that a receiver may hold the sender's exact base.
func (p *part) round(first memory.Pointer, n int, stride uintptr) {
	switch p.kind {
	case number:
		for i := range uintptr(n) {
			v := first.Field(i * stride)
			if p.node.Round(v) {
				continue
			}
			if raw, f := rawOf(p.node, p.node.Load(v)); f == nil {
				held, _ := p.node.Unpack(raw, 0)
				p.node.Store(v, held)
			}
		}
	case array:
		for i := range uintptr(n) {
			p.elem.round(first.Field(i*stride), p.node.Len, p.elem.size)
		}
	default:
		for _, m := range p.rounded {
			m.round(first.Field(m.offset), n, stride)
		}
	}
}
