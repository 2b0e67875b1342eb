package main

import (
	"encoding/binary"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// This file writes skimAVX2 of package scan. It takes the steps of skimBlock, its
// portable twin, in the same order and under the same names. The rules of JSON
// that they check are explained there.

// A set is a register with a bit for each byte of a block.
type set = reg.GPVirtual

type skimmer struct {
	generator
	state  record
	block  reg.Register
	halves [2]reg.VecVirtual // the bytes of the block
	bad    set
}

func (g generator) skim() {
	g.function("skimAVX2", "func(s, p uintptr, n int) int", attr.NOSPLIT)
	k := skimmer{g, record{"Skimmer", g.param("s")}, g.param("p"), [2]reg.VecVirtual{g.YMM(), g.YMM()}, g.GP64()}
	n := g.param("n")
	g.SHLQ(operand.U8(6), n)
	g.ADDQ(k.block, n)
	end := k.spill(n)
	for _, name := range []string{"End", "Commas", "Escapes"} {
		g.MOVQ(operand.U32(0), k.state.field(name))
	}

	g.Label("block")
	for i, half := range k.halves {
		g.VMOVDQU(k.bytesAt(32*i), half)
	}
	quotes := k.equal("quote")
	rareEscapes := k.dropEscaped(quotes)
	texts := k.strings(quotes)
	savedQuotes := k.spill(quotes)
	opens, closes := k.andNot(k.bracket("open"), texts), k.andNot(k.bracket("close"), texts)
	commas, colons := k.andNot(k.equal("comma"), texts), k.andNot(k.equal("colon"), texts)
	savedColons := k.spill(colons)
	marks := k.union(commas, colons)
	scalars := k.spaces()
	for _, other := range []set{texts, opens, closes, marks} {
		g.ORQ(other, scalars)
	}
	g.NOTQ(scalars)
	values := k.scalars(scalars)
	g.ORQ(savedQuotes, values)
	gaps := k.union(values, marks)
	g.ORQ(opens, gaps)
	g.ORQ(closes, gaps)
	g.NOTQ(gaps)

	k.checkMarks(values, closes, marks, gaps)
	inObject, own, rareBrackets := k.nest(opens, closes)
	k.checkKeys(k.union(opens, commas), inObject, closes, gaps, savedQuotes, savedColons)
	g.ANDQ(own, commas)
	k.nextBlock(commas, end)

	rareEscapes()
	rareBrackets()
}

func (k skimmer) bytesAt(offset int) operand.Mem { return operand.Mem{Base: k.block, Disp: offset} }

// each returns one of the vectors of skimConstants.
func each(name string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: "·skimConstants+skimVectors_" + name}, Base: reg.StaticBase}
}

// spill moves a register to the stack, since there are more sets than registers.
func (k skimmer) spill(r reg.Register) operand.Mem {
	local := k.AllocLocal(8)
	k.MOVQ(r, local)
	return local
}

func (k skimmer) clone(a operand.Op) set {
	s := k.GP64()
	k.MOVQ(a, s)
	return s
}

// union joins two sets that have no byte in common.
func (k skimmer) union(a, b set) set {
	s := k.GP64()
	k.LEAQ(indexed(a, b), s)
	return s
}

func (k skimmer) andNot(a operand.Op, not set) set {
	s := k.GP64()
	k.ANDNQ(a, not, s)
	return s
}

// vector applies an instruction with two inputs, and returns its output.
func (k skimmer) vector(instruction func(...operand.Op), a, b operand.Op) operand.Op {
	y := k.YMM()
	instruction(a, b, y)
	return y
}

// logic is vector for the bitwise instructions, which avo declares differently.
func (k skimmer) logic(instruction func(a, b, y operand.Op), a, b operand.Op) operand.Op {
	return k.vector(func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }, a, b)
}

// where returns the set of the bytes whose top bit test sets, given each half of
// the block and its offset.
func (k skimmer) where(test func(half operand.Op, offset int) operand.Op) set {
	low, high := k.GP64(), k.GP64()
	k.VPMOVMSKB(test(k.halves[0], 0), low.As32())
	k.VPMOVMSKB(test(k.halves[1], 32), high.As32())
	k.SHLQ(operand.U8(32), high)
	k.ORQ(high, low)
	return low
}

func (k skimmer) is(name string, bytes operand.Op) operand.Op {
	return k.vector(k.VPCMPEQB, each(name), bytes)
}

func (k skimmer) equal(name string) set {
	return k.where(func(half operand.Op, _ int) operand.Op { return k.is(name, half) })
}

// bracket finds the square and the curly form at once.
func (k skimmer) bracket(name string) set {
	return k.where(func(half operand.Op, _ int) operand.Op { return k.is(name, k.logic(k.VPOR, each("curly"), half)) })
}

func (k skimmer) spaces() set {
	table := k.YMM()
	k.VMOVDQU(each("spaces"), table)
	return k.where(func(half operand.Op, _ int) operand.Op {
		return k.vector(k.VPCMPEQB, half, k.vector(k.VPSHUFB, half, table))
	})
}

// dropEscaped takes the escaped quotes out of quotes. Few blocks have a backslash,
// so the caller emits the code for them later, with the func.
func (k skimmer) dropEscaped(quotes set) (rare func()) {
	found := k.GP64()
	k.VPMOVMSKB(k.logic(k.VPOR, k.is("backslash", k.halves[0]), k.is("backslash", k.halves[1])), found.As32())
	k.ORQ(k.state.field("inEscape"), found)
	k.JNZ(label("escapes"))
	k.Label("strings")

	return func() {
		k.Label("escapes")
		carry, odd, starts := k.load64(k.state.field("inEscape")), k.clone(operand.U64(0xaaaaaaaaaaaaaaaa)), k.GP64()
		runs := k.andNot(k.equal("backslash"), carry)
		k.LEAQ(indexed(runs, runs), starts)
		k.ORQ(odd, starts)
		k.SUBQ(runs, starts)
		k.XORQ(odd, starts)
		k.ANDQ(runs, starts)
		k.MOVQ(starts, k.state.field("Escapes"))
		k.LEAQ(operand.Mem{Base: carry, Index: starts, Scale: 2}, carry)
		k.ANDNQ(quotes, carry, quotes)
		k.SHRQ(operand.U8(63), starts)
		k.MOVQ(starts, k.state.field("inEscape"))
		k.JMP(label("strings"))
	}
}

// strings returns the bytes of strings, and leaves in quotes the first of each.
func (k skimmer) strings(quotes set) set {
	texts, inside, x := k.clone(quotes), k.GP64(), k.XMM()
	k.XORL(k.bad.As32(), k.bad.As32())
	k.ORQ(k.state.field("inString"), texts)
	k.JZ(label("punctuation"))

	// A carry-less multiplication by all ones gives the parity of each prefix.
	k.VMOVQ(quotes, x)
	k.VPCLMULQDQ(operand.U8(0), each("ones"), x, x)
	k.VMOVQ(x, inside)
	k.XORQ(k.state.field("inString"), inside)
	carry := k.clone(inside)
	k.SARQ(operand.U8(63), carry)
	k.MOVQ(carry, k.state.field("inString"))
	printable := k.where(func(half operand.Op, _ int) operand.Op { return k.vector(k.VPADDUSB, each("toText"), half) })
	k.ANDNQ(inside, printable, k.bad)
	k.MOVQ(inside, texts)
	k.ORQ(quotes, texts)
	k.ANDQ(inside, quotes)
	k.Label("punctuation")
	return texts
}

// add adds x to sum, with a carry from one block to the next.
func (k skimmer) add(x, sum set, carry string) {
	bit := k.GP32()
	k.MOVBLZX(k.state.field(carry), bit)
	k.NEGL(bit)
	k.ADCQ(x, sum)
	k.SETCS(k.state.field(carry))
}

func (k skimmer) digits(bytes operand.Op) operand.Op {
	return k.vector(k.VPCMPGTB, each("noDigits"), k.vector(k.VPADDB, each("toDigits"), bytes))
}

// fitsNumber is the twin's function of that name, for 32 bytes.
func (k skimmer) fitsNumber(half operand.Op, offset int) operand.Op {
	before, after := k.YMM(), k.YMM()
	k.VMOVDQU(k.bytesAt(offset-1), before)
	k.VMOVDQU(k.bytesAt(offset+1), after)
	afterDigit := k.digits(before)
	dot := k.logic(k.VPAND, k.is("dot", half), afterDigit)
	minus := k.logic(k.VPANDN, k.is("minus", half), afterDigit)
	leadingZero := k.logic(k.VPANDN, k.is("zero", half), k.logic(k.VPOR, k.is("dot", before), afterDigit))
	beforeDigit := k.logic(k.VPAND, k.digits(after), k.logic(k.VPOR, dot, k.logic(k.VPOR, minus, leadingZero)))
	return k.logic(k.VPXOR, k.digits(half), beforeDigit)
}

// scalars sets Unusual, and returns the first byte of each scalar.
func (k skimmer) scalars(scalars set) set {
	previous := k.load64(k.state.field("inScalar"))
	k.LEAQ(operand.Mem{Base: previous, Index: scalars, Scale: 2}, previous)
	firsts, unusual := k.andNot(scalars, previous), k.clone(scalars)
	k.TESTQ(scalars, scalars)
	k.JNZ(label("scalars"))
	k.MOVB(operand.U8(0), k.state.field("hasDot"))
	k.JMP(label("tokens"))

	k.Label("scalars")
	dots := k.equal("dot")
	k.ANDQ(scalars, dots)
	k.add(dots, unusual, "hasDot")
	k.ANDQ(dots, unusual)
	k.ORQ(k.andNot(scalars, k.where(k.fitsNumber)), unusual)
	k.JZ(label("tokens"))
	k.dropLiterals(unusual, firsts, scalars)

	k.Label("tokens")
	k.MOVQ(unusual, k.state.field("Unusual"))
	k.SHRQ(operand.U8(63), scalars)
	k.MOVQ(scalars, k.state.field("inScalar"))
	return firsts
}

// dropLiterals takes true, false and null out of unusual. It gives up at the first
// scalar that is something else, or starts too late for a load of eight bytes.
func (k skimmer) dropLiterals(unusual, firsts, scalars set) {
	at, length, word := k.GP64(), k.GP64(), k.GP64()
	k.Label("literal")
	k.TZCNTQ(unusual, at)
	k.CMPQ(at, operand.U8(56))
	k.JHI(label("tokens"))
	k.BTQ(at, firsts)
	k.JCC(label("tokens"))
	k.SHRXQ(at, scalars, length)
	k.NOTQ(length)
	k.TZCNTQ(length, length)
	k.RORXQ(operand.U8(64-3), length, word) // the length in bits
	k.BZHIQ(word, indexed(k.block, at), word)
	k.SHLQ(operand.U8(8), word)
	k.ORQ(length, word)
	for _, literal := range []string{"null", "false", "true"} {
		want := [8]byte{byte(len(literal))}
		copy(want[1:], literal)
		k.CMPQ(word, k.clone(operand.U64(binary.LittleEndian.Uint64(want[:]))))
		k.JEQ(label("dropLiteral"))
	}
	k.JMP(label("tokens"))
	k.Label("dropLiteral")
	k.ADDQ(length, at)
	k.SHRXQ(at, unusual, unusual)
	k.SHLXQ(at, unusual, unusual)
	k.JMP(label("literal"))
}

// following is the twin's function of that name.
func (k skimmer) following(tokens, gaps set, carry string) set {
	sum := k.union(tokens, gaps)
	k.add(tokens, sum, carry)
	return k.andNot(sum, gaps)
}

func (k skimmer) checkMarks(values, closes, marks, gaps set) {
	k.ORQ(closes, values)
	next := k.following(values, gaps, "afterValue")
	k.XORQ(marks, next)
	k.ORQ(k.andNot(next, closes), k.bad)
	next = k.following(marks, gaps, "afterMark")
	k.ANDQ(closes, next)
	k.ORQ(next, k.bad)
}

// nest follows the brackets. The caller emits its rare cases later, with the func.
func (k skimmer) nest(opens, closes set) (inObject set, own operand.Mem, rare func()) {
	kinds, at, differs := k.load64(k.state.field("kinds")), k.GP64(), k.GP64()
	outermost := k.clone(kinds)
	k.CMPQ(kinds, operand.U8(4))
	k.SBBQ(outermost, outermost)
	own, inObject = k.spill(outermost), k.clone(kinds)
	k.ANDQ(operand.U8(1), inObject)
	k.NEGQ(inObject)
	brackets := k.clone(opens)
	k.ORQ(closes, brackets)
	k.JZ(label("keys"))
	flipIf := func(bit set) {
		k.NEGQ(bit)
		k.SHLXQ(at, bit, bit)
		k.XORQ(bit, inObject)
	}

	k.Label("bracket")
	k.TZCNTQ(brackets, at)
	k.MOVBQZX(indexed(k.block, at), differs)
	k.SHRQ(operand.U8(5), differs) // which leaves the lowest bit set in a curly bracket
	before := k.clone(kinds)
	k.XORQ(kinds, differs)
	k.ANDQ(operand.U8(1), differs)
	k.BTQ(at, opens)
	k.JCC(label("closing"))
	k.XORQ(differs, before)
	k.SHRQ(operand.U8(1), before)
	k.ADCQ(kinds, kinds)
	flipIf(differs)
	k.CMPQ(kinds, k.state.field("tooDeep"))
	k.JCC(label("wrong"))
	k.CMPQ(kinds, operand.U8(8))
	k.JCS(label("border"))
	k.Label("nextBracket")
	k.BLSRQ(brackets, brackets)
	k.JNZ(label("bracket"))
	k.JMP(label("keys"))

	k.Label("closing")
	k.TESTQ(differs, differs)
	k.JNZ(label("wrong"))
	k.SHRQ(operand.U8(1), kinds)
	k.XORQ(kinds, before)
	k.ANDQ(operand.U8(1), before)
	flipIf(before)
	k.CMPQ(kinds, operand.U8(4))
	k.JCS(label("border"))
	k.BLSRQ(brackets, brackets)
	k.JNZ(label("bracket"))

	k.Label("keys")
	k.MOVQ(kinds, k.state.field("kinds"))

	return inObject, own, func() {
		k.Label("wrong")
		k.BTSQ(at, k.bad)
		k.JMP(label("keys"))

		// The bracket starts or ends one of the container's values, or ends the container.
		k.Label("border")
		onward := k.clone(operand.I32(-1))
		k.SHLXQ(at, onward, onward)
		k.XORQ(onward, own)
		k.CMPQ(kinds, operand.U8(1))
		k.JNE(label("nextBracket"))
		k.BLSIQ(brackets, brackets)
		k.MOVQ(brackets, k.state.field("End"))
		k.JMP(label("keys"))
	}
}

func (k skimmer) checkKeys(beforeKeys, inObject, closes, gaps set, quotes, colons operand.Mem) {
	k.ANDQ(inObject, beforeKeys)
	keys := k.andNot(k.following(beforeKeys, gaps, "atKey"), closes)
	k.ORQ(k.andNot(keys, k.load64(quotes)), k.bad)
	next := k.following(keys, gaps, "afterKey")
	k.XORQ(colons, next)
	k.ORQ(next, k.bad)
}

// nextBlock counts the container's own commas, and returns unless the block had
// nothing to report and is not the last.
func (k skimmer) nextBlock(commas set, end operand.Mem) {
	count, skip := k.GP64(), k.load64(k.state.field("Skip"))
	k.POPCNTQ(commas, count)
	k.SUBQ(count, skip)
	k.JCS(label("commas"))
	k.MOVQ(skip, k.state.field("Skip"))
	found := k.clone(k.bad)
	for _, name := range []string{"Unusual", "Escapes", "End"} {
		k.ORQ(k.state.field(name), found)
	}
	k.JNZ(label("done"))
	k.ADDQ(operand.U8(64), k.block)
	k.CMPQ(k.block, end)
	k.JNE(label("block"))
	k.SUBQ(operand.U8(64), k.block)
	k.JMP(label("done"))

	k.Label("commas")
	k.MOVQ(commas, k.state.field("Commas"))
	k.Label("done")
	k.MOVQ(k.bad, k.state.field("Bad"))
	k.SUBQ(address(k.Param("p")), k.block)
	k.Store(k.block, k.ReturnIndex(0))
	k.VZEROUPPER()
	k.RET()
}
