package walk

import (
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/head"
)

func (w *walker) nextBinary() error {
	w.finder.Reset(options.DefaultMaxDepth)
	cut := w.await(w.finder.End)
	if len(w.src) == 0 {
		return cut
	}
	w.binary = head.Reader{Symbols: w.symbols.At(w.stream.Offset())}
	w.binary.Reset(w.token.Format.Syntax, w.src, options.DefaultMaxDepth)
	var t head.Token
	if err := w.outcome(w.binaryValue(&t, Place{}), cut); err != nil {
		return err
	}
	w.stream.Consume(len(w.src))
	return nil
}

// binaryValue walks one value, and leaves in t its first token that is no tag.
func (w *walker) binaryValue(t *head.Token, place Place) *fault.Fault {
	for {
		if f := w.binary.Next(t); f != nil {
			return f
		}
		isContainer := t.Kind == head.Array || t.Kind == head.Map
		switch {
		case t.Kind == head.Break:
			return t.Mismatch("a value")
		case isContainer && place.Depth >= options.DefaultMaxDepth:
			return fault.New(fault.ErrLimit, t.Start, "the input nests more than %d deep", place.Depth)
		}
		switch f := w.visit(*t, place, w.binary.Pos); {
		case f == nil && isContainer:
			return w.binaryContainer(t, place.Depth)
		case f != nil || t.Kind != head.Tag:
			return f
		}
		place.Tagged, place.Tag = true, t.Arg
	}
}

func (w *walker) binaryContainer(t *head.Token, depth int) *fault.Fault {
	var key, value head.Token
	place := Place{Depth: depth + 1}
	for ; place.Index < t.Arg || t.Open && !w.atBreak(); place.Index++ {
		if t.Kind == head.Map {
			place.Role = Key
			if f := w.binaryValue(&key, place); f != nil {
				return f
			}
			place.Role = Value
		}
		if f := w.binaryValue(&value, place); f != nil {
			return within(f, place, &key)
		}
	}
	start := w.binary.Pos
	if t.Open {
		w.binary.Pos++
	}
	return w.visitEnd(t.Kind, place.Index, depth, start, w.binary.Pos)
}

func (w *walker) atBreak() bool {
	r := &w.binary
	return r.Rest() > 0 && r.Syntax.Leads[r.Src[r.Pos]].Kind == head.Break
}

// within adds the step to an element, or to the value under key, to f's path.
func within(f *fault.Fault, place Place, key *head.Token) *fault.Fault {
	switch {
	case place.Role == Element:
		return f.Index(int(place.Index))
	case key.Kind == head.String || key.Kind == head.Bytes:
		return f.Key(string(key.Data))
	case key.Kind == head.Uint:
		return f.AnyKey(key.Arg)
	case key.Kind == head.Negative && int64(key.Arg) >= 0:
		return f.AnyKey(int64(^key.Arg))
	}
	return f.AnyKey(struct{}{}) // shown as a question mark
}
