package bitpackgen

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/taut/taut/internal/schema/program"
)

// A piece is one value of a run that an encoder writes.
type piece struct {
	op          *program.Op
	from, width int64  // in bits of the run
	raw         string // empty for zeros and for an array
}

// writeRun prints the encoding of ops that have a fixed width, so many bits in all.
func (fn *function) writeRun(ops []program.Op, total int64) {
	var pieces []piece
	var wrong []string
	var offset int64
	for i := range ops {
		p := piece{op: &ops[i], from: offset}
		p.width, _ = p.op.Width()
		switch fn.op = p.op; p.op.Code {
		case program.Mark:
			fn.Printf("%s = %s", fn.variable(p.op.Var), plus(fn.tell(), fn.units(offset)))
		case program.Number, program.Prefix:
			var condition string
			if p.raw, condition = fn.raw(p.op.Node, p.op.Written()); p.op.Provisional {
				fn.failIf(condition)
			} else {
				wrong = append(wrong, condition)
			}
		}
		if offset += p.width; p.width > 0 {
			pieces = append(pieces, p)
		}
	}
	fn.op = &program.Op{}
	fn.failIf(wrong...)

	switch size := (total + 7) / 8; {
	case total == 0:
	case fn.bytewise:
		fn.Printf("out = %s.Grow(out, %d)", fn.wire, size)
		fn.fill(fn.let("b", sprintf("(*[%d]byte)(out[len(out)-%[1]d:])", size)), pieces, 8*size)
	case ops[0].Phase == 0:
		fn.fill(fn.let("b", sprintf("(*[%d]byte)(w.Extend(%d))", size, total)), pieces, 8*size)
	default:
		fn.put(pieces, total)
	}
}

// stretch returns where the numbers end that have the order of the piece at from, and
// that piece. An array is a stretch of its own, if it can be copied.
func stretch(pieces []piece, from, end int64, copies func(piece) bool) (to int64, first piece) {
	for _, p := range pieces {
		switch {
		case p.from <= from:
			first = p
		case copies(p) || copies(first) || p.op.MSB != first.op.MSB:
			return p.from, first
		}
	}
	if copies(first) {
		return first.from + first.width, first
	}
	return end, first
}

// fill prints the stores that give every byte of the array b its bits.
func (fn *function) fill(b string, pieces []piece, end int64) {
	copies := func(p piece) bool { return p.op.Code == program.ByteArray && p.from%8 == 0 }
	for from := int64(0); from < end; {
		to, first := stretch(pieces, from, end, copies)
		if copies(first) {
			text, _ := fn.textOf(first.op.Value)
			fn.Printf("copy(%s[%d:%d], %s)", b, from/8, to/8, text)
			from = to
		}
		if first.op.Code == program.Zeros && first.from+first.width-from >= 256 {
			to = (first.from + first.width) &^ 7
			fn.Printf("clear(%s[%d:%d])", b, from/8, to/8)
			from = to
		}
		if from < to {
			width := min(int64(1)<<(bits.Len64(uint64(to-from))-1), 64)
			if word := fn.word(pieces, from, width, first.op.MSB); width == 8 {
				fn.Printf("%s[%d] = byte(%s)", b, from/8, word)
			} else {
				fn.Printf("%s.PutUint%d(%s[%d:], %s)", fn.byteOrder(first.op.MSB), width, b, from/8, narrowTo(width, word))
			}
			from += width
		}
	}
}

// put prints the writing of a run that may start inside a byte.
func (fn *function) put(pieces []piece, end int64) {
	copies := func(p piece) bool {
		return p.op.Code == program.ByteArray || p.op.Code == program.Zeros && p.width > 64
	}
	for from := int64(0); from < end; {
		to, first := stretch(pieces, from, end, copies)
		switch fn.op = first.op; {
		case !copies(first):
			to = min(to, from+64)
			fn.Printf("%s.Put(%s, %d)", fn.cursor(first.op.MSB), fn.word(pieces, from, to-from, first.op.MSB), to-from)
		case first.op.Code == program.Zeros:
			fn.Printf("w.Zeros(%d)", first.width)
		default:
			fn.writeBytes(fn.textOf(first.op.Value))
		}
		from = to
	}
}

// word returns width bits of a run as a uint64, which may have others above them.
func (fn *function) word(pieces []piece, from, width int64, msb bool) string {
	var parts []string
	add := func(raw string, start, size int64) {
		if raw == "" || start >= from+width || start+size <= from {
			return
		}
		shift := start - from
		if msb {
			shift = width - shift - size
		}
		switch {
		case strings.HasPrefix(raw, "uint64(0x"): // the compiler refuses a constant that overflows
			raw = shiftedConstant(raw, shift, width)
		case shift > 0:
			raw = sprintf("%s<<%d", paren(raw), shift)
		case shift < 0:
			raw = sprintf("%s>>%d", paren(raw), -shift)
		default:
			raw = paren(raw)
		}
		parts = append(parts, raw)
	}
	for _, p := range pieces {
		if p.op.Code != program.ByteArray {
			add(p.raw, p.from, p.width)
			continue
		}
		for i := max(from-p.from, 0) / 8; i < p.width/8 && p.from+8*i < from+width; i++ {
			add(fn.byteOf(p.op.Value, i), p.from+8*i, 8)
		}
	}
	if parts == nil {
		return "0"
	}
	return strings.Join(parts, " | ")
}

func (fn *function) byteOf(text *program.Value, i int64) string {
	if text.Kind == program.Quoted {
		return sprintf("uint64(%#x)", uint64(text.Text[i]))
	}
	expr, _ := fn.textOf(text)
	return sprintf("uint64(%s[%d])", expr, i)
}

func shiftedConstant(raw string, shift, width int64) string {
	x, _ := strconv.ParseUint(raw[len("uint64("):len(raw)-1], 0, 64)
	if shift < 0 {
		x >>= -shift
	} else {
		x <<= shift
	}
	return sprintf("%#x", x&mask(width))
}
