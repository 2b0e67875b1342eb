package bulk

import "unsafe"

func sizeOf[T Number]() int { return int(unsafe.Sizeof(T(0))) }

// bytesOf returns the memory of numbers.
func bytesOf[T Number](numbers []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), len(numbers)*sizeOf[T]())
}

// numbersOf is the inverse of bytesOf, for memory that is aligned.
func numbersOf[T Number](memory []byte) ([]T, bool) {
	if len(memory) == 0 {
		return nil, true
	}
	if addressOf(memory)%unsafe.Alignof(T(0)) != 0 {
		return nil, false
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), len(memory)/sizeOf[T]()), true
}

// overlapsShifted reports whether a and b, of one length, share memory without
// starting at the same byte.
func overlapsShifted(a, b []byte) bool {
	x, y := addressOf(a), addressOf(b)
	return x != y && max(x, y)-min(x, y) < uintptr(len(a))
}

func addressOf(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }
