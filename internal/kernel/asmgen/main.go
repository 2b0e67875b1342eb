// Command asmgen writes the amd64 assembly that packs and unpacks bit fields,
// or with the argument "skim" that which checks JSON a block at a time.
// It is a module of its own so that taut does not depend on avo.
//
// The routines for bit fields walk tables of steps, which package kernel builds and explains.
// They find a struct's fields through the names in go_asm.h.
package main

import (
	"flag"
	"os"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	set := flag.NewFlagSet("asmgen", flag.ExitOnError)
	flags := build.NewFlags(set)
	_ = set.Parse(os.Args[1:]) // exits on an error

	g := generator{build.NewContext()}
	g.ConstraintExpr("!purego")
	if set.Arg(0) == "skim" {
		g.skim()
	} else {
		g.spreadWord()
		g.unpackValue()
		g.unpackBlock()
		g.packAtOnce()
		g.packValue()
		g.packBlock()
		g.cpuid()
	}

	config := flags.Config()
	config.Passes = append([]pass.Interface{pass.Func(includeOffsets)}, config.Passes...)
	os.Exit(build.Main(config, g.Context))
}

func includeOffsets(f *ir.File) error {
	f.Includes = append(f.Includes, "go_asm.h")
	return nil
}

type generator struct{ *build.Context }

func (g generator) function(name, signature string, attributes attr.Attribute) {
	g.Function(name)
	g.Attributes(attributes)
	g.SignatureExpr(signature)
}

func (g generator) param(name string) reg.Register { return g.Load(g.Param(name), g.GP64()) }

func (g generator) load64(m operand.Mem) reg.GPVirtual {
	r := g.GP64()
	g.MOVQ(m, r)
	return r
}

func (g generator) load32(m operand.Mem) reg.GPVirtual {
	r := g.GP64()
	g.MOVL(m, r.As32())
	return r
}

// returnBool returns from a function whose result is named fits.
func (g generator) returnBool(value uint8) {
	g.MOVB(operand.U8(value), g.fits())
	g.RET()
}

func (g generator) fits() operand.Mem { return address(g.Return("fits")) }

// address returns where an argument or result is on the stack.
func address(c gotypes.Component) operand.Mem {
	result, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return result.Addr
}

// tailCall continues in a Go function of the same signature.
func (g generator) tailCall(name string) {
	target := operand.LabelRef("·" + name + "(SB)")
	g.Instruction(&ir.Instruction{Opcode: "JMP", Operands: []operand.Op{target}, IsTerminal: true})
}

func label(name string) operand.LabelRef { return operand.LabelRef(name) }

func indexed(base, index reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: 1}
}

// A record is a pointer to a struct of package kernel.
type record struct {
	typ     string
	pointer reg.Register
}

func (r record) at(offset string) operand.Mem {
	return operand.Mem{Symbol: operand.Symbol{Name: offset}, Base: r.pointer}
}

func (r record) field(name string) operand.Mem { return r.at(r.typ + "_" + name) }

// window returns a field of the window with this name.
func (r record) window(name, field string) operand.Mem {
	return r.at(r.typ + "_" + name + "+window_" + field)
}

// firstStep loads one of the tables of the program p.
func (g generator) firstStep(p record, table, typ string) record {
	return record{typ, g.load64(p.at("Program_native+nativeProgram_" + table))}
}

// firstStepOr is firstStep for a table that may be nil.
func (g generator) firstStepOr(ifNil string, p record, table, typ string) record {
	step := g.firstStep(p, table, typ)
	g.TESTQ(step.pointer, step.pointer)
	g.JZ(label(ifNil))
	return step
}

// jumpIf jumps if a bool is set, and jumpUnless if it is not.
func (g generator) jumpIf(flag operand.Mem, target string) {
	g.CMPB(flag, operand.U8(0))
	g.JNE(label(target))
}

func (g generator) jumpUnless(flag operand.Mem, target string) {
	g.CMPB(flag, operand.U8(0))
	g.JE(label(target))
}

// advance moves on to the next step, and jumps to the label "step".
func (g generator) advance(step record) {
	g.LEAQ(step.field("_size"), step.pointer)
	g.JMP(label("step"))
}

// broadcast loads one of a step's vectors into both halves of a register.
func (g generator) broadcast(step record, name string) operand.Op {
	y := g.YMM()
	g.VBROADCASTI128(step.field(name), y)
	return y
}

// loadPair loads 16 bytes of two consecutive values.
func (g generator) loadPair(from, stride reg.Register) reg.VecVirtual {
	y := g.YMM()
	g.VMOVDQU(operand.Mem{Base: from}, y.AsX())
	g.VINSERTI128(operand.U8(1), indexed(from, stride), y, y)
	return y
}

// skipPair moves a pointer on by two values.
func (g generator) skipPair(pointer, stride reg.Register) {
	g.LEAQ(operand.Mem{Base: pointer, Index: stride, Scale: 2}, pointer)
}

func (g generator) cpuid() {
	g.function("cpuid", "func(leaf uint32) (eax, ebx uint32)", attr.NOSPLIT)
	g.Load(g.Param("leaf"), reg.EAX)
	g.XORL(reg.ECX, reg.ECX)
	g.CPUID()
	g.Store(reg.EAX, g.Return("eax"))
	g.Store(reg.EBX, g.Return("ebx"))
	g.RET()
}
