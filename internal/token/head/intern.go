package head

import "github.com/taut/taut/internal/fault"

// vmihailenco/msgpack numbers the strings of fields that have its option "intern",
// and writes a repeated one as an extension that holds the number.
const (
	internedExt      = -128
	shortestInterned = 3
	mostInterned     = 1<<16 - 1
)

// Intern gives the next number to the string that comes next, and leaves it unread.
func (r *Reader) Intern() *fault.Fault {
	var t Token
	if f := r.Next(&t); f != nil {
		return f
	}
	if r.Pos = t.Start; r.Symbols == nil {
		r.Symbols = new(Symbols)
	}
	count := len(r.Symbols.text)
	if len(t.Data) < shortestInterned || count >= mostInterned {
		return nil
	}
	r.Symbols.interned, t.Kind, t.Arg = true, Definition, uint64(count)
	_, f := r.lookUp(&t)
	return f
}

// interned turns the extension t into the String that it stands for. It stays an
// extension unless Intern has been given a string.
func (r *Reader) interned(t *Token) *fault.Fault {
	if r.Symbols == nil || !r.Symbols.interned || len(t.Data) == 0 || len(t.Data) > 4 {
		return nil
	}
	t.Kind, t.Arg = Symbol, leftAligned(t.Data)>>(64-8*len(t.Data))
	return r.symbol(t)
}
