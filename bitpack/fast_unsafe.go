package bitpack

import (
	"reflect"
	"slices"
	"unsafe"
)

// Each entry point of this file gives a fixed layout straight to its kernel, and
// leaves everything else, failures included, to a function out of line.

// Append appends the bits of v to dst, as [Marshal] returns them. On an error it
// returns dst at its old length.
func Append(dst []byte, v any) ([]byte, error) {
	if m := messages[top].Load(reflect.TypeOf(v)); m != nil && m.program != nil {
		if at := reflect.ValueOf(v).UnsafePointer(); at != nil {
			out := extend(dst, m.size)
			if m.program.Pack(&out[len(dst)], at) {
				return out, nil
			}
		}
	}
	return Config{}.Append(dst, v)
}

// Unmarshal decodes the start of src into what v points to. It ignores bytes
// that follow, since a header is usually followed by a payload.
func Unmarshal(src []byte, v any) error {
	if m := messages[top].Load(reflect.TypeOf(v)); m != nil && m.program != nil && len(src) >= m.size {
		if at := reflect.ValueOf(v).UnsafePointer(); at != nil {
			m.program.Unpack(at, unsafe.SliceData(src))
			return nil
		}
	}
	return Config{}.Unmarshal(src, v)
}

// Append appends the bits of v to dst, padded with zeros to a whole byte. On an
// error it returns dst at its old length.
func (c *Codec[T]) Append(dst []byte, v *T) ([]byte, error) {
	if c.codec.packer != nil && v != nil {
		out := extend(dst, c.codec.size)
		if c.codec.packer.Pack(&out[len(dst)], unsafe.Pointer(v)) {
			return out, nil
		}
	}
	return c.codec.append(dst, addressOf(v))
}

// Decode reads one value from the start of src, and returns the bytes that it
// took; more may follow. If the layout has a fixed width and src is too short,
// v is left alone.
func (c *Codec[T]) Decode(src []byte, v *T) (n int, err error) {
	if c.codec.unpacker != nil && len(src) >= c.codec.size && v != nil {
		c.codec.unpacker.Unpack(unsafe.Pointer(v), unsafe.SliceData(src))
		return c.codec.size, nil
	}
	return c.codec.decode(src, addressOf(v))
}

// AppendSlice appends the values one after another, each padded to a whole
// byte. On an error it returns dst at its old length.
func (c *Codec[T]) AppendSlice(dst []byte, vs []T) ([]byte, error) {
	if c.codec.packer != nil && len(vs) > 0 {
		out := extend(dst, len(vs)*c.codec.size)
		if c.codec.packer.PackSlice(&out[len(dst)], unsafe.Pointer(&vs[0]), len(vs)) {
			return out, nil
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

// extend lengthens dst by n bytes of no particular value.
func extend(dst []byte, n int) []byte { return slices.Grow(dst, n)[:len(dst)+n] }
