package bittoken

import (
	"encoding/binary"
	"math/bits"

	"github.com/taut/taut/internal/fault"
)

// A Varint is a way to write a number in as few bits as it needs. Each is
// negative, so that it can stand in for a width.
type Varint int

const (
	LEB128 Varint = -1 - iota // groups of 7 bits, the least significant first; zigzag if signed
	QUIC                      // 1, 2, 4 or 8 big-endian bytes, whose first two bits say how many
	VLQ                       // groups of 7 bits, the most significant first
	Golomb                    // zeros, then the number plus one in as many bits and one more
)

// Max returns the greatest number that c can write.
func (c Varint) Max() uint64 {
	switch c {
	case QUIC:
		return 1<<62 - 1
	case Golomb:
		return 1<<64 - 2
	}
	return 1<<64 - 1
}

// Fold maps a signed number to the unsigned one that c writes for it.
func (c Varint) Fold(v uint64) uint64 {
	if c == Golomb { // 0, 1, -1, 2, -2
		v = -v
	}
	return Zigzag(v)
}

// Unfold undoes Fold.
func (c Varint) Unfold(raw uint64) uint64 {
	if c == Golomb {
		return -Unzigzag(raw)
	}
	return Unzigzag(raw)
}

// Varint writes v, which is at most c.Max.
func (w *Writer) Varint(v uint64, c Varint) {
	switch {
	case c == Golomb:
		w.golomb(v)
	case w.used == 0:
		w.buf = AppendVarint(w.buf, v, c)
	default:
		var room [binary.MaxVarintLen64]byte
		w.Bytes(AppendVarint(room[:0], v, c))
	}
}

// AppendVarint appends v in one of the forms that take whole bytes.
func AppendVarint(b []byte, v uint64, c Varint) []byte {
	switch {
	case c == LEB128:
		return binary.AppendUvarint(b, v)
	case c == VLQ:
		for shift := (bits.Len64(v|1) - 1) / 7 * 7; shift > 0; shift -= 7 {
			b = append(b, byte(v>>shift)|0x80)
		}
		return append(b, byte(v)&0x7f)
	case v < 1<<6:
		return append(b, byte(v))
	case v < 1<<14:
		return binary.BigEndian.AppendUint16(b, uint16(v)|1<<14)
	case v < 1<<30:
		return binary.BigEndian.AppendUint32(b, uint32(v)|2<<30)
	}
	return binary.BigEndian.AppendUint64(b, v|3<<62)
}

// golomb writes the digits from the most significant on, in either bit order.
func (w *Writer) golomb(v uint64) {
	digits, n := v+1, bits.Len64(v+1)
	if !w.msb {
		digits = bits.Reverse64(digits) >> (64 - n)
	}
	w.Put(0, n-1)
	w.Put(digits, n)
}

// Varint reads a number in the form c.
func (r *Reader) Varint(c Varint) (v uint64, f *fault.Fault) {
	at, start := r.Offset(), r.pos
	switch c {
	case Golomb:
		return r.golomb(at)
	case QUIC:
		v, f = r.quic(at)
	default:
		v, f = r.groups(c, at)
	}
	var room [binary.MaxVarintLen64]byte
	if f == nil && r.strict && r.pos-start > 8*int64(len(AppendVarint(room[:0], v, c))) {
		return 0, fault.New(fault.ErrSyntax, at, "the varint for %d is longer than it needs to be", v)
	}
	return v, f
}

// VarintAt reads a number at the bit pos of src, and returns the bits that it took.
// Those are 0 if it is not valid.
func VarintAt(src []byte, pos, limit int64, c Varint, msb, strict bool) (v uint64, n int64) {
	r := Reader{src: src, pos: pos, limit: limit, msb: msb, strict: strict}
	v, f := r.Varint(c)
	if f != nil {
		return 0, 0
	}
	return v, r.pos - pos
}

func (r *Reader) groups(c Varint, at int) (v uint64, _ *fault.Fault) {
	for shift := 0; ; shift += 7 {
		if !r.Has(8) {
			return 0, r.short(1, "more byte of a varint", at)
		}
		b := r.Take(8)
		switch {
		case shift == 63 && (c == LEB128 && b > 1 || c == VLQ && (b > 0x7f || v>>57 != 0)):
			return 0, varintOverflow(at)
		case c == LEB128:
			v |= b & 0x7f << shift
		default:
			v = v<<7 | b&0x7f
		}
		if b < 0x80 {
			return v, nil
		}
	}
}

func (r *Reader) quic(at int) (v uint64, _ *fault.Fault) {
	for i, size := int64(0), int64(1); i < size; i++ {
		if !r.Has(8) {
			return 0, r.short(size-i, "more bytes of a varint", at)
		}
		if v = v<<8 | r.Take(8); i == 0 {
			size, v = 1<<(v>>6), v&0x3f
		}
	}
	return v, nil
}

func (r *Reader) golomb(at int) (uint64, *fault.Fault) {
	zeros := 0
	for {
		if !r.Has(int64(zeros) + 1) {
			return 0, r.short(int64(zeros)+1, "bits", at)
		}
		if r.Take(1) == 1 {
			break
		}
		if zeros++; zeros == 64 {
			return 0, varintOverflow(at)
		}
	}
	if zeros == 0 {
		return 0, nil
	}
	digits := r.Take(zeros)
	if !r.msb {
		digits = bits.Reverse64(digits) >> (64 - zeros)
	}
	return (1<<zeros | digits) - 1, nil
}

func varintOverflow(at int) *fault.Fault {
	return fault.New(fault.ErrFieldOverflow, at, "the varint has more than 64 bits")
}

// ShortestVarint reads a number of whole bytes from the start of b, and returns
// how many it took. That is 0 if the number is cut short, is longer than it
// needs to be, or has over 63 bits: Reader.Varint decides about those.
func ShortestVarint(b []byte, c Varint) (v uint64, n int) {
	if c == QUIC {
		if len(b) == 0 || len(b) < 1<<(b[0]>>6) {
			return 0, 0
		}
		v, n = uint64(b[0]&0x3f), 1<<(b[0]>>6)
		for _, next := range b[1:n] {
			v = v<<8 | uint64(next)
		}
		if n > 1 && v>>(4*n-2) == 0 {
			return 0, 0
		}
		return v, n
	}
	for i, next := range b[:min(len(b), 9)] {
		if c == LEB128 {
			v |= uint64(next&0x7f) << (7 * i)
		} else {
			v = v<<7 | uint64(next&0x7f)
		}
		if next < 0x80 {
			if i > 0 && v>>(7*i) == 0 {
				break
			}
			return v, i + 1
		}
	}
	return 0, 0
}
