package bitpack

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/typecache"
)

// Each entry point of this file gives a fixed layout straight to its kernel, and
// leaves everything else, failures included, to a function out of line.

// Append appends the bits of v to dst, as [Marshal] returns them. On an error it
// returns dst at its old length.
func Append(dst []byte, v any) ([]byte, error) {
	if m := messages[top].LoadFor(v); m != nil && m.program != nil {
		return m.plain.appendOne(dst, typecache.PointerIn(v))
	}
	return appendAny(dst, v)
}

// appendAny and unmarshalAny keep a Config out of the fast paths' frames.
//
//go:noinline
func appendAny(dst []byte, v any) ([]byte, error) { return Config{}.Append(dst, v) }

//go:noinline
func unmarshalAny(src []byte, v any) error { return Config{}.Unmarshal(src, v) }

// Unmarshal decodes the start of src into what v points to. It ignores bytes
// that follow, since a header is usually followed by a payload.
func Unmarshal(src []byte, v any) error {
	return inline.One(func() error {
		if m := messages[top].LoadFor(v); m != nil && m.program != nil && len(src) >= m.size {
			if at := typecache.PointerIn(v); at != nil {
				m.program.Unpack(at, unsafe.SliceData(src))
				return nil
			}
		}
		return unmarshalAny(src, v)
	})
}

// Append appends the bits of v to dst, padded with zeros to a whole byte. On an
// error it returns dst at its old length.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	return c.codec.appendOne(dst, unsafe.Pointer(v))
}

func (c *codec) appendOne(dst []byte, v unsafe.Pointer) ([]byte, error) {
	return inline.Two(func() ([]byte, error) {
		if c.wordPacker != nil && v != nil && cap(dst)-len(dst) >= 8 {
			if word, fits := c.wordPacker.Pack(v); fits {
				binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Pointer(spare(dst)))[:], word)
				return dst[:len(dst)+8], nil
			}
		}
		n := len(dst) + c.size
		if c.packer != nil && v != nil && uint(n) <= uint(cap(dst)) && c.packer.Pack(spare(dst), v) {
			return dst[:n], nil
		}
		return c.append(dst, address{v})
	})
}

// Decode reads one value from the start of src, and returns the bytes that it
// took; more may follow. If the layout has a fixed width and src is too short,
// v is left alone.
func (c *Codec[T]) Decode(src []byte, v *T) (n int, err error) {
	return c.codec.decodeOne(src, unsafe.Pointer(v))
}

func (c *codec) decodeOne(src []byte, v unsafe.Pointer) (int, error) {
	return inline.Two(func() (int, error) {
		if c.wordUnpacker != nil && len(src) >= 8 && v != nil {
			c.wordUnpacker.Unpack(v, binary.LittleEndian.Uint64(src))
			return 8, nil
		}
		if n := c.size; c.unpacker != nil && len(src) >= n && v != nil {
			c.unpacker.Unpack(v, unsafe.SliceData(src))
			return n, nil
		}
		return c.decode(src, address{v})
	})
}

// AppendSlice appends the values one after another, each padded to a whole
// byte. On an error it returns dst at its old length.
func (c *Codec[T]) AppendSlice(dst []byte, vs []T) ([]byte, error) {
	if c.codec.packer != nil && len(vs) > 0 {
		n := len(vs) * c.codec.size
		if out := slices.Grow(dst, n); c.codec.packer.PackSlice(spare(out), unsafe.Pointer(&vs[0]), len(vs)) {
			return out[:len(dst)+n], nil
		}
	}
	return c.codec.appendEach(dst, addressOfFirst(vs), len(vs))
}

// DecodeSlice fills all of vs from what [Codec.AppendSlice] wrote, and returns
// the bytes that it took. If the layout has a fixed width and src is too short,
// vs is left alone.
func (c *Codec[T]) DecodeSlice(src []byte, vs []T) (n int, err error) {
	// A value is no larger on the wire than in memory, so this cannot overflow.
	if n = len(vs) * c.codec.size; c.codec.unpacker != nil && n > 0 && len(src) >= n {
		c.codec.unpacker.UnpackSlice(unsafe.Pointer(&vs[0]), unsafe.SliceData(src), len(vs))
		return n, nil
	}
	return c.codec.decodeEach(src, addressOfFirst(vs), len(vs))
}

// spare returns the first spare byte of dst, which must have one.
func spare(dst []byte) *byte {
	return (*byte)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(dst)), len(dst)))
}
