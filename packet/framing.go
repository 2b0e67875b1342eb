package packet

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/fault"
)

const (
	defaultMax    = 16 << 20
	longestPrefix = binary.MaxVarintLen64
)

// A Framing describes the length that comes before each frame. The zero Framing
// is a varint, as between delimited Protocol Buffers. One that cannot work is
// [taut.ErrUnsupportedType] wherever it is used.
type Framing struct {
	// Prefix is the number of bytes in the length: 1, 2 or 4. Zero is a varint.
	Prefix int

	// BigEndian is the byte order of a length of 2 or 4 bytes.
	BigEndian bool

	// IncludesPrefix makes the length count its own bytes. A varint cannot.
	IncludesPrefix bool

	// Max is the size of the largest frame, without its prefix. A larger one is
	// [taut.ErrLimit]. The default is 16 MiB, which Max < 1 selects too.
	Max int
}

// problem says why f cannot work, or returns "".
func (f Framing) problem() string {
	switch {
	case f.Prefix == 0 && f.IncludesPrefix:
		return "a varint length cannot count itself: set Framing.Prefix, or clear IncludesPrefix"
	case f.Prefix < 0 || f.Prefix == 3 || f.Prefix > 4:
		return "Framing.Prefix is " + strconv.Itoa(f.Prefix) + ", and must be 1, 2, 4, or 0 for a varint"
	}
	return ""
}

func (f Framing) validate() error {
	if why := f.problem(); why != "" {
		return newError(taut.ErrUnsupportedType, fault.NoOffset, "%s", why)
	}
	return nil
}

func (f Framing) shortestPrefix() int { return max(f.Prefix, 1) }

// limit returns the size of the largest frame, lowered if need be so that adding the
// prefix cannot overflow.
func (f Framing) limit() uint64 {
	if f.Max < 1 {
		return defaultMax
	}
	return uint64(min(f.Max, math.MaxInt-longestPrefix))
}

// counted returns how many bytes of the prefix the length includes.
func (f Framing) counted() uint64 {
	if f.IncludesPrefix {
		return uint64(f.Prefix)
	}
	return 0
}

// reorder turns the length in a fixed prefix to little-endian, or back.
func (f Framing) reorder(length uint32) uint32 {
	if f.BigEndian {
		return bits.ReverseBytes32(length) >> uint(32-8*f.Prefix)
	}
	return length
}

// appendPrefix appends the length of a frame of size bytes.
func (f Framing) appendPrefix(dst []byte, size int) ([]byte, error) {
	length := uint64(size) + f.counted()
	switch {
	case f.Prefix != 0 && length>>(8*f.Prefix) != 0:
		return dst, newError(taut.ErrFieldOverflow, fault.NoOffset,
			"the length %d does not fit in %d bits", length, 8*f.Prefix)
	case uint64(size) > f.limit():
		return dst, f.tooLarge(uint64(size), fault.NoOffset)
	case f.Prefix == 0:
		return binary.AppendUvarint(dst, length), nil
	}
	switch length := f.reorder(uint32(length)); f.Prefix {
	case 1:
		return append(dst, byte(length)), nil
	case 2:
		return binary.LittleEndian.AppendUint16(dst, uint16(length)), nil
	default:
		return binary.LittleEndian.AppendUint32(dst, length), nil
	}
}

// parsePrefix returns the sizes of the prefix and the frame that start src, or
// zeros if src ends inside the prefix. An error is placed at offset.
func (f Framing) parsePrefix(src []byte, offset int64) (prefix, size int, err error) {
	var length uint64
	switch prefix = f.Prefix; {
	case len(src) < prefix:
		prefix = 0
	case prefix == 0:
		length, prefix = uvarint(src)
	case prefix == 1:
		length = uint64(src[0])
	case prefix == 2:
		length = uint64(f.reorder(uint32(binary.LittleEndian.Uint16(src))))
	default:
		length = uint64(f.reorder(binary.LittleEndian.Uint32(src)))
	}

	switch {
	case prefix == 0:
		return 0, 0, nil
	case prefix < 0:
		return 0, 0, varintOverflow(offset)
	case length < f.counted():
		return 0, 0, newError(taut.ErrSyntax, offset, "the length %d is less than its own %d bytes", length, prefix)
	}
	if length -= f.counted(); length > f.limit() {
		return 0, 0, f.tooLarge(length, offset)
	}
	return prefix, int(length), nil
}

func (f Framing) tooLarge(size uint64, offset int64) error {
	return newError(taut.ErrLimit, offset, "a frame of %d bytes is past the Max of %d", size, f.limit())
}
