package head

import (
	"bytes"
	"maps"
	"slices"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
)

// Symbols is Binc's table of strings, which a stream keeps between its values.
type Symbols struct {
	// MaxBytes bounds the table, and each value with its symbols spelled out.
	// Zero is no bound.
	MaxBytes int

	text map[uint64][]byte // never changed, so decoded strings can share it
	size int               // of the definitions that text holds

	interned bool // the table is that of vmihailenco/msgpack: see Intern

	replaced map[uint64][]byte // see Rewind

	offset  int64  // of the current value in the stream
	spelled uint64 // bytes that symbols have stood for, in the whole stream
}

// At returns s, for a value that starts at this offset of the stream.
func (s *Symbols) At(offset int64) *Symbols {
	s.offset = offset
	return s
}

// Clone returns a table that can change while s does not.
func (s *Symbols) Clone() *Symbols {
	c := *s
	c.text = maps.Clone(s.text)
	return &c
}

// A symbol of two bytes can stand for any length of text, which every use as a
// map key hashes again. These bound that work for each value, and for a stream
// as a whole, where many small values would each get the free text anew.
const (
	freeSymbolText    = 32 << 10
	symbolTextPerByte = 128
)

// definitionHead is the least that a definition takes besides its text.
const definitionHead = 3

// symbol turns a Symbol or a Definition into the String that it stands for.
func (r *Reader) symbol(t *Token) *fault.Fault {
	if r.ignoreSymbols {
		return nil
	}
	text, f := r.lookUp(t)
	if f == nil && t.Kind == Symbol {
		f = r.countSpelled(len(text), t.Start)
	}
	if f != nil {
		return f
	}
	t.Kind, t.Data, t.Owned = String, text, true
	return r.checkText(t)
}

// lookUp returns the text of a Symbol, or records that of a Definition.
func (r *Reader) lookUp(t *Token) ([]byte, *fault.Fault) {
	if r.Symbols == nil {
		r.Symbols = new(Symbols)
	}
	s := r.Symbols
	text, known := s.text[t.Arg]
	switch {
	case t.Kind == Symbol && !known:
		return nil, fault.New(fault.ErrSyntax, t.Start, "the symbol %d was never defined", t.Arg)
	case t.Kind == Symbol:
		return text, nil
	}

	growth := len(t.Data) - len(text)
	if !known {
		growth += definitionHead
	}
	if s.MaxBytes > 0 && growth > s.MaxBytes-s.size {
		return nil, fault.New(fault.ErrLimit, t.Start, "the symbols defined so far are longer than MaxBytes (%d)", s.MaxBytes)
	}
	if f := r.Spend(uint64(len(t.Data))+block.MapGrowth(len(s.text), 32), t.Start); f != nil {
		return nil, f
	}
	if s.text == nil {
		s.text = map[uint64][]byte{}
	}
	if r.looksAhead {
		s.remember(t.Arg)
	}
	text = bytes.Clone(t.Data)
	s.text[t.Arg], s.size = text, s.size+growth
	return text, nil
}

// countSpelled counts the n bytes for which the symbol at start stands.
func (r *Reader) countSpelled(n, start int) *fault.Fault {
	s := r.Symbols
	inValue, inStream := r.symbolText+uint64(n), s.spelled+uint64(n)
	allowed := freeSymbolText + symbolTextPerByte*uint64(r.Pos)
	switch {
	case inValue > allowed || inStream > allowed+symbolTextPerByte*uint64(s.offset):
		return fault.New(fault.ErrLimit, start, "symbols make the input more than %d times as long", symbolTextPerByte)
	case s.MaxBytes > 0 && uint64(len(r.Src))+inValue > uint64(s.MaxBytes):
		return fault.New(fault.ErrLimit, start, "with its symbols spelled out, the value is longer than MaxBytes (%d)", s.MaxBytes)
	}
	r.symbolText, s.spelled = inValue, inStream
	return nil
}

// HasSymbols reports whether a value may define something for later ones.
func (s *Syntax) HasSymbols() bool { return s.hasSymbols }

// Lend returns the Data of t for a hook, which may change it. A symbol's text is
// copied, since strings that were decoded earlier share it.
func (t *Token) Lend() []byte {
	if t.Owned {
		return bytes.Clone(t.Data)
	}
	return slices.Clip(t.Data)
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
			if need := len(spelled) + t.Start - copied + MaxSize + len(t.Data); need > cap(spelled) {
				if f := r.Spend(2*uint64(need), start); f != nil {
					return nil, f
				}
				spelled = append(make([]byte, 0, 2*need), spelled...)
			}
			spelled = r.Syntax.Strings.Append(append(spelled, r.Src[copied:t.Start]...), uint64(len(t.Data)))
			spelled, copied = append(spelled, t.Data...), r.Pos
		}
	}
	if copied == start {
		return r.Src[start:end:end], nil
	}
	return append(spelled, r.Src[copied:end]...), nil
}
