package head

import (
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/fault"
)

// ReadString reads a text or byte string into p.
func (r *Reader) ReadString(p *string) *fault.Fault {
	if l, word := r.Peek(); l.IsString() && !r.Strict {
		if text, n := r.Src[r.Pos+int(l.Size):], l.Arg(word); n <= uint64(len(text)) {
			r.Pos += int(l.Size) + int(n)
			switch {
			case r.Borrow:
				*p = block.Borrow(text[:n])
			case len(text) >= block.Short && r.Blocks.TakesShort(int(n)):
				*p = r.Blocks.ShortString((*[block.Short]byte)(text), int(n))
			default:
				*p = r.Blocks.String(text[:n], TextAhead(int(n), len(text)))
			}
			return nil
		}
	}
	var t Token
	if f := r.Text(&t); f != nil || t.IsNil() {
		return f
	}
	if t.Kind == Bytes {
		t.Kind = String // which Strict checks
		if f := r.checkText(&t); f != nil {
			return f
		}
	}
	*p = r.KeepString(&t)
	return nil
}

// TextAhead guesses how much text there is in rest bytes that start with a string
// of n. Keys and numbers take about half.
func TextAhead(n, rest int) int { return n + (rest-n)>>1 }

// PlainString reads a string that is all there and needs no check, if one is next.
func (r *Reader) PlainString() ([]byte, bool) {
	if l, word := r.Peek(); l.IsString() && !r.Strict {
		if text, n := r.Src[r.Pos+int(l.Size):], l.Arg(word); n <= uint64(len(text)) {
			r.Pos += int(l.Size) + int(n)
			return text[:n], true
		}
	}
	return nil, false
}

// Text reads nil, or a text or byte string, into t.
func (r *Reader) Text(t *Token) *fault.Fault {
	if f := r.untagged(t); f != nil {
		return f
	}
	if t.Kind != String && t.Kind != Bytes && !t.IsNil() {
		return t.Mismatch("a string")
	}
	return nil
}

// KeepString returns the Data of t, the last token read, as a value may hold it.
func (r *Reader) KeepString(t *Token) string {
	if r.Borrow || t.Owned {
		return block.Borrow(t.Data)
	}
	return r.Blocks.String(t.Data, r.Rest()+len(t.Data))
}

// KeepBytes is KeepString for bytes. It reuses the capacity of old, and never
// returns nil.
func (r *Reader) KeepBytes(old []byte, t *Token) []byte {
	n := len(t.Data)
	switch {
	case r.Borrow && !t.Owned && n > 0:
		return t.Data[:n:n]
	case old != nil && n <= cap(old) && !r.Borrow:
		return append(old[:0], t.Data...)
	}
	return append(r.Blocks.Bytes(n, r.Rest()+n)[:0], t.Data...)
}

// ReadBytes reads a byte or text string, or an array of integers, into p. Nil
// makes it nil.
func (r *Reader) ReadBytes(p *[]byte) *fault.Fault {
	var t Token
	if f := r.untagged(&t); f != nil {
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
		clear(*p)
		return r.byteElements(*p)
	default:
		return t.Mismatch("a byte string")
	}
	return nil
}

// ReadByteArray is ReadBytes for a Go array, whose end it fills with zeros. Nil
// leaves it alone.
func (r *Reader) ReadByteArray(dst []byte) *fault.Fault {
	var t Token
	if f := r.untagged(&t); f != nil || t.IsNil() {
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
	if f := readIntegers(r, dst); f != nil {
		return f
	}
	r.Leave()
	return nil
}

// ReadRaw reads the bytes of one value into p.
func (r *Reader) ReadRaw(p *[]byte) *fault.Fault {
	raw, f := r.Raw()
	if f == nil {
		*p = r.KeepBytes(*p, &Token{Data: raw})
	}
	return f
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
