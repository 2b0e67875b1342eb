package head

import (
	"unicode/utf8"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
)

// A Finder checks one value and finds its end while its bytes are still
// arriving. It looks at each head once, so its time is linear however they
// arrive. Between two calls of Reset, use either End or Pass.
type Finder struct {
	Syntax   *Syntax
	MaxDepth int

	// Malformed says what is wrong with the value, once that has been seen.
	Malformed *fault.Fault

	pos    int
	inner  level
	outer  []level // the levels around inner, outermost first
	tagged bool    // a tag waits for its content
	done   bool

	// Pass drops a long string in pieces.
	data   uint64 // the bytes of it that are still to come
	isText bool
}

// A level is a container, a tag or a string in chunks that has not ended yet.
type level struct {
	seen, want uint64 // values; a pair counts as two
	open       Kind   // of one that ends at a Break, else Invalid
}

// manyValues is more than can ever arrive.
const manyValues = 1 << 62

// Reset readies f for a value in which maxDepth levels may open.
func (f *Finder) Reset(maxDepth int) {
	outer := f.outer[:0]
	if cap(outer) > options.DefaultMaxDepth {
		outer = nil
	}
	*f = Finder{Syntax: f.Syntax, MaxDepth: maxDepth, inner: level{want: 1}, outer: outer}
}

// End returns the size of the value that starts src, or 0 if it is not all
// there yet. Src must begin with the bytes of any earlier call. If the value is
// malformed, End returns enough of it to show that. It does not look symbols up.
func (f *Finder) End(src []byte) int {
	for !f.done {
		f.passPlain(src)
		l, word, _, size := f.Syntax.scan(src[f.pos:])
		if size == 0 {
			return 0
		}
		f.step(l, l.Arg(word), src, f.pos)
		f.pos += size
	}
	return f.pos
}

// passPlain moves over numbers and short strings, which are most of any message,
// as long as they do not end a level.
func (f *Finder) passPlain(src []byte) {
	if f.tagged || f.inner.open == String || f.inner.open == Bytes {
		return
	}
	leads, pos, seen := &f.Syntax.Leads, f.pos, f.inner.seen
	for ; seen+1 < f.inner.want && pos+1 < len(src); seen++ {
		l := &leads[src[pos]]
		end := pos + int(l.Size)
		if l.Short == String {
			end += l.Length(src[pos+1])
		} else if !l.Kind.isWhole() {
			break
		}
		if end > len(src) {
			break
		}
		pos = end
	}
	f.pos, f.inner.seen = pos, seen
}

// Pass moves r over as much of the value as r holds, and reports whether the
// value has ended or is Malformed. The next call must start at the byte where
// this one stopped, so the caller can drop those before it. Symbols that the
// value defines are kept.
//
// Under Strict, Pass stops to return the Fault for text that is not UTF-8. The
// value is still well-formed, and the next call goes on.
func (f *Finder) Pass(r *Reader) (ended bool, badText *fault.Fault) {
	for {
		if badText = f.passData(r); badText != nil || f.data > 0 || f.done {
			return f.done && f.data == 0, badText
		}
		if !r.Strict {
			f.pos = r.Pos
			f.passPlain(r.Src)
			r.Pos = f.pos
		}
		l, word, dataStart, size := f.Syntax.scan(r.Src[r.Pos:])
		inPieces := (l.Kind == String || l.Kind == Bytes || l.Kind == Ext) && dataStart <= r.Rest()
		if size == 0 && !inPieces {
			return false, nil
		}
		t := Token{Kind: l.Kind, Start: r.Pos, Arg: l.Arg(word)}
		switch f.step(l, t.Arg, r.Src, t.Start); {
		case f.Malformed != nil:
			return true, nil
		case inPieces:
			r.Pos += dataStart
			f.data, f.isText = t.Arg, r.Strict && t.Kind == String
		case t.Kind == Symbol || t.Kind == Definition:
			t.Data = r.Src[t.Start+dataStart : t.Start+size]
			if _, f.Malformed = r.lookUp(&t); f.Malformed != nil {
				f.done = true
				return true, nil
			}
			// Only a definition has Data, so each symbol's text is checked once.
			r.Pos, t.Kind = r.Pos+size, String
			if badText = r.checkText(&t); badText != nil {
				return f.done, badText
			}
		default:
			r.Pos += size
		}
	}
}

// passData moves over what r holds of the current string or extension.
func (f *Finder) passData(r *Reader) *fault.Fault {
	rest := r.Src[r.Pos:]
	n := int(min(f.data, uint64(len(rest))))
	if f.isText && uint64(n) < f.data {
		// The last character may be cut short, so it waits for the next piece.
		for last := max(n-utf8.UTFMax, 0); n > last; {
			if n--; utf8.RuneStart(rest[n]) {
				break
			}
		}
	}
	piece := Token{Kind: String, Start: r.Pos, Data: rest[:n]}
	r.Pos, f.data = r.Pos+n, f.data-uint64(n)
	if !f.isText {
		return nil
	}
	return r.checkText(&piece)
}

// step takes into account the head at src[at].
func (f *Finder) step(l *Lead, arg uint64, src []byte, at int) {
	in, tagged := &f.inner, f.tagged
	f.tagged = false
	switch {
	case l.Kind == Break:
		if in.open == Invalid || tagged || in.open == Map && in.seen%2 == 1 {
			f.Malformed = (&Token{Start: at}).strayBreak()
		}
		in.seen = in.want
	case in.open == String || in.open == Bytes:
		if l.Kind != in.open || l.open {
			f.Malformed = badChunk(at, in.open)
		}
	case l.Kind == Tag && !tagIsLevel(arg):
		f.tagged = true
	case l.Kind == Array || l.Kind == Map || l.Kind == Tag:
		if len(f.outer) >= f.MaxDepth {
			f.Malformed = TooDeep(at)
		}
		fallthrough
	case l.open:
		in.seen++
		f.outer, f.inner = append(f.outer, *in), newLevel(l, arg)
	case l.Kind == Invalid || l.Kind == Simple || l.Kind == ShortFloat32 || l.Kind == ShortFloat64:
		r := Reader{Syntax: f.Syntax, Src: src, Pos: at}
		f.Malformed = r.Next(new(Token))
		fallthrough
	default:
		in.seen++
	}
	for last := len(f.outer) - 1; in.seen == in.want && last >= 0; last-- {
		f.inner, f.outer = f.outer[last], f.outer[:last]
	}
	f.done = in.seen == in.want || f.Malformed != nil
}

func newLevel(l *Lead, count uint64) level {
	switch {
	case l.open:
		return level{want: manyValues, open: l.Kind}
	case l.Kind == Tag:
		return level{want: 1}
	case l.Kind == Map:
		return level{want: 2 * min(count, manyValues)}
	}
	return level{want: count}
}

func badChunk(at int, kind Kind) *fault.Fault {
	return fault.New(fault.ErrSyntax, at, "each chunk must be %s of definite length", kind.String())
}
