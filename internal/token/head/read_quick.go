package head

import (
	"math"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
)

// The functions of this file inline, and take only the usual head of their kind. They
// report whether they read a value. If not, they have changed nothing, and the Read
// method for that kind must take over.

// QuickFloat64 reads a float that was written whole.
func (r *Reader) QuickFloat64(p *float64) bool {
	return inline.One(func() bool {
		if r.Rest() < 9 || *(*byte)(r.at(r.Pos)) != r.Syntax.Float64Lead {
			return false
		}
		r.Pos += 9
		*p = math.Float64frombits(WordBefore(r.at(0), r.Pos))
		return true
	})
}

// QuickBool reads a boolean.
func (r *Reader) QuickBool(p *bool) bool {
	return inline.One(func() bool {
		if r.Rest() < 1 {
			return false
		}
		l := &r.Syntax.Leads[*(*byte)(r.at(r.Pos))]
		if l.Kind != Bool {
			return false
		}
		r.Pos, *p = r.Pos+1, l.add != 0
		return true
	})
}

// QuickString copies a short string that is not near the end of the input.
func (r *Reader) QuickString(p *string) bool {
	return inline.One(func() bool {
		if r.Rest() < 2+block.Short || r.Strict || r.Borrow {
			return false
		}
		two := (*[2]byte)(r.at(r.Pos))
		l := &r.Syntax.Leads[two[0]]
		n, body := l.Length(two[1]), r.Pos+int(l.Size)
		if l.Short != String || !r.Blocks.TakesShort(n) {
			return false
		}
		r.Pos, *p = body+n, r.Blocks.ShortString(memory.As[[block.Short]byte](memory.First(r.Src).Add(body)), n)
		return true
	})
}

// QuickStruct enters a short map, and returns its length.
func (r *Reader) QuickStruct() (n int, ok bool) {
	return inline.Two(func() (int, bool) {
		l, n := r.peekShort()
		if l.Short != Map || r.Depth <= 0 {
			return 0, false
		}
		r.Pos, r.Depth = r.Pos+int(l.Size), r.Depth-1
		return n, true
	})
}

// AtShortString reports whether a string of under 256 bytes comes next.
func (r *Reader) AtShortString() bool {
	l, _ := r.peekShort()
	return l.Short == String
}
