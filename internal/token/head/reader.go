package head

import (
	"encoding/binary"
	"strconv"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
)

// A Reader is a cursor over one message. Call Reset before using it.
type Reader struct {
	Src    []byte
	Pos    int
	Syntax *Syntax
	Depth  int // containers that may still be entered

	Borrow, Strict bool

	Blocks  block.Pool
	Symbols *Symbols // set it to keep symbols from one message to the next

	// Every element has a lead byte of its own, so all containers together
	// hold no more elements than the input has bytes.
	unclaimed int
	trusted   uint64 // bytes allocated on the word of a declared length

	breakDepth int // Depth after leaving the innermost open container
	open       *openContainers

	levelsChecked int // the end of the last value that checkLevels went through

	symbolText    uint64 // bytes that symbols have stood for
	ignoreSymbols bool
	looksAhead    bool // see Mark
}

// Reset starts a zero Reader on src.
func (r *Reader) Reset(s *Syntax, src []byte, maxDepth int) {
	r.Syntax, r.Src, r.Depth, r.unclaimed = s, src, maxDepth, len(src)
}

// Rest returns the number of unread bytes.
func (r *Reader) Rest() int { return len(r.Src) - r.Pos }

// A Token is one head with the bytes that belong to it, in a shape that is the
// same for every format.
type Token struct {
	Kind  Kind
	Open  bool // an Array or Map that ends at a Break
	Owned bool // Data is not a part of the input, and nothing will change it
	Ext   int8

	passedTag bool // on the way to this token; its number is tag
	tag       uint64

	Start int

	// Arg is a Bool's 0 or 1, a Uint's value, -1 minus a Negative's value, the
	// bits of a Float64 or Float32, a container's count, or the number of a Tag
	// or Simple.
	Arg  uint64
	Data []byte // of a String, Bytes, Ext or Time
}

// scan measures the head at the start of src and the data that follows it. The
// size is 0 if src ends before the data does.
func (s *Syntax) scan(src []byte) (l *Lead, word uint64, dataStart, size int) {
	if len(src) == 0 {
		return &noLead, 0, 0, 0
	}
	l = &s.Leads[src[0]]
	if len(src) >= MaxSize {
		word = binary.BigEndian.Uint64(src[1:])
	} else {
		word = leftAligned(src[1:])
	}
	word >>= l.shift() & 63

	dataStart = max(int(l.Size), 1)
	var length uint64
	switch l.Kind {
	case Ext:
		dataStart++
		fallthrough
	case String, Bytes, Time, ShortFloat32, ShortFloat64:
		length = l.Arg(word)
	case Definition:
		if dataStart += int(l.textLength); dataStart <= len(src) {
			length = leftAligned(src[l.Size:dataStart]) >> (64 - 8*l.textLength)
		}
	}
	if dataStart > len(src) || length > uint64(len(src)-dataStart) {
		return l, word, dataStart, 0
	}
	return l, word, dataStart, dataStart + int(length)
}

// leftAligned returns up to eight bytes as the high end of a word.
func leftAligned(b []byte) (word uint64) {
	for i, c := range b {
		word |= uint64(c) << ((56 - 8*i) & 63)
	}
	return word
}

// Next reads one token into t. The elements of a container and the content of
// a Tag are tokens of their own.
func (r *Reader) Next(t *Token) *fault.Fault {
	src := r.Src[r.Pos:]
	l, word, dataStart, size := r.Syntax.scan(src)
	if size == 0 {
		return r.short(r.Pos)
	}
	*t = Token{Kind: l.Kind, Open: l.open, Start: r.Pos, Arg: l.Arg(word), Data: src[dataStart:size:size]}
	r.Pos += size

	switch l.Kind {
	case Invalid:
		return fault.New(fault.ErrSyntax, t.Start, "no value starts with the byte %#02x", src[0])
	case Negative:
		if l.IsInt64(word) && int64(t.Arg) >= 0 {
			t.Kind = Uint
		} else {
			t.Arg = ^t.Arg
		}
	case String, Bytes:
		if t.Open {
			return r.joinChunks(t)
		}
		return r.checkText(t)
	case Ext:
		if t.Ext = int8(src[dataStart-1]); t.Ext == -1 && r.Syntax.TimeIsExt {
			t.Kind = Time
		} else if t.Ext == internedExt {
			return r.interned(t)
		}
	case Simple:
		if size == 2 && t.Arg < simpleWide {
			return fault.New(fault.ErrSyntax, t.Start, "the simple value %d cannot take two bytes", t.Arg)
		}
	case Float16:
		t.Kind, t.Arg = Float32, Convert(t.Arg, Half, Single)
	case ShortFloat32:
		return t.padFloat(Float32, 4)
	case ShortFloat64:
		return t.padFloat(Float64, 8)
	case Symbol, Definition:
		return r.symbol(t)
	}
	return nil
}

func (t *Token) padFloat(kind Kind, size int) *fault.Fault {
	if len(t.Data) > size {
		return fault.New(fault.ErrSyntax, t.Start, "a float of %d bytes cannot have %d", size, len(t.Data))
	}
	t.Kind, t.Arg = kind, leftAligned(t.Data)>>(64-8*size)
	return nil
}

func (r *Reader) checkText(t *Token) *fault.Fault {
	if r.Strict && t.Kind == String && !IsValidText(t.Data) {
		return fault.New(fault.ErrSyntax, t.Start, "the string is not valid UTF-8")
	}
	return nil
}

func (r *Reader) short(start int) *fault.Fault {
	switch len(r.Src) - start {
	case 0:
		return fault.New(fault.ErrInsufficientData, start, "the input ends where a value should start")
	case 1:
		return fault.New(fault.ErrInsufficientData, start, "the input ends after the first byte of a value")
	}
	return fault.New(fault.ErrInsufficientData, start, "the input ends %d bytes into a value", len(r.Src)-start)
}

// Mismatch returns the Fault for a token that is not what its target wants.
func (t *Token) Mismatch(want string) *fault.Fault {
	if t.Kind == Break {
		return t.strayBreak()
	}
	found := t.Kind.String()
	switch {
	case t.Kind == Ext:
		found = "the extension " + strconv.Itoa(int(t.Ext))
	case t.Kind == Tag:
		found = "the tag " + strconv.FormatUint(t.Arg, 10)
	case t.passedTag:
		found += " under the tag " + strconv.FormatUint(t.tag, 10)
	}
	return fault.New(fault.ErrMismatch, t.Start, "found %s, want %s", found, want)
}

func (t *Token) strayBreak() *fault.Fault {
	return fault.New(fault.ErrSyntax, t.Start, "a break stands where a value should")
}

// Nil consumes the next value if it is nil, and reports whether it was.
func (r *Reader) Nil() bool {
	kind := r.nextKind()
	if kind == Tag {
		r.SkipSelfDescribed()
		kind = r.nextKind()
	}
	if kind != Nil && kind != Undefined {
		return false
	}
	r.Pos++
	return true
}

// nextKind returns the kind of the next lead, or Invalid at the end of the input.
func (r *Reader) nextKind() Kind {
	if r.Pos < len(r.Src) {
		return r.Syntax.Leads[r.Src[r.Pos]].Kind
	}
	return Invalid
}

// IsNil reports whether t leaves a number, string or struct as it is.
func (t *Token) IsNil() bool { return t.Kind == Nil || t.Kind == Undefined }

// End refuses bytes after the value.
func (r *Reader) End() *fault.Fault {
	if r.Pos < len(r.Src) {
		return fault.New(fault.ErrTrailingData, r.Pos, "%d more bytes follow the value", r.Rest())
	}
	return nil
}
