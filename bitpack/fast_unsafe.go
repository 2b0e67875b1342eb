package bitpack

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/taut/taut/internal/engine/packed"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
)

// Each entry point of this file is inlined into its caller, and makes one call: to a
// kernel for a fixed layout, to generated code, or to the program. The last takes
// everything, and finds the field that made a kernel fail.

// Append appends the bits of v to dst, as [Marshal] returns them. On an error it
// returns dst at its old length.
func Append(dst []byte, v any) ([]byte, error) {
	if m := messages[packed.Message].LoadFor(v); m != nil && m.direct {
		return m.plain.appendOne(dst, memory.In(v).Unsafe())
	}
	return appendAny(dst, v)
}

// appendAny and unmarshalAny keep a Config out of the fast paths' frames.
//
//go:noinline
func appendAny(dst []byte, v any) ([]byte, error) { return Config{}.Append(dst, v) }

//go:noinline
func unmarshalAny(m *message, src []byte, v any) error {
	if m == nil || !m.direct {
		return Config{}.Unmarshal(src, v)
	}
	_, err := m.plain.decodeOne(src, memory.In(v).Unsafe())
	return err
}

// Unmarshal decodes the start of src into what v points to. It ignores bytes
// that follow, since a header is usually followed by a payload.
func Unmarshal(src []byte, v any) error {
	return inline.One(func() error {
		m := messages[packed.Message].LoadFor(v)
		if m != nil && m.kernel != nil && len(src) >= m.size {
			if at := memory.In(v); !at.IsNil() {
				m.kernel.Unpack(at.Unsafe(), memory.First(src).Uint8())
				return nil
			}
		}
		return unmarshalAny(m, src, v)
	})
}

// Append appends the bits of v to dst, padded with zeros to a whole byte. On an
// error it returns dst at its old length.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	return c.codec.appendOne(dst, unsafe.Pointer(v))
}

func (c *codec) appendOne(dst []byte, at unsafe.Pointer) ([]byte, error) {
	return inline.Two(func() ([]byte, error) {
		v := memory.Of((*struct{})(at))
		if at != nil {
			if c.wordPacker != nil && cap(dst)-len(dst) >= 8 {
				if word, fits := c.wordPacker.Pack(at); fits {
					binary.LittleEndian.PutUint64(memory.As[[8]byte](spare(dst))[:], word)
					return dst[:len(dst)+8], nil
				}
			}
			if g := c.generated.Load(); g != nil {
				return g.Append(dst, v, &c.options)
			}
			if n := len(dst) + c.size; c.packer != nil && uint(n) <= uint(cap(dst)) && c.packer.Pack(spare(dst).Uint8(), at) {
				return dst[:n], nil
			}
		}
		return c.encoder.Append(dst, v, &c.options)
	})
}

// Decode reads one value from the start of src, and returns the bytes that it
// took; more may follow. If the layout has a fixed width and src is too short,
// v is left alone.
func (c *Codec[T]) Decode(src []byte, v *T) (n int, err error) {
	return c.codec.decodeOne(src, unsafe.Pointer(v))
}

func (c *codec) decodeOne(src []byte, at unsafe.Pointer) (int, error) {
	return inline.Two(func() (int, error) {
		v := memory.Of((*struct{})(at))
		if at != nil {
			if c.wordUnpacker != nil && len(src) >= 8 {
				c.wordUnpacker.Unpack(at, binary.LittleEndian.Uint64(src))
				return 8, nil
			}
			if g := c.generated.Load(); g != nil {
				return g.Decode(src, v, &c.options)
			}
			if n := c.size; c.unpacker != nil && len(src) >= n {
				c.unpacker.Unpack(at, memory.First(src).Uint8())
				return n, nil
			}
		}
		return c.decoder.Decode(src, v, &c.options)
	})
}

// AppendSlice appends the values one after another, each padded to a whole
// byte. On an error it returns dst at its old length.
func (c *Codec[T]) AppendSlice(dst []byte, vs []T) ([]byte, error) {
	if c.codec.packer != nil && len(vs) > 0 {
		n := len(vs) * c.codec.size
		if out := slices.Grow(dst, n); c.codec.packer.PackSlice(spare(out).Uint8(), memory.First(vs).Unsafe(), len(vs)) {
			return out[:len(dst)+n], nil
		}
	}
	return c.codec.appendEach(dst, memory.First(vs), len(vs))
}

// DecodeSlice fills all of vs from what [Codec.AppendSlice] wrote, and returns
// the bytes that it took. If the layout has a fixed width and src is too short,
// vs is left alone.
func (c *Codec[T]) DecodeSlice(src []byte, vs []T) (n int, err error) {
	// A value is no larger on the wire than in memory, so this cannot overflow.
	if n = len(vs) * c.codec.size; c.codec.unpacker != nil && n > 0 && len(src) >= n {
		c.codec.unpacker.UnpackSlice(memory.First(vs).Unsafe(), &src[0], len(vs))
		return n, nil
	}
	return c.codec.decodeEach(src, memory.First(vs), len(vs))
}

// spare returns the first spare byte of dst, which must have one.
func spare(dst []byte) memory.Pointer { return memory.First(dst).Add(len(dst)) }
