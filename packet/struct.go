package packet

import (
	"errors"
	"sync"

	"github.com/taut/taut"
	"github.com/taut/taut/bitpack"
)

// Encode writes v as [bitpack.Append] does, padded to a whole byte. Pass a
// pointer to avoid a copy.
func (w *Writer) Encode(v any) {
	if w.err != nil {
		return
	}
	var err error
	if w.buf, err = bitpack.Append(w.buf, v); err != nil {
		w.fail(err)
	}
}

// A bitpack.Reader is handed to hooks, so it cannot live on the stack.
var bitReaders = sync.Pool{New: func() any { return new(bitpack.Reader) }}

// Decode reads what [Writer.Encode] wrote into what v points to. An error's
// offset counts from the start of the packet. A failure may leave v partly
// filled, and after one Decode leaves v alone.
func (r *Reader) Decode(v any) {
	if r.wanted != 0 {
		return
	}
	bits := bitReaders.Get().(*bitpack.Reader)
	*bits = *bitpack.NewReader(r.unread(), bitpack.LSBFirst)
	if err := bits.Decode(v); err != nil {
		r.fail(shifted(err, r.pos))
	} else {
		r.pos += int((bits.Position() + 7) / 8)
	}
	*bits = bitpack.Reader{}
	bitReaders.Put(bits)
}

// shifted returns err with its offset, if it has one, moved on by n bytes.
func shifted(err error, n int) error {
	e, ok := errors.AsType[*taut.Error](err)
	if !ok || e.Offset < 0 {
		return err
	}
	moved := *e
	moved.Offset += int64(n)
	return &moved
}
