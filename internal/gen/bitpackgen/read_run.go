package bitpackgen

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema/program"
)

// An input is a stretch of fixed width that starts at the position, and is known to be there.
type input struct {
	*function
	phase program.Phase
	size  int64  // the bytes that it touches, if the phase is known
	array string // the variable that has those, once it is needed
}

// takeInput prints the bounds check for so many bits.
func (fn *function) takeInput(phase program.Phase, width int64) *input {
	if isChecked := fn.checked && !fn.op.Bounded; !isChecked && width > 0 {
		fn.failIf(sprintf("%s < %d", fn.left(), fn.units(width)))
	}
	return &input{function: fn, phase: phase, size: (int64(phase) + width + 7) / 8}
}

// window returns a pointer to an array, so that the compiler checks no index of it.
func (in *input) window() string {
	if in.array == "" {
		in.array = in.let("b", sprintf("(*[%d]byte)(src[%s:])", in.size, in.toBytes(in.use("pos"))))
	}
	return in.array
}

// A word is up to 64 bits of an input, as a uint64.
type word struct {
	expr        string
	from, width int64 // in bits of the input; from may be before its start
	msb         bool
}

// bits returns a part of w as a raw number.
func (w word) bits(from, width int64) string {
	shift := from - w.from
	if w.msb {
		shift = w.width - shift - width
	}
	expr := w.expr
	if shift > 0 {
		expr = sprintf("%s>>%d", paren(expr), shift)
	}
	if shift+width < w.width {
		expr = sprintf("%s&%#x", paren(expr), mask(width))
	}
	return expr
}

// reaches reports whether one load gets all of these bits.
func (in *input) reaches(from, width int64) bool {
	if in.phase == program.Unknown {
		return width <= 64
	}
	return (int64(in.phase)+from)%8+width <= 64
}

// word returns a word that has these bits, which are 64 at most.
func (in *input) word(from, width int64, msb bool) word {
	if in.phase == program.Unknown || !in.reaches(from, width) {
		return word{sprintf("%s.Load(src, %s, %d, %s)", in.wire, plus(in.toBits(in.use("pos")), from), width, in.order(msb)), from, width, msb}
	}
	first := (int64(in.phase) + from) / 8
	size := (int64(in.phase)+from+width+7)/8 - first
	if whole := int64(1) << bits.Len64(uint64(size-1)); whole <= in.size { // one load is quicker than two
		first, size = min(first, in.size-whole), whole
	}
	var pieces []string
	for done := int64(0); done < size; {
		n := int64(1) << (bits.Len64(uint64(size-done)) - 1)
		piece, shift := sprintf("uint64(%s[%d])", in.window(), first+done), 8*done
		if n > 1 {
			piece = sprintf("%s.Uint%d(%s[%d:])", in.byteOrder(msb), 8*n, in.window(), first+done)
		}
		if n > 1 && n < 8 {
			piece = "uint64(" + piece + ")"
		}
		if done += n; msb {
			shift = 8 * (size - done)
		}
		if shift > 0 {
			piece += sprintf("<<%d", shift)
		}
		pieces = append(pieces, piece)
	}
	return word{strings.Join(pieces, " | "), 8*first - int64(in.phase), 8 * size, msb}
}

// readRun prints the decoding of ops that have a fixed width, so many bits in all.
func (fn *function) readRun(ops []program.Op, total int64) {
	in := fn.takeInput(ops[0].Phase, total)
	var shared word
	var offset int64
	for i := range ops {
		op := &ops[i]
		width, _ := op.Width()
		switch fn.op = op; {
		case op.Code == program.Mark:
			fn.Printf("%s = %s", fn.variable(op.Var), plus(fn.use("pos"), fn.units(offset)))
		case op.Code == program.ByteArray:
			in.readArray(op, offset)
		case op.Code == program.Zeros && fn.options == "":
		case op.Code == program.Zeros && width > 64:
			fn.failIf(sprintf("o.Strict() && !%s.AreZeros(src, %s, %d, %s)", fn.wire, plus(fn.toBits(fn.use("pos")), offset), width, fn.order(op.MSB)))
		case width > 0:
			w := shared
			if offset+width > w.from+w.width || w.msb != op.MSB {
				var isShared bool
				if w, isShared = in.wordFor(ops[i:], offset); isShared {
					w.expr = fn.let("word", w.expr)
					shared = w
				}
			}
			if op.Code == program.Zeros {
				fn.failIf(sprintf("o.Strict() && %s != 0", w.bits(offset, width)))
			} else {
				fn.unpack(op, w.bits(offset, width))
			}
		}
		offset += width
	}
	if last := &ops[len(ops)-1]; fn.bytewise && total%8 != 0 && fn.options != "" { // the end of the message
		fn.failIf(sprintf("o.Strict() && %s != 0", in.word(total, -total&7, last.MSB).bits(total, -total&7)))
	}
	if isEnd := fn.checked && fn.bytewise && &ops[len(ops)-1] == &fn.Ops[len(fn.Ops)-1]; total > 0 && !isEnd {
		fn.Printf("pos += %d", fn.units(total))
	}
}

// wordFor returns a word for the first of ops, which starts at offset, and whether it
// serves others too. A whole number gets a load of its own.
func (in *input) wordFor(ops []program.Op, offset int64) (w word, isShared bool) {
	width, _ := ops[0].Width()
	isWhole := ops[0].Phase == 0 && width >= 8 && width&(width-1) == 0
	for i := 1; i < len(ops) && !isWhole; i++ {
		more, _ := ops[i].Width()
		if ops[i].Code == program.ByteArray || ops[i].MSB != ops[0].MSB || !in.reaches(offset, width+more) {
			break
		}
		width, isShared = width+more, isShared || more > 0
	}
	return in.word(offset, width, ops[0].MSB), isShared
}

func (in *input) readArray(op *program.Op, offset int64) {
	n := op.Node
	var b string
	if op.Phase == 0 {
		first := (int64(in.phase) + offset) / 8
		b = sprintf("%s[%d:%d]", in.window(), first, first+int64(n.Len))
	}
	shifted := func(to string) string {
		return sprintf("%s.Shift(%s, src, %s, %d, %s)", in.wire, to, plus(in.toBits(in.use("pos")), offset), n.Len, in.order(op.MSB))
	}
	if n.Magic != "" {
		if b == "" {
			b = shifted(sprintf("make([]byte, 0, %d)", n.Len))
		}
		in.failIf(sprintf("string(%s) != %s", b, strconv.Quote(n.Magic)))
		b = strconv.Quote(n.Magic)
	}
	if op.Place.Base == nil {
		return
	}
	if to, _ := in.bytes(in.at(op.Place)); b == "" {
		in.Printf("%s", shifted(to+"[:0]"))
	} else {
		in.Printf("copy(%s, %s)", to, b)
	}
}
