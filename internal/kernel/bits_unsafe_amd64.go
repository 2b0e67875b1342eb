//go:build !purego

package kernel

import (
	"encoding/binary"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C asmgen . -out ../bits_amd64.s

// A nativeProgram is the tables of steps that the assembly walks. Each field points at a
// table's first step, and is nil if the portable code must do that work.
type nativeProgram struct {
	// The steps for one value. Their loads and stores stay inside it.
	unpackValue *unpackStep
	packValue   *packStep
	// The same steps again, if there is only one and it uses the widest loads and stores
	// at the start of both buffers. The assembly then needs no loop.
	unpackAtOnce *unpackStep
	packAtOnce   *WordPacker
	unpackWord   *WordUnpacker // unpackAtOnce, if the wire has eight bytes

	// The steps for a slice. Their loads and stores have a fixed width, and may reach
	// into the values that follow. So the last unpackSpare or packSpare values of a
	// slice are left to the steps for one value.
	unpackBlock            *unpackStep
	packBlock              *packStep
	unpackSpare, packSpare int

	blockLength int
}

// A WordPacker packs a layout of eight bytes in one step.
type WordPacker packStep

// A WordUnpacker unpacks such a layout in one step.
type WordUnpacker unpackStep

const (
	// maxBlockLength bounds the scratch column in packBlock's frame, and the time
	// for which the scheduler cannot stop the goroutine.
	maxBlockLength = 256
	// blockBytes keeps a block in the first-level cache from one step to the next.
	blockBytes = 16 << 10
)

func (np *nativeProgram) compile(l Layout, p *Program) {
	fields, _ := l.locate()
	if !cpu.X86.HasAVX2 || len(fields) == 0 || max(p.size, p.stride) > 1<<30 {
		return
	}
	np.blockLength = min(max(blockBytes/(p.size+p.stride), 8), maxBlockLength) &^ 1

	// The shuffle gives each byte of a value eight bits of the wire at most.
	if !slices.ContainsFunc(fields, func(f placed) bool { return f.Kind == Bool && f.Width > 8 }) {
		targets := planTargets(l, fields)
		np.unpackValue = &planUnpack(targets, p.size)[0]
		if s := np.unpackValue; s.last && s.from.isFirst(laneSize) && s.to.isFirst(windowSize) {
			np.unpackAtOnce = s
			if p.size == laneSize {
				np.unpackWord = (*WordUnpacker)(s)
			}
		}
		np.unpackBlock = &planUnpack(targets, unbounded)[0]
		np.unpackSpare = ceilDiv(windowSize-1, p.size)
	}
	if hasFastPEXT() {
		np.packValue = &planPack(p, l.Type.Align(), p.stride)[0]
		if s := np.packValue; s.last && s.from.isFirst(laneSize) && s.to.isFirst(laneSize) {
			np.packAtOnce = (*WordPacker)(s)
		}
		np.packBlock = &planPack(p, l.Type.Align(), unbounded)[0]
		np.packSpare = max(ceilDiv(windowSize-1, p.stride), ceilDiv(-p.size&7, p.size))
	}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

func (p *Program) unpackBlocks(vs unsafe.Pointer, src []byte, n int) int {
	np := &p.native
	if np.unpackBlock == nil {
		return p.unpackColumns(vs, src, n)
	}
	n = max(n-np.unpackSpare, 0) &^ 1
	for i := 0; i < n; i += np.blockLength {
		unpackPiece(p, unsafe.Add(vs, i*p.stride), &src[i*p.size], min(np.blockLength, n-i))
	}
	return n
}

// unpackPiece gives the scheduler a point at which to stop the goroutine: it can do that
// where a Go function checks its stack, but not within assembly. packBlock checks its
// stack itself, and so needs no such function.
//
//go:noinline
func unpackPiece(p *Program, vs unsafe.Pointer, wire *byte, n int) { unpackBlock(p, vs, wire, n) }

func (p *Program) packBlocks(dst []byte, vs unsafe.Pointer, n int) (done int, fits bool) {
	np := &p.native
	if np.packBlock == nil {
		return p.packColumns(dst, vs, n)
	}
	n = max(n-np.packSpare, 0) &^ 1
	for i := 0; i < n; i += np.blockLength {
		if !packBlock(p, &dst[i*p.size], unsafe.Add(vs, i*p.stride), min(np.blockLength, n-i)) {
			return i, false
		}
	}
	return n, true
}

var hasFastPEXT = sync.OnceValue(func() bool {
	_, vendor := cpuid(0)
	signature, _ := cpuid(1)
	return cpu.X86.HasBMI2 && !microcodedPEXT(vendor, signature)
})

// microcodedPEXT recognises AMD before Zen 3 and Hygon's copy of Zen 1, where
// PEXT takes up to hundreds of cycles. vendor is the name's first four letters.
func microcodedPEXT(vendor, signature uint32) bool {
	const zen3 = 0x19
	name := string(binary.LittleEndian.AppendUint32(nil, vendor))
	family := signature>>8&0xf + signature>>20&0xff
	return (name == "Auth" || name == "Hygo") && family < zen3
}

func cpuid(leaf uint32) (eax, ebx uint32)

// unpackValue and packValue jump to their portable twins if p has no steps for
// them. With that choice in the assembly, Unpack and Pack are one call and inline.
var _, _ = unpackValuePortable, packValuePortable

//go:noescape
func unpackValue(p *Program, v unsafe.Pointer, wire *byte)

//go:noescape
func packValue(p *Program, wire *byte, v unsafe.Pointer) (fits bool)

//go:noescape
func spreadWord(step *WordUnpacker, v unsafe.Pointer, word uint64)

//go:noescape
func packAtOnce(step *WordPacker, v unsafe.Pointer) (word uint64, fits bool)

// unpackBlock and packBlock take an even n from 2 to maxBlockLength.

//go:noescape
func unpackBlock(p *Program, vs unsafe.Pointer, wire *byte, n int)

//go:noescape
func packBlock(p *Program, wire *byte, vs unsafe.Pointer, n int) (fits bool)
