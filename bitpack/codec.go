package bitpack

import (
	"reflect"
	"slices"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel"
	"github.com/taut/taut/internal/options"
)

// A Codec encodes and decodes values of the type T, with no lookup for each
// call. Make one with [For].
type Codec[T any] struct{ codec codec }

// codec is the part of a Codec that does not depend on T.
type codec struct {
	packer   *kernel.Program // nil unless one kernel call does a whole value
	unpacker *kernel.Program // also nil if Strict has bits to check
	size     int             // what they read and write

	// Quicker twins of those two, which some layouts of eight bytes have.
	wordPacker   *kernel.WordPacker
	wordUnpacker *kernel.WordUnpacker

	message *message
	options options.Set
}

// For returns the Codec for T, or [taut.ErrUnsupportedType] with the field whose
// type or tag cannot be used. See [With] for the options.
func For[T any](opts ...taut.Option) (*Codec[T], error) {
	m := messageFor(reflect.TypeFor[*T](), top)
	if m.refusal != nil {
		return nil, m.public(m.refusal)
	}
	return &Codec[T]{m.codec(options.Resolve(opts))}, nil
}

func (m *message) codec(o options.Set) codec {
	c := codec{packer: m.program, unpacker: m.program, size: m.size, message: m, options: o}
	if m.program != nil {
		c.wordPacker, c.wordUnpacker = m.program.WordPacker(), m.program.WordUnpacker()
		if o.Strict && (m.plan.whole.reserved || m.plan.Bits%8 != 0) {
			c.unpacker, c.wordUnpacker = nil, nil
		}
	}
	return c
}

// The methods below take any layout, and find the field that made a kernel fail.

func (c *codec) append(dst []byte, v address) ([]byte, error) {
	if v.isNil() {
		return dst, c.message.public(nilPointer())
	}
	if c.packer != nil && cap(dst)-len(dst) < c.size {
		if dst = slices.Grow(dst, c.size); c.packer.Pack(spare(dst), v.p) {
			return dst[:len(dst)+c.size], nil
		}
	}
	dst, f := c.message.append(dst, v, &c.options)
	return dst, c.message.public(f)
}

func (c *codec) decode(src []byte, v address) (int, error) {
	if v.isNil() {
		return 0, c.message.public(nilPointer())
	}
	n, f := c.message.decode(src, 0, v, &c.options, nil)
	return n, c.message.public(f)
}

func (c *codec) appendEach(dst []byte, first address, n int) ([]byte, error) {
	m, out := c.message, dst
	f := c.refuseRest(n)
	for i := 0; i < n && f == nil; i++ {
		if out, f = m.append(out, first.index(m.plan, i), &c.options); f != nil {
			f.Index(i)
		}
	}
	if f != nil {
		return dst, m.public(f)
	}
	return out, nil
}

func (c *codec) decodeEach(src []byte, first address, n int) (end int, err error) {
	m := c.message
	if f := c.refuseRest(n); f != nil {
		return 0, m.public(f)
	}
	i := 0
	if size := (m.plan.Bits + 7) / 8; size > 0 && size*int64(n) > int64(len(src)) {
		i = len(src) / int(size) // go straight to the one that fails, and leave the others alone
		end = i * int(size)
	}
	for ; i < n; i++ {
		var f *fault.Fault
		if end, f = m.decode(src, end, first.index(m.plan, i), &c.options, nil); f != nil {
			return 0, m.public(f.Index(i))
		}
	}
	return end, nil
}

func (c *codec) refuseRest(n int) *fault.Fault {
	if n > 1 && c.message.takesRest {
		return fault.Unsupported("the first value's rest would take all the others: frame each value, or give the field a size or prefix")
	}
	return nil
}
