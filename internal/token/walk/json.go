package walk

import (
	"bytes"
	"errors"

	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/head"
	"github.com/taut/taut/internal/token/jsontoken"
)

// strict refuses text that is not Unicode, which would else turn into U+FFFD.
var strict = options.Set{Strict: true}

func (w *walker) nextJSON() error {
	if err := w.skipGap(); err != nil {
		return err
	}
	scanner := jsontoken.Scanner{MaxDepth: options.DefaultMaxDepth}
	cut := w.await(func(b []byte) int {
		switch scanner.Scan(b, false) {
		case jsontoken.Complete:
			return scanner.Pos
		case jsontoken.Incomplete:
			return 0
		default:
			return len(b)
		}
	})
	if w.wantGap { // or else 007 would be three values, and 2024-01-02 five
		return w.outcome(fault.New(fault.ErrSyntax, 0, "%.8q follows a value with no space between them", w.src), nil)
	}

	w.json.Reset(w.src, 0, w.jsonOptions)
	if err := w.outcome(w.jsonValue(Place{}), cut); err != nil {
		return err
	}
	first := w.src[0]
	w.wantGap = first != '{' && first != '[' && first != '"'
	w.consumeText(w.json.Pos())
	return nil
}

// skipGap passes over what stands between values: white space, and the byte
// order marks that joining files leaves there.
func (w *walker) skipGap() error {
	mark := []byte(jsontoken.ByteOrderMark)
	for {
		b := w.stream.Buffered()
		if n := jsontoken.Start(b); n > 0 {
			w.consumeText(n)
			w.wantGap = false
			continue
		}
		if !bytes.HasPrefix(mark, b) {
			return nil
		}
		if err := w.stream.Fill(); err != nil {
			if len(b) > 0 {
				return nil // a part of a mark, which the scanner refuses
			}
			return err
		}
	}
}

func (w *walker) consumeText(n int) {
	w.position = w.position.After(w.stream.Buffered()[:n])
	w.stream.Consume(n)
}

func (w *walker) jsonValue(place Place) *fault.Fault {
	r := &w.json
	t := head.Token{Start: r.Pos()}
	switch r.Peek() {
	case '{':
		return w.jsonObject(place)
	case '[':
		return w.jsonArray(place)
	case '"':
		t.Kind = head.String
		t.Data, _ = r.Text()
	case 'n':
		t.Kind = head.Nil
		r.Skip()
	case 'f':
		t.Kind = head.Bool
		r.Skip()
	case 't':
		t.Kind, t.Arg = head.Bool, 1
		r.Skip()
	default:
		t.Kind, t.Data = Numeral, r.Skip()
	}
	return w.visitJSON(t, place, r.Pos())
}

func (w *walker) jsonArray(outer Place) *fault.Fault {
	r, start := &w.json, w.json.Pos()
	more, _ := r.Array()
	if f := w.visitJSON(head.Token{Kind: head.Array, Open: true, Start: start}, outer, start+1); f != nil {
		return f
	}
	place := Place{Depth: outer.Depth + 1}
	for ; more; more = r.Element() {
		if f := w.jsonValue(place); f != nil {
			return f.Index(int(place.Index))
		}
		place.Index++
	}
	return w.closeJSON(head.Array, place)
}

func (w *walker) jsonObject(outer Place) *fault.Fault {
	r, start := &w.json, w.json.Pos()
	r.Object()
	if f := w.visitJSON(head.Token{Kind: head.Map, Open: true, Start: start}, outer, start+1); f != nil {
		return f
	}
	for place := (Place{Depth: outer.Depth + 1}); ; place.Index++ {
		from := r.Pos()
		place.Role = Key
		text, ok := r.Key(place.Index == 0)
		if !ok {
			if f := w.visitLoneKey(from, place); f != nil {
				return f
			}
			return w.closeJSON(head.Map, place)
		}
		key := head.Token{Kind: head.String, Data: text, Start: r.KeyStart()}
		raw := r.RawKey(key.Start)
		if f := w.visitJSON(key, place, key.Start+len(raw)); f != nil {
			return f
		}
		place.Role = Value
		if f := w.jsonValue(place); f != nil {
			text, _ := stringAt(raw, 0)
			return f.Key(string(text))
		}
	}
}

// visitLoneKey visits a key that lacks its colon, if one follows the brace or
// comma after src[:from].
func (w *walker) visitLoneKey(from int, place Place) *fault.Fault {
	i := jsontoken.SkipSpace(w.src, from)
	if w.json.Fault() == nil || i == len(w.src) || place.Index > 0 && w.src[i] != ',' {
		return nil
	}
	start := jsontoken.SkipSpace(w.src, i+1)
	text, end := stringAt(w.src, start)
	if end == 0 {
		return nil
	}
	return w.visit(head.Token{Kind: head.String, Data: text, Start: start}, place, end)
}

// stringAt reads the string that starts at src[start]. If none does, end is 0.
func stringAt(src []byte, start int) (text []byte, end int) {
	var r jsontoken.Reader
	r.Reset(src, start, &strict)
	if text, ok := r.Text(); ok && r.Fault() == nil {
		return text, r.Pos()
	}
	return nil, 0
}

// closeJSON ends a container, given the place after its last element.
func (w *walker) closeJSON(kind head.Kind, inner Place) *fault.Fault {
	if f := w.jsonFault(); f != nil {
		return f
	}
	return w.visitEnd(kind, inner.Index, inner.Depth-1, w.json.Pos()-1, w.json.Pos())
}

// visitJSON is visit, unless reading the token failed.
func (w *walker) visitJSON(t head.Token, place Place, end int) *fault.Fault {
	if f := w.jsonFault(); f != nil {
		return f
	}
	return w.visit(t, place, end)
}

// jsonFault points at the wrong byte, or at the start of a token that is cut short.
func (w *walker) jsonFault() *fault.Fault {
	if w.json.Fault() == nil {
		return nil
	}
	f := w.json.Finish(false)
	if f.Kind == jsontoken.Malformed && !errors.Is(f.Err, fault.ErrInsufficientData) {
		f.Offset = int64(f.At)
	}
	return &f.Fault
}
