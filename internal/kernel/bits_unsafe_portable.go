//go:build !amd64 || purego

package kernel

import "unsafe"

type nativeProgram struct {
	packAtOnce *WordPacker
	unpackWord *WordUnpacker
}

// A WordPacker packs a layout of eight bytes in one step. Only assembly has any.
type WordPacker struct{}

// A WordUnpacker unpacks such a layout in one step.
type WordUnpacker struct{}

func spreadWord(*WordUnpacker, unsafe.Pointer, uint64) {}

func packAtOnce(*WordPacker, unsafe.Pointer) (word uint64, fits bool) { return 0, false }

func (*nativeProgram) compile(Layout, *Program) {}

func unpackValue(p *Program, v unsafe.Pointer, wire *byte) { unpackValuePortable(p, v, wire) }

func packValue(p *Program, wire *byte, v unsafe.Pointer) bool { return packValuePortable(p, wire, v) }

func (p *Program) unpackBlocks(vs unsafe.Pointer, src []byte, n int) int {
	return p.unpackColumns(vs, src, n)
}

func (p *Program) packBlocks(dst []byte, vs unsafe.Pointer, n int) (done int, fits bool) {
	return p.packColumns(dst, vs, n)
}
