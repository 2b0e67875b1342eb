package jsonwire

import (
	"slices"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/engine/delimited"
	"github.com/taut/taut/internal/memory"
)

// A List is the place in an array. While More, read an element and call Next.
type List struct {
	More  bool
	Index int // of the element; in the end, their number

	start   int
	entered bool
	elem    any // a nil pointer to an element, if its type is known
}

// Array enters an array.
func (d Decoder) Array() List {
	more, ok := d.walker.Array()
	return List{More: more, start: d.walker.Pos(), entered: ok}
}

// Next moves on after an element.
func (d Decoder) Next(l *List) {
	if d.walker.Failed() {
		d.blameElement(l)
	}
	l.Index++
	l.More = d.walker.Comma() || d.walker.Element()
}

func (d Decoder) blameElement(l *List) {
	if l.elem != nil {
		d.walker.Note(l.elem)
	}
	d.walker.Blame().Index(l.Index)
}

// Elements enters an array whose elements are of the type E.
func Elements[E any](d Decoder) List {
	l := d.Array()
	l.elem = (*E)(nil)
	return l
}

// ClearRest zeroes the elements of a Go array that l did not reach.
func ClearRest[E any](l *List, array []E) {
	if l.entered && l.Index < len(array) {
		clear(array[l.Index:])
	}
}

// Slice enters an array for v, to which Extend then adds each element.
func Slice[S ~[]E, E any](d Decoder, v *S) List {
	if d.Null() {
		*v = nil
		return List{}
	}
	l := Elements[E](d)
	if l.More {
		*v = (*v)[:0]
	} else if l.entered {
		*v = S{}
	}
	return l
}

// Scalars is Slice for numbers and booleans, for which it allocates once.
func Scalars[S ~[]E, E block.Scalar](d Decoder, v *S) List {
	l := Slice(d, v)
	if l.More && cap(*v) == 0 {
		const trusted = 1 << 17 // commas prove nothing until the elements are read
		*v = block.Scalars[E](d.walker.Blocks(), min(d.walker.Count(), trusted), d.walker.Left())[:0]
	}
	return l
}

// Strings is Slice for strings. It reads a new slice of plain ones whole, since that
// may share a block only if they turn out to be short.
func Strings[S ~[]E, E ~string](d Decoder, v *S) List {
	l := Slice(d, v)
	if _, plain := any((*E)(nil)).(*string); plain && l.More && cap(*v) == 0 {
		*reinterpret[[]string](v) = d.walker.Strings()
		return List{}
	}
	return l
}

// NewScalar returns a new zero number or boolean, which can share a block.
func NewScalar[T block.Scalar](d Decoder) *T {
	return memory.As[T](d.walker.Blocks().Aligned(8, d.walker.Left()/2))
}

// Extend lengthens v by one element, which keeps what v's capacity held there.
func Extend[S ~[]E, E any](d Decoder, l *List, v *S) *E {
	n := len(*v)
	if n == cap(*v) {
		*v = slices.Grow(*v, max(delimited.FirstCapacity(memory.SizeOf[E]()), d.walker.Expected(n, l.start)))
	}
	*v = (*v)[:n+1]
	return &(*v)[n]
}
