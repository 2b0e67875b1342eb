package packed

import (
	"math"
	"reflect"

	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/memory"
)

// A mode is the options that the instructions of a routine are made for, so that
// the quick loops need not test any.
type mode uint8

const (
	strict mode = 1 << iota
	borrow
	keepSums
	limited   // allocations count towards MaxMemory
	streaming // the limit is only how far the input has arrived

	stepwise // there are no instructions: every operation is a step
	modes    = stepwise + 1
)

func modeOf(isStrict, borrows, keepsSums, isLimited, isStreaming bool) mode {
	return mode(bit(isStrict) | bit(borrows)<<1 | bit(keepsSums)<<2 | bit(isLimited)<<3 | bit(isStreaming)<<4)
}

// within returns m if the quick loops may be used. They neither trace nor count
// levels of nesting.
func (m mode) within(allowed bool) mode {
	if allowed && !OnlySteps {
		return m
	}
	return stepwise
}

// OnlySteps turns the quick loops off, so that a test can compare the two ways.
var OnlySteps bool

// A Code is the instructions of one routine in one mode.
type Code struct {
	first      *instruction
	leastInput int   // that Decode may give to the quick loop: all of a fixed layout
	padding    int64 // 7 if the unused bits of the last byte need a check, else 0

	stepwise bool
	routine  *routine
	entries  []*instruction // by op: where the quick loop can start, or nil
}

// never is the leastInput of a Code that the short way in cannot run.
const never = math.MaxInt

func (rt *routine) codeFor(m mode) *Code {
	if c := rt.codes[m].Load(); c != nil {
		return c
	}
	rt.codes[m].CompareAndSwap(nil, compile(rt, m))
	return rt.codes[m].Load()
}

// An opcode says what an instruction does. Below, x is its operand times factor,
// plus constant, and "here" is back bits before the position.
type opcode uint8

const (
	// For both loops.
	done       opcode = iota
	leave             // a step must take over
	proceed           // only advances
	branch            // go to next if the masked operand is in range, else to other
	branchByte        // the same, for an unsigned byte in memory
	choose            // go to table[operand], or to other
	set               // the target variable is x
	add               // x is added to it
	since             // it is the bits since a mark, shifted, times factor, plus constant
	mark              // it is here
	aligned           // the position must be on a byte boundary
	align             // zeros up to a multiple of constant bits from a mark
	run               // a kernel codes the bits from here, which it also marks
	runOdd            // the same, from any bit of a byte
	number            // any number that is here
	quantized
	zero  // width bits from here are zeros
	array // width bytes from here
	varint
	loop
	element    // go to next with the next element, else to other
	elements   // all of them at once
	records    // the same, for those that are records; a decoder reads x bytes, or the rest
	terminated // a string that ends at a byte
	deref
	sum

	// For decoding.
	get8 // a verbatim number that is here
	get16
	get32
	get64
	expect       // the masked byte here must be low
	length       // the target variable is the width bits here
	lengthVarint // or the next varint, which counts units of factor bits
	borrowedRest
	borrowed // x bytes
	copied   // x bytes, or the rest
	text
	push
	pop
	hold
	release
	has // go to next if width bits are left, else to other
	clearNumber
	clearSlice
	clearMemory

	// For encoding.
	put     // x, which must be in range, goes here
	patch   // or so many bits after a mark
	solve   // the target variable is x shifted, which must be exact and in range
	present // one bit here says whether the target is not nil
	write   // the bytes of a string or []byte
	isSet   // go to next if the target is, else to other
)

// An instruction first moves the position on by advance bits, which is the bounds
// check of a whole run. Its opcode says which of the other fields it uses.
type instruction struct {
	opcode   opcode
	shape    shape // of a put or patch
	shift    uint8
	swaps    bool // a whole number's bytes are reversed
	msb      bool
	toLimit  bool // the length is all that is left
	strictly bool // what is skipped must be zeros, so a step has to look at it
	borrows  bool // a text points into the input
	ends     bool // done comes next
	joins    bool // the next instruction is the next case of the loop, which need not look it up
	shares   bool // a text may be cut from one copy of the end of the input

	advance, back int64
	next, other   *instruction

	operand
	factor, constant int64
	low, span        uint64 // a range

	target   address
	variable uintptr // the offset of a slot that is not the target's
	kernel   *kernel.Program
	record   *record
	checksum *quickSum

	mask  uint64
	width int64
	node  *Node
	op    *op

	kernels *[8]*kernel.Program // by the bit of a byte at which the run starts
	table   *[256]*instruction
	clears  []uintptr // the offsets of the pointers in the memory to clear

	// If the instruction stops the loop, a step takes the op with the index from,
	// which starts rewind bits before the position.
	from   int
	rewind int64
}

// A shape is the quickest way to store a number of some width at some bit.
type shape uint8

const (
	anyBits shape = iota
	partOfByte
	oneByte
	twoBytes
	fourBytes
	eightBytes
)

// An address is a place, with its slot as an offset in bytes.
type address struct{ slot, offset uintptr }

func addressOf(p place) address { return address{slotOffset(p.slot), p.offset} }

func slotOffset(index int) uintptr { return uintptr(index) * memory.SizeOf[slot]() }

func slotAt(slots memory.Pointer, offset uintptr) *slot { return memory.As[slot](slots.Field(offset)) }

func (a *address) in(slots memory.Pointer) memory.Pointer {
	return slots.Field(a.slot).Load().Field(a.offset)
}

// An operand is a number in memory or, if its size is 0, in a slot.
type operand struct {
	source address
	size   uintptr
	sign   uint64
}

// load returns the operand without its sign.
func (o *operand) load(slots memory.Pointer) int64 {
	return inline.One(func() int64 {
		if o.size == 1 {
			return int64(*o.source.in(slots).Uint8())
		}
		if o.size == 0 {
			return slotAt(slots, o.source.slot).n
		}
		p := o.source.in(slots)
		if o.size == 2 {
			return int64(*p.Uint16())
		}
		if o.size == 4 {
			return int64(*p.Uint32())
		}
		return *p.Int64()
	})
}

// signed extends the sign of what load returned.
func (o *operand) signed(x int64) int64 { return x ^ int64(o.sign) - int64(o.sign) }

func (in *instruction) inRange(x int64) bool { return uint64(x)-in.low <= in.span }

// either returns where to go on after a test.
func (in *instruction) either(holds bool) *instruction {
	if holds {
		return in.next
	}
	return in.other
}

// sizeInWords returns the words of a t for isZeroWords, or 0 if they are many or not whole.
func sizeInWords(t reflect.Type) int64 {
	if uintptr(t.Align()) < memory.WordSize || t.Size() > 128 {
		return 0
	}
	return int64(t.Size() / memory.WordSize)
}

// isZeroWords reports whether there are words at p, and all n are zero.
func isZeroWords(p memory.Pointer, n int64) bool {
	var seen uintptr
	for i := range uintptr(n) {
		seen |= *memory.As[uintptr](p.Field(i * memory.WordSize))
	}
	return seen == 0 && n > 0
}
