package head

import (
	"cmp"
	"math"
	"slices"

	"github.com/taut/taut/internal/fault"
)

// openContainers gives CBOR's containers of indefinite length a count, so that
// decoders have one kind of loop and allocate once. Counting the outermost
// counts all that it holds, which keeps the time linear.
type openContainers struct {
	counted  []openCount // in the order of the input
	most     int         // that MaxMemory leaves room for
	counting bool
	entered  []int // the Reader's earlier values of breakDepth
}

type openCount struct {
	start int
	count uint64
}

// record returns the index at which to store the count of t, or -1.
func (o *openContainers) record(t *Token) int {
	if o == nil || !o.counting || !t.Open || len(o.counted) == o.most {
		return -1
	}
	if len(o.counted) == cap(o.counted) {
		o.counted = slices.Grow(o.counted, len(o.counted)+1)
	}
	o.counted = append(o.counted, openCount{start: t.Start})
	return len(o.counted) - 1
}

// enterOpen sets t.Arg to the count of the container whose lead was just read.
func (r *Reader) enterOpen(t *Token) *fault.Fault {
	if r.open == nil {
		r.open = new(openContainers)
	}
	o, body := r.open, r.Pos
	i, found := slices.BinarySearchFunc(o.counted, body-1, func(c openCount, start int) int { return cmp.Compare(c.start, start) })
	if !found {
		const countSize = 32 // with the copies that growing leaves behind
		before := cap(o.counted)
		o.counted, o.counting, i = o.counted[:0], true, 0
		o.most = before + int(min(r.Blocks.Left()/countSize, math.MaxInt32/2)) + 1
		if f := r.skipRest(&Token{Kind: t.Kind, Open: true, Start: body - 1}); f != nil {
			return f
		}
		o.counting, r.Pos = false, body
		if f := r.Spend(countSize*uint64(cap(o.counted)-before), t.Start); f != nil {
			return f
		}
	}
	t.Arg = o.counted[i].count
	o.entered, r.breakDepth = append(o.entered, r.breakDepth), r.Depth
	return nil
}

func (r *Reader) leaveOpen() {
	o := r.open
	last := len(o.entered) - 1
	r.breakDepth, o.entered = o.entered[last], o.entered[:last]
	r.Pos++
}

func (r *Reader) atBreak() bool { return r.nextKind() == Break }

// joinChunks reads the pieces of a string of indefinite length.
func (r *Reader) joinChunks(t *Token) *fault.Fault {
	joined := []byte{}
	for !r.atBreak() {
		l, _, _, size := r.Syntax.scan(r.Src[r.Pos:])
		if size == 0 {
			return r.short(t.Start)
		}
		if l.Kind != t.Kind || l.open {
			return badChunk(r.Pos, t.Kind)
		}
		var chunk Token
		if f := r.Next(&chunk); f != nil {
			return f
		}
		if need := len(joined) + len(chunk.Data); need > cap(joined) {
			if f := r.Spend(uint64(need+len(joined)), t.Start); f != nil {
				return f
			}
			joined = append(make([]byte, 0, need+len(joined)), joined...)
		}
		joined = append(joined, chunk.Data...)
	}
	r.Pos++
	t.Data, t.Open, t.Owned = slices.Clip(joined), false, true
	return nil
}
