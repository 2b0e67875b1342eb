package bitpack

import (
	"reflect"
	"sync/atomic"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/options"
	"github.com/taut/taut/internal/token/bittoken"
)

// A Codec encodes and decodes values of the type T, with no lookup for each
// call. Make one with [For].
type Codec[T any] struct{ codec codec }

// codec is the part of a Codec that does not depend on T.
type codec struct {
	packer   *kernel.Program // nil unless one kernel call does a whole value
	unpacker *kernel.Program // also nil if Strict has bits to check
	size     int             // the bytes that one such value takes on the wire

	// Quicker twins of those two, which some layouts of eight bytes have.
	wordPacker   *kernel.WordPacker
	wordUnpacker *kernel.WordUnpacker

	// generated is where the type's generated code is, or will be once it registers.
	generated        *atomic.Pointer[packed.Generated]
	encoder, decoder *packed.Code

	message *message
	options options.Set
}

// For returns the Codec for T, or [taut.ErrUnsupportedType] with the field whose
// type or tag cannot be used. See [With] for the options.
func For[T any](opts ...taut.Option) (*Codec[T], error) {
	m := messageFor(reflect.TypeFor[*T](), packed.Message)
	if m.TypeFault != nil {
		return nil, m.Public(m.TypeFault)
	}
	return &Codec[T]{m.codec(options.Resolve(opts))}, nil
}

func (m *message) codec(o options.Set) codec {
	c := codec{
		packer: m.kernel, unpacker: m.kernel, size: m.size,
		generated: &m.Generated, encoder: m.Encoder(&o), decoder: m.Decoder(&o), message: m, options: o,
	}
	if !c.decoder.AllowsGenerated(&o) {
		c.generated = new(atomic.Pointer[packed.Generated])
	}
	if m.kernel != nil {
		c.wordPacker, c.wordUnpacker = m.kernel.WordPacker(), m.kernel.WordUnpacker()
		if o.Strict && m.skips {
			c.unpacker, c.wordUnpacker = nil, nil
		}
	}
	return c
}

// The methods below take any layout, and find the field that made a kernel fail.
// An error has to name the element, so generated code serves only until it has one,
// and not at all if that would run a hook twice.

func (c *codec) appendEach(dst []byte, first memory.Pointer, n int) ([]byte, error) {
	m, out := c.message, dst
	if f := c.refuseRest(n); f != nil {
		return dst, m.Public(f)
	}
	for i := range n {
		v := first.Field(uintptr(i) * m.Root.Size)
		if !m.CallsUser {
			if longer, err := c.encoder.AppendBest(out, v, &c.options); err == nil {
				out = longer
				continue
			}
		}
		var f *fault.Fault
		if out, f = m.AppendAt(out, v, &c.options, nil); f != nil {
			return dst, m.Public(f.Index(i))
		}
	}
	return out, nil
}

func (c *codec) decodeEach(src []byte, first memory.Pointer, n int) (end int, err error) {
	m := c.message
	if f := c.refuseRest(n); f != nil {
		return 0, m.Public(f)
	}
	i := 0
	if c.size > 0 && int64(c.size)*int64(n) > int64(len(src)) {
		i = len(src) / c.size // go straight to the one that fails, and leave the others alone
		end = i * c.size
	}
	o := c.options // what is left of MaxMemory goes from each value to the next
	for ; i < n; i++ {
		v := first.Field(uintptr(i) * m.Root.Size)
		if !m.CallsUser && o.MaxMemory == 0 {
			if took, err := c.decoder.DecodeBest(src[end:], v, &c.options); err == nil {
				end += took
				continue
			}
		}
		var r bittoken.Reader
		var f *fault.Fault
		m.StartReader(&r, src, end, &o)
		if end, f = m.ReadMessage(&r, v, nil); f != nil {
			return 0, m.Public(f.Index(i))
		}
		if o.MaxMemory > 0 {
			o.MaxMemory = max(int(r.Affordable(int64(o.MaxMemory), 1)), 1)
		}
	}
	return end, nil
}

func (c *codec) refuseRest(n int) *fault.Fault {
	if n > 1 && c.message.TakesRest {
		return fault.Unsupported("the first value's rest would take all the others: frame each value, or give the field a size or prefix")
	}
	return nil
}
