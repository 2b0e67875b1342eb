package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// forWidth emits body once for each of the widths, and runs the one that the
// operand names. A body must end in a jump.
func (g generator) forWidth(name string, width operand.Mem, widths []int, body func(width int)) {
	for i, w := range widths {
		other := fmt.Sprintf("%sNot%d", name, w)
		if i == len(widths)-1 {
			body(w)
			break
		}
		g.CMPL(width, operand.U8(w))
		g.JNE(label(other))
		body(w)
		g.Label(other)
	}
}

// loadWindow loads the step's window "from" of the buffer at base. Narrow loads
// are kept out of the straight line: the caller emits them later, with the func.
func (g generator) loadWindow(step record, base reg.Register) (x reg.VecVirtual, narrow func()) {
	x = g.XMM()
	head := indexed(base, g.load32(step.window("from", "head")))
	tail := indexed(base, g.load32(step.window("from", "tail")))
	width := step.window("from", "width")
	g.CMPL(width, operand.U8(8))
	g.JNE(label("narrowLoad"))
	g.VMOVQ(head, x)
	g.VMOVHPS(tail, x, x)
	g.Label("loaded")

	return x, func() {
		g.Label("narrowLoad")
		g.VPXOR(x, x, x)
		g.forWidth("load", width, []int{4, 2, 1}, func(w int) {
			insert := map[int]func(i, m, x, y operand.Op){4: g.VPINSRD, 2: g.VPINSRW, 1: g.VPINSRB}[w]
			insert(operand.U8(0), head, x, x)
			insert(operand.U8(8/w), tail, x, x)
			g.JMP(label("loaded"))
		})
	}
}

// loadFirstWindow is loadWindow for one that is 8 wide and starts at base.
func (g generator) loadFirstWindow(step record, base reg.Register) reg.VecVirtual {
	x := g.XMM()
	g.VMOVQ(operand.Mem{Base: base}, x)
	g.VMOVHPS(indexed(base, g.load32(step.window("from", "tail"))), x, x)
	return x
}

// storeWidths are the widths of a window that is stored, likeliest first.
var storeWidths = []int{16, 8, 4, 2, 1}

func (g generator) storeWindow(x operand.Op, width int, head, tail operand.Mem) {
	switch width {
	case 16:
		g.VMOVDQU(x, head)
	case 8:
		g.VMOVQ(x, head)
		g.VMOVHPS(x, tail)
	default:
		extract := map[int]func(i, x, m operand.Op){4: g.VPEXTRD, 2: g.VPEXTRW, 1: g.VPEXTRB}[width]
		extract(operand.U8(0), x, head)
		extract(operand.U8(8/width), x, tail)
	}
}
