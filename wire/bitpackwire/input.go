package bitpackwire

import (
	"bytes"
	"slices"

	"github.com/taut/taut/bitpack"
	"github.com/taut/taut/internal/block"
	"github.com/taut/taut/internal/inline"
	"github.com/taut/taut/internal/memory"
	"github.com/taut/taut/internal/token/bittoken"
)

// The functions of this file read src. Positions and limits are in bits, and the
// caller has checked that the input has what it asks for.

// Load returns the n bits, 1 to 64, at pos.
func Load(src []byte, pos int64, n int, order Order) uint64 {
	return bittoken.Load(src, pos, n, bool(order))
}

// AreZeros reports whether the n bits at pos are.
func AreZeros(src []byte, pos, n int64, order Order) bool {
	return bittoken.AreZeros(src, pos, n, bool(order))
}

// Fits reports whether n things of width bits each are no more than left bits.
func Fits(n, width, left int64) bool { return bittoken.Fits(n, width, left) }

// A Varint is a way to write a number in as few bits as it needs.
type Varint bittoken.Varint

// The ways.
const (
	LEB128 = Varint(bittoken.LEB128)
	QUIC   = Varint(bittoken.QUIC)
	VLQ    = Varint(bittoken.VLQ)
	Golomb = Varint(bittoken.Golomb)
)

// Read returns the number at pos and the bits that it takes, which are 0 if it is not valid.
func (c Varint) Read(src []byte, pos, limit int64, order Order, o *Options) (uint64, int64) {
	if pos&7 == 0 && c != Golomb {
		if x, n := bittoken.ShortestVarint(src[pos>>3:limit>>3], bittoken.Varint(c)); n > 0 {
			return x, 8 * int64(n)
		}
	}
	return bittoken.VarintAt(src, pos, limit, bittoken.Varint(c), bool(order), o.set.Strict)
}

// Append appends x, for any Varint but Golomb.
func (c Varint) Append(dst []byte, x uint64) []byte {
	if x < 1<<6 {
		return append(dst, byte(x))
	}
	return bittoken.AppendVarint(dst, x, bittoken.Varint(c))
}

// Fold maps a signed number to the unsigned one that c writes for it.
func (c Varint) Fold(x uint64) uint64 { return bittoken.Varint(c).Fold(x) }

// Unfold undoes Fold.
func (c Varint) Unfold(raw uint64) uint64 { return bittoken.Varint(c).Unfold(raw) }

// Raw returns the memory of s as bytes.
func Raw[S ~[]E, E ~uint8 | ~int8](s S) []byte { return *memory.Of(&s).Bytes() }

// Window returns the n bytes at pos: a part of src, or a copy if they start inside a byte.
func Window(src []byte, pos, n int64, order Order) []byte {
	if pos&7 == 0 {
		return src[pos>>3:][:n:n]
	}
	return Shift(make([]byte, 0, n), src, pos, n, order)
}

// Shift appends the n bytes at pos to dst.
func Shift(dst, src []byte, pos, n int64, order Order) []byte {
	return bittoken.Shifted(dst, src, pos, n, bool(order))
}

// Bytes returns b, or else a copy in the memory of old.
func Bytes(old, b []byte, o *Options) []byte {
	return inline.One(func() []byte {
		if !o.set.Borrow {
			return append(old[:0], b...)
		}
		if len(b) == 0 {
			return old[:0:0] // its capacity may be an earlier input
		}
		return b
	})
}

// BytesAt is Bytes for the n bytes at pos.
func BytesAt(old, src []byte, pos, n int64, order Order, o *Options) []byte {
	if o.set.Borrow {
		return Bytes(old, Window(src, pos, n, order), o)
	}
	return Shift(slices.Grow(old[:0], int(n)), src, pos, n, order)
}

// As returns b as another type of slice.
func As[S ~[]E, E ~uint8 | ~int8](b []byte) S { return *memory.As[S](memory.Of(&b)) }

// Text returns b as a string.
func Text(b []byte, o *Options) string {
	if o.set.Borrow {
		return block.Borrow(b)
	}
	return string(b)
}

// SharedText is Text for the first n bytes of rest, which is all that is left of the
// input. Strings near its end are cut from one copy, which shared keeps.
func SharedText(shared *string, rest []byte, n int64, o *Options) string {
	if o.set.Borrow || n <= 1 || len(rest) > bittoken.MaxSharedText {
		return Text(rest[:n], o)
	}
	if *shared == "" {
		*shared = string(rest)
	}
	return (*shared)[len(*shared)-len(rest):][:n]
}

// Find returns how many bytes come before the first term from pos on, or -1.
func Find(src []byte, pos, limit int64, term byte, order Order) int64 {
	if pos&7 == 0 {
		return int64(bytes.IndexByte(src[pos>>3:limit>>3], term))
	}
	for at := pos; at+8 <= limit; at += 8 {
		if Load(src, at, 8, order) == uint64(term) {
			return (at - pos) >> 3
		}
	}
	return -1
}

// Unpadded returns b without the zeros at its end.
func Unpadded(b []byte) []byte { return bytes.TrimRight(b, "\x00") }

// CString returns what comes before the first term in b, and whether the rest may be skipped.
func CString(b []byte, term byte, o *Options) ([]byte, bool) {
	text, padding := bittoken.CutAt(b, term)
	return text, !o.set.Strict || bittoken.IsPadding(padding, term)
}

// Reserve returns s with no elements, and with room for as many of count as may be
// trusted. An element takes so many bits, or -1 if that varies.
func Reserve[S ~[]E, E any](s S, count, bits int64) S {
	if count > int64(cap(s)) {
		s = Resize(s, int(bittoken.Trusted(count, bits, memory.SizeOf[E]())))
	}
	return s[:0]
}

// Clear makes *v zero, for a type that need not be named.
func Clear[T any](v *T) {
	var zero T
	*v = zero
}

// A Context is what surrounds a value that codes itself.
type Context struct {
	Origin  int64 // the bit that align counts from
	Depth   int
	Bounded bool // by a size or prefix
	Order   Order
}

func (c Context) inner() bittoken.Context {
	return bittoken.Context{Origin: c.Origin, Depth: c.Depth, Bounded: c.Bounded, MSB: bool(c.Order)}
}

// Hook runs a type's UnmarshalBits at pos, and returns where that ended, or -1.
func (l *Log) Hook(src []byte, pos, limit int64, c Context, o *Options, unmarshal func(*bitpack.Reader) error) int64 {
	var r bittoken.Reader
	r.Start(src, 0, false, o.MaxDepth())
	r.SetOptions(o.set.Strict, o.set.Borrow)
	r.KeepSums(o.set.KeepSums)
	r.SetContext(c.inner())
	r.Move(pos, limit)
	r.Use(&l.hooks)
	if r.Hook(func(r *bittoken.Reader) error { return unmarshal((*bitpack.Reader)(r)) }) != nil {
		return -1
	}
	return r.Tell()
}
