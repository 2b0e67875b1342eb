package head

import (
	"github.com/taut/taut/internal/fault"
)

// This file looks at values without decoding them, and goes back afterwards.

// A Mark is a place to which a Reader can go back.
type Mark struct {
	pos, depth int
	strict     bool

	symbolText, spelled uint64
	tableSize           int
}

// Mark starts a look ahead, which Rewind must end before another starts. It is not
// Strict: what it passes will be read again.
func (r *Reader) Mark() Mark {
	m := Mark{pos: r.Pos, depth: r.Depth, strict: r.Strict, symbolText: r.symbolText}
	if r.Strict, r.looksAhead = false, true; r.Symbols != nil {
		m.spelled, m.tableSize = r.Symbols.spelled, r.Symbols.size
	}
	return m
}

// Rewind goes back to m. Symbols that were defined since get their earlier meaning.
func (r *Reader) Rewind(m Mark) {
	r.Pos, r.Depth, r.Strict, r.symbolText, r.looksAhead = m.pos, m.depth, m.strict, m.symbolText, false
	s := r.Symbols
	if s == nil {
		return
	}
	for id, earlier := range s.replaced {
		if s.text[id] = earlier; earlier == nil {
			delete(s.text, id)
		}
	}
	s.replaced, s.spelled, s.size = nil, m.spelled, m.tableSize
}

// remember notes for Rewind what the symbol id stood for at the Mark.
func (s *Symbols) remember(id uint64) {
	if _, noted := s.replaced[id]; noted {
		return
	}
	if s.replaced == nil {
		s.replaced = map[uint64][]byte{}
	}
	s.replaced[id] = s.text[id] // which is nil only if it was not defined
}

// PeekKind returns the kind of the next value, or Invalid if its head is malformed
// or not all there. Every integer is a Uint, every float a Float64, and undefined is
// Nil. It looks past tags, but for those of a time, a bignum or a fraction.
func (r *Reader) PeekKind() Kind {
	for at := r.Pos; ; {
		l, word, dataStart, size := r.Syntax.scan(r.Src[at:])
		if size == 0 {
			return Invalid
		}
		switch l.Kind {
		case Negative:
			return Uint
		case Undefined:
			return Nil
		case Float32, Float16, ShortFloat32, ShortFloat64:
			return Float64
		case Symbol, Definition:
			return String
		case Break:
			return Invalid
		case Ext:
			if ext := int8(r.Src[at+dataStart-1]); ext == -1 && r.Syntax.TimeIsExt {
				return Time
			} else if ext == internedExt && r.Symbols != nil && r.Symbols.interned {
				return String
			}
		case Tag:
			switch t := (Token{Kind: Tag, Arg: l.Arg(word)}); {
			case t.IsTimeTag():
				return Time
			case t.isBignum():
				return Uint
			case !t.IsFraction():
				at += size
				continue
			}
		}
		return l.Kind
	}
}

// A Descent is a container that is being walked and not decoded. Nothing is allocated
// for its length, so that need not be known or checked.
type Descent struct {
	Token
	depth int // outside it
}

// Descend reads the first token of a value that is no tag into d. If that starts a
// container, More tells whether an element or pair comes next; otherwise More is false.
func (r *Reader) Descend(d *Descent) *fault.Fault {
	d.depth = r.Depth
	for {
		if f := r.Next(&d.Token); f != nil {
			return f
		}
		switch {
		case d.Kind == Break:
			return d.strayBreak()
		case d.Kind == Tag && !tagIsLevel(d.Arg):
			continue
		case d.Kind != Tag && d.Kind != Array && d.Kind != Map:
			return nil
		case r.Depth <= 0:
			return TooDeep(d.Start)
		}
		if r.Depth--; d.Kind != Tag {
			return nil
		}
	}
}

// More reports whether d has another element or pair. If not, it leaves d.
func (r *Reader) More(d *Descent) bool {
	switch {
	case d.Kind != Array && d.Kind != Map:
	case d.Open && !r.atBreak():
		return true
	case d.Open:
		r.Pos++
	case d.Arg > 0:
		d.Arg--
		return true
	}
	r.Depth = d.depth
	return false
}
