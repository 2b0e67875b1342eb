package head

import (
	"math"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/lookup"
)

// This file reads and writes a container in parts, and not as one Go value.

// Seek moves from the start of a container to the value that step names in it,
// and reports whether there is one.
func (r *Reader) Seek(step lookup.Step) (found bool, f *fault.Fault) {
	var t Token
	if f := r.enterPart(&t); f != nil {
		return false, f
	}
	if t.Kind != Map && (t.Kind != Array || step.Kind != lookup.Natural || !t.Open && step.Int >= t.Arg) {
		return false, nil
	}
	for n := uint64(0); n < t.Arg || t.Open && !r.atBreak(); n++ {
		if found = n == step.Int; t.Kind == Map {
			found, f = r.keyIs(step)
		}
		if found || f != nil {
			return found, f
		}
		if f := r.Skip(); f != nil {
			return false, f
		}
	}
	return false, nil
}

// keyIs reads a key, and reports whether step names it.
func (r *Reader) keyIs(step lookup.Step) (bool, *fault.Fault) {
	var t Token
	if text, ok := r.PlainString(); ok {
		t.Kind, t.Data = String, text
	} else if f := r.untagged(&t); f != nil {
		return false, f
	}
	switch t.Kind {
	case String, Bytes:
		return step.Kind == lookup.Text && string(t.Data) == step.Text, nil
	case Uint:
		return step.Kind == lookup.Natural && t.Arg == step.Int, nil
	case Negative:
		return step.Kind == lookup.Negative && t.Arg == ^step.Int, nil
	}
	return false, r.skipRest(&t)
}

// enterPart reads the first token of a value, past the tags that a slice or map
// would pass. If that is a container, it takes the levels from r.Depth.
func (r *Reader) enterPart(t *Token) *fault.Fault {
	start, depth := r.Pos, r.Depth
	switch f := r.untagged(t); {
	case f != nil:
		return f
	case t.Kind == Break:
		return t.strayBreak()
	case t.Kind != Array && t.Kind != Map:
		return nil
	}
	for at := start; ; {
		l, word, _, size := r.Syntax.scan(r.Src[at:])
		if l.Kind != Tag || tagIsLevel(l.Arg(word)) {
			if depth--; depth < 0 {
				return TooDeep(at)
			}
		}
		if at += size; l.Kind != Tag {
			r.Depth = depth
			return nil
		}
	}
}

// FirstHead returns where the first head from src[at] on that is no tag starts,
// and whether enough of it has arrived for Begin. If not, the next call can go
// on from there.
func (s *Syntax) FirstHead(src []byte, at int) (int, bool) {
	for {
		l, _, _, size := s.scan(src[at:])
		switch {
		case l.Kind == Tag && size > 0:
			at += size
		case l.Kind == Tag || l.Kind == Array || l.Kind == Map:
			return at, size > 0
		default:
			return at, at < len(src)
		}
	}
}

// Begin enters the array or map whose head FirstHead found at r.Src[at], and
// returns its length, which is -1 if it ends at a Break. The elements need not
// have arrived.
func (r *Reader) Begin(want Kind, at int) (int, *fault.Fault) {
	t := Token{Kind: r.Syntax.Leads[r.Src[at]].Kind, Start: r.Pos}
	switch t.Kind {
	case want, Invalid:
		if f := r.enterPart(&t); f != nil {
			return 0, f
		}
	case Symbol, Definition:
		t.Kind = String
	case Float16, ShortFloat32, ShortFloat64:
		t.Kind = Float64
	case Negative:
		t.Kind = Uint // its sign is yet to be read
	}
	switch {
	case t.Kind != want:
		return 0, t.Mismatch(want.String())
	case t.Open:
		return -1, nil
	case t.Arg > math.MaxInt:
		return 0, fault.New(fault.ErrLimit, t.Start, "the length %d does not fit in an int", t.Arg)
	}
	return int(t.Arg), nil
}

// IsBreak reports whether lead ends a container of indefinite length.
func (s *Syntax) IsBreak(lead byte) bool { return s.Leads[lead].Kind == Break }

// OpenLead returns the lead of an Array or Map of indefinite length, or that of
// the Break which ends it, if the format has one.
func (s *Syntax) OpenLead(kind Kind) (lead byte, ok bool) {
	for i := len(s.Leads) - 1; i >= 0; i-- {
		if l := &s.Leads[i]; l.Kind == kind && (l.open || kind == Break) {
			return byte(i), true
		}
	}
	return 0, false
}
