package head

import (
	"github.com/taut/taut/internal/fault"
)

// Skip passes over one value, and checks that it is well-formed.
func (r *Reader) Skip() *fault.Fault {
	if l, _ := r.Peek(); l.Kind.isWhole() {
		r.Pos += int(l.Size)
		return nil
	}
	if _, ok := r.PlainString(); ok {
		return nil
	}
	var t Token
	if f := r.Next(&t); f != nil {
		return f
	}
	return r.skipRest(&t)
}

// isWhole reports whether a head of this kind is a whole value.
func (k Kind) isWhole() bool { return Uint <= k && k <= Float32 }

// tagIsLevel reports whether a tag counts towards MaxDepth. Those of times and
// bignums are part of one scalar, and the self-described tag says nothing.
func tagIsLevel(number uint64) bool {
	return number > TagNegativeBignum && number != TagSelfDescribed
}

// skipRest passes over what follows the token t in its value.
func (r *Reader) skipRest(t *Token) *fault.Fault {
	for t.Kind == Tag && !tagIsLevel(t.Arg) {
		if f := r.Next(t); f != nil {
			return f
		}
	}
	switch {
	case t.Kind == Break:
		return t.strayBreak()
	case t.Kind != Array && t.Kind != Map && t.Kind != Tag:
		return nil
	case r.Depth <= 0:
		return TooDeep(t.Start)
	case t.Kind == Tag:
		t.Arg = 1 // its content
	}

	r.Depth--
	record := r.open.record(t)
	var n uint64
	for ; n < t.Arg || t.Open && !r.atBreak(); n++ {
		f := r.Skip()
		if f == nil && t.Kind == Map {
			f = r.Skip()
		}
		if f != nil {
			return f
		}
	}
	if t.Open {
		r.Pos++
	}
	if record >= 0 {
		r.open.counted[record].count = n
	}
	r.Depth++
	return nil
}

// Check reports why src is not exactly one well-formed value, if it is not.
func (s *Syntax) Check(src []byte, maxDepth int, strict bool) *fault.Fault {
	r := Reader{Strict: strict}
	r.Reset(s, src, maxDepth)
	if f := r.Skip(); f != nil {
		return f
	}
	return r.End()
}

// AppendRaw appends a value that a RawMessage holds or a hook made, once it is
// known to be one. Nothing at all stands for nil.
func (s *Syntax) AppendRaw(b, raw []byte, depth int, strict bool) ([]byte, *fault.Fault) {
	if len(raw) == 0 {
		return append(b, s.Nil), nil
	}
	if f := s.Check(raw, depth, strict); f != nil {
		sentinel := fault.ErrSyntax
		if f.Err == fault.ErrLimit {
			sentinel = f.Err
		}
		return b, fault.New(sentinel, fault.NoOffset, "the ready-encoded bytes are not one value: at their byte %d, %s", f.Offset, f.Why)
	}
	return append(b, raw...), nil
}

// Raw reads the bytes of one value. They are a part of the input, unless the
// value used symbols: those are spelled out, so that the bytes stand alone.
func (r *Reader) Raw() ([]byte, *fault.Fault) {
	start := r.Pos
	if r.Syntax.hasSymbols {
		return r.spellOut()
	}
	if f := r.Skip(); f != nil {
		return nil, f
	}
	return r.Src[start:r.Pos:r.Pos], nil
}
