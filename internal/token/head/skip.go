package head

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
)

// Skip passes over one value, and checks that it is well-formed.
func (r *Reader) Skip() *fault.Fault {
	if l, _ := r.Peek(); Uint <= l.Kind && l.Kind <= Float32 {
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

// skipRest passes over what follows the token t in its value.
func (r *Reader) skipRest(t *Token) *fault.Fault {
	for t.Kind == Tag {
		if f := r.Next(t); f != nil {
			return f
		}
	}
	switch {
	case t.Kind == Break:
		return t.strayBreak()
	case t.Kind != Array && t.Kind != Map:
		return nil
	case r.Depth <= 0:
		return TooDeep(t.Start)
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

// A Finder finds where a value ends while its bytes are still arriving. It
// looks at each head once, so its time is linear however they arrive.
type Finder struct {
	Syntax   *Syntax
	MaxDepth int

	pos    int
	wanted []uint64 // values that each enclosing container still lacks
}

const (
	untilBreak = ^uint64(0)
	manyValues = 1 << 62 // more than can ever arrive
)

// End returns the size of the value that starts src, or 0 if it is not all
// there yet. If the value is malformed it returns enough of it to show that.
// Once it has returned a size, it starts again.
func (f *Finder) End(src []byte) int {
	for {
		l, word, _, size := f.Syntax.scan(src[f.pos:])
		if size == 0 {
			return 0
		}
		f.pos += size
		if f.step(l, min(l.Arg(word), manyValues)) {
			end := f.pos
			f.Reset()
			return end
		}
	}
}

// Reset forgets the value so far.
func (f *Finder) Reset() {
	f.pos, f.wanted = 0, f.wanted[:0]
	if cap(f.wanted) > options.DefaultMaxDepth {
		f.wanted = nil
	}
}

// step takes one head into account and reports whether to stop after it.
func (f *Finder) step(l *Lead, count uint64) bool {
	depth := len(f.wanted)
	switch {
	case l.Kind == Invalid || depth > f.MaxDepth+1: // chunks of a string may add one
		return true
	case l.Kind == Tag:
		return false
	case l.open:
		f.wanted = append(f.wanted, untilBreak)
		return false
	case (l.Kind == Array || l.Kind == Map) && count > 0:
		if l.Kind == Map {
			count *= 2
		}
		f.wanted = append(f.wanted, count)
		return false
	case l.Kind == Break:
		if depth == 0 || f.wanted[depth-1] != untilBreak {
			return true
		}
		depth--
	}
	for ; depth > 0 && f.wanted[depth-1] != untilBreak; depth-- {
		if f.wanted[depth-1]--; f.wanted[depth-1] > 0 {
			break
		}
	}
	f.wanted = f.wanted[:depth]
	return depth == 0
}
