package head

import (
	"bytes"

	"github.com/taut/taut/internal/fault"
)

// Symbols is Binc's table of strings, which a stream keeps between its values.
type Symbols struct {
	text map[uint64][]byte // never changed, so decoded strings can share it
}

// A symbol of two bytes can stand for any length of text, which every use as a
// map key hashes again. These bound that work for one message.
const (
	freeSymbolText    = 32 << 10
	symbolTextPerByte = 128
)

func (r *Reader) symbol(t *Token) *fault.Fault {
	if r.ignoreSymbols {
		return nil
	}
	if r.Symbols == nil {
		r.Symbols = new(Symbols)
	}
	if t.Kind == Definition {
		if r.Symbols.text == nil {
			r.Symbols.text = map[uint64][]byte{}
		}
		r.Symbols.text[t.Arg] = bytes.Clone(t.Data)
	}
	text, ok := r.Symbols.text[t.Arg]
	if !ok {
		return fault.New(fault.ErrSyntax, t.Start, "the symbol %d was never defined", t.Arg)
	}
	if r.symbolText += uint64(len(text)); r.symbolText > freeSymbolText+symbolTextPerByte*uint64(r.Pos) {
		return fault.New(fault.ErrLimit, t.Start, "symbols make the message more than %d times as long", symbolTextPerByte)
	}
	t.Kind, t.Data, t.Owned = String, text, true
	return r.checkText(t)
}

// spellOut is Raw for a format with symbols.
func (r *Reader) spellOut() ([]byte, *fault.Fault) {
	// The first pass only finds the end: a symbol may be defined twice, so the
	// table must change once, in order.
	start := r.Pos
	r.ignoreSymbols = true
	f := r.Skip()
	r.ignoreSymbols = false
	if f != nil {
		return nil, f
	}
	end := r.Pos

	var spelled []byte
	copied := start
	for r.Pos = start; r.Pos < end; {
		var t Token
		if f := r.Next(&t); f != nil {
			return nil, f
		}
		if t.Owned {
			spelled = r.Syntax.Strings.Append(append(spelled, r.Src[copied:t.Start]...), uint64(len(t.Data)))
			spelled, copied = append(spelled, t.Data...), r.Pos
		}
	}
	if copied == start {
		return r.Src[start:end:end], nil
	}
	return append(spelled, r.Src[copied:end]...), nil
}
