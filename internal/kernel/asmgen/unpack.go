package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var unpackVectors = []string{
	"evenShuffle", "evenFactor", "evenMask", "oddShuffle", "oddFactor", "oddMask", "ceiling", "bias",
}

// spread turns the wire bytes in x into fields.
func (g generator) spread(x, odd reg.Register, vectors map[string]operand.Op) {
	g.VPSHUFB(vectors["oddShuffle"], x, odd)
	g.VPSHUFB(vectors["evenShuffle"], x, x)
	g.VPMULLW(vectors["oddFactor"], odd, odd)
	g.VPMULHUW(vectors["evenFactor"], x, x)
	g.VPAND(vectors["oddMask"], odd, odd)
	g.VPAND(vectors["evenMask"], x, x)
	g.VPOR(odd, x, x)
	g.VPMINUB(vectors["ceiling"], x, x)
	g.VPADDQ(vectors["bias"], x, x)
	g.VPXOR(vectors["bias"], x, x)
}

func inMemory(step record) map[string]operand.Op {
	vectors := map[string]operand.Op{}
	for _, name := range unpackVectors {
		vectors[name] = step.field(name)
	}
	return vectors
}

func (g generator) spreadWord() {
	g.function("spreadWord", "func(step, v *byte, word uint64)", attr.NOSPLIT)
	step, v, x := record{"unpackStep", g.param("step")}, g.param("v"), g.XMM()
	g.VMOVQ(address(g.Param("word")), x)
	g.spread(x, g.XMM(), inMemory(step))
	g.VMOVDQU(x, operand.Mem{Base: v})
	g.RET()
}

func (g generator) unpackValue() {
	g.function("unpackValue", "func(p, v, wire *byte)", attr.NOSPLIT)
	p, v, wire := record{"Program", g.param("p")}, g.param("v"), g.param("wire")
	step := g.firstStepOr("steps", p, "unpackAtOnce", "unpackStep")
	x := g.loadFirstWindow(step, wire)
	g.spread(x, g.XMM(), inMemory(step))
	g.VMOVDQU(x, operand.Mem{Base: v})
	g.RET()

	g.Label("steps")
	step = g.firstStepOr("portable", p, "unpackValue", "unpackStep")
	g.Label("step")
	x, narrowLoads := g.loadWindow(step, wire)
	g.spread(x, g.XMM(), inMemory(step))
	head := indexed(v, g.load32(step.window("to", "head")))
	g.forWidth("store", step.window("to", "width"), storeWidths, func(width int) {
		var tail operand.Mem
		if width < 16 {
			tail = indexed(v, g.load32(step.window("to", "tail")))
		}
		g.storeWindow(x, width, head, tail)
		g.jumpUnless(step.field("last"), "next")
		g.RET()
	})
	g.Label("next")
	g.advance(step)

	narrowLoads()
	g.Label("portable")
	g.tailCall("unpackValuePortable")
}

// unpackBlock runs each step over the whole block, two values at a time, with
// the step's vectors in registers.
func (g generator) unpackBlock() {
	g.function("unpackBlock", "func(p, vs, wire *byte, n int)", attr.NOSPLIT)
	p := record{"Program", g.param("p")}
	step := g.firstStep(p, "unpackBlock", "unpackStep")
	size, stride := g.load64(p.field("size")), g.load64(p.field("stride"))

	g.Label("step")
	vectors := map[string]operand.Op{}
	for _, name := range unpackVectors {
		vectors[name] = g.broadcast(step, name)
	}
	from, head, tail, left := g.param("wire"), g.param("vs"), g.param("vs"), g.param("n")
	g.ADDQ(g.load32(step.window("from", "head")), from)
	g.ADDQ(g.load32(step.window("to", "head")), head)
	g.ADDQ(g.load32(step.window("to", "tail")), tail)
	g.forWidth("store", step.window("to", "width"), storeWidths, func(width int) {
		loop := fmt.Sprintf("pairs%d", width)
		g.Label(loop)
		y := g.loadPair(from, size)
		g.skipPair(from, size)
		g.spread(y, g.YMM(), vectors)
		g.storeWindow(y.AsX(), width, operand.Mem{Base: head}, operand.Mem{Base: tail})
		if width == 16 {
			g.VEXTRACTI128(operand.U8(1), y, indexed(head, stride))
		} else {
			g.VEXTRACTI128(operand.U8(1), y, y.AsX())
			g.storeWindow(y.AsX(), width, indexed(head, stride), indexed(tail, stride))
			g.skipPair(tail, stride)
		}
		g.skipPair(head, stride)
		g.SUBQ(operand.U8(2), left)
		g.JNZ(label(loop))
		g.JMP(label("stepDone"))
	})
	g.Label("stepDone")
	g.jumpIf(step.field("last"), "done")
	g.advance(step)

	g.Label("done")
	g.VZEROUPPER()
	g.RET()
}
