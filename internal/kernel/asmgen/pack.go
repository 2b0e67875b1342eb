package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// maxBlockLength is the constant of that name in package kernel.
const maxBlockLength = 256

// strayBits leaves in out what a packStep's excess is tested against.
func (g generator) strayBits(x, bias, out operand.Op) {
	g.VPXOR(bias, x, out)
	g.VPSUBQ(bias, out, out)
}

// check sets the zero flag if the fields in x fit.
func (g generator) check(step record, x reg.Register) {
	stray := g.XMM()
	g.strayBits(x, step.field("bias"), stray)
	g.VPTEST(step.field("excess"), stray)
}

// shuffledLanes puts the bytes of x in the order of the wire.
func (g generator) shuffledLanes(step record, x reg.Register) (low, high reg.GPVirtual) {
	g.VPSHUFB(step.field("shuffle"), x, x)
	low, high = g.GP64(), g.GP64()
	g.VMOVQ(x, low)
	g.VPEXTRQ(operand.U8(1), x, high)
	return low, high
}

// squeeze leaves the bits that each lane gives, those of high in their place.
func (g generator) squeeze(step record, low, high reg.Register) {
	g.PEXTQ(step.field("mask"), low, low)
	g.PEXTQ(step.field("mask").Offset(8), high, high)
	g.IMULQ(step.field("factor").Offset(8), high)
}

func (g generator) packAtOnce() {
	g.function("packAtOnce", "func(step, v *byte) (word uint64, fits bool)", attr.NOSPLIT)
	step, v := record{"packStep", g.param("step")}, g.param("v")
	g.jumpUnless(step.field("inOrder"), "shuffle")
	x := g.XMM()
	g.VMOVDQU(operand.Mem{Base: v}, x)
	low, high := g.load64(operand.Mem{Base: v}), g.load64(operand.Mem{Base: v, Disp: 8})
	g.squeeze(step, low, high)
	g.ORQ(high, low)
	g.check(step, x)
	g.Store(low, g.Return("word"))
	g.SETEQ(g.fits())
	g.RET()

	g.Label("shuffle")
	x = g.loadFirstWindow(step, v)
	g.check(step, x)
	g.SETEQ(g.fits())
	low, high = g.shuffledLanes(step, x)
	g.squeeze(step, low, high)
	g.ORQ(high, low)
	g.jumpUnless(step.field("swap"), "little")
	g.BSWAPQ(low)
	g.Label("little")
	g.Store(low, g.Return("word"))
	g.RET()
}

func (g generator) packValue() {
	g.function("packValue", "func(p, wire, v *byte) (fits bool)", attr.NOSPLIT)
	p, v, wire := record{"Program", g.param("p")}, g.param("v"), g.param("wire")
	step := g.firstStepOr("portable", p, "packValue", "packStep")
	word := g.GP64()
	g.XORL(word.As32(), word.As32())
	g.Label("step")
	x, narrowLoads := g.loadWindow(step, v)
	g.check(step, x)
	g.JNZ(label("overflow"))
	low, high := g.shuffledLanes(step, x)
	g.squeeze(step, low, high)
	g.IMULQ(step.field("factor"), low)
	g.ORQ(low, word)
	g.ORQ(high, word)
	g.jumpUnless(step.field("flush"), "next")

	swapped := g.GP64()
	g.MOVQ(word, swapped)
	g.BSWAPQ(swapped)
	g.CMPB(step.field("swap"), operand.U8(0))
	g.CMOVQNE(swapped, word)
	head := indexed(wire, g.load32(step.window("to", "head")))
	g.forWidth("store", step.window("to", "width"), []int{8, 4, 2, 1}, func(width int) {
		g.storeWord(step, word, width, wire, head)
		g.jumpUnless(step.field("last"), "nextWord")
		g.returnBool(1)
	})
	g.Label("nextWord")
	g.XORL(word.As32(), word.As32())
	g.Label("next")
	g.advance(step)

	narrowLoads()
	g.Label("overflow")
	g.returnBool(0)
	g.Label("portable")
	g.tailCall("packValuePortable")
}

// storeWord stores exactly the bytes of the step's word.
func (g generator) storeWord(step record, word reg.GPVirtual, width int, wire reg.Register, head operand.Mem) {
	store := map[int]func(operand.Mem){
		8: func(m operand.Mem) { g.MOVQ(word, m) },
		4: func(m operand.Mem) { g.MOVL(word.As32(), m) },
		2: func(m operand.Mem) { g.MOVW(word.As16(), m) },
		1: func(m operand.Mem) { g.MOVB(word.As8(), m) },
	}[width]
	store(head)
	if width == 4 || width == 2 {
		shift := g.GP64()
		g.MOVBQZX(step.field("tailShift"), shift)
		g.SHRXQ(shift, word, word)
		store(indexed(wire, g.load32(step.window("to", "tail"))))
	}
}

// A packLoop is the registers of packBlock's inner loops.
type packLoop struct {
	from, stride, to, toStride, left reg.Register
	scratch                          reg.Register // 32 aligned bytes, then the column of unfinished words
	masks, shifts                    [2]reg.Register
	shuffle, bias, stray             operand.Op
}

// packBlock runs each step over the whole block, two values at a time. A word
// that takes several steps is built up in a column on the stack.
func (g generator) packBlock() {
	g.function("packBlock", "func(p, wire, vs *byte, n int) (fits bool)", 0)
	l := packLoop{scratch: g.GP64(), to: g.GP64(), toStride: g.GP64(), stray: g.YMM()}
	g.LEAQ(g.AllocLocal(32+32+8*maxBlockLength).Offset(31), l.scratch)
	g.ANDQ(operand.I8(-32), l.scratch)
	step := g.firstStep(record{"Program", g.param("p")}, "packBlock", "packStep")

	g.Label("step")
	p := record{"Program", g.param("p")}
	l.stride = g.load64(p.field("stride"))
	g.LEAQ(operand.Mem{Base: l.scratch, Disp: 32}, l.to)
	g.MOVQ(operand.U32(8), l.toStride)
	g.jumpUnless(step.field("flush"), "aimed")
	g.Load(g.Param("wire"), l.to)
	g.ADDQ(g.load32(step.window("to", "head")), l.to)
	g.MOVQ(p.field("size"), l.toStride)
	g.Label("aimed")
	l.from, l.left = g.param("vs"), g.param("n")
	g.ADDQ(g.load32(step.window("from", "head")), l.from)
	for i := range l.shifts {
		l.masks[i], l.shifts[i] = g.load64(step.field("mask").Offset(8*i)), g.GP64()
		g.TZCNTQ(step.field("factor").Offset(8*i), l.shifts[i])
	}
	l.shuffle, l.bias = g.broadcast(step, "shuffle"), g.broadcast(step, "bias")
	g.VPXOR(l.stray, l.stray, l.stray)

	g.jumpIf(step.field("swap"), "big")
	g.jumpIf(step.field("inOrder"), "inOrder")
	for _, order := range []string{"little", "big", "inOrder"} {
		g.Label(order)
		g.jumpIf(step.field("merge"), order+"Merge")
		g.packPairs(order+"Pairs", step, l, order, false)
		g.Label(order + "Merge")
		g.packPairs(order+"MergePairs", step, l, order, true)
	}

	g.Label("stepDone")
	g.VPTEST(g.broadcast(step, "excess"), l.stray)
	g.SETEQ(g.fits())
	g.JNE(label("done"))
	g.jumpIf(step.field("last"), "done")
	g.advance(step)

	g.Label("done")
	g.VZEROUPPER()
	g.RET()
}

func (g generator) packPairs(name string, step record, l packLoop, order string, merge bool) {
	unfinished := g.GP64()
	if merge {
		g.LEAQ(operand.Mem{Base: l.scratch, Disp: 32}, unfinished)
	}
	g.Label(name)
	y, stray := g.loadPair(l.from, l.stride), g.YMM()
	g.strayBits(y, l.bias, stray)
	g.VPOR(stray, l.stray, l.stray)
	sources := [2]operand.Mem{{Base: l.from}, indexed(l.from, l.stride)}
	if order != "inOrder" {
		g.VPSHUFB(l.shuffle, y, y)
		// Four loads reach the integer registers sooner than four extractions.
		g.VMOVDQA(y, operand.Mem{Base: l.scratch})
		sources = [2]operand.Mem{{Base: l.scratch}, {Base: l.scratch, Disp: 16}}
	}
	for value, to := range []operand.Mem{{Base: l.to}, indexed(l.to, l.toStride)} {
		var lanes [2]reg.Register
		for i := range lanes {
			lanes[i] = g.load64(sources[value].Offset(8 * i))
			g.PEXTQ(l.masks[i], lanes[i], lanes[i])
			if merge || i > 0 {
				g.SHLXQ(l.shifts[i], lanes[i], lanes[i])
			}
		}
		word := lanes[0]
		g.ORQ(lanes[1], word)
		if order == "big" {
			g.BSWAPQ(word)
		}
		if merge {
			g.ORQ(operand.Mem{Base: unfinished, Disp: 8 * value}, word)
		}
		g.MOVQ(word, to)
	}
	if merge {
		g.ADDQ(operand.U8(16), unfinished)
	}
	g.skipPair(l.from, l.stride)
	g.skipPair(l.to, l.toStride)
	g.SUBQ(operand.U8(2), l.left)
	g.JNZ(label(name))
	g.JMP(label("stepDone"))
}
