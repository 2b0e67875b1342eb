package head

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/kernel/scan"
)

// ReadString reads a text or byte string into p.
func (r *Reader) ReadString(p *string) *fault.Fault {
	if r.QuickString(p) {
		return nil
	}
	return r.anyString(p)
}

// IsValidText reports whether text is UTF-8.
func IsValidText(text []byte) bool {
	switch n := len(text); {
	case n >= 64:
		return scan.Valid(text)
	case n >= 8: // most short text is ASCII, which needs no call
		seen := binary.LittleEndian.Uint64(text[n-8:])
		for i := 0; i < n-8; i += 8 {
			seen |= binary.LittleEndian.Uint64(text[i:])
		}
		if seen&0x8080808080808080 == 0 {
			return true
		}
	}
	return utf8.Valid(text)
}

func (r *Reader) anyString(p *string) *fault.Fault {
	start := r.Pos
	if text, ok := r.PlainString(); ok {
		*p = r.KeepString(text, false)
		return r.Blocks.Check(start)
	}
	var t Token
	if f := r.Text(&t); f != nil || t.IsNil() {
		return f
	}
	return r.storeString(p, &t)
}

func (r *Reader) storeString(p *string, t *Token) *fault.Fault {
	if t.Kind == Bytes {
		t.Kind = String // which Strict checks
		if f := r.checkText(t); f != nil {
			return f
		}
	}
	*p = r.KeepString(t.Data, t.Owned)
	return r.Blocks.Check(t.Start)
}

// PlainString reads a Short string that is all there and needs no check, if one is next.
func (r *Reader) PlainString() (text []byte, ok bool) { return r.shortData(String) }

func (r *Reader) shortData(want Kind) (data []byte, ok bool) {
	return inline.Two(func() ([]byte, bool) {
		l, n := r.peekShort()
		body := r.Pos + int(l.Size)
		if l.Short != want || body+n > len(r.Src) || want == String && r.Strict && !IsValidText(r.Src[body:body+n]) {
			return nil, false
		}
		r.Pos = body + n
		return r.Src[body:r.Pos], true
	})
}

// Text reads nil, or a text or byte string, into t.
func (r *Reader) Text(t *Token) *fault.Fault { return r.textOrBytes(t, forText) }

// Binary is Text for a target that takes it as bytes.
func (r *Reader) Binary(t *Token) *fault.Fault { return r.textOrBytes(t, forBytes) }

func (r *Reader) textOrBytes(t *Token, want target) *fault.Fault {
	if f := r.passTags(t, want); f != nil {
		return f
	}
	if t.Kind != String && t.Kind != Bytes && !t.IsNil() {
		return t.Mismatch("a string")
	}
	return nil
}

// KeepString returns text, which was just read, as a value may hold it. See Token for owned.
// Past MaxMemory it may be empty, so call Blocks.Check afterwards.
func (r *Reader) KeepString(text []byte, owned bool) string {
	return inline.One(func() string {
		if owned && len(text) > block.Largest && r.Syntax.hasSymbols {
			r.Blocks.Spend(uint64(len(text))) // each use of a long symbol keeps it alive
		}
		if r.Borrow || owned {
			return block.Borrow(text)
		}
		return r.Blocks.String(text, len(text)+r.Rest()>>1) // keys and numbers take about half of what is left
	})
}

// KeepBytes is KeepString for bytes. It reuses the capacity of old, and returns
// nil only past MaxMemory.
func (r *Reader) KeepBytes(old []byte, t *Token) []byte {
	n := len(t.Data)
	switch {
	case r.Borrow && !t.Owned && n > 0:
		return t.Data[:n:n]
	case old != nil && n <= cap(old) && !r.Borrow:
		return append(old[:0], t.Data...)
	}
	kept := r.Blocks.Bytes(n, r.Rest()+n)
	copy(kept, t.Data)
	return kept
}

// ReadBytes reads a byte or text string, or an array of integers, into p. Nil
// makes it nil.
func (r *Reader) ReadBytes(p *[]byte) *fault.Fault {
	start := r.Pos
	if data, ok := r.shortData(Bytes); ok {
		*p = r.KeepBytes(*p, &Token{Data: data})
		return r.Blocks.Check(start)
	}
	var t Token
	if f := r.passTags(&t, forBytes); f != nil {
		return f
	}
	switch t.Kind {
	case Nil, Undefined:
		*p = nil
	case Bytes, String:
		*p = r.KeepBytes(*p, &t)
	case Array:
		n, f := r.Claim(&t, 1)
		if f != nil {
			return f
		}
		*p = r.Blocks.Bytes(n, r.Rest())
		if f := r.Blocks.Check(start); f != nil {
			return f
		}
		clear(*p)
		return r.byteElements(*p)
	default:
		return t.Mismatch("a byte string")
	}
	return r.Blocks.Check(start)
}

// ReadByteArray is ReadBytes for a Go array, whose end it fills with zeros. Nil
// leaves it alone.
func (r *Reader) ReadByteArray(dst []byte) *fault.Fault {
	var t Token
	if f := r.passTags(&t, forBytes); f != nil || t.IsNil() {
		return f
	}
	n := len(t.Data)
	switch t.Kind {
	case Bytes, String:
	case Array:
		var f *fault.Fault
		if n, f = r.Claim(&t, 1); f != nil {
			return f
		}
	default:
		return t.Mismatch("a byte string")
	}
	if n > len(dst) {
		return TooLong(t.Start, n, len(dst))
	}
	clear(dst[copy(dst, t.Data):])
	if t.Kind == Array {
		return r.byteElements(dst[:n])
	}
	return nil
}

func (r *Reader) byteElements(dst []byte) *fault.Fault {
	if f := readIntegers(r, dst, 0); f != nil {
		return f
	}
	r.Leave()
	return nil
}

// ReadRaw reads the bytes of one value into p.
func (r *Reader) ReadRaw(p *[]byte) *fault.Fault {
	start := r.Pos
	raw, f := r.Raw()
	if f != nil {
		return f
	}
	*p = r.KeepBytes(*p, &Token{Data: raw})
	return r.Blocks.Check(start)
}

// Extension reads nil or an extension into t.
func (r *Reader) Extension(t *Token) *fault.Fault {
	if f := r.Next(t); f != nil {
		return f
	}
	if t.Kind == Time && r.Syntax.TimeIsExt {
		t.Kind = Ext
	}
	if t.Kind != Ext && !t.IsNil() {
		return t.Mismatch("an extension")
	}
	return nil
}

// ExtensionOf is Extension for one type alone. A byte string will do as well,
// which is what a writer that does not know the extension gives.
func (r *Reader) ExtensionOf(ext int8, t *Token) *fault.Fault {
	if r.nextKind() == Bytes {
		return r.Next(t)
	}
	if f := r.Extension(t); f != nil || t.IsNil() {
		return f
	}
	if t.Ext != ext {
		return fault.New(fault.ErrMismatch, t.Start, "found the extension %d, want %d", t.Ext, ext)
	}
	return nil
}
