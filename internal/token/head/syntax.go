// Package head reads and writes the tokens of the binary formats.
//
// In MessagePack, CBOR, Binc and Simple alike a value starts with a head: a
// lead byte that gives its kind, then an argument of 0 to 8 big-endian bytes,
// which is the value itself or a length. A format is therefore a table, a
// Syntax, and one routine with no indirect call serves all four.
//
// The engine and generated code both stand on this package, which is why they
// give the same bytes and the same errors.
package head

import (
	"encoding/binary"
	"math/bits"
	"time"

	"github.com/taut/taut/internal/fault"
)

// A Kind is what a lead byte or a Token stands for.
type Kind uint8

const (
	Invalid Kind = iota
	Uint
	Negative // as a lead, any integer that has a sign
	Nil
	Undefined
	Bool
	Float64
	Float32
	String
	Bytes
	Array
	Map
	Ext // the argument counts the data, which follows a type byte
	Time
	Tag
	Simple
	Break

	// Leads that Next turns into one of the kinds above.
	Float16
	ShortFloat32 // the argument counts the leading bytes; the rest are zero
	ShortFloat64
	Symbol     // a string that was defined earlier
	Definition // a symbol's number, then a length and its text
)

var kindNames = [...]string{
	Uint: "an integer", Negative: "a negative integer", Nil: "nil", Undefined: "undefined", Bool: "a boolean",
	Float64: "a float", Float32: "a float", String: "a string", Bytes: "a byte string", Array: "an array",
	Map: "a map", Ext: "an extension", Time: "a time", Tag: "a tag", Simple: "a simple value", Break: "a break",
	Definition: "",
}

// String names the kind of a Token for a message: "an array".
func (k Kind) String() string { return kindNames[k] }

// Signs is the way in which a format writes the argument of a negative integer.
type Signs uint8

const (
	TwosComplement Signs = iota
	OnesComplement       // -1 - value
	Magnitude
)

// A Row is one line of a format's specification. An argument is written in the
// lead if a row allows it, and else under the first row that can hold it.
type Row struct {
	Lead byte
	Kind Kind

	// The row covers Count leads; 0 counts as 1. If it has a Width, an argument
	// of that many bytes follows the first lead, and twice as many each next
	// one. If not, the leads stand for the arguments from Value onward.
	Count int
	Value int64
	Width int

	Bits       int  // written only for arguments this narrow, if not 0
	Open       bool // has no length, and ends at a Break
	TextLength int  // the width of a Definition's length
}

// A Spec is all that a binary format has to say.
type Spec struct {
	Rows  []Row
	Signs Signs

	// MaxSize bounds an encoded message, if the format's lengths are bounded.
	MaxSize uint64

	// A float is written whole if it is a number and has a bit of its mask set.
	// Any other goes through the Shorten function, if the format has one.
	WholeFloat32   uint32
	WholeFloat64   uint64
	ShortenFloat32 func(dst []byte, f float32) []byte
	ShortenFloat64 func(dst []byte, f float64) []byte

	AppendTime func(dst []byte, t time.Time) ([]byte, *fault.Fault)
	ParseTime  func(ext int8, data []byte) (time.Time, bool)
	TimeIsExt  bool // a time is the extension -1
	NilIsTime  bool // nil stands for the zero time

	Arithmetic Arithmetic // if the format has tags

	// TextMayBeBytes says that an older form of the format had only strings.
	TextMayBeBytes bool
}

// A Syntax is a Spec compiled to tables.
type Syntax struct {
	Leads [256]Lead

	Ints                                            [2]Heads // from zero up, and negative
	Strings, Bytes, Arrays, Maps, Exts, Tags, Times Heads

	Nil                      byte
	Bools                    [2]byte
	Float32Lead, Float64Lead byte

	integers    integers
	negativeAdd uint64 // makes -1 - value the magnitude
	hasSymbols  bool

	Spec
}

// A Lead is what one lead byte means.
type Lead struct {
	mask, flip, add uint64
	Kind            Kind
	Short           Kind  // Kind, if the argument takes one byte at most
	Size            uint8 // of the head
	beyondInt64     uint8 // the bit of the argument's first byte that says so
	open            bool
	textLength      uint8
}

// Arg returns the argument, given a big-endian word that ends where the head does.
// That of an integer is its value in two's complement.
func (l *Lead) Arg(word uint64) uint64 { return (word&l.mask ^ l.flip) + l.add }

// IsOpen reports whether the head has no length, and the value ends at a Break.
func (l *Lead) IsOpen() bool { return l.open }

// Length is Arg for a Short head, given the byte after the lead.
func (l *Lead) Length(next byte) int { return int(uint64(next)&l.mask + l.add) }

// IsInt64 reports whether the head holds an integer that Arg gives as an int64.
func (l *Lead) IsInt64(word uint64) bool {
	return l.Kind-Uint <= Negative-Uint && uint8(word>>56)&l.beyondInt64 == 0
}

// shift moves the argument from the low end of a word to the high end.
func (l *Lead) shift() uint8 { return 8 * (MaxSize - l.Size) }

// Compile fills in the tables of s from spec.
func (s *Syntax) Compile(spec Spec) {
	s.Spec = spec
	switch spec.Signs {
	case TwosComplement:
		s.Ints[1].flip = ^uint64(0)
	case Magnitude:
		s.negativeAdd = 1
	}
	for _, row := range spec.Rows {
		step := int64(1)
		if row.Kind == Negative && spec.Signs == OnesComplement {
			step = -1
		}
		for range max(row.Count, 1) {
			if row.Width > 0 {
				s.addSized(row)
			} else {
				s.addImmediate(row)
			}
			if row.Width <= 1 && !row.Open {
				s.Leads[row.Lead].Short = row.Kind
			}
			row.Lead, row.Value, row.Width = row.Lead+1, row.Value+step, row.Width*2
		}
	}
	s.integers.compile(s)
}

func (s *Syntax) addImmediate(row Row) {
	lead, value := row.Lead, row.Value
	s.Leads[lead] = Lead{Kind: row.Kind, Size: 1, add: uint64(value), open: row.Open}
	switch heads := s.heads(row.Kind); {
	case row.Kind == Nil:
		s.Nil = lead
	case row.Kind == Bool:
		s.Bools[value] = lead
	case row.Kind == Negative:
		heads.small[uint64(^value)+s.negativeAdd] = pack(lead, 0, 1)
	case heads != nil && !row.Open:
		heads.small[value] = pack(lead, 0, 1)
	}
}

func (s *Syntax) addSized(row Row) {
	width := 8 * row.Width
	l := Lead{Kind: row.Kind, Size: uint8(1 + row.Width), mask: ^uint64(0) >> (64 - width), textLength: uint8(row.TextLength)}
	switch {
	case row.Kind == Negative && s.Signs == TwosComplement:
		l.flip = 1 << (width - 1)
		l.add = -l.flip
	case row.Kind == Negative:
		l.flip, l.add = ^uint64(0), s.negativeAdd
		fallthrough
	case row.Kind == Uint:
		if width == 64 {
			l.beyondInt64 = 0x80
		}
	case row.Kind == Float32:
		s.Float32Lead = row.Lead
	case row.Kind == Float64:
		s.Float64Lead = row.Lead
	case row.Kind == Symbol:
		s.hasSymbols = true
	}
	s.Leads[row.Lead] = l

	if heads := s.heads(row.Kind); heads != nil {
		if row.Bits != 0 {
			width = row.Bits
		}
		heads.offer(row.Lead, &l, width)
	}
}

func (s *Syntax) heads(k Kind) *Heads {
	return [Definition + 1]*Heads{
		Uint: &s.Ints[0], Negative: &s.Ints[1], String: &s.Strings, Bytes: &s.Bytes,
		Array: &s.Arrays, Map: &s.Maps, Ext: &s.Exts, Tag: &s.Tags, Time: &s.Times,
	}[k]
}

// Heads says which head is written for each argument of one kind.
type Heads struct {
	small [256]uint32 // by the argument: the whole head, packed
	wide  [65]uint32  // by the argument's length in bits: the lead, packed
	scale [65]uint64  // moves the argument to the high end of a word; cheaper than a shift
	flip  uint64      // all ones to write the argument's complement
}

// pack returns the first three bytes of a head, lowest first, and then its size.
func pack(lead byte, word uint64, size uint8) uint32 {
	return binary.LittleEndian.Uint32([]byte{lead, byte(word >> 56), byte(word >> 48), size})
}

// offer gives lead every argument of up to width bits that has no head yet.
func (h *Heads) offer(lead byte, l *Lead, width int) {
	for arg := range uint64(len(h.small)) {
		if h.small[arg] == 0 && bits.Len64(arg) <= width {
			h.small[arg] = pack(lead, (arg^h.flip)<<l.shift(), l.Size)
		}
	}
	for n := range width + 1 {
		if h.wide[n] == 0 {
			h.wide[n], h.scale[n] = pack(lead, 0, l.Size), 1<<l.shift()
		}
	}
}
