package bulk

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/taut/taut"
	"github.com/taut/taut/internal/fault"
	"github.com/taut/taut/internal/kernel"
)

// Number is the sized integers and floats, and the types defined on them.
type Number interface {
	~int8 | ~int16 | ~int32 | ~int64 |
		~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64
}

// Append appends the bytes of src to dst in the given order.
func Append[T Number](dst []byte, src []T, order binary.ByteOrder) []byte {
	memory, l := bytesOf(src), layoutOf(order, sizeOf[T]())
	// Only append can allocate without clearing the memory first.
	if l.native() && (len(memory) <= kernel.PieceSize || len(memory) > cap(dst)-len(dst)) {
		return append(dst, memory...)
	}
	start := len(dst)
	dst = grow(dst, len(memory))[:start+len(memory)]
	l.encode(dst[start:], memory)
	return dst
}

// grow is [slices.Grow], except that it gets a large buffer from make. The scheduler can
// interrupt make while it clears memory, but not append.
func grow(b []byte, n int) []byte {
	if n <= max(kernel.PieceSize, cap(b)-len(b)) {
		return slices.Grow(b, n)
	}
	grown := make([]byte, len(b), len(b)+max(n, len(b)/4))
	move(grown, b)
	return grown
}

// Decode fills dst from the start of src, and returns the number of bytes used.
// If src is too short it leaves dst alone and reports
// [taut.ErrInsufficientData].
func Decode[T Number](dst []T, src []byte, order binary.ByteOrder) (n int, err error) {
	memory, size := bytesOf(dst), sizeOf[T]()
	if len(src) < len(memory) {
		return 0, endsEarly(int64(len(src)), int64(len(memory)), size)
	}
	layoutOf(order, size).decode(memory, src[:len(memory)])
	return len(memory), nil
}

// View returns src as numbers without copying it, so that a change to one shows in the
// other. It reports false if order is not the machine's own, if src is not aligned for
// T, or if src ends inside a number: use [Decode] then.
func View[T Number](src []byte, order binary.ByteOrder) ([]T, bool) {
	size := sizeOf[T]()
	if len(src)%size != 0 || !layoutOf(order, size).native() {
		return nil, false
	}
	return numbersOf[T](src)
}

// endsEarly returns the error for an input that has only have bytes of the want bytes
// that were needed.
func endsEarly(have, want int64, size int) error {
	index := have / int64(size)
	why := fmt.Sprintf("the input ends after %d bytes, and %d are needed", have, want)
	return fault.NewError(fmt.Sprintf("[%d]", index), index*int64(size), taut.ErrInsufficientData,
		fault.Text{Package: "bulk", Why: why})
}
