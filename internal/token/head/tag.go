package head

import (
	"bytes"
	"encoding/binary"
	"errors"

	"github.com/taut/taut/internal/fault"
)

// untagged is Next for a container, a boolean or a key that asks for no tag.
func (r *Reader) untagged(t *Token) *fault.Fault { return r.passTags(t, forOther) }

// passTags reads the first token that is not a tag, or is one that want reads. It
// passes over tags that only annotate, unless under Strict, and refuses the others.
func (r *Reader) passTags(t *Token, want target) *fault.Fault {
	if f := r.Next(t); f != nil || t.Kind != Tag {
		return f
	}
	for start := t.Start; t.Kind == Tag; t.Start = start {
		number := t.Arg
		switch meaning := meaningOf(number); {
		case meaning.readBy&want != 0:
			return nil
		case meaning.passedBy&want == 0:
			return fault.New(fault.ErrMismatch, start, "found the tag %d (%s), which this type cannot read; cbor.Tag can hold it", number, meaning.name)
		case r.Strict && number != TagSelfDescribed:
			return fault.New(fault.ErrMismatch, start, "found the tag %d, which the type does not ask for", number)
		}
		if f := r.checkLevels(start, number); f != nil {
			return f
		}
		if f := r.Next(t); f != nil {
			return f
		}
		t.passedTag, t.tag = number != TagSelfDescribed, number
	}
	return nil
}

// checkLevels holds the value at start, which has a tag that is passed over, to the
// limit on depth. Nothing marks where such a tag ends, so the count is left to Skip,
// once for the outermost.
func (r *Reader) checkLevels(start int, number uint64) *fault.Fault {
	if !tagIsLevel(number) || start < r.levelsChecked || len(r.Src)-start <= r.Depth {
		return nil
	}
	ahead := Reader{Src: r.Src, Pos: start, Syntax: r.Syntax, Depth: r.Depth}
	f := ahead.Skip()
	if r.levelsChecked = ahead.Pos; f != nil && errors.Is(f.Err, fault.ErrLimit) {
		return f
	}
	return nil // any other fault is found again, and then has its path
}

func (t *Token) isBignum() bool {
	return t.Kind == Tag && (t.Arg == TagBignum || t.Arg == TagNegativeBignum)
}

// SkipSelfDescribed passes over the tag that only says "this is CBOR".
func (r *Reader) SkipSelfDescribed() {
	for r.nextKind() == Tag {
		l, word, _, size := r.Syntax.scan(r.Src[r.Pos:])
		if size == 0 || l.Arg(word) != TagSelfDescribed {
			return
		}
		r.Pos += size
	}
}

// ExpectTag reads the tag with this number. It leaves a nil unread, for the
// content's own rule.
func (r *Reader) ExpectTag(number uint64) *fault.Fault {
	if r.SkipSelfDescribed(); number == TagSelfDescribed {
		return nil
	}
	var t Token
	switch f := r.Next(&t); {
	case f != nil:
		return f
	case t.IsNil():
		r.Pos = t.Start
	case t.Kind != Tag:
		return t.Mismatch("a tag")
	case t.Arg != number:
		return fault.New(fault.ErrMismatch, t.Start, "found the tag %d, want %d", t.Arg, number)
	default:
		return r.checkLevels(t.Start, number)
	}
	return nil
}

// Bignum reads the content of the bignum tag t into its Data, and makes t a
// Uint or Negative if it is small enough.
func (r *Reader) Bignum(t *Token) *fault.Fault {
	var content Token
	if f := r.Next(&content); f != nil {
		return f
	}
	if content.Kind != Bytes {
		return content.Mismatch("the byte string of a bignum")
	}
	if t.Data = bytes.TrimLeft(content.Data, "\x00"); len(t.Data) <= 8 {
		t.Kind, t.Arg = Uint+Kind(t.Arg-TagBignum), leftAligned(t.Data)>>(64-8*len(t.Data))
	}
	return nil
}

// bignumTop returns the magnitude of a bignum as top << shift. The last bit of
// top stands for all that were dropped, so that it rounds as the whole would.
func (t *Token) bignumTop() (top uint64, shift int) {
	top, rest := binary.BigEndian.Uint64(t.Data), t.Data[8:]
	if len(bytes.TrimLeft(rest, "\x00")) > 0 || t.Arg == TagNegativeBignum {
		top |= 1
	}
	return top, 8 * min(len(rest), 1<<10)
}

// The simple values from false to undefined have kinds of their own.
const (
	simpleFalse     = 20
	simpleNil       = 22
	simpleUndefined = 23
	simpleWide      = 32 // the first that takes two bytes
)

// AppendSimple appends the simple value n.
func (s *Syntax) AppendSimple(b []byte, n uint8) ([]byte, *fault.Fault) {
	switch {
	case n <= simpleUndefined:
		return append(b, s.Nil-simpleNil+n), nil
	case n < simpleWide:
		return b, fault.New(fault.ErrFieldOverflow, fault.NoOffset, "the simple values 24 to 31 are reserved, and this is %d", n)
	}
	return append(b, s.Nil+2, n), nil
}

// SimpleValue returns the number of t, if it is a simple value.
func (t *Token) SimpleValue() (n uint8, ok bool) {
	switch t.Kind {
	case Bool:
		return simpleFalse + uint8(t.Arg), true
	case Nil:
		return simpleNil, true
	case Undefined:
		return simpleUndefined, true
	}
	return uint8(t.Arg), t.Kind == Simple
}

// ReadSimple reads any simple value into p.
func (r *Reader) ReadSimple(p *uint8) *fault.Fault {
	var t Token
	if f := r.untagged(&t); f != nil {
		return f
	}
	n, ok := t.SimpleValue()
	if !ok {
		return t.Mismatch("a simple value")
	}
	*p = n
	return nil
}

// TagLevels returns how many levels of MaxDepth the tag takes: one or none.
func TagLevels(number uint64) int {
	if tagIsLevel(number) {
		return 1
	}
	return 0
}
